"""Workarounds for macOS. They are tested against replayed events, and have not run on a Mac."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

from pyglet.libs.darwin import cocoapy as untyped_cocoapy
from pyglet.libs.darwin import quartzkey
from pyglet.window import key

from tetris_ecs.app.desktop.base import Desktop, rect_of
from tetris_ecs.app.desktop.placing import Rect
from tetris_ecs.app.ui.keyboard import Keyboard, keyboard_from

cocoapy: Any = untyped_cocoapy

# What a US keyboard has at each of AppKit's key codes. A space is a key that types no character.
_US_KEYS = "asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"
_KEY_CODES = {code: character for code, character in enumerate(_US_KEYS) if character != " "}
_COMMAND = (key.LCOMMAND, key.RCOMMAND)
_MODIFIERS = (*_COMMAND, key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LOPTION, key.ROPTION)
_MENU_AND_TITLE_BARS = 68  # Under a notch, where they are tallest.
_FOR_DISPLAY, _NO_DEAD_KEYS = 3, 1


class MacDesktop(Desktop):
    """The macOS desktop. It reads keys by position, and supplies the releases that Cmd hides."""

    icon_sides = (256,)  # For the Dock.

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        # pyglet looks here first, and then goes by the character. That changes with Shift, so a
        # key would stick, and for Cyrillic or Greek it has no symbol at all.
        quartzkey.keymap.update({code: ord(each) for code, each in _KEY_CODES.items()})
        window._center_window = self._centre_on_its_screen
        self._down: set[int] = set()
        window.push_handlers(on_key_press=self._on_key_press, on_key_release=self._on_key_release)

    def on_forced_exit(self, end: Callable[[], object]) -> None:
        self._observer = _observe_quitting(end)

    def _on_key_press(self, symbol: int, modifiers: int) -> None:
        """Release a key that is pressed again, since AppKit sends no key-up while Cmd is down."""
        if symbol in self._down:
            self.window.dispatch_event("on_key_release", symbol, modifiers)
        if symbol not in _MODIFIERS:
            self._down.add(symbol)

    def _on_key_release(self, symbol: int, modifiers: int) -> None:
        """Release every key when Cmd comes up, since any of them may have come up unreported."""
        self._down.discard(symbol)
        if symbol in _COMMAND:
            for each in list(self._down):
                self.window.dispatch_event("on_key_release", each, modifiers)

    def forget_keys(self) -> None:
        self._down.clear()

    def keyboard(self) -> Keyboard:
        typed = _layout("TISCopyCurrentKeyboardLayoutInputSource")
        latin = _layout("TISCopyCurrentASCIICapableKeyboardLayoutInputSource")
        symbols = {at: quartzkey.charmap.get(each.upper()) for at, each in typed.items()}
        return keyboard_from(typed, latin, {at: each for at, each in symbols.items() if each})

    def work_area(self, screen: Any) -> Rect:
        return rect_of(screen).trimmed(_MENU_AND_TITLE_BARS)

    def scale_of(self, screen: Any) -> float:
        """Always 1, since screens and windows are both measured in points."""
        return 1

    def place(self) -> Rect | None:
        if self.window._nswindow.screen() is None:  # It is on no screen.
            return None
        inside = self._inside()
        top = self._flipped(inside.origin.y, inside.size.height)
        return Rect(round(inside.origin.x), round(top), *self.window.get_size())

    def move_to(self, place: Rect) -> None:
        self.window.set_size(place.width, place.height)
        self._set_top_left(place.x, place.y)

    def _centre_on_its_screen(self) -> None:
        """Centre the window. pyglet also calls this to lay a full-screen window over its screen."""
        screen, size = self.window.screen, self._inside().size
        self._set_top_left(
            screen.x + (screen.width - size.width) // 2,
            screen.y + (screen.height - size.height) // 2,
        )

    def _inside(self) -> Any:
        nswindow = self.window._nswindow
        return nswindow.contentRectForFrameRect_(nswindow.frame())

    def _set_top_left(self, x: float, y: float) -> None:
        bottom = self._flipped(y, self._inside().size.height)
        self.window._nswindow.setFrameOrigin_(cocoapy.NSPoint(x, bottom))

    def _flipped(self, y: float, height: float) -> float:
        """Convert the y of a window's top to that of its bottom, or the other way round.

        Screens are measured down from the top of the main one, and windows up from its bottom.
        pyglet takes one for the other, or flips by the height of the window's own screen. Both go
        wrong on a second monitor that is not level with the main one.
        """
        return float(self.window.display.get_default_screen().height - y - height)


_QuitObserver = cocoapy.ObjCSubclass("NSObject", "TetrisEcsQuitObserver")


@_QuitObserver.method("v@")  # type: ignore[untyped-decorator]
def willTerminate_(observer: Any, notification: Any) -> None:
    """Run the callback. Cocoa calls this when the application is about to quit."""
    observer._end()


def _observe_quitting(end: Callable[[], object]) -> Any:
    """Have Cocoa call `end` before it quits, and return the observer.

    Cmd+Q, the Dock's Quit and a log-out all end in `terminate:`, which runs no `finally`.
    """
    observer = cocoapy.ObjCClass("TetrisEcsQuitObserver").alloc().init()
    observer._end = end
    cocoapy.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoapy.get_selector("willTerminate:"),
        cocoapy.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
    return observer


@functools.cache
def _carbon() -> ctypes.CDLL:
    return ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")


def _pointer_from(name: str, *given: ctypes.c_void_p) -> ctypes.c_void_p:
    function = getattr(_carbon(), name)
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*given))


def _layout(copy_source: str) -> dict[str, str]:
    """The character that each key position types. pyglet has no way to ask for this."""
    carbon, layout = _carbon(), dict[str, str]()
    if not (source := _pointer_from(copy_source)):
        return layout
    wanted = ctypes.c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
    if data := _pointer_from("TISGetInputSourceProperty", source, wanted):
        table, model = _pointer_from("CFDataGetBytePtr", data), carbon.LMGetKbdType() & 0xFF
        for code, at in _KEY_CODES.items():
            state, size, text = ctypes.c_uint32(), ctypes.c_ulong(), (ctypes.c_uint16 * 4)()
            outputs = ctypes.byref(state), ctypes.c_ulong(len(text)), ctypes.byref(size), text
            carbon.UCKeyTranslate(table, code, _FOR_DISPLAY, 0, model, _NO_DEAD_KEYS, *outputs)
            layout[at] = chr(text[0]) if size.value else ""
    carbon.CFRelease(source)
    return layout
