"""Rectangles on screen: x to the right and y down, in units of a window 720 high."""

from typing import NamedTuple

PORTRAIT_RATIO = 9 / 8  # Of height to width. A box that is nearer to a square counts as landscape.


class Box(NamedTuple):
    """A rectangle, from its top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def mid_x(self) -> float:
        return self.x + self.width / 2

    @property
    def mid_y(self) -> float:
        return self.y + self.height / 2

    @property
    def is_portrait(self) -> bool:
        return self.height > PORTRAIT_RATIO * self.width

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def trimmed(
        self, *, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, width, height)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.mid_x - width / 2, self.mid_y - height / 2, width, height)

    def scaled(self, factor: float) -> "Box":
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom
