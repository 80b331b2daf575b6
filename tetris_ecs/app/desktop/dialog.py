"""Shows an error to a person who has no terminal, with no need of OpenGL.

It imports only the standard library, since the archive also runs it when the game will not import.
"""

import ctypes
import html
import os
import re
import subprocess
import sys
import textwrap
import time
from collections.abc import Sequence

_REFUSAL_SECONDS = 1.0  # A program that cannot show its dialog has given up by then.
_COLUMNS = 76  # For the dialogs that do not wrap their own text.


def has_no_terminal(arguments: Sequence[str]) -> bool:
    """Whether the game was started from the desktop, where nobody will read what it prints.

    A command comes from a terminal or a script, and a script must never wait for a click.
    """
    if sys.__stderr__ is None:  # A windowed program, on Windows.
        return True
    if arguments:
        return False
    if sys.platform == "win32":
        # A console that has no other program in it closes as soon as this one ends.
        return int(ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 1)(), 1)) <= 1
    # A desktop that was started from a text console passes that on, though it now hides it.
    return not os.isatty(2) or re.fullmatch(r"/dev/tty\d+", os.ttyname(2)) is not None


def show_error(title: str, text: str) -> None:
    """Show the text in the best dialog that this desktop has, and wait until that is closed."""
    if sys.platform == "win32":
        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, text, title, error_icon | in_front)
    elif sys.platform == "darwin":
        # The texts are arguments of the script, and so are never read as a part of it.
        alert = "display alert (item 1 of argv) message (item 2 of argv) as critical"
        _shows("osascript", "-e", "on run argv", "-e", alert, "-e", "end run", "--", title, text)
    else:
        _show_on_linux(title, text)


def _show_on_linux(title: str, text: str) -> None:
    # kdialog and notifications read both markup and backslashes.
    escaped = html.escape(text).replace("\\", "&#92;")
    rich = "<qt>" + escaped.replace("\n", "<br>") + "</qt>"
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, _COLUMNS) or [""]]
    if not (
        _shows(
            "zenity", "--error", "--no-markup", "--width=480", f"--title={title}", f"--text={text}"
        )
        or _shows("kdialog", f"--title={title}", "--error", rich)
        or _shows_in_bare_window(title, [*lines, "", "Click, or press Enter, to close this."])
    ):
        _shows("notify-send", "--urgency=critical", "--", title, escaped)


def _shows(*command: str) -> bool:
    """Run a program, and return whether it showed its dialog."""
    start, nowhere = time.monotonic(), subprocess.DEVNULL
    try:
        status = subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    except (OSError, ValueError):
        return False
    # Closing a dialog with Esc gives the same status as a failure does.
    return status == 0 or time.monotonic() - start > _REFUSAL_SECONDS


def _shows_in_bare_window(title: str, lines: list[str]) -> bool:
    """Show the lines with Xlib alone, for a desktop that has no program for dialogs."""
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        return False
    # Without these types, ctypes would cut each pointer and each id down to 32 bits.
    pointer, xid = ctypes.c_void_p, ctypes.c_ulong
    xlib.XOpenDisplay.restype = xlib.XDefaultGC.restype = pointer
    xlib.XDefaultRootWindow.restype = xlib.XCreateSimpleWindow.restype = xid
    xlib.XInternAtom.restype = xid
    if not (display := pointer(xlib.XOpenDisplay(None))):
        return False
    margin, letter, line_height = 20, 6, 16  # In pixels, for the font that every server has.
    size = 2 * margin + letter * _COLUMNS, 2 * margin + line_height * len(lines)
    root, black, white = xid(xlib.XDefaultRootWindow(display)), xid(0), xid(0xFFFFFF)
    window = xid(xlib.XCreateSimpleWindow(display, root, 100, 100, *size, 1, black, white))
    pen = pointer(xlib.XDefaultGC(display, xlib.XDefaultScreen(display)))
    xlib.XSetForeground(display, pen, black)
    xlib.XStoreName(display, window, title.encode("latin-1", "replace"))
    close_button = xid(xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False))
    xlib.XSetWMProtocols(display, window, ctypes.byref(close_button), 1)
    keys, clicks, exposures = 1 << 0, 1 << 2, 1 << 15
    xlib.XSelectInput(display, window, ctypes.c_long(keys | clicks | exposures))
    xlib.XMapRaised(display, window)
    event = (ctypes.c_long * 24)()  # The size of an XEvent.
    while not _closes(xlib, event):
        for number, line in enumerate(lines):
            drawn, y = line.encode("latin-1", "replace"), margin + 12 + number * line_height
            xlib.XDrawString(display, window, pen, margin, y, drawn, len(drawn))
        xlib.XNextEvent(display, event)
    xlib.XCloseDisplay(display)
    return True


def _closes(xlib: ctypes.CDLL, event: "ctypes.Array[ctypes.c_long]") -> bool:
    """Whether an event closes the bare window. Not any key does, since a player may be mid-move."""
    key_press, button_press, close_button = 2, 4, 33
    enter, escape = 0xFF0D, 0xFF1B
    kind = ctypes.c_int.from_buffer(event).value
    if kind == key_press:
        return xlib.XLookupKeysym(event, 0) in (enter, escape)
    return kind in (button_press, close_button)
