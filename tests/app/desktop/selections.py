"""Stands in for another program, which copies to X11's clipboard and pastes from it."""

import contextlib
import threading
import time

from Xlib import X
from Xlib.display import Display

from tests.app.desktop.dragging import hand_over
from tests.real_window import PATIENCE_SECONDS


def _window_on(display):
    return display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)


@contextlib.contextmanager
def copied(desktop, text):
    """Own the clipboard meanwhile. With no text, it is a program that has hung."""
    with contextlib.closing(Display(desktop.display)) as display:
        _window_on(display).set_selection_owner(display.intern_atom("CLIPBOARD"), X.CurrentTime)
        display.sync()
        is_over = threading.Event()

        def answer():
            while text is not None and not is_over.wait(0.01):
                if display.pending_events():
                    if (heard := display.next_event()).type == X.SelectionRequest:
                        hand_over(heard, text)
                    display.flush()

        (thread := threading.Thread(target=answer)).start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()


def pasted(desktop, kind="UTF8_STRING"):
    """The bytes that the clipboard's owner gives, or its list of kinds. None if it gives none."""
    with contextlib.closing(Display(desktop.display)) as display:
        atom, window = display.intern_atom, _window_on(display)
        window.convert_selection(atom("CLIPBOARD"), atom(kind), atom("PASTED"), X.CurrentTime)
        display.flush()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not display.pending_events():
            assert time.monotonic() < deadline, "the owner never answered"
            time.sleep(0.01)
        if not display.next_event().property:
            return None
        value = window.get_full_property(atom("PASTED"), X.AnyPropertyType).value
        return [*map(display.get_atom_name, value)] if kind == "TARGETS" else value
