"""Passes the window's keys, text, pointer and dropped files to the stage."""

import math
import time
from pathlib import Path
from typing import Any

import arcade

from tetris_ecs.app.ui.keys import key_name
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.rules.translatable import tr

NEW_SCROLL_SECONDS = 0.25


class WindowInput:
    """The window's input handlers. Each method handles the pyglet event of its name."""

    def __init__(self, window: Any, stage: Stage) -> None:
        self.window, self.stage = window, stage
        self._scrolled, self._scrolled_at = 0.0, -math.inf

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            self.stage.press(key_name(symbol))

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            self.stage.release(key_name(symbol))

    def on_text(self, text: str) -> None:
        self.stage.type(text)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        area, (width, height) = self.stage.painter.area, self.window.get_size()
        return (x + 0.5) / width * area.width, (1 - (y + 0.5) / height) * area.height

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.stage.point(*self._place(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.stage.point(*self._place(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_MIDDLE:
            self.stage.click(*self._place(x, y), second=button == arcade.MOUSE_BUTTON_RIGHT)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_MIDDLE:
            self.stage.unclick(second=button == arcade.MOUSE_BUTTON_RIGHT)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """Scroll by whole steps, adding up the fractions that a trackpad sends.

        The start of a gesture is always one step, however small.
        """
        if not scroll_y:
            return
        way, now = math.copysign(1, scroll_y), time.monotonic()
        is_new = now - self._scrolled_at > NEW_SCROLL_SECONDS
        self._scrolled_at, self._scrolled = now, way if is_new else self._scrolled + scroll_y
        if abs(self._scrolled) >= 1:
            self._scrolled = math.fmod(self._scrolled, 1)
            self.stage.scroll(-int(way))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        from tetris_ecs.app.screens.opening import open_file

        if len(paths) > 1:
            news = tr("Only the first of the {count} files was opened.", count=len(paths))
            self.stage.notices.add(news)
        if paths:
            self.stage.guarded(lambda: open_file(self.stage, Path(paths[0])))
