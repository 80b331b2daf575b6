"""Text that is typed, copied and pasted in the real window."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.app.desktop.selections import copied, pasted
from tetris_ecs.content.share_codes import import_text, share_code

pytestmark = pytest.mark.window

# X11's key codes, by what a US keyboard has there.
EQUALS, E, C, B, SPACE, ALT_GR = 21, 26, 54, 56, 65, 108


@pytest.fixture
def editing(desktop, write):
    write("home/settings.toml", "window = {x = 0, y = 0, width = 1100, height = 700}")
    desktop.start("edit", write("mine.toml", 'name = "Mine"\nqueue = "T"'))
    desktop.until(screen="EditorScreen")
    return desktop


def fill_the_screen(desktop):
    """This makes a new window."""
    old = desktop.window
    desktop.keys("F11")
    desktop.until(pixels=[1280, 720])
    desktop.find_window()
    assert desktop.window != old
    desktop.xdotool("windowfocus", "--sync", desktop.window)


def title_typed_by(desktop, keys):
    desktop.click("Title")
    desktop.keys(f"{keys} Return")
    return desktop.until(lambda state: state["tables"]["name"] != "Mine")["tables"]["name"]


def code_of(name):
    return share_code("puzzle", {"name": name, "queue": "O"}, Path("theirs.toml"))


def pastes(desktop, name):
    with copied(desktop, code_of(name)):
        desktop.keys("ctrl+v")
        return desktop.until(lambda state: state["tables"]["name"] == name)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "keys", "text"),
    [("ara", f"{B}", "لا"), ("ge", f"{ALT_GR}+{C}", "©"), ("de", f"{EQUALS} {E}", "é")],
    ids=["two characters", "given as Latin-1", "accent"],
)
def test_keys_type_what_their_layout_says(editing, layout, keys, text):
    editing.use_layout(layout)
    assert title_typed_by(editing, keys) == text


@pytest.mark.slow
def test_an_accent_is_still_composed_in_full_screen(editing):
    editing.use_layout("de")
    fill_the_screen(editing)
    assert title_typed_by(editing, f"{EQUALS} {E}") == "é"


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["de", "kh"], ids=["after an accent", "types no space"])
def test_the_space_bar_drops_whatever_it_types(desktop, write, layout):
    write(
        "home/settings.toml",
        "countdown_seconds = 0\nwindow = {x = 9, y = 9, width = 800, height = 600}",
    )
    desktop.use_layout(layout)
    desktop.start("play")
    desktop.until(waiting=False)
    desktop.keys(f"{EQUALS} {SPACE}")
    assert desktop.until(pieces=1, held=[])["screen"] == "PlayScreen"


@pytest.mark.slow
def test_a_copy_outlasts_full_screen_and_gives_way_to_another_program_s(editing):
    editing.keys("ctrl+c")
    fill_the_screen(editing)
    assert import_text(pasted(editing).decode()).tables["name"] == "Mine"
    assert pastes(editing, "Zoé")["tables"]["queue"] == "O"


@pytest.mark.slow
def test_a_paste_from_a_program_that_has_hung_is_given_up(editing):
    with copied(editing, None):
        editing.keys("ctrl+v")
        assert title_typed_by(editing, "a") == "a"


@pytest.mark.slow
def test_a_copy_is_given_whole_whatever_its_script(desktop):
    code = """if True:
        import sys, pyglet
        from tetris_ecs.app.window.window import Window
        window = Window()
        window.stage.clipboard.text = "/zo\\xe9/\\u65e5\\u672c/a.zip"
        print(ascii(window.stage.clipboard.text), flush=True)
        while True:
            window.display.select()
            pyglet.app.platform_event_loop.step(0.05)
    """
    env = {name: value for name, value in desktop.env.items() if name != "ARCADE_HEADLESS"}
    command, text = [sys.executable, "-c", code], "/zoé/日本/a.zip"
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout.readline().strip() == ascii(text)
            assert pasted(desktop) == text.encode()
            assert "UTF8_STRING" in pasted(desktop, "TARGETS")
            assert pasted(desktop, "image/png") is None
        finally:
            program.kill()
