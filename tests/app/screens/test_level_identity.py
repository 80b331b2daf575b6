"""A level is known by what it asks of the player, so its medals outlast any other change."""

import shutil
from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.support import DATA
from tests.user import User, at_title, medals_in
from tetris_ecs.app.screens.home import game_tiles
from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.screens.navigator import open_campaign
from tetris_ecs.app.screens.versus.ladder import climb
from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.files.bundles import own_bundles
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.stored.level_keys import level_key

LEVEL = """name = "One"
queue = "Dot, Bar"
board = "XXXXXXXXr."
legend.r = "red"
goal.lines = 1
shapes = "none"
[[shape]]
name = "Dot"
color = "blue"
cells = "#"
[[shape]]
name = "Bar"
cells = "##"
"""
WON_BY_A_DROP = 'name = "{}"\nqueue = "I{}"\nboard = "XXX....XXX"\ngoal.lines = 1\n'


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ('"One"', '"Uno"\nhint = "Look."\nauthor = "Ana"', True),
        ("Dot", "Pip", True),
        ("red", "green", True),
        ("blue", "green", True),
        ('"##"', '"##"\n[[shape]]\nname = "Unused"\ncells = "###"', True),
        ("goal.", 'rules = { extends = "modern", name = "Mine" }\ngoal.', True),
        ("XXXXXXXXr.", ".XXXXXXXXr", False),
        ("Dot, Bar", "Bar, Dot", False),
        ("Dot, Bar", "[Dot, Bar]p2", False),
        ('"##"', '"###"', False),
        ("lines = 1", "lines = 2", False),
        ("goal.", 'rules = "nes"\ngoal.', False),
        ("goal.", 'mods = ["fog"]\ngoal.', False),
    ],
)
def test_only_what_a_level_asks_is_part_of_its_key(write, old, new, is_same):
    one, other = write("a.toml", LEVEL), write("b.toml", LEVEL.replace(old, new))
    assert (level_key(load_puzzle(one)) == level_key(load_puzzle(other))) == is_same


def test_a_deal_is_part_of_the_key_only_if_the_file_fixes_it(write):
    def keys(text):
        return {level_key(load_puzzle(write("a.toml", f'board = "X"\n{text}'))) for _ in range(3)}

    found = [keys(each) for each in ("", "seed = 0", "seed = 1", 'queue = "*p4"')]
    assert ([*map(len, found)], len(set().union(*found))) == ([1] * 4, 4)


def test_the_keys_that_progress_is_stored_under_never_change():
    keys = [level_key(load_puzzle(name)) for name in ("01-first-line", "toy-box.heart")]
    assert keys == ["506ac77cef4e6a5f", "5a071bee6e9a1ee3"]
    assert len({level_key(load_puzzle(path)) for path in PUZZLES.names().values()}) == 38


@pytest.fixture
def export(cli, write, tmp_path, monkeypatch):
    """Exports a campaign from an author's own folder. A level is a file, a title and a piece."""

    def export(author, levels, title="My campaign"):
        for file, name, piece in levels:
            write(f"{author}/puzzles/{file}.toml", WON_BY_A_DROP.format(name, piece))
        path = tmp_path / author / "campaigns" / "mine.toml"
        lines = path.read_text().splitlines() if path.exists() else []
        text = "".join(f"{line}\n" for line in lines if line.startswith("id = "))
        text += f'name = "{title}"\n'
        text += "".join(f'[[level]]\npuzzle = "{file}"\npar = 1\n' for file, *_ in levels)
        with monkeypatch.context() as theirs:
            theirs.setenv("TETRIS_ECS_HOME", str(tmp_path / author))
            cli("bundle", write(path, text), out := tmp_path / f"{author}.zip")
        return out

    return export


def win_first_level(user, name):
    open_campaign(user.stage, load_campaign(name))
    user.tap("enter space enter escape escape")


def installed():
    keys = {each.key for each in own_bundles()}
    return [name for name in campaign_names() if name.partition(".")[0] in keys]


def test_two_authors_campaigns_of_one_title_both_stay_each_with_its_own_progress(user, export, cli):
    cli("install", export("ana", [("level-1", "Level 1", "O")]))
    win_first_level(at_title(user), installed()[0])
    cli("install", export("bo", [("level-1", "Level 1", "T")]))
    assert [medals_in(user, name) for name in installed()] == [[3], [-1]]


def test_medals_follow_a_level_through_a_new_title_file_and_order(user, export, cli, context):
    cli("install", export("ana", [("level-1", "Frist", "O"), ("level-2", "Second", "T")]))
    win_first_level(at_title(user), installed()[0])
    levels = [("level-1", "New", "S"), ("level-2", "Second", "T"), ("level-3", "First", "O")]
    assert "Replaced version 1 of My campaign" in cli("install", export("ana", levels, "Trip")).out
    assert [medals_in(at_title(User(context)), name) for name in installed()] == [[-1, -1, 3]]


def test_a_copied_campaign_must_get_an_id_of_its_own(export, cli, tmp_path, monkeypatch):
    export("ana", [("a", "A", "O")])
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "ana"))
    shutil.copyfile(tmp_path / "ana/campaigns/mine.toml", tmp_path / "ana/campaigns/copy.toml")
    assert "the same id" in cli("bundle", "copy", tmp_path / "copy.zip", status=1).err


@pytest.mark.parametrize(("level", "out"), [("gone", "a.zip"), ("05-tuck", "folder.zip")])
def test_a_refused_export_leaves_the_campaigns_file_as_it_was(write, cli, tmp_path, level, out):
    path = write("home/campaigns/a.toml", text := f'level = ["{level}"]\n')
    write("folder.zip/file", "")
    cli("bundle", path, tmp_path / out, status=1)
    assert path.read_text() == text


def test_two_copies_keep_the_higher_rung(user, context):
    other = User(context)
    user.stage.achievements.earn({"ladder": 5})
    climb(other.stage, 0)
    other.top.decided(0)
    other.stage.close()
    assert User(context).stage.achievements.ladder == 5


@pytest.fixture
def old_home(home):
    return shutil.copytree(DATA / "stored" / "whole-home", home, copy_function=shutil.copyfile)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("is_migrated", [False, True])
def test_a_typo_in_the_settings_touches_no_progress(old_home, context, is_migrated):
    if is_migrated:
        tidy_up(User(context).stage)
    path = old_home / "settings.toml"
    path.write_bytes(typed := b"theme = green\n" + path.read_bytes())
    tidy_up((user := User(context)).stage)
    assert "line 1, 'theme = green'" in at_title(user).notices
    assert (medals_in(user, "course"), user.stage.achievements.ladder) == ([3, 2], 3)
    user.visit("Marathon")
    user.stage.close()
    assert (path.read_bytes(), user.stage.settings.name) == (typed, "Zoë")


def test_after_the_migration_the_settings_hold_no_progress_and_keep_their_comments(old_home, user):
    tidy_up(user.stage)
    texts = [path.read_text("utf-8") for path in old_home.rglob("settings.toml")]
    words = "solved", "medals", "ladder", "lesson_done", "kept_mods"
    assert [word for word in words for text in texts if word in text] == []
    assert texts[0].startswith('# Typed by hand.\nname = "Zoë"  # Shown in matches.\n')


def test_an_upgrade_before_the_first_start_loses_no_medal(old_home, cli, zip_of, context):
    levels = old_home / "bundles" / "short-course" / "puzzles"
    files = {
        "bundle.toml": 'name = "Short course"\nversion = 2\npuzzles = ["01-first-line", "b"]',
        "puzzles/01-first-line.toml": (levels / "05-tuck.toml").read_text(),
        "puzzles/b.toml": (levels / "01-first-line.toml").read_text().replace("First", "1st"),
    }
    cli("install", zip_of(files))
    assert medals_in(at_title(User(context)), "short-course") == [-1, 3]


def test_the_progress_of_a_puzzle_that_was_away_during_the_migration_waits(old_home, context):
    away = shutil.move(old_home / "puzzles", old_home / "away")
    tidy_up(User(context).stage)
    shutil.move(away, old_home / "puzzles")
    assert medals_in(at_title(User(context)), "course") == [3, 2]
    (path := old_home / "puzzles" / "middle.toml").write_text(path.read_text().replace("Mid", "M"))
    assert medals_in(at_title(User(context)), "course") == [3, 2]


def test_a_long_campaigns_tile_reads_a_few_levels_in_each_frame(user, write, monkeypatch):
    for number in range(40):
        write(f"home/puzzles/{number}.toml", WON_BY_A_DROP.format(number, "O" * number))
    write("home/campaigns/long.toml", f"level = {[*range(40)]}")
    read = []  # And by this clock, each takes a millisecond.
    monkeypatch.setattr(game_tiles, "load_puzzle", lambda path: read.append(1) or load_puzzle(path))
    monkeypatch.setattr(game_tiles, "time", SimpleNamespace(perf_counter=lambda: len(read) / 1000))
    tile, counts = game_tiles.CampaignTile(user.stage, "long"), [0]
    while not tile.is_loaded:
        tile.is_loaded = True
        tile.load()
        counts.append(len(read))
    assert (max(b - a for a, b in pairwise(counts)) <= 10, tile.note) == (True, "0 of 40 won")


def test_a_medal_outlasts_a_new_par_and_is_not_lent_to_a_harder_campaign(user, write):
    write("home/puzzles/a.toml", WON_BY_A_DROP.format("A", ""))
    campaign = '[[level]]\npuzzle = "a"\nby = "presses"\nmedals = {}'
    write("home/campaigns/easy.toml", campaign.format([30, 20, 10]))
    write("home/campaigns/hard.toml", campaign.format([2, 2, 1]))
    open_campaign(at_title(user).stage, load_campaign("easy"))
    user.tap("enter left right space enter escape escape")
    assert (medals_in(user, "easy"), medals_in(user, "hard")) == ([3], [0])
    write("home/campaigns/easy.toml", campaign.format([3, 2, 1]))
    assert medals_in(user, "easy") == [3]
