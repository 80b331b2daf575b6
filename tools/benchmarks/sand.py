"""The shipped game with the most moving blocks: does it hold 60 ticks a second?"""

import gc
import statistics
from collections.abc import Callable, Iterator
from functools import partial

from tetris_ecs import Action, Game
from tetris_ecs.content.setups import recipe_for
from tools.benchmarks.frames import frame, show_game
from tools.benchmarks.measuring import Row, in_turn, seconds_for

# Half of 40×80. One colour all but joins the walls, so each search for a band is a long one.
HALF_FULL = ["S" * 39 + "T"] * 40


def _landing(game: Game, step: Callable[[], float]) -> list[float]:
    times = []
    for number in range(8):
        side = Action.LEFT if number % 2 else Action.RIGHT
        for action in (*[side] * (number % 3 * 7), Action.HARD_DROP):
            game.press(action)
            game.release(action)
        times += [step() for _ in range(15)]
    assert game.pieces == 8 and not game.over
    return times


def _falling(game: Game, step: Callable[[], float]) -> list[float]:
    times = [step() for _ in range(24)]
    assert game.ticks >= 24 and game.rows()[-1] == "." * 40  # They are still in the air.
    return times


def _milliseconds(is_falling: bool, is_drawn: bool) -> float:
    """The mean for a tick, or for a frame with its tick."""
    board = HALF_FULL + ["." * 40] * 30 if is_falling else HALF_FULL
    play = _falling if is_falling else _landing
    gc.collect()  # What the last round has left is no part of this one.
    if is_drawn:
        return statistics.fmean(
            play(show_game(recipe_for(mode="sand", seed=1, board=board)), frame)
        )
    game = Game(mode="sand", seed=1, board=board)
    return statistics.fmean(play(game, lambda: 1000 * seconds_for(game.tick)))


def rows() -> Iterator[Row]:
    gc.freeze()  # As the game does.
    for name, is_falling in (("four pieces a second land", False), ("every grain falls", True)):
        trial = partial(_milliseconds, is_falling)
        tick, drawn = in_turn(
            {"tick": partial(trial, False), "frame": partial(trial, True)}
        ).values()
        yield Row(
            f"Sand, half full at 40×80, while {name}",
            f"{1000 / tick:.0f} ticks a second: {1000 / tick / 60:.1f}× 60. "
            f"With a frame for each, {1000 / drawn:.0f}: {1000 / drawn / 60:.1f}×",
        )
