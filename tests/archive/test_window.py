"""What the Linux archive does in a real window."""

import os
import shutil
import sys

import pytest
from PIL import ImageGrab

from tests.ai.fakes import wait_until

pytestmark = [
    pytest.mark.archive,
    pytest.mark.window,
    pytest.mark.skipif(sys.platform != "linux", reason="it needs Xvfb"),
]


@pytest.fixture
def open_window(start, desktop):
    def open_window(*words, **options):
        desktop.process = start(*words, DISPLAY=desktop.display, ARCADE_HEADLESS=None, **options)
        desktop.window = desktop.xdotool(
            "search", "--sync", "--onlyvisible", "--name", "."
        ).split()[0]
        desktop.xdotool("windowfocus", "--sync", desktop.window)
        return desktop.process

    return open_window


def is_drawn(desktop):
    return ImageGrab.grab(xdisplay=desktop.display).getcolors(200) is None


def quits_quietly(process):
    process.terminate()
    return (process.communicate(timeout=30), process.returncode) == (("", ""), 0)


def test_a_game_is_played_to_its_end_and_the_checkout_accepts_its_replay(
    open_window, desktop, home, cli
):
    process = open_window("play")
    wait_until(lambda: list(home.glob("replays/*.*")), lambda: desktop.keys("space"))
    assert quits_quietly(process)
    [replay] = home.glob("replays/*.*")
    cli("replay", "--verify", replay)


@pytest.mark.parametrize("words", [[], ["edit"]], ids=["home", "editor"])
def test_a_screen_is_drawn_in_a_window_with_an_icon(open_window, desktop, words):
    process = open_window(*words)
    wait_until(lambda: is_drawn(desktop))
    assert "64 x 64" in desktop.run("xprop", "-id", desktop.window, "_NET_WM_ICON")
    assert quits_quietly(process)


def test_a_bot_in_a_window_thinks_in_a_worker(open_window, mod_file, tmp_path):
    code = """
        import multiprocessing, pathlib
        @mod.bot
        class Low(Bot):
            def judge(self, landing):
                if multiprocessing.parent_process():
                    pathlib.Path("thought in a worker").touch()
                return -landing.landing_height
    """
    process = open_window("play", "--players", 0, "--bots", 2, "--bot", mod_file(code))
    wait_until((tmp_path / "thought in a worker").exists)
    assert quits_quietly(process)


def test_without_opengl_3_3_a_dialog_waits_and_the_log_says_why(open_window, desktop, home):
    process = open_window(MESA_GL_VERSION_OVERRIDE="2.1")
    log = (home / "log.txt").read_text()
    assert "needs OpenGL 3.3" in log and "Traceback" in log
    assert process.poll() is None
    desktop.keys("Return")
    assert process.wait(30) == 1


def test_a_copy_that_lacks_a_part_says_to_unpack_it_again(run, top, write, tmp_path):
    shutil.copytree(top, copy := tmp_path / "copy", symlinks=True, copy_function=os.link)
    shutil.rmtree(copy / "_internal" / "pydantic")
    write("bin/zenity", '#!/bin/sh\necho "$@" > shown.txt\n').chmod(0o755)
    run(status=1, program=copy / "tetris-ecs", PATH=str(tmp_path / "bin"), TMPDIR=str(tmp_path))
    [log] = tmp_path.glob("tetris-ecs-*.txt")
    shown = (tmp_path / "shown.txt").read_text()
    assert "Unpack the whole archive again" in shown and str(log) in shown
    assert "No module named 'pydantic'" in log.read_text()
