"""Cells and their geometry, and the reading of shapes and boards that are drawn as text."""

import itertools
import string
import textwrap
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from tetris_ecs.rules.errors import quote
from tetris_ecs.rules.limits import MAX_SIDE
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

Cell = tuple[int, int]
Cells = tuple[Cell, ...]

EMPTY = "."
GARBAGE = "X"
BLOCKED = "="
BLOCK_MARKS = "#Xx1█"
GAP_MARKS = "._0 "
RESERVED_MARKS = BLOCK_MARKS + GAP_MARKS + BLOCKED

_MEANINGS = str.maketrans(dict.fromkeys(BLOCK_MARKS, GARBAGE) | dict.fromkeys(GAP_MARKS, EMPTY))
# Word processors swap these in while one types.
_TYPOGRAPHY = str.maketrans({"\u00a0": " ", "\u2026": "..."})


def art_lines(art: Any) -> list[str]:
    """The rows of a drawing, top first. It is a list of rows, or a text less its blank ends."""
    if isinstance(art, str):
        lines = art.translate(_TYPOGRAPHY).expandtabs(4).splitlines()
        drawn = [index for index, line in enumerate(lines) if line.strip()]
        return [line.rstrip() for line in lines[drawn[0] : drawn[-1] + 1]] if drawn else []
    if isinstance(art, Sequence) and all(isinstance(row, str) for row in art):
        return [row.translate(_TYPOGRAPHY).rstrip() for row in art]
    raise ValueError(
        tr("{value} is not a drawing. Give rows of text, with # for a block.", value=quote(art))
    )


def read_cells(art: Any, limit: int) -> Cells:
    """The blocks of a drawing, measured from the drawing's bottom left corner."""
    return tuple(read_marks(art, limit))


def read_marks(art: Any, limit: int, legend: Container[str] = ()) -> dict[Cell, str]:
    """The blocks of a drawing, sorted, each with its character.

    Cells are measured from the bottom left. The characters in `legend` count as blocks too.
    """
    lines = art_lines(art)
    marks = {}
    for number, line in enumerate(textwrap.dedent("\n".join(lines)).split("\n"), 1):
        for x, mark in enumerate(line):
            if mark in BLOCK_MARKS or mark in legend:
                marks[x, len(lines) - number] = mark
                if len(marks) > limit * limit:
                    raise ValueError(
                        tr("the shape is larger than the limit of {limit}×{limit}.", limit=limit)
                    )
            elif mark not in GAP_MARKS:
                raise ValueError(_unknown_mark(number, mark, has_legend=bool(legend)))
    if not marks:
        raise ValueError(tr("the shape has no blocks. Draw at least one, with #."))
    width, height = extent(marks)
    if max(width, height) > limit:
        raise ValueError(
            tr(
                "the shape is {width}×{height}, past the limit of {limit}×{limit}.",
                width=width,
                height=height,
                limit=limit,
            )
        )
    return dict(sorted(marks.items()))


def _unknown_mark(number: int, mark: str, *, has_legend: bool) -> str:
    if has_legend:
        return tr(
            "row {number} has {mark}. "
            "Use # for a block and . for a gap, or give it a colour in the legend.",
            number=number,
            mark=repr(mark),
        )
    return tr(
        "row {number} has {mark}. Use # for a block and . for a gap.",
        number=number,
        mark=repr(mark),
    )


def read_board(art: Any, width: int, symbols: Container[str]) -> tuple[str, ...]:
    """The rows of a drawn board, checked, in the form of `Game.rows` and each `width` long."""
    lines = art_lines(art)
    if len(lines) > 2 * MAX_SIDE:  # Before each is filled out to the whole width.
        raise ValueError(
            tr_plural(
                "{count} row is too many for any board.",
                "{count} rows are too many for any board.",
                len(lines),
            )
        )
    if isinstance(art, str):
        lines = _without_indent(art, lines, width)
    rows = []
    for number, line in enumerate(lines, 1):
        if len(line) > width:
            problem = tr_plural(
                "row {number} has {count} cell, and the board is {width} wide.",
                "row {number} has {count} cells, and the board is {width} wide.",
                len(line),
                number=number,
                width=width,
            )
            raise ValueError(tr_join(" ", (problem, tr("Shorten the row or set a larger size."))))
        row = "".join(
            mark if mark in symbols or mark.upper() not in symbols else mark.upper()
            for mark in line.translate(_MEANINGS)
        )
        for mark in row:
            if mark not in (EMPTY, GARBAGE, BLOCKED) and mark not in symbols:
                raise ValueError(
                    tr(
                        "row {number} has {mark}. "
                        "Use X for a block, . for a gap, or a shape's symbol.",
                        number=number,
                        mark=repr(mark),
                    )
                )
        rows.append(row.ljust(width, EMPTY))
    return tuple(rows)


def _without_indent(art: str, lines: list[str], width: int) -> list[str]:
    """The lines less their indent, unless spaces are the gaps and the drawing fits as it is."""
    dedented = textwrap.dedent("\n".join(lines)).split("\n") if lines else []
    marks_its_gaps = any(mark in art for mark in GAP_MARKS.strip())
    if marks_its_gaps or any(len(line) > width for line in lines):
        return dedented
    return lines


def drawn(cells: Cells, marks: Iterable[str] = "#") -> list[str]:
    """The rows of a shape as text, top first. Its blocks take these marks in turn."""
    (width, height), (left, bottom) = extent(cells), corner(cells)
    blocks = dict(zip(moved(cells, -left, -bottom), itertools.cycle(marks)))
    return [
        "".join(blocks.get((x, y), EMPTY) for x in range(width)) for y in reversed(range(height))
    ]


def spare_marks(taken: Container[str]) -> Iterator[str]:
    """Characters that a legend could still use."""
    letters = itertools.chain(string.ascii_lowercase, map(chr, range(0x4E00, 0x9FFF)))
    return (each for each in letters if each not in taken and each not in RESERVED_MARKS)


def corner(cells: Iterable[Cell]) -> Cell:
    """The bottom left of the smallest box round the cells."""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys)


def extent(cells: Iterable[Cell]) -> tuple[int, int]:
    """The width and height of the smallest box round the cells."""
    xs, ys = zip(*cells, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def moved(cells: Iterable[Cell], dx: int, dy: int) -> Cells:
    """The cells shifted `dx` to the right and `dy` up, in the same order."""
    return tuple([(x + dx, y + dy) for x, y in cells])


def normalised(cells: Cells) -> Cells:
    """The cells sorted, and shifted so that their bottom left is (0, 0)."""
    left, bottom = corner(cells)
    return tuple(sorted(moved(cells, -left, -bottom)))
