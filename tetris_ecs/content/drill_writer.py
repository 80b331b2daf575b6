"""Makes a drill of pieces that are placed in turn, as a solution's or a fumen's are."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.modes import mode_from
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.rules.drill import MOST_OUTLINES, MOST_PIECES
from tetris_ecs.rules.errors import stand_in_path
from tetris_ecs.rules.sequence import Marks, Placed, as_art, marks_of, rows_of, stages
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr


class _Outline(NamedTuple):
    board: Marks
    pieces: list[Placed]
    cleared: list[int]  # By the last of them.


def drill_tables(setup: Setup, pieces: Sequence[Placed], top: Tables, hint: str = "") -> Tables:
    """The tables of a mode that is known to load. `top` has its name, and any rules and size."""
    outlines, rounds = _outlines(setup, pieces), []
    while batch := [*itertools.islice(outlines, MOST_OUTLINES)]:
        rounds.append(_round(setup, batch, " ".join(hint.split())[:160]))
    tables = top | {"round": rounds}
    with stand_in_path(tr("The drill")) as path:
        recipe_for(mode=mode_from(tables, path), seed=0)
    return tables


def _outlines(setup: Setup, pieces: Sequence[Placed]) -> Iterator[_Outline]:
    """Group the pieces into outlines.

    One ends at a clear, and before a shape comes again, since its letters could not be told apart.
    """
    symbols = {shape.name: shape.symbol for shape in setup.pack.shapes}
    start = {
        cell: GARBAGE if mark in setup.legend else mark
        for cell, mark in marks_of(setup.board).items()
    }
    outline = None
    for board, piece, cleared in stages(start, pieces, symbols, setup.width):
        names = [each.name for each in outline.pieces] if outline else []
        if outline and (outline.cleared or piece.name in names or len(names) == MOST_PIECES):
            yield outline
            outline = None
        outline = outline or _Outline(board, [], [])
        outline.pieces.append(piece)
        outline.cleared.extend(cleared)
    if outline:
        yield outline


def _round(setup: Setup, outlines: list[_Outline], hint: str) -> Tables:
    forms, drawings, last = setup.shape_set.forms, [], outlines[-1]
    for board, pieces, _ in outlines:
        marks = dict.fromkeys(board, GARBAGE)
        marks |= {cell: forms[each.name].shape.symbol for each in pieces for cell in each.cells}
        drawings.append(as_art(rows_of(marks, setup.width)))
    # Under the goal "spin", any piece that could clear its outline's rows with one must do so.
    spins = [
        bool(piece.spin) and piece is outline.pieces[-1]
        for outline in outlines
        for piece in outline.pieces
        if outline.cleared
        and forms[piece.name].shape.corners
        and {y for _, y in piece.cells}.issuperset(outline.cleared)
    ]
    blocks = len(last.board) + sum(len(piece.cells) for piece in last.pieces)
    is_perfect = blocks == len(last.cleared) * setup.width
    tables = {
        "hint": hint,
        "queue": [piece.name for outline in outlines for piece in outline.pieces],
        "goal": "perfect clear" if is_perfect else "spin" if spins and all(spins) else "",
        "mirror": "never",
        "board": as_art(rows_of(outlines[0].board, setup.width)),
        "outline": drawings,
    }
    return {key: value for key, value in tables.items() if value}
