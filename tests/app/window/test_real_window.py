import contextlib
import json
import secrets

import pytest

from tests.real_window import Desktop, x_server
from tests.support import python
from tests.user import near
from tetris_ecs import Game
from tetris_ecs.engine.board.world import world_of

pytestmark = pytest.mark.window

NARROW_SEED = next(seed for seed in range(99) if Game(seed=seed).piece.name == "I")


def left(state):
    return min(x for x, _ in state["cells"])


def test_a_person_clears_a_line_tops_out_and_restarts(desktop):
    desktop.start("play", "--seed", NARROW_SEED, "--size", "4x10")
    desktop.until(waiting=False)
    desktop.keys("space")
    desktop.until(lines=1)
    desktop.keys("space")
    row = desktop.until(pieces=2)["rows"][-1]
    x, symbol = next((x, symbol) for x, symbol in enumerate(row) if symbol != ".")
    color = world_of(Game()).shape_set.symbols[symbol].color
    place = desktop.place_of(x, 0)
    desktop.until(lambda state: near(desktop.screenshot().getpixel(place), color))
    desktop.keys("space " * 14)
    desktop.until(over=True, screen="ResultsScreen")
    desktop.keys("r")
    desktop.until(screen="PlayScreen", over=False, pieces=0, lines=0, score=0)
    desktop.keys("Escape")
    desktop.click("Leave")
    desktop.click("Quit")
    assert desktop.ends_quietly()


@pytest.mark.slow
def test_a_first_run_goes_through_the_lesson_to_a_game(desktop):
    names = {"←": "Left", "→": "Right", "↑": "Up", "↓": "Down", "Space": "space"}
    desktop.start()
    desktop.click("legend: lesson")
    state = desktop.until(screen="LessonScreen")
    while state["screen"] == "LessonScreen":
        key, before = names.get(state["shown"], state["shown"].lower()), state["cells"]
        desktop.keys(key)
        state = desktop.until(
            lambda now, before=before: (
                "step" not in now or (now["shown"] and now["cells"] != before)
            )
        )
    desktop.choose("Play Journey")
    desktop.until(screen="PlayScreen", mode="Journey")


@pytest.mark.slow
def test_practice_is_undone_and_redone_by_piece_and_painted(desktop):
    desktop.start()
    desktop.click("Learn")
    desktop.click("Practice")
    desktop.until(screen="PlayScreen", waiting=False)
    desktop.keys("Left space")
    first = desktop.until(pieces=1)["rows"]
    desktop.keys("Up space")
    second = desktop.until(pieces=2)["rows"]
    desktop.keys("u")
    desktop.until(pieces=1, rows=first, note="Assisted")
    desktop.keys("ctrl+y")
    desktop.until(pieces=2, rows=second)
    desktop.keys("Tab")
    desktop.until(screen="ToolsScreen")
    desktop.click_at(*desktop.place_of(9, 0))
    desktop.until(lambda state: state["rows"][-1].endswith("X"))


@pytest.mark.slow
def test_an_early_loss_leads_to_a_gentler_game(desktop):
    desktop.start("play", "--seed", 1)
    desktop.until(waiting=False)
    desktop.keys("Left Right space " * 14)
    desktop.click("Take a Stroll")
    desktop.until(screen="PlayScreen", mode="Journey", over=False, waiting=False)


@pytest.mark.slow
def test_losing_focus_pauses_and_the_held_key_works_again_afterwards(desktop):
    desktop.start("play", "--seed", NARROW_SEED)
    desktop.until(waiting=False)
    desktop.xdotool("keydown", "Left")
    desktop.until(lambda state: left(state) == 0)
    root = desktop.xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
    desktop.xdotool("windowsize", desktop.window, 800, 600, "mousemove", 1200, 700)
    desktop.xdotool("windowfocus", root)
    desktop.until(screen="PauseScreen", held=[], pixels=[800, 600])
    desktop.xdotool("keyup", "Left", "windowfocus", "--sync", desktop.window)
    desktop.keys("p")
    desktop.until(screen="PlayScreen", waiting=False)
    desktop.keys("Right Right Left")
    desktop.until(lambda state: left(state) == 1, screen="PlayScreen")


@pytest.mark.slow
def test_shift_does_not_make_another_key_stick(desktop):
    desktop.start("play")
    desktop.xdotool("keydown", "slash", "keydown", "Shift_L")
    desktop.until(held=["slash", "lshift"])
    desktop.xdotool("keyup", "slash", "keyup", "Shift_L")
    desktop.until(held=[])


@pytest.mark.slow
def test_f11_fills_the_screen_and_comes_back(desktop):
    desktop.start("play")
    desktop.xdotool("windowsize", desktop.window, 800, 600)
    desktop.until(pixels=[800, 600])
    desktop.keys("F11")
    desktop.until(pixels=[1280, 720])
    desktop.keys("F11")
    desktop.until(pixels=[800, 600])


@pytest.mark.slow
def test_from_the_title_to_a_named_score_and_its_replay_by_keyboard_alone(desktop, cli):
    desktop.start()
    desktop.keys("Right o")
    desktop.go_to("Start level")
    desktop.keys("Right Right")
    desktop.choose("Start")
    desktop.until(screen="PlayScreen", waiting=False, level=3)
    desktop.keys("space " * 20)
    score = desktop.until(screen="ResultsScreen")["score"]
    desktop.choose("Name", "Up")
    desktop.xdotool("type", "Mr M")
    desktop.keys("Return")
    desktop.go_to("Again")
    desktop.choose("High scores", "Right")
    desktop.until(screen="ScoresScreen", focus="1. Mr M")
    desktop.keys("Return")
    desktop.until(screen="ViewerScreen")
    desktop.keys("End")
    desktop.until(watched=score)
    [row] = json.loads(cli("scores", "--json").out)
    assert (row["name"], row["score"], row["rules"]) == ("Mr M", score, "Modern")


@pytest.mark.slow
def test_rebinding_a_key_and_setting_off_a_bomb_by_mouse(desktop):
    desktop.start("play", "--rules", "party", "--mode", "dig", "--seed", 1)
    desktop.click("legend: pause")
    desktop.click("legend: drop")
    desktop.until(screen="RebindScreen")
    desktop.keys("q")
    desktop.click("Resume")
    before = desktop.until(screen="PlayScreen", waiting=False)["rows"]
    desktop.click("bomb")
    desktop.until(lambda state: "board" in state["hit_areas"])
    desktop.click_at(*desktop.place_of(5, 4))
    after = desktop.until(lambda state: state["rows"] != before)["rows"]
    assert after[-5][3:8] == "....."
    assert after[-1] == before[-1]
    desktop.keys("space q")
    desktop.until(pieces=1)


@pytest.mark.slow
def test_a_game_that_is_closed_goes_on_at_the_next_start(desktop):
    desktop.start("play")
    desktop.until(waiting=False)
    desktop.keys("space space")
    rows = desktop.until(pieces=2)["rows"]
    desktop.process.terminate()
    assert desktop.ends_quietly()
    desktop.start()
    desktop.until(focus="Continue")
    desktop.keys("Return")
    desktop.until(screen="PauseScreen", pieces=2, rows=rows)


@pytest.mark.slow
def test_a_shape_is_drawn_coloured_undone_saved_and_played(desktop, home):
    desktop.start()
    desktop.visit("Create/Editor")
    desktop.until(screen="EditorScreen")
    corners = [[round(n) for n in desktop.place_of(*cell)] for cell in ((1, 3), (1, 1), (3, 1))]
    for corner, button in zip(corners, (["mousedown", 1], [], ["mouseup", 1]), strict=True):
        desktop.xdotool("mousemove", "--window", desktop.window, *corner, *button)
    desktop.until(lambda state: state["shapes"][0]["cells"] == "#..\n#..\n###\n")
    desktop.click("Swatches")
    coloured = desktop.until(lambda state: state["shapes"][0]["color"] == "#36c3dd")["shapes"]
    desktop.click_at(*desktop.place_of(2, 2))
    desktop.until(lambda state: state["shapes"] != coloured)
    desktop.keys("ctrl+z")
    desktop.until(shapes=coloured)
    desktop.keys("ctrl+s")
    desktop.until(screen="QuestionDialog")
    desktop.keys("Return Escape")
    desktop.visit("Play/Custom game/Set up a game")
    desktop.go_to("Shapes")
    desktop.keys("Left")
    desktop.choose("Start")
    [shape] = desktop.until(screen="PlayScreen", waiting=False)["pack"]
    desktop.keys("space")
    assert [row.strip(".") for row in desktop.until(pieces=1)["rows"][-3:]] == ["S", "S", "SSS"]
    assert shape["color"] == "#36c3dd"
    assert (home / "shapes" / "my-shapes.toml").exists()


def stroke(desktop, *cells):
    places = [[round(n) for n in desktop.place_of(*cell)] for cell in cells]
    moves = [["mousemove", "--window", desktop.window, *place] for place in places]
    desktop.xdotool(*moves[0], "mousedown", 1, *moves[-1], "mouseup", 1)


@pytest.mark.slow
def test_a_campaign_is_made_exported_and_played_in_another_home(
    desktop, home, cli, tmp_path, monkeypatch
):
    desktop.start("edit")
    stroke(desktop, (2, 3), (3, 3))
    desktop.click("Tool: Colours")
    stroke(desktop, (3, 3))
    desktop.until(lambda state: "legend" in state["shapes"][0])
    desktop.click("Puzzle tab")
    desktop.visit("Rules tab/Actions/Hold")
    for left, right, step in (3, 6, "Start the next level"), (2, 5, "Add to the campaign"):
        desktop.click("Puzzle tab")
        desktop.click("Add 1")
        stroke(desktop, (0, 0), (left, 0))
        stroke(desktop, (right, 0), (9, 0))
        desktop.until(lambda state: state["tables"].get("board", "").count("X") == 8)
        desktop.click(step)
        desktop.until(screen="QuestionDialog")
        desktop.keys("Return")
        desktop.until(screen="EditorScreen")
    desktop.click("Export as a bundle")
    desktop.until(title="Exported")
    desktop.kill()

    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "a friend's"))
    cli("install", home / "exports" / "my-campaign.zip")
    desktop.start()
    desktop.visit("Puzzles/my-campaign.my-campaign")
    desktop.until(screen="CampaignScreen")
    desktop.keys("Right Return Left Return")  # The second level is not open yet.
    [shape] = desktop.until(mode="My puzzle", waiting=False, can_hold=False)["pack"]
    assert len(set(shape["colors"])) == 2
    desktop.keys("space")
    desktop.until(over=True, lines=1)
    desktop.keys("Return")
    desktop.choose("Next puzzle")
    desktop.until(mode="Level 2", waiting=False, can_hold=False)
    desktop.keys("Left space")
    desktop.until(over=True, lines=1)


@pytest.mark.slow
def test_two_people_play_a_match_on_one_keyboard(desktop, cli):
    desktop.start("play", "--players", 2, "--size", "8x8")
    desktop.until(screen="MatchScreen", waiting=False)
    desktop.keys("e Return")
    left, right = desktop.until(lambda state: state["boards"][1][0] == 1)["boards"]
    assert (left[0], left[2] is None, right[2] is None) == (0, False, True)
    desktop.keys("Tab " * 12)
    desktop.until(screen="StandingsScreen", title="Player 2 wins")
    assert sorted(row["name"] for row in json.loads(cli("scores", "--json").out)) == [
        "Player",
        "Player 2",
    ]
    desktop.keys("r")
    desktop.until(screen="MatchScreen", boards=[[0, False, None]] * 2)


@pytest.mark.slow
def test_a_person_joins_a_hosted_match_from_the_menu(desktop, hosted):
    host = hosted("--bot", "easy", "--size", "8x8")
    desktop.start()
    desktop.visit("Together/Network")
    for label, text in (("Address", host.address), ("Code", "sesame")):
        desktop.click(label)
        desktop.xdotool("type", text)
        desktop.keys("Return")
    desktop.click("Join")
    desktop.choose("Ready")
    desktop.until(screen="RoundScreen", waiting=False)
    desktop.keys("space " * 12)
    desktop.until(screen="StandingsScreen", title="easy wins")
    assert host.result()["names"] == ["easy", "Player"]


@pytest.mark.slow
def test_one_window_finds_anothers_room_joins_is_cut_off_and_returns(desktop, home, tmp_path):
    name, guests_home = f"0 {secrets.token_hex(4)}", tmp_path / "guest"
    for folder, text in (
        (home, f"host_address = '127.0.0.1'\nhost_port = 0\nroom_name = '{name}'"),
        (guests_home, "name = 'Ana'"),
    ):
        folder.mkdir()
        (folder / "settings.toml").write_text(text)
    with x_server("1280x720") as (display, _), contextlib.ExitStack() as stack:
        stack.callback((guest := Desktop(display, guests_home)).kill)
        guest.start(TETRIS_ECS_HOME=str(guests_home), PROBE_CUT=str(cut := tmp_path / "cut"))
        desktop.start()
        desktop.visit("Together/Network/Open a room")
        guest.visit(f"Together/Network/{name}")
        guest.until(screen="CodeQuestion")
        guest.xdotool("type", desktop.until(screen="RoomScreen")["code"].lower())
        guest.keys("Return")
        for each in (guest, desktop):
            each.click("Ready")
        guest.until(screen="RoundScreen", waiting=False, resuming=False)
        guest.keys("space")
        before = desktop.until(lambda state: state.get("boards", [[0]] * 2)[1][0] == 1)["stacks"][1]
        cut.touch()
        guest.until(resuming=True)
        desktop.until(away=["Ana"], resuming=False)
        desktop.keys("space space")
        desktop.until(lambda state: state["boards"][0][0] == 2)
        cut.unlink()
        desktop.until(away=[])
        state = guest.until(lambda state: state["boards"][0][0] == 2, resuming=False)
        assert state["stacks"][1] == before
        guest.keys("space " * 14)
        for each in (guest, desktop):
            each.until(screen="StandingsScreen", title="Player wins the round")


def refusal(*before, **env):
    script = ";".join([*before, "from tetris_ecs.cli import main", "main(['play'])"])
    result = python("-c", script, ARCADE_HEADLESS=None, **env)
    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    return sentence


@pytest.mark.slow
def test_no_display_is_one_sentence(display):
    assert "no display" in refusal(DISPLAY=None)


@pytest.mark.slow
def test_old_opengl_is_one_sentence(display):
    assert "OpenGL 3.3" in refusal(DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")


@pytest.mark.slow
@pytest.mark.parametrize("library", ["GL", "freetype", "X11", "Xrender"])
def test_a_missing_system_library_is_one_sentence(display, library):
    hide = (
        "import pyglet.lib as lib; load = lib.load_library",
        f"lib.load_library = lambda *n, **k: load('absent') if {library!r} in n else load(*n, **k)",
    )
    assert "apt-get install" in refusal(*hide, DISPLAY=display)


@pytest.mark.slow
def test_a_missing_python_package_is_one_sentence(display):
    assert "arcade is missing" in refusal("import sys; sys.modules['arcade'] = None")
