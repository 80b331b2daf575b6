"""Windows's own messages, sent to the real window. These run on Windows, and under Wine."""

import sys

import pytest

from tests.support import python
from tetris_ecs.play.suspended_games import suspended_games

pytestmark = [
    pytest.mark.skipif(sys.platform != "win32", reason="needs Windows"),
    # Wine starts its desktop with the first window. A child's would hold its pipes open for ever.
    pytest.mark.usefixtures("context"),
]

START = """
import ctypes, os
from ctypes import wintypes
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.window.window import Window
from tetris_ecs.content.setups import recipe_for

window = Window()
window._enable_event_queue = False  # As pyglet's own loop begins.
window.dispatch_pending_events()
stage = window.stage
stage.change(countdown_seconds=0)
stage.push(play := PlayScreen(stage, recipe_for(queue="T")))

def frames(count=2):
    for _ in range(count):
        window._dispatch_frame(1 / 60)

def send(message, first, second):
    given = wintypes.HWND(window._hwnd), message, wintypes.WPARAM(first), wintypes.LPARAM(second)
    ctypes.WinDLL("user32").SendMessageW(*given)
    frames()

frames()
"""


def printed(code):
    result = python("-c", START + code, PYGLET_AUDIO=None)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_keys_go_by_their_scan_codes_whatever_the_layout_or_input_method_calls_them():
    code = """
send(0x100, ord("Y"), 0x2C << 16)  # A German keyboard's Y, where ours has Z.
send(0x100, 0xE5, 0x2E << 16)  # C, as an input method reports it.
send(0x100, 0x25, 0x14B << 16 | 1 << 30)  # Left, repeating since before the focus came.
print(stage.held, play.game.held)
send(0x101, 0xE5, 0x2E << 16 | 3 << 30)
print(stage.held, stage.keyboard.typed["z"], stage.keyboard.key_for("slash"))
"""
    assert printed(code).splitlines() == ["['z', 'c', 'left'] T", "['z', 'left'] z slash"]


def test_vsync_is_on_and_the_window_is_on_the_screen_before_and_after_full_screen():
    code = """
from pyglet.gl import wglext_arb
room = window.desktop.work_area(window.screen)
for full in (False, True, False):
    stage.change(full_screen=full)
    frames()
    place = window.desktop.place()
    print(wglext_arb.wglGetSwapIntervalEXT(), place.overlap(room) == place)
"""
    assert printed(code).splitlines() == ["1 True", "1 False", "1 True"]


def test_logging_out_keeps_the_game():
    printed("window.desktop.on_forced_exit(window.end); send(0x16, 1, 0); os._exit(0)")
    assert len(suspended_games()) == 1


def test_losing_the_last_sound_device_does_not_end_the_game():
    code = """
import pyglet
if engine := getattr(pyglet.media.get_audio_driver(), "_xa2_driver", None):
    stage.speaker.play("win")
    engine._shutdown_xaudio2()  # As pyglet does when Windows tells it.
    stage.press("space")
    frames()
    play.pause()
    frames()
    stage.close()
    print(play.game.pieces)
"""
    if not (pieces := printed(code)):
        pytest.skip("there is no sound device")
    assert pieces == "1"
