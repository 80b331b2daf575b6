"""Calls the parts of mods that only look at a board: their drawings and their figures."""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

from tetris_ecs.board.board import Board
from tetris_ecs.board.engine import engine_of
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.figure import Figure
from tetris_ecs.ecs.mod import Mod


class Reading(NamedTuple):
    """A figure as it stands."""

    figure: Figure
    value: float
    text: str

    @property
    def merit(self) -> str:
        """For a table of high scores, where it has no heading: "Grade S1"."""
        return self.text if self.figure.replaces == "score" else f"{self.figure.label} {self.text}"


@contextlib.contextmanager
def watched_by(mod: Mod, board: Board) -> Iterator[None]:
    """The board refuses changes meanwhile, and an error is told as this mod's."""
    engine = engine_of(board)
    before = engine.running, engine.read_only
    engine.running, engine.read_only = mod, True
    try:
        yield
    except (Exception, SystemExit) as error:
        raise engine.as_mod_error(error) or error from error
    finally:
        engine.running, engine.read_only = before


def read_figures(board: Board) -> list[Reading]:
    """Every figure of the board's mods, in the order of their declaring."""
    engine, readings = engine_of(board), []
    for mod, figure in engine.schedule.figures:
        with engine.world, watched_by(mod, board):
            value = figure.read(board)
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise TetrisError(
                    f"the figure {figure.label} gave {quote(value)}, which is not a number. "
                    "To show words, give the figure a `text` function"
                )
            readings.append(Reading(figure, value, figure.words(value)))
    return readings
