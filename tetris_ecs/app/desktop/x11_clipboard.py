"""The clipboard on X11, where the program that copied some text hands it to each one that pastes.

This takes the place of pyglet's, which has three faults. It belongs to the game's window, which
F11 destroys, and then goes on pasting its own old text. It waits for ever on a program that has
hung. And it counts characters for bytes, so it cuts short any text that is not ASCII.
"""

import ctypes
import select
import time
from typing import Any

from pyglet.libs.x11 import xlib

PASTE_WAIT_SECONDS = 1.0  # No frame is drawn meanwhile.
_ATOM = 4  # The type of a property that lists atoms.


class X11Clipboard:
    """The clipboard, owned by a hidden window that outlasts any change to the game's own."""

    def __init__(self, window: Any) -> None:
        self._display, self._read_property = window._x_display, window.get_single_property
        self._hidden = xlib.XCreateSimpleWindow(
            self._display, window._get_root(), 0, 0, 1, 1, 0, 0, 0
        )
        self._clipboard, self._utf8, self._targets = (
            xlib.XInternAtom(self._display, name, False)
            for name in (b"CLIPBOARD", b"UTF8_STRING", b"TARGETS")
        )
        self._copied = ""
        window.display._window_map[self._hidden] = self._on_event

    def copy(self, text: str) -> None:
        self._copied = text
        xlib.XSetSelectionOwner(self._display, self._clipboard, self._hidden, xlib.CurrentTime)
        xlib.XFlush(self._display)

    def paste(self) -> str:
        """The clipboard's text, which is empty if its owner has none or does not answer in time."""
        display, hidden, clipboard = self._display, self._hidden, self._clipboard
        if xlib.XGetSelectionOwner(display, clipboard) == hidden:
            return self._copied
        xlib.XConvertSelection(display, clipboard, self._utf8, clipboard, hidden, xlib.CurrentTime)
        answer, deadline = xlib.XEvent(), time.monotonic() + PASTE_WAIT_SECONDS
        while not xlib.XCheckTypedWindowEvent(display, hidden, xlib.SelectionNotify, answer):
            if (seconds := deadline - time.monotonic()) <= 0:
                return ""
            select.select([xlib.XConnectionNumber(display)], [], [], seconds)
        if not answer.xselection.property:
            return ""
        data, size, _ = self._read_property(hidden, answer.xselection.property, self._utf8)
        text = ctypes.string_at(data, size)
        xlib.XFree(data)
        return text.decode()

    def _on_event(self, event: Any) -> None:
        """Answer a program that pastes. Other events, such as a late answer to us, are dropped."""
        if event.type != xlib.SelectionRequest:
            return
        request, reply = event.xselectionrequest, xlib.XEvent()
        reply.xselection = xlib.XSelectionEvent(
            type=xlib.SelectionNotify,
            requestor=request.requestor,
            selection=request.selection,
            target=request.target,
            time=request.time,
        )
        if request.target == self._targets:
            atoms = (xlib.Atom * 2)(self._targets, self._utf8)
            reply.xselection.property = self._write_property(request, _ATOM, 32, atoms)
        elif request.target == self._utf8:
            text = self._copied.encode(errors="replace")
            data = (ctypes.c_ubyte * len(text)).from_buffer_copy(text)
            reply.xselection.property = self._write_property(request, self._utf8, 8, data)
        xlib.XSendEvent(self._display, request.requestor, False, xlib.NoEventMask, reply)
        xlib.XFlush(self._display)

    def _write_property(self, request: Any, kind: int, bits: int, items: Any) -> int:
        """Put the items in the property that a request names, and return that property."""
        place, data = request.property, ctypes.cast(items, ctypes.POINTER(ctypes.c_ubyte))
        mode = xlib.PropModeReplace
        xlib.XChangeProperty(
            self._display, request.requestor, place, kind, bits, mode, data, len(items)
        )
        return int(place)
