"""The games and the players with which the lockstep tests hold the kernel to the engine."""

import os

import numpy as np
import tomlkit

from tetris_ecs.content.files.places import RULES
from tetris_ecs.envs import FEATURES
from tetris_ecs.rules.action import Action

SEEDS = range(int(os.environ.get("LOCKSTEP_SEEDS", "8")))
SHIPPED = [name for name in RULES.names() if name != "sand.fine"]  # Its shapes are too large.
TASTE = {
    **{"landing_height": -1, "eroded_cells": 1, "row_transitions": -1, "column_transitions": -1},
    **{"holes": -2, "wells": -1, "spin": 9, "attack": 9, "lines": 2},
}
WEIGHTS = np.array([TASTE.get(name, 0) for name in FEATURES])


def random_rules(dice):
    """Any key may take any value, and so they meet in ways that no shipped rule set has."""
    pick, flip = dice.choice, lambda: dice.random() < 0.5

    def numbers(most, least=0):
        return [dice.randint(least, most) for _ in range(dice.randint(1, 5))]

    return {
        "extends": pick(["minimal", "minimal", "nes", "gameboy"]),
        "actions": [each.value for each in Action if dice.random() < 0.8],
        "deal": {
            "randomiser": pick(["bag", "uniform", "reroll", "bitwise"]),
            "previews": pick([0, 1, 8]),
            "random_rotation": flip(),
        },
        "spawn": {"edge": pick(["top", "bottom"]), "row": pick([-1, 0, 2]), "step_down": flip()},
        "rotation": {"kicks": pick(["none", "shape", "shape", "sideways"]), "box": pick([0, 0, 4])},
        "level": {
            "by": pick(["lines", "score"]),
            "every": pick([0, 2, 40]),
            "first_up": numbers(9),
        },
        "speed": {
            "ms_per_row": [],
            "ticks_per_row": [pick([0.05, 0.7, 1, 2.5, 9]) for _ in range(4)],
            "first_piece_hang_ticks": pick([0, 1, 5]),
        },
        "keys": {"soft_drop_locks": flip(), "drop_guard": pick([0, 4])},
        "lock": {"delay_ticks": pick([0, 1, 3, 8]), "resets": pick([0, 1, 4])},
        "delay": {
            "entry_ticks": pick([[0], numbers(3)]),
            "clear_steps": pick([0, 2]),
            "clear_step_ticks": pick([1, 3]),
        },
        "score": {
            "lines": numbers(50),
            "times_level": pick(["never", "before", "after"]),
            "spin": pick([[], numbers(90), numbers(90)]),
            "mini_spin": numbers(60),
            "full_spin_kick": pick([0, 1, 2, 5]),
            "back_to_back": pick([1, 1.3]),
            "big_clear_rows": pick([1, 2, 4]),
            "combo": pick([0, 7]),
            "perfect_clear": numbers(300),
            "back_to_back_perfect_clear": pick([0, 999]),
            **{key: pick([0, 1, 3]) for key in ("soft_drop", "hard_drop", "soft_drop_at_lock")},
            "most": pick([0, 0, 500]),
        },
        "attack": {
            **{key: numbers(4) for key in ("lines", "spin", "mini_spin", "combo")},
            **{key: pick([0, 2]) for key in ("back_to_back", "perfect_clear")},
        },
        "loss": {
            "spawn_overlap": (is_strict := flip()),
            "lock_overlap": flip(),
            "lock_above": pick(["never", "any", "all"]),
            "lock_above_row": pick([-1, 0, 2]),
            "locks_at_spawn": pick([0, 2] if is_strict else [1, 3]),
        },
    }


def random_mode(dice):
    goals = [{}, {}, {"score": 300}, {"spins": 1}, {"spin": 1}, {"combo": 1}, {"garbage": 1}]
    goal = dice.choice(goals) | dice.choice([{}, {}, {"pieces": 9, "survive": dice.random() < 0.5}])
    start = {"garbage_rows": dice.choice([0, 0, 2]), "junk_height": dice.choice([0, 0, 1])}
    return start | {"no_loss": dice.random() < 0.2, "goal": goal}


def random_game(dice, write):
    return {
        "rules": write("rules.toml", tomlkit.dumps(random_rules(dice))),
        "mode": write("mode.toml", tomlkit.dumps(random_mode(dice))),
        "shapes": dice.choice(["tetrominoes"] * 3 + ["small", "pentominoes", "toy-box.toys"]),
        "size": dice.choice([(4, 8), (5, 9), (7, 10)]),
    }


def random_match(dice, write):
    """A random game in which attacks are many, and all the keys about them vary too."""
    pick, flip = dice.choice, lambda: dice.random() < 0.5
    rules, mode = random_rules(dice), random_mode(dice)
    rules["ticks_per_second"] = pick([60, 59.73, 10])
    rules["level"]["by"] = pick(["lines", "score", "all_lines"])
    rules["speed"]["ticks_per_row"][0] = pick([1, 9, 40])
    rules["loss"]["pushed_rows_over"] = pick([1, 3, 20])
    rules["attack"] |= {
        "lines": [dice.randint(1, 3) for _ in range(3)],
        "to": pick(["one", "all"]),
        "blocked": dice.random() < 0.2,
        "at_once": flip(),
        "cancels": dice.random() < 0.7,
        "wait_ticks": pick([0, 1, 7, 45]),
        "most_rows": pick([1, 2, 8]),
    }
    mode |= {
        "goal": pick([mode["goal"], {}, {}, {"lines": 4}, {"seconds": 3, "survive": flip()}]),
        "rank_by": pick(["score", "time"]),
        "seconds_per_level": pick([0, 0, 1]),
        "garbage_grows_after": pick([0, 1]),
        "crossing_cancels": flip(),
    }
    return {
        "rules": write("rules.toml", tomlkit.dumps(rules)),
        "mode": write("mode.toml", tomlkit.dumps(mode)),
        "shapes": pick(["tetrominoes", "tetrominoes", "small"]),
        "size": pick([(4, 10), (5, 12)]),
    }


def played(envs, steps):
    return [envs.step(envs.action_space.sample()) for _ in range(steps)]


def spoil_tables(monkeypatch, table, value):
    """Give the kernel one wrong value, which a lockstep test must then notice."""
    from tetris_ecs.envs import batches

    def wrong_tables(*given, right=batches.tables_for):
        tables = right(*given)
        tables[table] = value
        return tables

    monkeypatch.setattr(batches, "tables_for", wrong_tables)
