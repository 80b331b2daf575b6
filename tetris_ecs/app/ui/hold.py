"""A key that must be held for a moment, because a slip on it would throw a game away."""

from collections.abc import Callable

from tetris_ecs.app.ui.clock import MOST_SECONDS
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM
from tetris_ecs.view.render.skin import faded

HOLD_SECONDS = 1.0
LINGER_SECONDS = 1.5  # So that someone who only tapped can read what to do.


class HoldToRestart:
    """Fills a bar while the key is down, and restarts only when the bar is full."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._key = self._words = ""
        self._restart: Callable[[], object] = lambda: None
        self._held_for = self._shown_for = 0.0

    def begin(self, key: str, restart: Callable[[], object]) -> None:
        self._key, self._restart, self._held_for = key, restart, 0
        self._words = tr("Hold {key} to restart", key=self.stage.keyboard.label(key))
        self._shown_for = LINGER_SECONDS

    def update(self, seconds: float) -> None:
        if self._key not in self.stage.held:
            self._key, self._held_for = "", 0
            self._shown_for -= seconds
            return
        self._held_for += min(seconds, MOST_SECONDS)
        if self._held_for >= HOLD_SECONDS:
            self._key, self._shown_for = "", 0
            self._restart()

    def draw(self) -> None:
        if self._shown_for <= 0 or self.stage.covered:
            return
        painter, skin = self.stage.painter, self.stage.painter.skin
        box = Box(0, painter.area.bottom - 48, painter.area.width, 48)
        painter.panel(box, skin.panel, 0)
        done = box._replace(width=box.width * self._held_for / HOLD_SECONDS)
        painter.panel(done, faded(skin.danger, 0.5), 0)
        painter.text(self._words, box.mid_x, box.mid_y, skin.text, MEDIUM, align="centre")
