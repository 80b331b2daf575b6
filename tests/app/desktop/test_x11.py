"""The real window, under other layouts and under a window manager."""

import subprocess
import zipfile

import pytest

from tests.app.desktop.dragging import drop
from tests.real_window import Desktop, x_server
from tetris_ecs.play.stored.settings import SettingsFile
from tetris_ecs.play.suspended_games import suspended_games

pytestmark = pytest.mark.window

# X11's key codes, by what a US keyboard has there.
Q, W, E, Y, A, Z, PERIOD, SLASH, CTRL = 24, 25, 26, 29, 38, 52, 60, 61, 37


def left(board):
    return min(x for x, _ in board["cells"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "labels", "undo"),
    [("ru,us", "Ф Й .", Z), ("de", "A Q -", Y), ("fr", "Q A !", W)],
)
def test_two_people_play_and_one_edits_under_another_layout(desktop, layout, labels, undo):
    desktop.use_layout(layout)
    desktop.start("play", "--players", 2, "--puzzle", "18-perfect")
    before = desktop.until(screen="MatchScreen", waiting=False)
    assert [before["labels"][key] for key in ("a", "q", "slash")] == labels.split()
    desktop.keys(f"{E} {PERIOD} {A} {Q} {SLASH}")
    after = desktop.until(lambda state: [each["rotation"] for each in state["falling"]] == [3, 3])
    assert [held is not None for _, _, held in after["boards"]] == [True, True]
    assert left(after["falling"][0]) == left(after["falling"][1]) - 1
    desktop.keys("Escape")
    desktop.choose("Draw a new shape")
    desktop.until(screen="EditorScreen")
    desktop.keys("space")
    desktop.until(lambda state: state["shapes"][-1]["cells"])
    desktop.keys(f"{CTRL}+{undo}")
    desktop.until(lambda state: not state["shapes"][-1]["cells"])


@pytest.mark.slow
def test_a_binding_stored_by_its_letter_follows_a_change_of_layout(desktop, write):
    write("home/settings.toml", 'countdown_seconds = 0\nkeys.hard_drop = ["y"]')
    desktop.start("play")
    desktop.until(waiting=False)
    desktop.keys(f"{Y}")
    desktop.until(pieces=1)
    desktop.use_layout("de")
    desktop.until(lambda state: state["labels"]["slash"] == "-")
    desktop.keys(f"{Z}")
    desktop.until(pieces=2)


@pytest.mark.slow
@pytest.mark.parametrize("others", [0, 4])
def test_a_zip_that_is_dropped_installs_and_dropped_text_is_declined(desktop, home, write, others):
    with zipfile.ZipFile(path := write("my game é.zip", ""), "w") as archive:
        archive.writestr("bundle.toml", 'name = "Corners"')
        archive.writestr("modes/rush.toml", "")
    kinds = [f"text/other-{number}" for number in range(others)]
    desktop.start()
    assert not drop(desktop, [*kinds, "text/plain"], "words")
    assert drop(desktop, [*kinds, "text/uri-list"], f"{path.as_uri()}\r\n")
    desktop.until(screen="GamesScreen")
    assert (home / "bundles" / "corners" / "modes" / "rush.toml").exists()


@pytest.fixture
def own_server(display, tmp_path):
    """A desktop on a server that the test may end. `display` has checked that one can be run."""
    with x_server("1600x900") as (name, server):
        desktop = Desktop(name, tmp_path)
        desktop.server = server
        yield desktop
        desktop.kill()


@pytest.mark.slow
def test_the_window_has_an_icon_and_comes_back_where_it_was(own_server):
    desktop = own_server
    with subprocess.Popen(["openbox"], env=desktop.env, stderr=subprocess.DEVNULL) as manager:
        try:
            while "WINDOW" not in desktop.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"):
                assert manager.poll() is None
            desktop.start()
            desktop.xdotool(
                "windowsize", desktop.window, 800, 600, "windowmove", desktop.window, 300, 200
            )
            desktop.until(pixels=[800, 600])
            for _ in range(2):  # It must not creep by the height of a title bar.
                place = desktop.place()
                desktop.click("Quit")
                assert desktop.ends_quietly()
                desktop.start()
                assert (
                    desktop.place() == place == tuple(vars(SettingsFile().settings.window).values())
                )
            desktop.keys("F11")
            desktop.until(pixels=[1600, 900])
            desktop.keys("F11")
            desktop.until(pixels=[800, 600])
            desktop.find_window()
            desktop.until(lambda state: desktop.place() == place)
            assert "64 x 64" in desktop.run("xprop", "-id", desktop.window, "_NET_WM_ICON")
        finally:
            desktop.kill()
            manager.kill()


@pytest.mark.slow
def test_a_window_whose_screen_has_gone_opens_on_this_one(desktop, write):
    write("home/settings.toml", "window = {x = 5000, y = 100, width = 900, height = 2000}")
    desktop.start()
    assert desktop.place() == (380, 0, 900, 720)


@pytest.mark.slow
def test_a_log_out_that_ends_the_server_keeps_the_game(own_server):
    own_server.start("play")
    own_server.until(lambda state: state["ticks"] > 0)
    own_server.server.terminate()
    own_server.process.wait(30)
    assert len(suspended_games()) == 1


@pytest.mark.slow
def test_closing_with_a_save_refused_asks_first(desktop, write):
    blocker = write("home/kept", "A file is in the folder's way.")
    desktop.start("play")
    desktop.until(lambda state: state["ticks"] > 0)
    desktop.keys("Escape")
    desktop.click("Leave")
    desktop.click("Quit")
    desktop.until(screen="SaveFailedDialog")
    blocker.unlink()
    assert desktop.ends_quietly()
    assert len(suspended_games()) == 1
