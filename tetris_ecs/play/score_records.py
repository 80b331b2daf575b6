"""Turns a finished game into its `Record`, and finds the table of scores that it competes in."""

import datetime
import secrets
from pathlib import Path

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.assists import Assisted, HandlingSet
from tetris_ecs.engine.board.messages import Inspected
from tetris_ecs.engine.board.state import Assists, Stats, Tally
from tetris_ecs.engine.board.watching import Reading, read_figures
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.pace import course_of, packed
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.records import IN_TOTALS, IN_TRENDS, Record, replays_folder
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX
from tetris_ecs.play.stored.score_tables import ASSISTED, score_table_of
from tetris_ecs.rules.errors import ModError
from tetris_ecs.rules.performance import Performance
from tetris_ecs.rules.screen_parts import ScreenPart

_MOST_STORED = (1 << 63) - 1
_MOST_COUNTED = 1 << 32  # For the counts that are added up over all games.

CHEATED, BOT, DAILY = "cheated", "bot", "daily "


def assistance_of(game: Game) -> str:
    """The help that a game has had: `CHEATED`, `ASSISTED` or "". A waiting input counts too."""
    board, waiting = game.board, {each[0] for each in world_of(game).inbox}
    if board[Assists].used or Assisted.label in waiting:
        return ASSISTED
    return CHEATED if board[Tally].cheated or Inspected.label in waiting else ""


def is_taken_over(game: Game) -> bool:
    """Whether a game was taken over from a replay, so that it must not count in the totals.

    Its earlier pieces have been counted already, or are another player's. Taking over sets the
    handling. That input is recorded, so the answer holds after the game is suspended and continued.
    """
    recording = game.recording
    if recording is not None:
        recording.pack()
    inputs = (*(recording.kinds if recording else ()), *world_of(game).inbox)
    return any(each[0] == HandlingSet.label for each in inputs)


def with_known_deal(recipe: Recipe) -> Recipe:
    """The recipe, marked as one whose pieces the player may know in advance.

    That is so if its seed was chosen, or has been played before. A puzzle or a daily deal needs no
    mark.
    """
    setup = recipe.setup
    if setup.is_puzzle or setup.known_deal.startswith(DAILY):
        return recipe
    return recipe.changed(known_deal=f"seed {setup.seed}")


def kind_of_game(game: Game, *marks: str) -> tuple[str, str]:
    """The key and title of a game's table of scores. Games that had help have their own tables."""
    return score_table_of(game.recipe, *marks, *filter(None, [assistance_of(game)]))


def best_for(recipe: Recipe, *marks: str) -> Record | None:
    """The best game so far with this recipe, or None.

    For a race at one speed, games of the same race that sped up count too.
    """
    kinds, mode = [score_table_of(recipe, *marks)[0]], recipe.setup.mode
    if mode.fixed_level and mode.rank_by == "time" and not recipe.setup.game:
        kinds.append(
            score_table_of(recipe.changed(mode=vars(mode) | {"fixed_level": False}), *marks)[0]
        )
    return high_scores.best_of(*kinds)


def new_replay_path(folder: Path | None = None) -> Path:
    """A new path for a replay, made of the time and random digits, and never of a typed name."""
    stamp = datetime.datetime.now().strftime("%Y-%m-%d-%H%M%S")
    return (folder or replays_folder()) / f"{stamp}-{secrets.token_hex(3)}{REPLAY_SUFFIX}"


def ranked_figure(game: Game) -> Reading | None:
    """The first of the mods' figures that ranks the high scores, if any does and can be read."""
    try:
        return next((each for each in read_figures(game.board) if each.figure.rank), None)
    except ModError:  # That has been shown on the board, and must not cost the game its replay.
        return None


def performance_of(game: Game) -> Performance:
    """The counts behind a game's PPS, APM and finesse, so far."""
    seconds, presses = game.ticks / game.board.ticks_per_second, game.board[Stats].presses
    return Performance(seconds, game.pieces, presses, game.attack, game.finesse_faults)


def record_of(game: Game, name: str, replay: Path, *marks: str) -> Record:
    """A game's entry for the scores, not yet stored. A race that was not won has no rank."""
    setup = game.board.setup
    rank_by: str = setup.mode.rank_by
    races = rank_by == "time" or (setup.queue_only and setup.mode.goal.has_target)
    schedule, reading = world_of(game).schedule, ranked_figure(game)
    if reading is not None:
        has_goal = setup.mode.goal.has_target or any(mod.goals for mod in schedule.mods)
        rank_by = str(reading.figure.rank)
        races = rank_by == "lowest" and has_goal  # Or the quickest loss would be the best game.
    elif any(figure.rank for _, figure in schedule.figures):
        rank_by = ""
    rank_by = "" if races and not game.won else rank_by
    # A puzzle, a drill or a game with figures of its own says nothing of a player's speed.
    is_foreign = setup.game or setup.partners or schedule.figures
    shown = parts_shown(game)
    has_rates = {ScreenPart.PPS, ScreenPart.KEYS, ScreenPart.FINESSE} <= shown
    is_paced = has_rates and not (assistance_of(game) or setup.is_puzzle or is_foreign)
    is_daily = game.won and not assistance_of(game) and setup.known_deal.startswith(DAILY)
    is_anothers = BOT in marks or setup.bots or is_taken_over(game)  # In part, at least.
    return Record(
        *kind_of_game(game, *marks),
        rules=setup.rules.name,
        mode=setup.mode.name,
        name=name,
        score=max(-_MOST_STORED, min(_MOST_STORED, int(game.score))),
        lines=min(_MOST_COUNTED, int(game.lines)) if ScreenPart.LINES in shown else 0,
        ticks=game.ticks,
        ticks_per_second=float(setup.rules.ticks_per_second),
        rank_by=rank_by,
        played=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
        replay=replay.name,
        figure=0.0 if reading is None else float(reading.value),
        figure_text="" if reading is None else reading.merit or " ",
        counts=0 if is_anothers else IN_TRENDS if is_paced else IN_TOTALS,
        pieces=game.pieces,
        presses=game.board[Stats].presses,
        attack=min(_MOST_COUNTED, int(game.attack)),
        faults=game.finesse_faults,
        pace=packed(course) if rank_by and (course := course_of(game))[1:] else "",
        daily=setup.known_deal.removeprefix(DAILY) if is_daily else "",
        game_id=setup.game_id,
    )
