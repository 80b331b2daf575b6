"""Short messages at the top of the window, which go by themselves."""

from dataclasses import dataclass

from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.skin import faded

MOST_NOTICES = 3


@dataclass(slots=True)
class Notice:
    """One message, with the time that it has left on screen."""

    text: str
    bad: bool
    topic: str
    seconds_left: float


class Notices:
    """The latest few, each shown for about as long as it takes to read."""

    def __init__(self) -> None:
        self.shown: list[Notice] = []

    def add(self, text: str, *, bad: bool = False, topic: str = "") -> None:
        """It takes the place of any that has the same text or topic."""
        others = [notice for notice in self.shown if notice.topic != (topic or text)]
        reading_seconds = min(12, 1.5 + len(text) / 16)
        self.shown = [*others, Notice(text, bad, topic or text, reading_seconds)][-MOST_NOTICES:]

    def draw(self, painter: Painter, seconds: float, top: float) -> None:
        if not self.shown:
            return
        skin, y = painter.skin, top + 12
        for notice in self.shown:
            notice.seconds_left -= min(seconds, 0.1)
            opacity = max(0, min(1, notice.seconds_left * 4))
            lines = painter.wrap(notice.text, 640)[:6]
            width = max(map(painter.measure, lines), default=0) + 40
            box = Box(painter.area.mid_x - width / 2, y, width, 16 + 22 * len(lines))
            painter.panel(box, faded(skin.panel, opacity))
            painter.outline(box, faded(skin.danger if notice.bad else skin.accent, opacity))
            for index, line in enumerate(lines):
                painter.text(line, box.x + 20, y + 19 + 22 * index, faded(skin.text, opacity))
            y = box.bottom + 8
        self.shown = [notice for notice in self.shown if notice.seconds_left > 0]
