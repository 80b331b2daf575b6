import sys

import arcade  # noqa: F401 (it tells pyglet that there is no display)
import pytest

if sys.platform == "linux":
    import pyglet.window.xlib  # noqa: F401 (pyglet.input needs it, and headless does not load it)

from pyglet.input import base
from pyglet.input.controller import Relation

from tests.support import left
from tests.user import at_title, playing
from tetris_ecs.app.ui.pads import Pads


class Device(base.Device):
    """Two buttons, a d-pad and a stick, inside a real `Controller`."""

    def __init__(self):
        super().__init__(None, "Test pad")
        self.a, self.start = base.Button("0"), base.Button("1")
        self.x, self.y = (base.AbsoluteAxis(name, -100, 100) for name in "xy")
        self.dpad = {way: base.Button(way) for way in ("up", "down", "left", "right")}

    def get_controls(self):
        return [self.a, self.start, *self.dpad.values(), self.x, self.y]


def plug_in(pads):
    device = Device()
    mapping = {"name": "Test pad", "guid": "0"}
    mapping |= {"a": Relation("button", 0), "start": Relation("button", 1)}
    mapping |= {"leftx": Relation("axis", 0), "lefty": Relation("axis", 1)}
    mapping |= {f"dp{way}": Relation("button", n) for n, way in enumerate(device.dpad, 2)}
    device.pad = base.Controller(device, mapping)
    pads.on_connect(device.pad)
    return device


def click(user, button):
    button.value = 1
    button.value = 0
    user.frame()


@pytest.fixture
def pads(user):
    return Pads(user.stage)


def test_a_pad_plugged_in_at_the_title_starts_and_plays_a_game(user, pads):
    at_title(user)
    device = plug_in(pads)
    click(user, device.a)
    user.frame()
    click(user, device.a)
    assert user.top.game.piece.rotation == 1
    assert "Pad A" in user.texts


@pytest.mark.parametrize(("lean", "column"), [(-30, 3), (-60, 2)])
def test_the_stick_has_a_dead_zone(user, pads, lean, column):
    game = playing(user, queue="T").game
    plug_in(pads).x.value = lean
    user.frame()
    assert left(game) == column


def test_unplugging_pauses_and_lets_go(user, pads):
    playing(user)
    device = plug_in(pads)
    device.x.value = -100
    pads.on_disconnect(device.pad)
    assert (user.screen, user.stage.held) == ("PauseScreen", [])


def test_a_press_does_nothing_while_another_program_has_the_focus(user, pads):
    at_title(user)
    device = plug_in(pads)
    user.stage.has_focus = False
    click(user, device.a)
    assert user.screen == "TitleScreen"


def test_right_to_left_within_one_poll_is_left(user, pads):
    game, device = playing(user, queue="T").game, plug_in(pads)
    device.dpad["right"].value = 1
    user.frame()
    device.dpad["left"].value, device.dpad["right"].value = 1, 0  # In the order that XInput has.
    user.wait(0.5)
    assert (user.stage.held, left(game)) == (["pad:left"], 0)
