"""The painter's text: it is translated, measured, and fitted to the room that it has."""

from abc import ABC, abstractmethod
from typing import Literal

from tetris_ecs.content.languages import Language
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.glyphs import measure
from tetris_ecs.view.render.skin import Rgba
from tetris_ecs.view.render.wrapping import Fits, shortened, wrapped

# The three sizes of type.
SMALL, MEDIUM, LARGE = 15, 20, 30
HERO = 72  # Only for the result of a game.

Align = Literal["left", "centre", "right"]


def sizes_to_try(size: float) -> tuple[float, ...]:
    """A size, and those that text may shrink to. A translation is often a third longer."""
    return size, 0.93 * size, 0.86 * size, 0.8 * size


class TextPainter(ABC):
    """The part of `Painter` that decides which lines of text to draw, and at what size."""

    language: Language
    scale: float  # Pixels to a unit.

    @abstractmethod
    def _draw_line(
        self, text: str, x: float, y: float, color: Rgba, pixels: int, bold: bool, align: Align
    ) -> float:
        """Draw one line just as it is given, and return its width."""

    def translate(self, text: str) -> str:
        """The text as it would be drawn, for changing its case, sorting it or copying it."""
        return self.language.translate(text)

    def capitals(self, text: str) -> str:
        """The text in the player's language, and then in capital letters."""
        return self.translate(text).upper()

    def _pixels(self, size: float) -> int:
        return max(4, min(200, round(size * self.scale)))

    def measure(self, text: str, size: float = SMALL, bold: bool = False) -> float:
        return measure(self.translate(text), self._pixels(size), bold) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        color: Rgba,
        size: float = SMALL,
        *,
        bold: bool = False,
        align: Align = "left",
        room: float | None = None,
    ) -> float:
        """Draw one line in the player's language, and return its width.

        Its capitals are centred on y. To fit `room` it shrinks a little, and then is cut short.
        """
        text = self.translate(text)
        if room is not None and self.measure(text, size, bold) > room + 0.5:
            sizes = sizes_to_try(size)[1:]
            size = next((s for s in sizes if self.measure(text, s, bold) <= room), sizes[-1])
            if self.measure(text, size, bold) > room:
                text = shortened(text, self._fits(room, size, bold))
        return self._draw_line(text, x, y, color, self._pixels(size), bold, align)

    def paragraph(self, text: str, box: Box, color: Rgba, size: float = SMALL) -> float:
        """Draw wrapped lines in a box, and return the y under the last.

        To fit, they shrink a little, and then the last is cut short.
        """
        usual_pitch = 20 if size == SMALL else 28
        for tried in sizes_to_try(size):
            pitch = usual_pitch * tried / size
            lines, most = self.wrap(text, box.width, tried), max(0, int(box.height / pitch))
            if len(lines) <= most:
                break
        for index, line in enumerate(lines[:most]):
            if index == most - 1 < len(lines) - 1:
                line = shortened(f"{line}…", self._fits(box.width, tried))
            self.text(line, box.x, box.y + (index + 0.5) * pitch, color, tried)
        return box.y + len(lines[:most]) * pitch

    def wrap(self, text: str, room: float, size: float = SMALL) -> list[str]:
        """The text in the player's language, as lines that fit."""
        return wrapped(self.translate(text), self._fits(room, size))

    def _fits(self, room: float, size: float, bold: bool = False) -> Fits:
        return lambda line: self.measure(line, size, bold) <= room
