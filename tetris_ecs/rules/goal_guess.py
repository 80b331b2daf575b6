"""Guesses the goal of a board of tetrominoes that comes from a format with no goals."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tetris_ecs.rules.cells import Cell, Cells
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.sequence import Marks, Placed, full_rows, stages

GoalKeys = dict[str, Any]

_BLOCKS_A_PIECE = 4
_HIGHEST_PERFECT_CLEAR = 6
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
_NAMED_GOALS: dict[str, GoalKeys] = {
    r"\bpco?\b|perfect[ -]?clear|all[ -]?clear|パフェ": {"clear_board": True},
    r"\btst\b|spin triple": {"spin": 3},
    r"\btsd\b|spin double": {"spin": 2},
    r"\btss\b|\bt-?spin": {"spin": 1},
}
_COUNTED_GOALS = {r"\b([1-9]\d?)[ -]?(?:combo|ren)\b": "combo", r"\b([1-9]\d?) lines?\b": "lines"}


def guessed_goal(
    board: Marks, width: int, queue: str, pieces: Sequence[Placed], comment: str
) -> GoalKeys:
    """The goal that a board most likely has, trying the strongest evidence first.

    `queue` is every piece that the player gets, or empty if that is not known.
    """
    return (
        _achieved(board, width, pieces)
        or named_goal(comment)
        or _perfect_clear(board, width, queue)
        or _spin_slot(board, width, queue)
        or _lines(board, width, queue)
    )


def named_goal(comment: str) -> GoalKeys:
    """The goal that a comment such as "TSD" or "4 lines" names, if any."""
    for words, goal in _NAMED_GOALS.items():
        if re.search(words, comment, re.IGNORECASE):
            return dict(goal)
    for words, key in _COUNTED_GOALS.items():
        if found := re.search(words, comment, re.IGNORECASE):
            return {key: int(found[1])}
    return {}


def with_spins(board: Marks, pieces: Sequence[Placed], width: int) -> list[Placed]:
    """The pieces, with a full spin on each T that can only have been spun into its place."""
    return [
        piece._replace(spin=Spin.FULL)
        if piece.name == "T" and _is_spun_into(before, width, piece.cells)
        else piece
        for before, piece, _ in stages(board, pieces, {p.name: p.name for p in pieces}, width)
    ]


def _is_spun_into(board: Marks, width: int, cells: Cells) -> bool:
    """Whether a T here has three corners blocked, and could not have dropped straight in."""
    x, y = next(c for c in cells if sum(side in cells for side in _around(c)) == 3)
    corners = itertools.product((x - 1, x + 1), (y - 1, y + 1))
    blocked = sum(at in board or not 0 <= at[0] < width or at[1] < 0 for at in corners)
    return blocked >= 3 and any(a == b and top > low for a, top in board for b, low in cells)


def _around(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _SIDES]


def _achieved(board: Marks, width: int, pieces: Sequence[Placed]) -> GoalKeys:
    spins, lines = [], 0
    for before, piece, rows in stages(board, pieces, {p.name: p.name for p in pieces}, width):
        if len(before) + len(piece.cells) == len(rows) * width:
            return {"clear_board": True}
        lines += len(rows)
        spins += [len(rows)] if piece.spin and rows else []
    if spins:
        most = spins.count(max(spins))
        return {"spin": max(spins)} | ({"spins": most} if most > 1 else {})
    return {"lines": lines} if lines else {}


def _perfect_clear(board: Marks, width: int, queue: str) -> GoalKeys:
    """A goal of a perfect clear, if the pieces fill some rows exactly, with at most one spare."""
    top = max((y + 1 for _, y in board), default=2)
    blocks = {_BLOCKS_A_PIECE * count for count in (len(queue), len(queue) - 1) if count > 0}
    heights = range(top, _HIGHEST_PERFECT_CLEAR + 1)
    return {"clear_board": True} if any(h * width - len(board) in blocks for h in heights) else {}


def _spin_slot(board: Marks, width: int, queue: str) -> GoalKeys:
    """A goal of a spin, if a T would clear rows in a slot that is there already."""
    most, top = 0, max((y for _, y in board), default=0)
    for centre, left_out in itertools.product(
        itertools.product(range(width), range(top)), range(4)
    ):
        cells = (centre, *(at for n, at in enumerate(_around(centre)) if n != left_out))
        is_free = all(0 <= x < width and y >= 0 and (x, y) not in board for x, y in cells)
        if is_free and _is_spun_into(board, width, cells):
            filled = full_rows(board | dict.fromkeys(cells, "T"), width)
            most = max(most, len({y for _, y in cells}.intersection(filled)))
    return {"spin": most} if most and "T" in (queue or "T") else {}


def _lines(board: Marks, width: int, queue: str) -> GoalKeys:
    """A goal of lines: the rows that are drawn, or as many as half of the pieces could fill."""
    gaps = sorted(width - count for count in Counter(y for _, y in board).values())
    if not queue:
        return {"lines": len(gaps)} if gaps else {}
    blocks, gaps = _BLOCKS_A_PIECE * len(queue), gaps + [width] * len(queue)
    if gaps[0] > blocks:
        return {"survive": True}
    return {"lines": max(1, sum(2 * needed <= blocks for needed in itertools.accumulate(gaps)))}
