"""Calls the parts of mods that only look at a board: its figures, results, judges and so on."""

import contextlib
import dataclasses
import itertools
import math
import numbers
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import NamedTuple

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.blame import as_mod_error
from tetris_ecs.engine.modding.figure import Figure
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.results import MOST_CHART_ROWS, ChartRow, is_number, value_words
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import as_text, tr_join


class Reading(NamedTuple):
    """The current value of a mod's figure, as a number and as text."""

    figure: Figure
    value: float
    text: str

    @property
    def merit(self) -> str:
        """The text for a table of high scores, where the figure has no heading: "Grade S1"."""
        if self.figure.replaces == "score":
            return self.text
        return tr_join(" ", (self.figure.label, self.text))


class OwnResults(NamedTuple):
    """What a game's mods have to say in its results."""

    cards: Sequence[tuple[str, str, str]] = ()  # Each a label, a value and a remark.
    chart_title: str = ""
    chart: Sequence[ChartRow] = ()
    why_unranked: str = ""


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
    """The value of every figure of the board's mods, in the order that they were declared.

    A figure that is `unranked` in this game is read as one that does not rank.
    """
    world, readings = world_of(board), []
    for mod, figure in world.schedule.figures:
        with world, read_only_for(mod, board):
            value = figure.read(board)
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise TetrisError(
                    f"the figure {figure.label} gave {quote(value)}, which is not a number. "
                    "To show words, give the figure a `text` function"
                )
            as_read = figure
            if _why_unranked(board, figure):
                as_read = dataclasses.replace(figure, rank=None, unranked=None)
            readings.append(Reading(as_read, value, figure.words(value)))
    return readings


def read_results(board: Board) -> OwnResults:
    """The cards of the board's mods, their first chart with rows, and why it has no rank."""
    world, cards, charts, reasons = world_of(board), [], [], []
    for mod in world.schedule.mods:
        with world, read_only_for(mod, board):
            cards += [_card(label, read(board)) for label, read in mod.results]
            charts += [(title, _rows(title, read(board))) for title, read in mod.charts]
            reasons += [_why_unranked(board, figure) for figure in mod.figures]
    title, rows = next((each for each in charts if each[1]), ("", []))
    return OwnResults([*filter(None, cards)], title, rows, next(filter(None, reasons), ""))


def _why_unranked(board: Board, figure: Figure) -> str:
    """A figure's reason for giving this game no rank, or "". A match compares all its boards."""
    is_in_match = world_of(board).outbox is not None
    return "" if figure.unranked is None or is_in_match else as_text(figure.unranked(board) or "")


def _card(label: str, given: object) -> tuple[str, str, str] | None:
    if given is None:
        return None
    value, remark = given if isinstance(given, tuple) and len(given) == 2 else (given, "")
    if not ((isinstance(value, str) or is_number(value)) and isinstance(remark, str)):
        raise TetrisError(
            f"the result {label} gave {quote(given)}. Give a number or text, or that and a remark"
        )
    return label, value_words(value), remark


def _rows(title: str, given: object) -> list[ChartRow]:
    rows = []
    for row in itertools.islice(given, MOST_CHART_ROWS) if isinstance(given, Iterable) else [given]:
        if not isinstance(row, ChartRow):
            raise TetrisError(f"the chart {title} gave {quote(row)}. Give a list of ChartRow")
        rows.append(row)
    return rows


def read_judges(board: Board) -> list[float]:
    """What each `@mod.judge` makes of the board."""
    world, worths = world_of(board), []
    for mod in world.schedule.mods:
        for judge in mod.judges:
            with world, read_only_for(mod, board):
                worths.append(_checked(judge(board), judge.__name__))
    return worths


def predictions(
    board: Board, mod: Mod, placements: Sequence[object]
) -> Generator[None, None, list[float]]:
    """What a mod's `@mod.predict` makes of each placement. It pauses wherever the mod yields."""
    world, predict, worths = world_of(board), mod.predictors[0], list[float]()
    with world, read_only_for(mod, board):
        given = iter(predict(board, list(placements)))
    while True:
        with world, read_only_for(mod, board):
            worth = next(given, given)
            if worth is not None and worth is not given:
                worths.append(_checked(worth, predict.__name__))
            if worth is given and len(worths) == len(placements):
                return worths
            if worth is given or len(worths) > len(placements):
                count = len(worths) if worth is given else "too many"
                counts = f"{count} numbers for {len(placements)} placements"
                raise TetrisError(f"{predict.__name__} gave {counts}")
        yield None


def _checked(worth: object, name: str) -> float:
    if not isinstance(worth, numbers.Real) or math.isnan(worth):
        raise TetrisError(f"{name} gave {quote(worth)}, which is not a number")
    return float(worth)
