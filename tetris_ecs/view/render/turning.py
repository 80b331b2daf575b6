"""Quarter turns of a board's picture, which put its floor on any side of the screen."""

import cmath
import math
from typing import NamedTuple, TypeVar

from tetris_ecs.view.render.skin import CORNERS, SIDES

N = TypeVar("N", int, float)

SKY_SIDES = ("top", "right", "bottom", "left")  # For each turn, the side that pieces come from.
# For each turn: the screen's steps along the board's x, and then along its y.
AXES = ((1, 0, 0, -1), (0, 1, 1, 0), (-1, 0, 0, 1), (0, -1, -1, 0))


def turned_cells(cells: tuple[tuple[N, N], ...], turns: int) -> tuple[tuple[N, N], ...]:
    """Cells or steps, turned clockwise about the cell (0, 0), in the same order."""
    for _ in range(turns):
        cells = tuple((y, -x) for x, y in cells)
    return cells


def _turned_masks(turns: int) -> bytes:
    bits = {(dx, dy): bit for dx, dy, bit in (*SIDES, *CORNERS)}
    moves = list(zip(bits.values(), turned_cells(tuple(bits), turns), strict=True))
    return bytes(sum(bits[step] for bit, step in moves if mask & bit) for mask in range(256))


# For each turn, what each `join_mask` of the board becomes on the screen.
TURNED_MASKS = tuple(map(_turned_masks, range(4)))


class Swing(NamedTuple):
    """How far a board's picture still is from its place, as it swings round to a new floor."""

    middle: tuple[float, float]  # Of the well, once it is in place.
    quarters: float  # Clockwise, about that middle.
    scale: float
    shift: tuple[float, float]

    def uniform(self, pixels_a_unit: float) -> tuple[float, float, float, float]:
        """The swing as place.glsl takes it."""
        turn, middle = cmath.rect(self.scale, self.quarters * math.pi / 2), complex(*self.middle)
        move = (middle - turn * middle + complex(*self.shift)) * pixels_a_unit
        return turn.real, turn.imag, move.real, move.imag
