"""`RenderView`, which a `@mod.render` system is given. Importing it needs no display."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class RenderView:
    """A board's place on the screen in this frame, and what else is needed to draw on it.

    Lengths are in arcade's pixels: from the bottom left, with y up.
    """

    left: float  # With `bottom`, where the board's point (0, 0) is.
    bottom: float
    across: tuple[float, float]  # The way that the board's x runs, as a step of length 1.
    cell: float  # The side of one cell.
    size: tuple[int, int]  # The width and height of the whole picture.
    seconds: float  # How long the board has been on show, not counting pauses.
    calm: bool  # The player has asked for no shaking and no flashing.
    background: tuple[float, float, float]  # The theme's colour for an empty cell, from 0 to 1.
    events: tuple[object, ...]  # The board's events since the last frame.
    context: Any  # arcade's OpenGL context, for making shaders and textures.

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """The bottom left corner of a cell, which turns with the board's floor.

        Add a half to x and y for its middle.
        """
        (cos, sin), cell = self.across, self.cell
        return self.left + (x * cos - y * sin) * cell, self.bottom + (x * sin + y * cos) * cell
