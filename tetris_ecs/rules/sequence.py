"""Pieces that are placed one after another on a drawn board, as in a solution or a fumen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tetris_ecs.rules.cells import BLOCKED, EMPTY, GARBAGE, Cell, Cells
from tetris_ecs.rules.scores import Spin

Marks = dict[Cell, str]  # The character in each filled cell, with y counted from the floor.


class Placed(NamedTuple):
    """One piece of a sequence, in the cells where it locks after any earlier rows have cleared."""

    name: str
    cells: Cells
    rotation: int = 0
    spin: Spin = Spin.NONE


def marks_of(rows: Sequence[str]) -> Marks:
    """The character in each filled cell of a board whose rows are given top first."""
    return {
        (x, y): mark
        for y, row in enumerate(reversed(rows))
        for x, mark in enumerate(row)
        if mark != EMPTY
    }


def rows_of(marks: Mapping[Cell, str], width: int) -> list[str]:
    """A board as rows of text, from the highest block down."""
    top = max((y for _, y in marks), default=-1)
    return ["".join(marks.get((x, y), EMPTY) for x in range(width)) for y in range(top, -1, -1)]


def as_art(rows: Iterable[str]) -> str:
    """The rows joined into one text, as a file has a drawing."""
    return "".join(f"{row}\n" for row in rows)


def full_rows(marks: Mapping[Cell, str], width: int) -> list[int]:
    """The rows that would clear, from the lowest."""
    counts = Counter(y for (_, y), mark in marks.items() if mark != BLOCKED)
    return sorted(y for y, count in counts.items() if count == width)


def without_rows(marks: Mapping[Cell, str], rows: Sequence[int]) -> Marks:
    """The board with these rows removed, and those above them brought down."""
    return {
        (x, y - sum(row < y for row in rows)): mark
        for (x, y), mark in marks.items()
        if y not in rows
    }


def stages(
    start: Marks, pieces: Iterable[Placed], symbols: Mapping[str, str], width: int
) -> Iterator[tuple[Marks, Placed, list[int]]]:
    """Play a sequence, and yield the board before each piece, the piece, and the rows it clears."""
    for piece in pieces:
        placed = start | dict.fromkeys(piece.cells, symbols[piece.name])
        yield start, piece, (rows := full_rows(placed, width))
        start = without_rows(placed, rows)


def uncleared(start: Marks, pieces: Iterable[Placed], width: int) -> list[Placed]:
    """The pieces where they would lie if no row had cleared, so that one picture shows them all."""
    marks, gone, found = dict(start), list[int](), []
    for piece in pieces:
        cells = piece.cells
        for row in gone:
            cells = tuple((x, y + (y >= row)) for x, y in cells)
        found.append(piece._replace(cells=cells))
        marks |= dict.fromkeys(cells, GARBAGE)
        gone = full_rows(marks, width)
    return found
