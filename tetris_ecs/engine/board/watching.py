"""Calls the parts of mods that only look at a board: their drawings and their figures."""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.blame import as_mod_error
from tetris_ecs.engine.modding.figure import Figure
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.errors import TetrisError, quote


class Reading(NamedTuple):
    """The current value of a mod's figure, as a number and as text."""

    figure: Figure
    value: float
    text: str

    @property
    def merit(self) -> str:
        """The text for a table of high scores, where the figure has no heading: "Grade S1"."""
        return self.text if self.figure.replaces == "score" else f"{self.figure.label} {self.text}"


@contextlib.contextmanager
def read_only_for(mod: Mod, board: Board) -> Iterator[None]:
    """A context in which the board is read-only, and any error is blamed on this mod."""
    world = world_of(board)
    before = world.running, world.read_only
    world.running, world.read_only = mod, True
    try:
        yield
    except (Exception, SystemExit) as error:
        raise as_mod_error(error, mod, world.schedule.mods, world.ticks) or error from error
    finally:
        world.running, world.read_only = before


def read_figures(board: Board) -> list[Reading]:
    """The value of every figure of the board's mods, in the order that they were declared."""
    world, readings = world_of(board), []
    for mod, figure in world.schedule.figures:
        with world, read_only_for(mod, board):
            value = figure.read(board)
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise TetrisError(
                    f"the figure {figure.label} gave {quote(value)}, which is not a number. "
                    "To show words, give the figure a `text` function"
                )
            readings.append(Reading(figure, value, figure.words(value)))
    return readings
