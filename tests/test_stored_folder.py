"""A whole user's folder, as commit 7953973 left it on another computer. It opens whole."""

import shutil

import pytest

from tests.support import DATA
from tests.user import User, at_title, medals_in, playing
from tetris_ecs import Handling
from tetris_ecs.app.screens.home.game_tiles import PuzzleTile
from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.screens.solo.resume import resume_screen
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.suspended_games import suspended_games

WHOLE_HOME = DATA / "stored" / "whole-home"
BO = "02-27410d"


@pytest.fixture
def old_home(home):
    return shutil.copytree(WHOLE_HOME, home, copy_function=shutil.copyfile)


@pytest.fixture
def player(old_home, context):
    """The game, started twice, so that whatever the first start changed has been read back."""
    for _ in range(2):
        user = User(context)
        tidy_up(user.stage)
        user.stage.save_all()
    assert user.notices == ""
    return at_title(user)


def continued(user, path):
    user.stage.open(resume_screen, path)
    user.frame(0)
    while user.screen == "ResumeScreen":
        user.frame(0)
    return user.top.play


def test_both_profiles_keep_their_settings_scores_and_totals(player):
    settings = player.stage.settings
    assert (settings.name, settings.keys) == ("Zoë", {"hold": ("j",)})
    assert (settings.handling, history.totals()[0:4:3]) == (Handling(das=7), (21, 539))
    assert sum(each.score for each in high_scores.records()) == 121_327
    player.stage.switch_profile(BO)
    assert (player.stage.settings.name, player.stage.settings.theme) == ("Bo", "green")
    assert [each.score for each in high_scores.records()] == [938, 3966, 3244]


def test_the_medals_the_puzzles_the_ladder_and_the_lesson_stay(player):
    assert medals_in(player, "1-first-moves") == [3, 3, 3, -1, -1, -1]
    assert medals_in(player, "course") == [3, 2]
    assert medals_in(player, "short-course.short-course") == [3, -1]
    assert medals_in(player, "toy-box.toy-box") == [3] + [-1] * 9
    (tile := PuzzleTile(player.stage, [PUZZLES.find("loose")], 0)).load()
    assert tile.note == "Solved with help"
    player.visit("Together")
    assert "3 of 12 beaten" in player.texts
    player.visit("Learn")
    assert "Done" in player.texts
    player.stage.switch_profile(BO)
    assert (medals_in(player, "course"), medals_in(player, "1-first-moves")[0]) == ([3, -1], -1)
    player.visit("Together")
    assert "1 of 12 beaten" in player.texts


def test_the_saved_states_stay(player):
    assert playing(player, mode="gold").game.figures["In the bank"] == 3
    assert (
        '"best_stage": 10' in playing(player, mode="rogue").recipe.setup.saved["rogue.rogue.Record"]
    )


@pytest.mark.slow
def test_every_kept_game_goes_on(player):
    scores = [continued(player, path).game.score for _, path in suspended_games()]
    assert sorted(scores) == [1528, 1856, 3328, 5780]


@pytest.mark.slow
def test_every_replay_plays_with_the_code_that_made_it(old_home):
    """If you have changed a shipped mod, see docs/internals/compatibility.md."""
    games = set()
    for path in old_home.rglob("*.replay"):
        playback = Playback(path)
        playback.step(playback.length)
        assert (playback.desync, playback.error, playback.notices) == (None, None, []), path
        games.add(playback.replay.header.setup.game.partition(".")[0])
    assert games >= {"co-op", "drills", "master", "pairs", "rogue", "sand", "gold"}
    assert {"gold", "short-course"} <= bundles().keys()


@pytest.mark.slow
def test_kept_games_go_on_after_their_bundle_is_upgraded_and_their_mod_is_edited(
    player, old_home, cli, tmp_path
):
    newer = shutil.copytree(old_home / "bundles" / "gold", tmp_path / "gold")
    for path in (newer / "mods" / "gold.py", old_home / "mods" / "bonus.py"):
        path.write_text(path.read_text().replace("+= ", "+= 7 * "))
    assert "Replaced" in cli("install", newer, "--trust").out
    test_every_kept_game_goes_on(player)
    test_every_replay_plays_with_the_code_that_made_it(old_home)
