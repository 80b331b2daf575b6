"""Finesse: the fewest presses that bring a piece over each place of an empty board."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.search.moves import Moves, moves_for
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cells, corner, normalised
from tetris_ecs.rules.errors import TetrisError, quote

# The half turn is left out, since many players have no key for it.
_SHIFTS = (Action.LEFT, Action.RIGHT)
_KEYS = (*_SHIFTS, Action.ROTATE_CW, Action.ROTATE_CCW)


class Press(NamedTuple):
    """One key press on the way to a place. If it is `held`, the piece goes right to the wall.

    A ring has no wall, so there every press is a tap.
    """

    action: Action
    held: bool = False


Way = tuple[Press, ...]
Ways = dict[tuple[Cells, int], Way]  # By the `place_of` the piece's cells.


def shortest_way(board: Board, name: str, cells: Cells) -> Way | None:
    """The fewest presses that bring a new piece of this shape over these cells, on an empty board.

    Returns None if shifts and quarter turns cannot bring it there.
    """
    if name not in world_of(board).shape_set.forms:
        raise TetrisError(f"there is no shape {quote(name)}")
    return ways_of(board, name).get(place_of(tuple(map(tuple, cells)))) if cells else None


@functools.lru_cache(maxsize=4096)
def place_of(cells: Cells) -> tuple[Cells, int]:
    """The key of these cells in `Ways`: their outline and left column, whatever their height.

    Cells on both sides of a ring's seam make an outline as wide as the board.
    """
    return normalised(cells), corner(cells)[0]


def ways_of(board: Board, name: str, rotation: int = 0, left: int | None = None) -> Ways:
    """The shortest way to each place, for a new piece of this shape and rotation.

    It enters in the usual place, or with its left edge at `left`.
    """
    # Only the walls can be in the way, so a low board gives the same answers sooner.
    height = min(board.height, 2 * world_of(board).shape_set.span + 8)
    return _ways(
        moves_for(board.rules, board.setup.pack, board.width, height), name, rotation, left
    )


@functools.lru_cache(maxsize=1024)
def _ways(moves: Moves, name: str, rotation: int, left: int | None) -> Ways:
    """Find the shortest way to each place, by a breadth-first search."""
    entry, stride = moves.entry(0, name, rotation), moves.grid.stride
    assert entry is not None
    if left is not None:
        entry += left - entry % stride
    reach = Reach(moves, 0, name, rotation, entry)
    ways: Ways = {}
    seen = {(rotation, entry % stride)}
    waiting: list[tuple[int, int, Way]] = [(rotation, entry, ())]
    for turned, place, way in waiting:
        ways.setdefault(place_of(moves.block_cells(name, turned, place)), way)
        for press, to, end in _presses(reach, turned, place):
            if (to, end % stride) not in seen:
                seen.add((to, end % stride))
                waiting.append((to, end, (*way, press)))
    return ways


def _presses(reach: Reach, rotation: int, place: int) -> Iterator[tuple[Press, int, int]]:
    """Yield each press that moves the piece, with the rotation and the place that it leads to."""
    for action, to, ends in reach.steps(rotation, 1 << place):
        if ends and action in _KEYS:
            yield Press(action), to, ends.bit_length() - 1
            if action in _SHIFTS and not reach.ring:
                row = reach.slid(rotation, ends)
                wall = row if action is Action.RIGHT else row & -row
                yield Press(action, held=True), to, wall.bit_length() - 1
