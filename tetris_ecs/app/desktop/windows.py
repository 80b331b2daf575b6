"""Workarounds for Windows."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes
from typing import Any

from pyglet.libs.win32 import constants, winkey
from pyglet.window import key

from tetris_ecs.app.desktop.base import Desktop
from tetris_ecs.app.desktop.branding import program_id
from tetris_ecs.app.desktop.placing import Rect
from tetris_ecs.app.ui.keyboard import US_CHARACTERS, Keyboard, keyboard_from

assert sys.platform == "win32"

# Loaded apart from pyglet's, which have argument types of their own.
_user32, _imm32, _kernel32 = map(ctypes.WinDLL, ("user32", "imm32", "kernel32"))
_user32.GetKeyboardLayout.restype = wintypes.HKL

_KEY_DOWN = (constants.WM_KEYDOWN, constants.WM_SYSKEYDOWN)
_KEY_UP = (constants.WM_KEYUP, constants.WM_SYSKEYUP)
_WAS_DOWN = 1 << 30  # In the details of a key's message.
_SCAN_CODE_TO_KEY, _KEY_TO_CHARACTER, _LEAVE_DEAD_KEYS = 1, 2, 4
_USUAL_INPUT_METHOD = 0x10
_CONSOLE_CLOSED = 2  # And the higher numbers are a log-out and a shut-down.


class WindowsDesktop(Desktop):
    """The Windows desktop. It reads keys by their scan codes, and keeps vsync on in a window."""

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._handle = wintypes.HWND(window._hwnd)
        self._down: set[int] = set()
        self._layouts: dict[int, Keyboard] = {}
        self._pyglet_on_key: Callable[[int, int, int], int | None] = window._event_key
        window._event_handlers.update(dict.fromkeys(_KEY_DOWN + _KEY_UP, self._on_key))
        # In a window, pyglet switches vsync off and leaves it to a DwmFlush that it never calls.
        window.set_vsync = window.context.set_vsync
        window.set_vsync(True)

    @staticmethod
    def prepare() -> None:
        """Give the process its own identity, or the taskbar would show it under Python's icon."""
        name = program_id("TetrisECS.Game")
        ctypes.WinDLL("shell32").SetCurrentProcessExplicitAppUserModelID(name)

    def _on_key(self, message: int, virtual_key: int, details: int) -> int | None:
        """Report a character key by its scan code, and pass any other key on to pyglet.

        pyglet uses the virtual key, which a layout moves and an input method hides.
        """
        scan_code, is_down = details >> 16 & 0x1FF, message in _KEY_DOWN  # 0x100 is "extended".
        is_repeat = is_down and scan_code in self._down
        (self._down.add if is_down else self._down.discard)(scan_code)
        if character := US_CHARACTERS.get(scan_code):
            if not is_repeat:
                event = "on_key_press" if is_down else "on_key_release"
                self.window.dispatch_event(event, ord(character), 0)
            return None
        # A key that was already down when the focus came is pressed, as far as we know.
        details = details & ~_WAS_DOWN if is_down and not is_repeat else details
        return self._pyglet_on_key(message, virtual_key, details)

    def forget_keys(self) -> None:
        self._down.clear()

    def keyboard(self) -> Keyboard:
        layout = _user32.GetKeyboardLayout(0)
        if layout not in self._layouts:
            self._layouts[layout] = _read_layout(wintypes.HKL(layout))
        return self._layouts[layout]

    def allow_input_method(self, allowed: bool) -> None:
        """Switch the IME on or off. In a game it would take letter keys for the start of a word."""
        _imm32.ImmAssociateContextEx(self._handle, None, _USUAL_INPUT_METHOD if allowed else 0)

    def on_forced_exit(self, end: Callable[[], object]) -> None:
        """Have `end` called at a log-out, or when the console is closed.

        Both end the process with no signal and no `finally`.
        """

        def on_end_of_session(message: int, is_ending: int, details: int) -> int:
            if is_ending:
                end()
            return 0

        self.window._event_handlers[constants.WM_ENDSESSION] = on_end_of_session
        self._console_handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(self._on_console)
        _kernel32.SetConsoleCtrlHandler(self._console_handler, True)

    def _on_console(self, event: int) -> bool:
        """Pass the closing of the console on to the window, and wait until it has been handled.

        Windows calls this in a thread of its own.
        """
        if event >= _CONSOLE_CLOSED:
            _user32.SendMessageW(self._handle, constants.WM_ENDSESSION, 1, 0)
        return False

    def work_area(self, screen: Any) -> Rect:
        work = screen._get_monitor_info().rcWork
        across, down = self.window._client_to_window_size(0, 0, screen.get_dpi())
        room = Rect(work.left, work.top, work.right - work.left, work.bottom - work.top)
        return room.trimmed(down - across // 2, across // 2)

    def place(self) -> Rect | None:
        return None if _user32.IsIconic(self._handle) else super().place()

    def move_to(self, place: Rect) -> None:
        """Place the window in pixels. pyglet's `set_size` would multiply them by the scale."""
        window, flags = self.window, constants.SWP_NOZORDER | constants.SWP_NOACTIVATE
        for _ in range(2):  # On a screen of another scale, Windows resizes it as it arrives.
            corner = window._client_to_window_pos(place.x, place.y)
            size = window._client_to_window_size_dpi(place.width, place.height)
            _user32.SetWindowPos(self._handle, None, *corner, *size, flags)


def _read_layout(layout: wintypes.HKL) -> Keyboard:
    typed, latin, symbols = {}, {}, {}
    text, nothing_held = ctypes.create_unicode_buffer(8), (ctypes.c_ubyte * 256)()
    for scan_code, at in US_CHARACTERS.items():
        virtual_key = _user32.MapVirtualKeyExW(scan_code, _SCAN_CODE_TO_KEY, layout)
        size = _user32.ToUnicodeEx(
            virtual_key, scan_code, nothing_held, text, len(text), _LEAVE_DEAD_KEYS, layout
        )
        typed[at] = text[0] if size else ""
        # The virtual keys of letters are Latin ones under every layout.
        latin[at] = chr(virtual_key) if ord("A") <= virtual_key <= ord("Z") else typed[at]
        character = _user32.MapVirtualKeyExW(virtual_key, _KEY_TO_CHARACTER, layout)
        symbol = winkey.keymap.get(virtual_key) or winkey.chmap.get(character)
        symbols[at] = symbol or key.user_key(virtual_key or 0xFF)
    return keyboard_from(typed, latin, symbols)
