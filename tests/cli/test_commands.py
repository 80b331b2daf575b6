import json
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from tests.support import DATA, play, python
from tests.user import near
from tetris_ecs import Game
from tetris_ecs.content.files.places import RULES
from tetris_ecs.content.kinds import FILE_TYPES


@pytest.mark.parametrize(
    "kind",
    [*(kind for kind in FILE_TYPES if kind != "mod"), pytest.param("mod", marks=pytest.mark.slow)],
)
def test_a_starter_passes_check_is_listed_and_is_never_overwritten(cli, kind):
    path = Path(cli("new", kind, "my_own").out.strip())
    assert json.loads(cli("check", path, "--json").out)["kind"] == kind
    assert str(path) in cli("list").out
    path.write_text("edited")
    assert "there already" in cli("new", kind, "My_Own", status=1).err
    assert path.read_text() == "edited"


@pytest.mark.parametrize("name", ["../out", "a/b", "modern", "", "nul", 'x"y', "x" * 61])
def test_a_starter_s_name_is_never_a_path(cli, name, tmp_path):
    assert "name" in cli("new", "rules", name, status=1).err
    assert not list(tmp_path.rglob("*.toml"))


def test_check_goes_on_past_a_bad_file_and_then_fails(cli, write):
    bad = write("bad.toml", '[[shape]]\nname = "V"\ncels = "#"')
    good = write("good.toml", '[[shape]]\nname = "V"\ncolour = "RED"\ncells = [".#", "##"]')
    result = cli("check", bad, good, "--json", status=1)
    assert "bad.toml: shape 'V': unknown key 'cels'. Did you mean 'cells'?" in result.err
    [shape] = json.loads(result.out)["shapes"]
    assert (shape["color"], shape["cells"]) == ("#ff0000", [[0, 0], [1, 0], [1, 1]])


def test_users_text_stays_text_in_the_terminal(cli, write):
    path = write(
        "home/rules/odd.toml", 'extends = "nes"\nname = "\\u001b[2J"\nabout = "[/b]\\u0007"'
    )
    write("home/rules/broken.toml", "oops")
    printed = cli("list").out + cli("check", path).out
    assert "[/b]\\x07" in printed and "\\x1b[2J" in printed and "broken.toml" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("words", "status", "named"),
    [
        ("play --rules gamboy", 1, "Did you mean 'gameboy'?"),
        ("play --size 3x3", 1, "4 to 200"),
        ("play --size huge", 2, "10x20"),
        ("play --start-level 99 --rules gameboy", 1, "0 to 20"),
        ("play --puzzle absent.toml", 1, "no such file"),
        ("play --puzzle a.toml --rules nes", 2, "puzzle"),
        ("play --mod absent", 1, "no mod 'absent'"),
        ("replay README.md --verify", 1, "not a replay"),
        ("replay x.replay --export x.jpg", 2, ".gif"),
        ("new rule x", 2, "rules"),
        ("dance", 2, "dance"),
    ],
)
def test_a_refusal_has_its_status_and_its_reason(cli, words, status, named):
    assert named in cli(*words.split(), status=status).err


@pytest.mark.slow
def test_debug_shows_the_traceback():
    assert "Traceback" in python("-m", "tetris_ecs", "play", "--rules", "x", "--debug").stderr


def test_verify(cli):
    assert "play as recorded" in cli("replay", DATA / "replays" / "nes.replay", "--verify").out


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.gif", "out.png"])
def test_export_needs_no_display_and_ends_on_the_last_board(tmp_path, name):
    game = Game(seed=1, queue="O", size=(4, 8))
    game.tick(30)
    play(game, "hard_drop").save_replay(tmp_path / "game.replay")
    words = ["-m", "tetris_ecs", "replay", "game.replay", "--export", name]
    result = python(*words, cwd=tmp_path, DISPLAY=None, ARCADE_HEADLESS=None)
    assert (result.returncode, result.stderr) == (0, "")
    frames = [each.convert("RGB") for each in ImageSequence.Iterator(Image.open(tmp_path / name))]
    spot = frames[0].width * 0.47, frames[0].height * 0.8
    assert near(frames[-1].getpixel(spot), "#f0c93c")
    assert near(frames[0].getpixel(spot), "#f0c93c") == (name == "out.png")


@pytest.mark.slow
@pytest.mark.window
def test_play_takes_every_game_option(desktop):
    words = "--rules party --mode dig --shapes pentominoes --size 13x17 --start-level 3 --seed 5"
    desktop.start("play", *words.split())
    game = Game("party", mode="dig", shapes="pentominoes", size=(13, 17), seed=5)
    desktop.until(rows=list(game.rows()), level=3)


@pytest.mark.parametrize("rules", RULES.built_in)
def test_every_built_in_rule_set_passes_check(cli, rules):
    assert "the rule set" in cli("check", RULES.built_in[rules]).out


def test_an_empty_fumen_becomes_a_puzzle(cli, tmp_path):
    cli("convert", "v115@vhAAgH", tmp_path / "empty.toml")
    assert json.loads(cli("check", tmp_path / "empty.toml", "--json").out)["kind"] == "puzzle"
