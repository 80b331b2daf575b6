"""The real window. It passes input to the stage, and asks it for a frame."""

import sys
from pathlib import Path
from typing import Any

import arcade
import pyglet

from tetris_ecs.ui.keys import key_name
from tetris_ecs.ui.pads import Pads
from tetris_ecs.ui.stage import Clipboard, Stage

TITLE = "Tetris ECS"
_ON_X11 = sys.platform.startswith("linux") and not arcade.headless


class DesktopClipboard(Clipboard):
    def __init__(self, window: arcade.Window) -> None:
        self.window = window

    @property
    def text(self) -> str:
        try:
            return str(self.window.get_clipboard_text())
        except UnicodeError:
            return ""

    @text.setter
    def text(self, text: str) -> None:
        self.window.set_clipboard_text(text)


class Window(arcade.Window):
    def __init__(self) -> None:
        if _ON_X11:
            _accept_fractional_dpi()
        screen = pyglet.display.get_display().get_default_screen()
        # A little faster than the monitor, so that it is vsync that sets the pace.
        seconds = 1 / (1.1 * _refresh_rate(screen))
        super().__init__(
            min(1280, screen.width),
            min(720, screen.height),
            TITLE,
            resizable=True,
            vsync=True,
            antialiasing=False,  # The shaders smooth their own edges, for a fraction of the cost.
            enable_polling=False,
            update_rate=seconds,
            draw_rate=seconds,
        )
        self.stage = Stage(self.ctx)
        self.stage.clipboard = DesktopClipboard(self)
        self.pads = Pads(self.stage)
        self.pads.listen()
        self._seconds = 0.0
        self._size_as_window = self.get_size()
        self._lost_focus = False

    def _dispatch_frame(self, delta_time: float) -> None:
        """One update and one picture. arcade's own skips pictures, and races after a stall."""
        if not self.stage.screens:
            self.quit()
            return
        if self._lost_focus:
            self._lost_focus = False
            self.stage.top.blur()
        if self.fullscreen != self.stage.settings.full_screen:
            self._toggle_full_screen()
        self.draw(delta_time)

    def _toggle_full_screen(self) -> None:
        self._forget_keys()
        if self.fullscreen:
            self.set_fullscreen(False)
            self.set_size(*self._size_as_window)  # pyglet goes back to the size that it began with.
        else:
            self._size_as_window = self.get_size()
            self.set_fullscreen(True)

    def draw(self, dt: float) -> None:
        self._seconds = dt
        super().draw(dt)

    def on_draw(self) -> None:
        self.stage.frame(self._seconds, self.get_framebuffer_size())
        self._seconds = 0

    def on_close(self) -> None:
        self.stage.ask_to_close()

    def quit(self) -> None:
        pyglet.clock.unschedule(self._dispatch_frame)
        pyglet.app.exit()

    def on_deactivate(self) -> None:
        self._forget_keys()
        self._lost_focus = True  # Acted on in the next frame, since X11 may give it straight back.

    def on_activate(self) -> None:
        self._lost_focus = False

    def _forget_keys(self) -> None:
        self.stage.release_all()
        # X11 sends no release for a key that was down, and pyglet would swallow its next press.
        getattr(self, "pressed_keys", set()).clear()

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            self.stage.press(key_name(symbol))

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            self.stage.release(key_name(symbol))

    def on_text(self, text: str) -> None:
        self.stage.type(text)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """X11 only. Name keys as if unshifted: else `/` down, Shift down, `/` up releases `?`."""
        from pyglet.libs.x11 import xlib

        text, symbol = super()._event_text_symbol(event)
        if symbol and event.xkey.keycode:
            plain = xlib.XLookupKeysym(event.xkey, 0)
            named = plain in pyglet.window.key._key_names or 0xA0 < plain < 0x100
            symbol = plain if named else pyglet.window.key.user_key(event.xkey.keycode)
        return text, symbol

    def _place(self, x: float, y: float) -> tuple[float, float]:
        area = self.stage.painter.area
        return (x + 0.5) / self.width * area.width, (1 - (y + 0.5) / self.height) * area.height

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.stage.point(*self._place(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.stage.point(*self._place(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_MIDDLE:
            self.stage.click(*self._place(x, y), second=button == arcade.MOUSE_BUTTON_RIGHT)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.stage.unclick()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        from tetris_ecs.app.opening import open_file

        if paths:
            self.stage.guarded(lambda: open_file(self.stage, Path(paths[0])))

    def _create(self) -> None:
        self._file_drops = True  # arcade has no argument for it.
        super()._create()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self.stage.scroll(-1 if scroll_y > 0 else 1)


def _refresh_rate(screen: Any) -> float:
    try:
        return max(60.0, min(360.0, float(screen.get_mode().rate)))
    except (AttributeError, TypeError, ValueError, NotImplementedError):
        return 60.0  # Not every display says.


def _accept_fractional_dpi() -> None:
    """pyglet raises ValueError where the desktop has set Xft.dpi to a number like 120.5."""
    from pyglet.display.xlib import XlibScreen

    strict = XlibScreen.get_dpi

    def get_dpi(screen: XlibScreen) -> int:
        try:
            return strict(screen)
        except ValueError:
            return 96

    XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign, assignment]
