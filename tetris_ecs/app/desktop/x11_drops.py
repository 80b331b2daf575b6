"""Corrects pyglet's side of XDND, the protocol by which X11 drags files between windows.

Without this, a drag that offers three types or fewer ends the program, and so does dropping text.
"""

import ctypes
from typing import Any

from pyglet.libs.x11 import xlib

_ATOM = 4  # The type of a property that lists atoms.


class FileDrops:
    """The handlers that accept a drag, and tell its source how the drop has ended."""

    def __init__(self, window: Any) -> None:
        self.window = window
        self._ask_for_files = window._event_drag_drop
        window._event_drag_enter, window._event_drag_drop = self._enter, self._drop
        window.push_handlers(on_file_drop=self._has_files)

    def _enter(self, event: Any) -> None:
        window = self.window
        window._xdnd_source, flags, *offered = event.xclient.data.l
        window._xdnd_version = flags >> 24
        if flags & 1:  # There are more types than the message has room for.
            name = window._xdnd_atoms["XdndTypeList"]
            data, count, _ = window.get_single_property(window._xdnd_source, name, _ATOM)
            offered = ctypes.cast(data, ctypes.POINTER(ctypes.c_long))[:count]
            xlib.XFree(data)
        files = window._xdnd_atoms["text/uri-list"]
        window._xdnd_format = files if files in offered else None

    def _drop(self, event: Any) -> None:
        if self.window._xdnd_format:
            self._ask_for_files(event)
        else:
            self._finish(is_taken=False)

    def _has_files(self, x: int, y: int, paths: list[str]) -> None:
        """Tell the source that the drop is done. pyglet tells only the root window."""
        self._finish(is_taken=True)

    def _finish(self, *, is_taken: bool) -> None:
        window, atoms, answer = self.window, self.window._xdnd_atoms, xlib.XEvent()
        message = answer.xclient
        message.type, message.message_type = xlib.ClientMessage, atoms["XdndFinished"]
        message.window, message.format = window._xdnd_source, 32
        message.data.l[:3] = window._window, is_taken, atoms["XdndActionCopy"] if is_taken else 0
        display = window._x_display
        xlib.XSendEvent(display, message.window, False, xlib.NoEventMask, ctypes.byref(answer))
        xlib.XFlush(display)
