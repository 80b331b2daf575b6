import json
import zipfile

import pytest

from tests.support import DATA
from tests.user import at_title
from tetris_ecs import Game, TetrisError
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.themes import load_theme

LEVEL = 'name = "{}"\nqueue = "II"\nboard = "XXX....XXX"\ngoal.lines = 1\n'
COURSE = """name = "Course"
[[level]]
puzzle = "b"
by = "presses"
{}
[[level]]
puzzle = "a"
"""


@pytest.fixture
def course(write):
    def course(marks=""):
        for name in "ab":
            write(f"home/puzzles/{name}.toml", LEVEL.format(name.upper()))
        return write("home/campaigns/course.toml", COURSE.format(marks))

    return course


def test_every_shipped_puzzle_is_a_level_and_ten_have_shapes_of_their_own():
    campaigns = {name: load_campaign(name) for name in campaign_names()}
    levels = [path for each in campaigns.values() for path in each.puzzles]
    assert sorted(levels) == sorted(PUZZLES.names().values())
    toys = [load_puzzle(path).setup for path in campaigns["toy-box.toy-box"].puzzles]
    assert len(toys) == 10
    assert all(set(setup.queue) - set("IOTSZJL") for setup in toys)


def test_the_levels_open_in_order_and_progress_is_kept(user, course):
    course()
    screen = at_title(user).visit("Puzzles/course")
    user.tap("right enter")
    assert (user.top, "opens when the one before" in user.notices) == (screen, True)
    user.tap("left enter")
    assert user.top.recipe.setup.mode.name == "B"
    user.tap("space enter")
    user.choose("Next puzzle")
    assert user.top.recipe.setup.mode.name == "A"
    user.tap("escape")
    user.choose("Leave")
    assert "1 of 2 won · 3 of 6 medals" in user.texts


@pytest.mark.parametrize(
    ("marks", "keys", "medals"),
    [
        ("par = 1", "space", 3),
        ("par = 1", "left right space", 2),
        ("medals = [5, 3, 1]", "left right space", 2),
        ("medals = [2, 2, 1]", "left right space", 0),
    ],
)
def test_par_and_medals(user, course, marks, keys, medals):
    course(marks)
    screen = at_title(user).visit("Puzzles/course")
    user.tap(f"enter {keys} enter escape")
    assert (screen.cards[0].medals_held, screen.cards[1].is_open) == (medals, True)


@pytest.mark.parametrize(
    ("marks", "reason"),
    [
        ("medals = [1, 2, 3]", "bronze, silver, gold"),
        ("medals = 4", "three medals"),
        ("par = -1", "par"),
    ],
)
def test_marks_that_make_no_sense_are_refused(course, marks, reason):
    with pytest.raises(TetrisError, match=reason):
        load_campaign(course(marks))


def test_check_names_a_level_that_is_missing_or_cannot_be_won(course, cli, home):
    path = course()
    assert json.loads(cli("check", "--solve", "--json", path).out)["kind"] == "campaign"
    (home / "puzzles" / "a.toml").write_text('queue = "I"')
    assert "level 2: 'a' has no goal" in cli("check", path, status=1).err
    (home / "puzzles" / "a.toml").unlink()
    assert "level 2" in cli("check", path, status=1).err


def test_a_bundle_carries_the_rules_the_shapes_and_the_theme(write, cli, tmp_path, monkeypatch):
    write("home/rules/tight.toml", 'extends = "modern"\nactions = ["left", "hard_drop"]')
    write("home/shapes/dots.toml", '[[shape]]\nname = "Dot"\ncells = "#"')
    write("home/themes/night.toml", '[colors]\nground = "#000033"')
    write("home/puzzles/one.toml", '# Mine.\nrules = "tight"\nshapes = "dots"\ngoal.lines = 1')
    path = write("home/campaigns/trip.toml", 'name = "Trip"\ntheme = "night"\nlevel = ["one"]')
    cli("bundle", path, out := tmp_path / "trip.zip")
    assert b"# Mine." in zipfile.ZipFile(out).read("trip/puzzles/one.toml")
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "elsewhere"))
    cli("install", out)
    campaign = load_campaign("trip.trip")
    assert load_puzzle(campaign.puzzles[0]).setup.rules.actions == ("left", "hard_drop")
    assert Game.from_puzzle(campaign.puzzles[0]).piece.name == "Dot"
    assert load_theme(campaign.theme).colors.ground == "#000033"


def test_a_bundle_that_is_dropped_on_the_window_opens_with_enter_in_its_theme(user):
    open_file(at_title(user).stage, DATA / "stored" / "studio" / "campaign.zip")
    user.tap("enter enter")
    assert (user.screen, user.stage.painter.skin.theme.name) == ("LevelScreen", "Green")
