"""AppKit's sequences of events, replayed through pyglet's own Cocoa view and our workarounds.

Only Objective-C and Carbon are stood in for. None of this has been recorded on a Mac.
"""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import arcade  # noqa: F401 (it tells pyglet that there is no display)
import pyglet
import pytest

from tests.app.editor.test_screens import drag, editing
from tests.app.ui.layouts import TYPED, US
from tests.user import at_title, playing
from tetris_ecs.app.desktop.placing import Rect
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.window import input as window_input
from tetris_ecs.play.suspended_games import suspended_games

PYGLET = Path(pyglet.__file__).parent
SHIFT, COMMAND = 1 << 17 | 0x2, 1 << 20 | 0x8  # With the bits for the left-hand ones.
MASKS = {"NSShiftKeyMask": 1 << 17, "NSCommandKeyMask": 1 << 20, "NSAlphaShiftKeyMask": 0}
MASKS |= {"NSControlKeyMask": 0, "NSAlternateKeyMask": 0, "NSFunctionKeyMask": 0}


class Events(pyglet.event.EventDispatcher):
    event_types = ["on_key_press", "on_key_release", "on_mouse_scroll"]


class Mac:
    def __init__(self, stage, patch):
        self.cocoa = cocoa = MagicMock(cfstring_to_string=str, PyObjectEncoding=b"", **MASKS)
        cocoa.NSRectEncoding = cocoa.NSSizeEncoding = b""
        cocoa.ObjCSubclass().method = lambda encoding: lambda function: function
        self.codes = runpy.run_path(PYGLET / "libs/darwin/quartzkey.py")
        darwin = MagicMock(cocoapy=cocoa, quartzkey=SimpleNamespace(**self.codes))
        darwin.NSLeftShiftKeyMask, darwin.NSLeftCommandKeyMask = 0x2, 0x8
        patch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
        patch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", darwin.quartzkey)
        patch.setitem(sys.modules, "cocoa.pyglet_textview", MagicMock())
        patch.setitem(sys.modules, "cocoa", MagicMock())
        view = runpy.run_path(PYGLET / "window/cocoa/pyglet_view.py", run_name="cocoa.view")
        self.view, self.flags = view["PygletView_Implementation"], 0
        self.ours = runpy.run_path(Path(window_input.__file__).parents[1] / "desktop/macos.py")
        self._window = Events()
        self._input = window_input.WindowInput(self._window, stage)
        self._window.push_handlers(self._input)
        self.desktop = self.ours["MacDesktop"](self._window)
        self.desktop.on_forced_exit(stage.close)

    def send(self, method, name, typed=""):
        event = MagicMock()
        event.keyCode.return_value, event.isARepeat.return_value = self.codes[f"QZ_{name}"], False
        event.modifierFlags.return_value = self.flags
        event.charactersIgnoringModifiers.return_value = typed
        getattr(self.view, method)(self, event)

    def down(self, name, typed):
        self.send("keyDown_", name, typed)

    def up(self, name, typed):
        if not self.flags & COMMAND:  # AppKit keeps these to itself.
            self.send("keyUp_", name, typed)

    def modifier(self, name, flags):
        self.flags = flags
        self.send("flagsChanged_", name)


@pytest.fixture
def mac(user, monkeypatch):
    return Mac(user.stage, monkeypatch)


def test_every_key_that_types_a_character_has_its_place(mac, user):
    names = "BACKQUOTE MINUS EQUALS LEFTBRACKET RIGHTBRACKET BACKSLASH SEMICOLON QUOTE COMMA PERIOD"
    wanted = dict(zip([*names.split(), "SLASH"], "`-=[]\\;',./", strict=True))
    wanted |= {each: each for each in "abcdefghijklmnopqrstuvwxyz0123456789"}
    assert {name: mac.ours["_KEY_CODES"][mac.codes[f"QZ_{name}"]] for name in wanted} == wanted


@pytest.mark.parametrize("lets_go", [True, False], ids=["Cmd twice", "Cmd held"])
def test_cmd_s_saves_every_time(mac, user, write, lets_go):
    path = write("mine.toml", '[[shape]]\nname = "V"\ncells = "#"\n')
    editor = editing(user, Document.open(path))
    for row in (0, 4):
        drag(user, (1, row), (2, row))
        assert editor.document.unsaved
        mac.modifier("LCOMMAND", COMMAND)
        mac.down("s", "s")
        mac.up("s", "s")
        if lets_go:
            mac.modifier("LCOMMAND", 0)
        assert not editor.document.unsaved


def test_a_key_that_comes_up_under_cmd_does_not_stick(mac, user):
    at_title(user)
    mac.down("a", "a")
    assert user.stage.held == ["a"]
    mac.modifier("LCOMMAND", COMMAND)
    mac.up("a", "a")
    mac.modifier("LCOMMAND", 0)
    assert user.stage.held == []


def test_slash_does_not_stick_if_shift_goes_down_meanwhile(mac, user):
    at_title(user)
    mac.down("SLASH", "/")
    mac.modifier("LSHIFT", SHIFT)
    mac.up("SLASH", "?")
    assert user.stage.held == ["lshift"]


@pytest.mark.parametrize("typed", ["с", "ψ"])
def test_a_cyrillic_or_greek_key_plays(mac, user, typed):
    game = playing(user, queue="T").game
    mac.down("c", typed)
    user.frame()
    assert game.held == "T"


def test_labels_follow_the_layout_and_shortcuts_the_latin_one(mac):
    def layout(source):
        return dict(zip(US, TYPED["fr" if "ASCII" in source else "ru"], strict=True))

    mac.desktop.keyboard.__globals__["_layout"] = layout
    keyboard = mac.desktop.keyboard()
    assert (keyboard.label("w"), keyboard.letter("w"), keyboard.key_for("z")) == ("Ц", "z", "w")


def test_cmd_q_keeps_the_game(mac, user):
    playing(user)
    user.tap("space")
    centre = mac.cocoa.ObjCClass().defaultCenter()
    observer, *_ = centre.addObserver_selector_name_object_.call_args.args
    mac.cocoa.get_selector.assert_called_with("willTerminate:")
    mac.cocoa.get_NSString.assert_called_with("NSApplicationWillTerminateNotification")
    mac.ours["willTerminate_"](observer, None)
    assert len(suspended_games()) == 1


@pytest.mark.parametrize(("amounts", "steps"), [([0.1], 1), ([0.125] * 17, 3), ([1, 1, 1], 3)])
def test_a_trackpad_s_fractions_add_up_to_steps(mac, user, monkeypatch, amounts, steps):
    monkeypatch.setattr(window_input, "time", SimpleNamespace(monotonic=lambda: 0))
    menu = at_title(user).visit("Learn/How to play").menu
    for amount in amounts:
        mac._window.dispatch_event("on_mouse_scroll", 0, 0, 0, -amount)
    assert menu.widgets.index(menu.focused) == steps


class TwoMonitors:
    """Stands in for a window's NSWindow, and for the screens, of which it is on the second."""

    def __init__(self, mac, second):
        self.origin, self.size = SimpleNamespace(x=0, y=0), SimpleNamespace(width=0, height=0)
        mac.cocoa.NSPoint = lambda x, y: SimpleNamespace(x=x, y=y)
        window = mac._window
        window._nswindow, window.screen = self, second
        window.display = SimpleNamespace(get_default_screen=lambda: Rect(0, 0, 1440, 900))
        window.set_size = lambda width, height: vars(self.size).update(width=width, height=height)
        window.get_size = lambda: (self.size.width, self.size.height)

    def setFrameOrigin_(self, point):
        self.origin = point

    def frame(self):
        return self

    screen = frame

    def contentRectForFrameRect_(self, frame):
        return frame


@pytest.mark.parametrize(
    ("second", "bottom"),
    [
        (Rect(1440, 0, 2560, 1440), -540),
        (Rect(-2560, -540, 2560, 1440), 0),
        (Rect(0, -1080, 1920, 1080), 900),
    ],
    ids=["tops level", "bottoms level", "above"],
)
def test_a_window_lies_where_it_is_put_on_a_second_monitor(mac, second, bottom):
    nswindow = TwoMonitors(mac, second)
    assert "self._center_window()" in (PYGLET / "window/cocoa/__init__.py").read_text("utf-8")
    mac._window.set_size(second.width, second.height)
    mac._window._center_window()  # As pyglet does for full screen.
    assert (nswindow.origin.x, nswindow.origin.y) == (second.x, bottom)
    mac.desktop.move_to(place := Rect(second.x + 10, second.y + 100, 800, 600))
    assert nswindow.origin.y == bottom + second.height - 700
    assert mac.desktop.place() == place
