"""Makes the kernel's tables from a game's own setup, or says why the kernel cannot play it."""

import itertools
from typing import NamedTuple

import numpy as np

from tetris_ecs.ai.batch import records
from tetris_ecs.ai.batch.poses import fill_poses
from tetris_ecs.ai.batch.records import NO_LIMIT, Array
from tetris_ecs.ai.batch.refusals import Unplayable, limit
from tetris_ecs.ai.batch.scoring import AFTER, BEFORE, NEVER
from tetris_ecs.ai.batch.showing import ATTACK, LINES, SCORE, WIN
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules import cells
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Clear, Spin, attack_for, points_for
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.speed import entry, top_level

MOST_POINTS = 1 << 44  # For one clear, so that no game's score outgrows an integer.
_RANDOMISERS = {
    "bag": records.BAG,
    "uniform": records.UNIFORM,
    "reroll": records.REROLL,
    "bitwise": records.BITWISE,
}
_REWARDS = {"lines": LINES, "score": SCORE, "attack": ATTACK, "win": WIN}


class Task(NamedTuple):
    """The options that an environment adds to the game."""

    shown_rows: int
    reward: str
    hold: bool
    most_steps: int | None
    pace: float | None = None  # Pieces a second, if the boards play matches.


def tables_for(recipe: Recipe, task: Task) -> Array:
    """The kernel's tables for a game: one record of `TABLES`, as an array with no dimensions."""
    setup, tables = recipe.setup, np.zeros((), records.TABLES)
    if recipe.mods:
        names = " and ".join(chosen.mod.name for chosen in recipe.mods)
        raise Unplayable(f"mods ({names})")
    if setup.partners:
        raise Unplayable("a board that several players share")
    if setup.rules.board.wrap:
        raise Unplayable("a board whose sides are joined (wrap = true)")
    if setup.mode.seconds_per_level and not setup.mode.fixed_level and task.pace is None:
        raise Unplayable(f"a mode whose level rises with the clock ({setup.mode.name})")
    if setup.queue_only:
        raise Unplayable(f"a drill ({setup.mode.name})")
    limit(setup.width, records.MOST_WIDTH, "a board {} wide")
    limit(setup.height, records.MOST_ROWS - _headroom(setup), "a board {} high")
    for part in (_general, _dealing, _timing, _scoring, _losing, _goal, _start, _rivalry):
        for name, value in part(setup).items():
            if isinstance(value, list | tuple):
                tables[name][: len(value)] = value
            else:
                tables[name] = value
    fill_poses(tables, setup, task.shown_rows)
    _fill_clears(tables, setup)
    tables["shown_rows"], tables["reward"] = task.shown_rows, _REWARDS[task.reward]
    tables["most_steps"] = min(task.most_steps or NO_LIMIT, NO_LIMIT)
    tables["drop_count"] = (8 if task.hold else 4) * setup.width
    tables["may_hold"] = task.hold and Action.HOLD in setup.rules.actions
    if task.pace is not None:
        tables["ticks_a_piece"] = max(1, round(setup.rules.ticks_per_second / task.pace))
        if setup.rules.attack.blocked:
            tables["layers"] = len(tables["drawn"])
    return tables


def _headroom(setup: Setup) -> int:
    """The rows needed above the visible ones, for a piece to enter and turn over the stack."""
    shapes = setup.shape_set
    return max(0, setup.rules.spawn.row) + shapes.highest_spawn + 2 * shapes.span + 2


def _general(setup: Setup) -> dict[str, object]:
    keys = [key for key, action in enumerate(Action, 1) if action in setup.rules.actions]
    return {
        "width": setup.width,
        "height": setup.height,
        "keys": sum(1 << key for key in keys),
        "soft_drop_locks": setup.rules.keys.soft_drop_locks,
        "drop_guard": setup.played_handling().drop_guard,
        "step_down": setup.rules.spawn.step_down,
    }


def _dealing(setup: Setup) -> dict[str, object]:
    deal, names = setup.rules.deal, list(setup.shape_set.forms)
    limit(len(names), records.MOST_SHAPES, "a pack of {} shapes")
    pool = [names.index(name) for name in setup.shape_set.pool]
    limit(len(pool), records.MOST_POOL, "shapes whose weights add up to {}")
    if deal.randomiser not in _RANDOMISERS:
        raise Unplayable(f"the randomiser {deal.randomiser}")
    return {
        "shape_count": len(names),
        "randomiser": _RANDOMISERS[deal.randomiser],
        "previews": deal.previews,
        "random_rotation": deal.random_rotation,
        "pool": pool,
        "pool_size": len(pool),
        "pool_places": [pool.index(shape) if shape in pool else 0 for shape in range(len(names))],
        "first_pieces": [names.index(name) for name in setup.queue],
        "first_count": len(setup.queue),
    }


def _timing(setup: Setup) -> dict[str, object]:
    rules, level, delay = setup.rules, setup.rules.level, setup.rules.delay
    costs = [
        entry(setup.shape_set.row_costs, max(0, n - level.first)) for n in range(level.last + 1)
    ]
    return {
        "row_costs": costs,
        "hang_ticks": rules.speed.first_piece_hang_ticks,
        "lock_delay": rules.lock.delay_ticks,
        "lock_resets": rules.lock.resets,
        "entry_ticks": [entry(delay.entry_ticks, row) for row in range(records.MOST_ROWS)],
        "clear_ticks": delay.clear_steps * delay.clear_step_ticks,
        "clear_step_ticks": delay.clear_step_ticks,
        "first_level": level.first,
        "last_level": level.last,
        "start_level": setup.start_level,
        "level_every": 0 if setup.mode.fixed_level or setup.mode.seconds_per_level else level.every,
        "first_up": entry(level.first_up, setup.start_level - level.first) or level.every,
        "level_by_score": level.by == "score",
    }


def _scoring(setup: Setup) -> dict[str, object]:
    score, combo = setup.rules.score, setup.rules.attack.combo
    limit(len(combo), records.MOST_COMBO, "an attack table with {} combos")
    return {
        "soft_drop_points": score.soft_drop,
        "hard_drop_points": score.hard_drop,
        "soft_drop_at_lock": score.soft_drop_at_lock,
        "most_score": score.most or NO_LIMIT,
        "combo_points": score.combo,
        "full_spin_kick": score.full_spin_kick,
        "big_clear_rows": score.big_clear_rows,
        "times_level": {"never": NEVER, "before": BEFORE, "after": AFTER}[score.times_level],
        "combo_attack": [entry(combo, n) - entry(combo, 0) for n in range(records.MOST_COMBO)],
    }


def _fill_clears(tables: Array, setup: Setup) -> None:
    """Fill the tables of points and attack, by asking the game's own functions about each clear."""
    rules, most_rows = setup.rules, setup.shape_set.span + len(setup.board)
    counts = range(min(most_rows, records.MOST_ROWS) + 1)
    for kind in itertools.product(counts, range(len(Spin)), range(2), range(2)):
        rows, spin, back_to_back, perfect = kind
        clear = Clear(rows, list(Spin)[spin], back_to_back, 0, bool(perfect))
        points = points_for(rules.score, clear)
        limit(points, MOST_POINTS, "a clear that is worth {} points")
        tables["points"][kind], tables["attack"][kind] = points, attack_for(rules.attack, clear)


def _losing(setup: Setup) -> dict[str, object]:
    loss = setup.rules.loss
    return {
        "spawn_overlap": loss.spawn_overlap,
        "lock_overlap": loss.lock_overlap,
        "any_too_high": loss.lock_above == "any",
        "too_high": NO_LIMIT if loss.lock_above == "never" else setup.height + loss.lock_above_row,
        "most_locks_at_spawn": loss.locks_at_spawn,
        "no_loss": setup.mode.no_loss,
    }


def _goal(setup: Setup) -> dict[str, object]:
    goal = setup.mode.goal
    targets = ("lines", "score", "garbage", "spin", "spins", "spin_rows", "combo", "clear_board")
    ticks = round(goal.seconds * setup.rules.ticks_per_second)
    return {f"goal_{name}": getattr(goal, name) for name in targets} | {
        "has_goal": bool(goal.has_target or goal.seconds or goal.pieces),
        "has_target": goal.has_target and not goal.survive,
        "goal_survive": goal.survive,
        "goal_ticks": ticks if goal.seconds else NO_LIMIT,
        "goal_pieces": goal.pieces or NO_LIMIT,
    }


def _rivalry(setup: Setup) -> dict[str, object]:
    rules, attack, mode = setup.rules, setup.rules.attack, setup.mode
    return {
        "cancels": attack.cancels,
        "crossing_cancels": attack.cancels and mode.crossing_cancels,
        "rises_at_once": attack.at_once,
        "sends_blocked": attack.blocked,
        "wait_ticks": attack.wait_ticks,
        "most_rising_rows": attack.most_rows,
        "pushed_rows_over": rules.loss.pushed_rows_over,
        "shares_lines": rules.level.by == "all_lines",
        "ranks_by_score": mode.rank_by == "score",
        "ticks_per_second": rules.ticks_per_second,
        "seconds_per_level": 0 if mode.fixed_level else mode.seconds_per_level,
        "top_level": top_level(rules),
        "garbage_grows_after": mode.garbage_grows_after,
    }


def _start(setup: Setup) -> dict[str, object]:
    mode, junk_rows = setup.mode, 0
    if mode.junk_height:
        junk_rows = min(entry(setup.rules.board.junk_rows, mode.junk_height), setup.room_for_rows)
    rows = mode.garbage_rows + junk_rows + len(setup.board)
    limit(rows, records.MOST_ROWS - _headroom(setup), "a game that starts with {} rows")
    drawn = np.zeros((3, records.MOST_WIDTH), np.int64)
    for y, row in enumerate(reversed(setup.board)):
        for x, mark in enumerate(row):
            drawn[:, x] |= (
                np.array([mark != cells.EMPTY, mark == cells.GARBAGE, mark == cells.BLOCKED]) << y
            )
    tells_kinds_apart = mode.goal.garbage or drawn[records.BLOCKED].any()
    return {
        "garbage_rows": mode.garbage_rows,
        "junk_rows": junk_rows,
        "drawn_rows": len(setup.board),
        "drawn": drawn,
        "layers": len(drawn) if tells_kinds_apart else 1,
    }
