"""What a render system is given. It only holds numbers, so importing it needs no display."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class RenderView:
    """Where a board is in this frame, in arcade's pixels: from the bottom left, with y up."""

    left: float
    bottom: float
    cell: float  # The side of one.
    size: tuple[int, int]  # Of the whole picture.
    seconds: float  # For which the board has been on show. It stands still in a pause.
    calm: bool  # The player has asked for no shaking and no flashing.
    background: tuple[float, float, float]  # The theme's colour for an empty cell, from 0 to 1.
    events: tuple[object, ...]  # What the board has told since the last frame.
    context: Any  # arcade's, for making shaders and textures.

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """The bottom left corner of a cell. Add a half to x and y for its middle."""
        return self.left + x * self.cell, self.bottom + y * self.cell
