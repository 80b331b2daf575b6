"""The rules' moves for each shape, as shifts of a bitboard.

A piece's place is the bit of the bottom left of the smallest box round it. One integer holds a set
of places, so a move is tried from all of them at once.
"""

import functools
from typing import Any, NamedTuple

from tetris_ecs.play.search.grid import BitGrid, RingGrid, grid_for
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cells, corner, extent, moved, normalised
from tetris_ecs.rules.rotation import IN_PLACE, Rotations
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.shape_set import ShapeSet, shape_set_for

QUARTERS = {Action.ROTATE_CW: 1, Action.ROTATE_CCW: 3, Action.ROTATE_180: 2}


class Turn(NamedTuple):
    """One way to rotate from a pose: the key, the rotation that it leads to, and its kicks."""

    action: Action
    to: int
    kicks: tuple[int, ...]  # Changes of place, to be tried in order.
    far_kicks: tuple[int, ...]  # The indexes of those that make any spin full.
    # For sideways kicks: the new cells left of the pivot, in its column, and right of it.
    sides: tuple[tuple[int, ...], ...]


class Pose(NamedTuple):
    """A shape in one rotation. Offsets are from its place."""

    corner: tuple[int, int]  # The bottom left of its cells, within the shape's box.
    offsets: tuple[int, ...]
    bits: int
    height: int
    outline: int  # The first rotation that has the same cells.
    front: tuple[int, ...]
    back: tuple[int, ...]
    turns: tuple[Turn, ...]


class Moves:
    """The moves of every shape under one rule set, pack and board size, for searches to use.

    Poses are made on first use.
    """

    def __init__(self, rules: Rules, pack: Pack, width: int, height: int, rows: int) -> None:
        self.rules, self.height = rules, height
        self.shape_set = shape_set_for(rules, pack)
        self.actions = frozenset(rules.actions)
        self.ring = RingGrid(width, rows) if rules.board.wrap else None
        spare = _longest_step(self.shape_set, rules) + 1
        self.grid: BitGrid = self.ring or grid_for(width, rows, spare)
        self.poses = functools.cache(self._poses)
        self._made_from = rules, pack, width, height, rows

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the arguments, so that the other process uses its own cached `Moves`."""
        return _cached_moves, self._made_from

    def _poses(self, name: str) -> tuple[Pose, ...]:
        form = self.shape_set.forms[name]
        outlines = [normalised(cells) for cells in form.states]
        return tuple(
            Pose(
                corner(cells),
                self._offsets(cells, cells),
                self.grid.pack(outlines[rotation]),
                extent(cells)[1],
                outlines.index(outlines[rotation]),
                self._offsets(form.front_corners[rotation], cells),
                self._offsets(form.back_corners[rotation], cells),
                tuple(
                    self._turn(form, rotation, each) for each in QUARTERS if each in self.actions
                ),
            )
            for rotation, cells in enumerate(form.states)
        )

    def _offsets(self, cells: Cells, piece: Cells) -> tuple[int, ...]:
        left, bottom = corner(piece)
        return tuple(self.grid.offset(x - left, y - bottom) for x, y in cells)

    def _turn(self, form: Rotations, rotation: int, action: Action) -> Turn:
        to = (rotation + QUARTERS[action]) % 4
        start, end = form.states[rotation], form.states[to]
        kicks = self._offsets(moved(_kicks(form, self.rules, rotation, to), *corner(end)), start)
        sides: tuple[tuple[int, ...], ...] = ()
        if self.rules.rotation.kicks == "sideways":
            leans = [(max(-1, min(1, 2 * x - form.doubled_pivot[0])), (x, y)) for x, y in end]
            groups = (tuple(cell for lean, cell in leans if lean == side) for side in (-1, 0, 1))
            sides = tuple(self._offsets(group, start) for group in groups)
        # A turn tries only one side's kicks, so both sides are numbered from 2.
        numbers = [*range(1, len(kicks) + 1)]
        if sides:
            numbers = [1, *numbers[1 : len(kicks) // 2 + 1] * 2]
        far = 0 if action is Action.ROTATE_180 else self.rules.score.full_spin_kick
        return Turn(action, to, kicks, tuple(i for i, n in enumerate(numbers) if n == far), sides)

    def place_of(self, name: str, rotation: int, x: int, y: int) -> int:
        """The place of a piece whose box has its bottom left at x, y."""
        left, bottom = self.poses(name)[rotation].corner
        return self.grid.offset(x + left, y + bottom)

    def block_cells(self, name: str, rotation: int, place: int) -> Cells:
        """The cell of each block of a piece at this place, in the order of its shape's cells."""
        stride, width = self.grid.stride, self.grid.width
        blocks = [place + offset for offset in self.poses(name)[rotation].offsets]
        return tuple([(at % stride % width, at // stride) for at in blocks])  # A ring may wrap x.

    def entry(self, stack: int, name: str, rotation: int = 0) -> int | None:
        """The place of a new piece, or None if it would lose the game. It is never on a seam."""
        grid, bits = self.grid, self.poses(name)[rotation].bits
        origin = self.shape_set.entry(name, rotation, grid.width, self.height)
        place = self.place_of(name, rotation, *origin)
        if stack & bits << place:
            return None if self.rules.loss.spawn_overlap else place
        lower = place - grid.stride
        steps = self.rules.spawn.step_down and lower >= 0 and not stack & bits << lower
        return lower if steps else place

    def loses(self, pose: Pose, place: int) -> bool:
        """Whether a lock at this place is so high that it loses the game."""
        loss, bottom = self.rules.loss, place // self.grid.stride
        row = bottom + pose.height - 1 if loss.lock_above == "any" else bottom
        return row >= self.height + loss.lock_above_row and loss.lock_above != "never"


def _kicks(form: Rotations, rules: Rules, start: int, end: int) -> Cells:
    """A turn's kicks. Sideways ones are listed in place, then to the right, then to the left."""
    if rules.rotation.kicks == "sideways":
        steps = range(1, form.box // 2 + 1)
        return IN_PLACE + tuple((way * step, 0) for way in (1, -1) for step in steps)
    return form.kicks[start, end] if rules.rotation.kicks == "shape" else IN_PLACE


@functools.lru_cache(maxsize=32)
def _longest_step(shape_set: ShapeSet, rules: Rules) -> int:
    """The farthest sideways that a move or a test looks. Each row needs that many spare bits."""
    steps = [0]
    for form in shape_set.forms.values():
        for start, cells in enumerate(form.states):
            left = corner(cells)[0]
            steps += [x - left for x, _ in form.front_corners[start] + form.back_corners[start]]
            for end in {0, 1, 2, 3} - {start}:
                new_left = corner(form.states[end])[0]
                steps += [dx + new_left - left for dx, _ in _kicks(form, rules, start, end)]
                steps += [
                    x - left for x, _ in form.states[end] if rules.rotation.kicks == "sideways"
                ]
    return max(map(abs, steps))


@functools.lru_cache(maxsize=32)
def _cached_moves(rules: Rules, pack: Pack, width: int, height: int, rows: int) -> Moves:
    return Moves(rules, pack, width, height, rows)


def moves_for(rules: Rules, pack: Pack, width: int, height: int, top: int = 0) -> Moves:
    """The cached `Moves`, with room for a piece to enter and turn above a stack `top` high."""
    shape_set = shape_set_for(rules, pack)
    entry = height + max(0, rules.spawn.row) + shape_set.highest_spawn
    rows = entry + -(-max(0, top - entry) // 8) * 8 + 2 * shape_set.span + 2
    return _cached_moves(rules, pack, width, height, rows)
