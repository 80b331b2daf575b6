"""Workarounds for X11, which Wayland desktops also give to pyglet."""

import ctypes
from collections.abc import Callable
from typing import Any

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib
from pyglet.window import key

from tetris_ecs.desktop.base import Desktop, rect_of
from tetris_ecs.desktop.placing import Rect
from tetris_ecs.desktop.x11_drops import Drops
from tetris_ecs.ui.keyboard import US_CHARACTERS, Keyboard, is_latin, keyboard_from

_KEYCODES = {scan_code + 8: character for scan_code, character in US_CHARACTERS.items()}
_CORE_KEYBOARD, _GROUPS, _GROUP_SHIFT = 0x100, 4, 13  # XKB's numbers. A group is a layout.
_DEAD_KEYS = {0xFE50: "`", 0xFE51: "\u00b4", 0xFE52: "^", 0xFE53: "~", 0xFE57: "¨"}
_TITLE_BAR = 40  # Its true height is not known until the window is shown.
_CARDINAL = 6


class X11Desktop(Desktop):
    """Reads keys by their place, and lets the game finish up if the server is lost."""

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._display = window._x_display
        self._text_and_symbol = window._event_text_symbol
        window._event_text_symbol = self._text_and_place
        self._drops = Drops(window)  # pyglet holds its handlers weakly.

    def before_the_end(self, end: Callable[[], object]) -> None:
        """When the server goes, as at a log-out, Xlib calls its handler and ends the process."""
        self._on_lost_server = xlib.XIOErrorHandler(lambda display: end() or 0)
        xlib.XSetIOErrorHandler(self._on_lost_server)

    @staticmethod
    def prepare() -> None:
        """pyglet raises ValueError where the desktop has set Xft.dpi to a number like 120.5."""
        strict = XlibScreen.get_dpi

        def get_dpi(screen: XlibScreen) -> int:
            try:
                return strict(screen)
            except ValueError:
                return 96

        XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign, assignment]

    def _text_and_place(self, event: Any) -> tuple[str | None, int]:
        """pyglet names a key by what it types, which changes with the layout and with Shift."""
        text, symbol = self._text_and_symbol(event)
        if character := _KEYCODES.get(event.xkey.keycode):
            return text, ord(character)
        return text, symbol and event.xkey.keycode and _unshifted_symbol(event.xkey)

    def keyboard(self) -> Keyboard:
        state = (ctypes.c_ubyte * 32)()  # An XkbStateRec, which starts with the group in use.
        xlib._lib.XkbGetState(self._display, _CORE_KEYBOARD, state)
        typed = self._layout(state[0])
        others = map(self._layout, range(_GROUPS))
        latin = typed if is_latin(typed) else next(filter(is_latin, others), {})
        symbols = {at: _unshifted_symbol(self._press(code, 0)) for code, at in _KEYCODES.items()}
        return keyboard_from(typed, latin, symbols)

    def _press(self, keycode: int, group: int) -> Any:
        state = group << _GROUP_SHIFT
        return xlib.XKeyEvent(
            type=xlib.KeyPress, display=self._display, keycode=keycode, state=state
        )

    def _layout(self, group: int) -> dict[str, str]:
        layout, text, symbol = {}, ctypes.create_string_buffer(16), xlib.KeySym()
        for code, at in _KEYCODES.items() if self.window._x_ic else ():
            press, status = self._press(code, group), ctypes.c_int()
            size = xlib.Xutf8LookupString(self.window._x_ic, press, text, len(text), symbol, status)
            layout[at] = text.raw[:size].decode(errors="replace") or _DEAD_KEYS.get(
                symbol.value, ""
            )
        return layout

    def forget_keys(self) -> None:
        """Or pyglet would take each one's next press for a repeat, and swallow it."""
        self.window.pressed_keys.clear()

    def room_on(self, screen: Any) -> Rect:
        """The window manager says what its panels leave. Without one, there is no frame either."""
        name = xlib.XInternAtom(self._display, b"_NET_WORKAREA", False)
        data, count, _ = self.window.get_single_property(self.window._get_root(), name, _CARDINAL)
        numbers = ctypes.cast(data, ctypes.POINTER(ctypes.c_long))[: min(count, 4)]
        xlib.XFree(data)
        if len(numbers) < 4:
            return rect_of(screen)
        room = rect_of(screen).overlap(Rect(*numbers))
        room = room if room.width and room.height else rect_of(screen)
        return room.trimmed(round(_TITLE_BAR * self.scale_of(screen)))

    def move_to(self, place: Rect) -> None:
        """Without these hints, the manager puts it where it likes, or a title bar further down."""
        hints = xlib.XSizeHints(x=place.x, y=place.y, win_gravity=xlib.StaticGravity)
        hints.flags = xlib.USPosition | xlib.PWinGravity
        xlib.XSetWMNormalHints(self._display, self.window._window, ctypes.byref(hints))
        self.window.set_size(place.width, place.height)
        xlib.XMoveWindow(self._display, self.window._window, place.x, place.y)


def _unshifted_symbol(press: Any) -> int:
    """Else a key that goes down, and comes up after Shift has gone down, would have two names."""
    symbol = int(xlib.XLookupKeysym(press, 0))
    has_name = symbol in key._key_names or 0xA0 < symbol < 0x100
    return symbol if has_name else key.user_key(press.keycode)
