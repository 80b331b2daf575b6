"""Chooses the window's position and size, in the desktop's own units from its top left."""

from collections.abc import Sequence
from typing import NamedTuple

USUAL_WIDTH, USUAL_HEIGHT = 1280, 720
LEAST_WIDTH, LEAST_HEIGHT = 320, 240


class Rect(NamedTuple):
    """The place and size of a window or a screen. Its y grows downwards."""

    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def trimmed(self, top: int, others: int = 0) -> "Rect":
        return Rect(
            self.x + others, self.y + top, self.width - 2 * others, self.height - top - others
        )


def screen_under(place: Rect, screens: Sequence[Rect]) -> int:
    """The index of the screen that shows most of a rectangle, or 0 if none shows any."""
    shown = [each.width * each.height for each in map(place.overlap, screens)]
    return shown.index(max(shown))


def usual_place(room: Rect, scale: float) -> Rect:
    """The default place for the window: centred, turned as its screen is, and shrunk to fit."""
    is_portrait = room.height > room.width
    width, height = (USUAL_HEIGHT, USUAL_WIDTH) if is_portrait else (USUAL_WIDTH, USUAL_HEIGHT)
    scale = min(scale, room.width / width, room.height / height)
    width, height = round(width * scale), round(height * scale)
    return Rect(
        room.x + (room.width - width) // 2, room.y + (room.height - height) // 2, width, height
    )


def moved_on_screen(place: Rect, rooms: Sequence[Rect]) -> Rect:
    """The nearest place that is wholly on one screen, since the screens may have changed."""
    room = rooms[screen_under(place, rooms)]
    width = min(room.width, max(LEAST_WIDTH, place.width))
    height = min(room.height, max(LEAST_HEIGHT, place.height))
    x = max(room.x, min(place.x, room.x + room.width - width))
    y = max(room.y, min(place.y, room.y + room.height - height))
    return Rect(x, y, width, height)
