"""Stands in for a file manager, which drags something onto the real window."""

import contextlib
import time

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol import event

from tests.real_window import PATIENCE_SECONDS


def drop(desktop, kinds, text):
    """Offer the text under these types. True if the window says that it has taken it."""
    with contextlib.closing(Display(desktop.display)) as display:
        atom, target = display.intern_atom, int(desktop.window)
        source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        offered = [atom(kind) for kind in kinds]
        source.change_property(atom("XdndTypeList"), Xatom.ATOM, 32, offered)
        messages = {
            "XdndEnter": [5 << 24 | (len(offered) > 3), *[*offered, 0, 0][:3]],
            "XdndPosition": [0, 300 << 16 | 300, 0, atom("XdndActionCopy")],
            "XdndDrop": [0, 0, 0, 0],
        }
        for name, numbers in messages.items():
            data = 32, [source.id, *numbers]
            message = event.ClientMessage(window=target, client_type=atom(name), data=data)
            display.send_event(target, message)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and desktop.process.poll() is None:
            display.flush()
            if not display.pending_events():
                time.sleep(0.02)
            elif (heard := display.next_event()).type == X.SelectionRequest:
                hand_over(heard, text)
            elif heard.type == X.ClientMessage and heard.client_type == atom("XdndFinished"):
                return bool(heard.data[1][1])
    raise AssertionError(f"the drop was never finished\n{desktop.log.read_text()}")


def hand_over(request, text):
    request.requestor.change_property(request.property, request.target, 8, text.encode())
    names = "time", "requestor", "selection", "target", "property"
    request.requestor.send_event(event.SelectionNotify(**{n: getattr(request, n) for n in names}))
