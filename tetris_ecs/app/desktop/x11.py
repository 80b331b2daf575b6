"""Workarounds for X11, which Wayland desktops also give to pyglet."""

import ctypes
import unicodedata
from collections.abc import Callable
from functools import cached_property
from typing import Any

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib
from pyglet.window import key

from tetris_ecs.app.desktop.base import Desktop, rect_of
from tetris_ecs.app.desktop.placing import Rect
from tetris_ecs.app.desktop.x11_clipboard import X11Clipboard
from tetris_ecs.app.desktop.x11_drops import FileDrops
from tetris_ecs.app.ui.keyboard import US_CHARACTERS, Keyboard, is_latin, keyboard_from

_KEYCODES = {scan_code + 8: character for scan_code, character in US_CHARACTERS.items()}
# Khmer and Tibetan have another character on the space bar, so it too goes by its place.
_SYMBOLS = {code: ord(character) for code, character in _KEYCODES.items()} | {65: key.SPACE}
_CORE_KEYBOARD, _GROUPS, _GROUP_SHIFT = 0x100, 4, 13  # XKB's numbers. A group is a layout.
_DEAD_KEYS = {0xFE50: "`", 0xFE51: "\u00b4", 0xFE52: "^", 0xFE53: "~", 0xFE57: "¨"}
_TITLE_BAR = 40  # Its true height is not known until the window is shown.
_CARDINAL = 6


class X11Desktop(Desktop):
    """The X11 desktop. It reads keys by position, and lets the game save if the server is lost."""

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._display = window._x_display
        window._event_text_symbol = self._text_and_place
        self._recreate = window._recreate
        window._recreate = self._recreate_with_input_context
        self._drops = FileDrops(window)  # pyglet holds its handlers weakly.

    def on_forced_exit(self, end: Callable[[], object]) -> None:
        """Have `end` called if the X server goes, as at a log-out. Xlib then ends the process."""
        self._on_lost_server = xlib.XIOErrorHandler(lambda display: end() or 0)
        xlib.XSetIOErrorHandler(self._on_lost_server)

    @staticmethod
    def prepare() -> None:
        """Stop pyglet raising ValueError where Xft.dpi is set to a fraction, such as 120.5."""
        strict = XlibScreen.get_dpi

        def get_dpi(screen: XlibScreen) -> int:
            try:
                return strict(screen)
            except ValueError:
                return 96

        XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign, assignment]

    @cached_property
    def _clipboard(self) -> X11Clipboard:
        """The clipboard, made on first use since its hidden window lasts until the program ends."""
        return X11Clipboard(self.window)

    def copy(self, text: str) -> None:
        self._clipboard.copy(text)

    def paste(self) -> str:
        return self._clipboard.paste()

    def _recreate_with_input_context(self, changes: Any) -> None:
        """Recreate the window, as F11 does, with a new input context.

        The input context composes accented letters. pyglet would leave it with the old window, but
        makes another if it finds none.
        """
        if self.window._x_ic:
            xlib.XDestroyIC(self.window._x_ic)
            self.window._x_ic = None
        self._recreate(changes)

    def _text_and_place(self, event: Any) -> tuple[str, int]:
        """The text that a key event types, and the symbol for the key's position.

        pyglet's own names a key by what it types, which changes with the layout and with Shift.
        It also raises for a key that types two characters, as Arabic's lam-alef does.
        """
        code, text = event.xkey.keycode, ""
        if not self._is_taken_to_compose(event) and event.type == xlib.KeyPress:
            text, _ = self._look_up(event.xkey)
        if text != "\r" and any(unicodedata.category(each) == "Cc" for each in text):
            text = ""
        # Composed text comes as a press of its own, with a key code of 0.
        return text, code and (_SYMBOLS.get(code) or _unshifted_symbol(event.xkey))

    def _is_taken_to_compose(self, event: Any) -> bool:
        """Whether the input context takes this key event, to compose a character.

        The context is given a copy, since it changes the events that it takes.
        """
        shown = xlib.XEvent.from_buffer_copy(event)
        # It watches only pyglet's outer window, and keys go to the inner if the pointer is there.
        shown.xkey.window = self.window._window
        return bool(xlib.XFilterEvent(shown, 0))

    def _look_up(self, press: Any) -> tuple[str, int]:
        """The text that a press types, and its symbol."""
        if not self.window._x_ic:
            return "", 0
        buffer, symbol, status = ctypes.create_string_buffer(256), xlib.KeySym(), ctypes.c_int()
        size = xlib.Xutf8LookupString(self.window._x_ic, press, buffer, len(buffer), symbol, status)
        try:
            return buffer.raw[:size].decode(), symbol.value
        except UnicodeDecodeError:  # Xlib gives Latin-1 for some keys, such as Georgian's "©".
            return buffer.raw[:size].decode("latin-1"), symbol.value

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
        found = {at: self._look_up(self._press(code, group)) for code, at in _KEYCODES.items()}
        return {at: text or _DEAD_KEYS.get(symbol, "") for at, (text, symbol) in found.items()}

    def forget_keys(self) -> None:
        """Clear pyglet's pressed keys, or it would drop the next press of each as a repeat."""
        self.window.pressed_keys.clear()

    def work_area(self, screen: Any) -> Rect:
        """The part of a screen that the window manager's panels leave, less a title bar.

        With no window manager there are no panels, and no frame either.
        """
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
        """Move and resize the window, with hints that the position is exact.

        Without them the window manager puts it where it likes, or a title bar further down.
        """
        hints = xlib.XSizeHints(x=place.x, y=place.y, win_gravity=xlib.StaticGravity)
        hints.flags = xlib.USPosition | xlib.PWinGravity
        xlib.XSetWMNormalHints(self._display, self.window._window, ctypes.byref(hints))
        self.window.set_size(place.width, place.height)
        xlib.XMoveWindow(self._display, self.window._window, place.x, place.y)


def _unshifted_symbol(press: Any) -> int:
    """A key's symbol without Shift, so that its press and its release always have one name."""
    symbol = int(xlib.XLookupKeysym(press, 0))
    has_name = symbol in key._key_names or 0xA0 < symbol < 0x100
    return symbol if has_name else key.user_key(press.keycode)
