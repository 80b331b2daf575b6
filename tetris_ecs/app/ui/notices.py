"""Short messages that vanish after a while, at the top of the window or in play at its foot."""

import functools
import math
import re
from dataclasses import dataclass

from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded
from tetris_ecs.view.render.wrapping import UNSPACED

MOST_NOTICES = 3
FOOT_HEIGHT = 52  # Enough to cover a legend of two rows.


@functools.lru_cache(maxsize=MOST_NOTICES)
def _reading_seconds(shown: str) -> float:
    """The time for a text as it is shown. A Chinese character says as much as three letters."""
    letters = len(shown) + 2 * len(re.findall(f"[{UNSPACED}]", shown))
    return min(12, 1.5 + letters / 16)


@dataclass(slots=True)
class Notice:
    """One message, with the time for which it has been on screen."""

    text: str
    bad: bool
    topic: str
    age: float = 0

    def seconds(self, painter: Painter) -> float:
        """How long it is shown in all, which depends on the language."""
        return _reading_seconds(painter.translate(self.text))


class Notices:
    """The latest few messages, each shown for about as long as it takes to read."""

    def __init__(self) -> None:
        self.shown: list[Notice] = []
        self._reported: set[str] = set()

    def add(self, text: str, *, bad: bool = False, topic: str = "") -> None:
        """Show a message, in place of any that has the same text or topic."""
        others = [notice for notice in self.shown if notice.topic != (topic or text)]
        notice = Notice(text, bad, topic or text)
        self.shown = [*others, notice][-MOST_NOTICES:]

    def report_once(self, problem: str) -> None:
        """Show a problem that every game would meet again, but only the first time."""
        if problem not in self._reported:
            self._reported.add(problem)
            self.add(problem, bad=True)

    def draw_at_foot(self, painter: Painter, seconds: float) -> None:
        """Draw the latest notice over the legend, where it covers no board. The others wait."""
        if not self.shown:
            return
        notice, skin, area = self.shown[-1], painter.skin, painter.area
        notice.age += min(seconds, 0.1)
        box = Box(8, area.bottom - FOOT_HEIGHT, area.width - 16, FOOT_HEIGHT - 2)
        painter.panel(box, skin.panel)
        painter.outline(box, skin.danger if notice.bad else skin.accent)
        lines = painter.wrap(notice.text, box.width - 24)
        # A long message is shown two lines at a time.
        pages = math.ceil(len(lines) / 2)
        page = int(pages * notice.age / notice.seconds(painter))
        lines = lines[2 * max(0, min(pages - 1, page)) :][:2]
        for index, line in enumerate(lines):
            y = box.mid_y + 18 * (index - (len(lines) - 1) / 2)
            painter.text(line, box.mid_x, y, skin.text, align="centre")
        if notice.age >= notice.seconds(painter):
            self.shown.pop()

    def draw(self, painter: Painter, seconds: float, top: float) -> None:
        if not self.shown:
            return
        skin, y = painter.skin, top + 12
        for notice in self.shown:
            notice.age += min(seconds, 0.1)
            opacity = max(0, min(1, (notice.seconds(painter) - notice.age) * 4))
            lines = painter.wrap(notice.text, 640)[:8]
            width = max(map(painter.measure, lines), default=0) + 40
            box = Box(painter.area.mid_x - width / 2, y, width, 16 + 22 * len(lines))
            painter.panel(box, faded(skin.panel, opacity))
            painter.outline(box, faded(skin.danger if notice.bad else skin.accent, opacity))
            for index, line in enumerate(lines):
                painter.text(line, box.x + 20, y + 19 + 22 * index, faded(skin.text, opacity))
            y = box.bottom + 8
        self.shown = [notice for notice in self.shown if notice.age < notice.seconds(painter)]
