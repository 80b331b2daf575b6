"""Nothing that a player has done is lost: not by leaving, a slip, a full disk or a second copy."""

import os

import pytest

from tests.user import User, at_title, playing
from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.screens.solo.play import WORTH_PIECES
from tetris_ecs.content.files import saving
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.achievements import read_achievements
from tetris_ecs.play.stored.settings import SettingsFile
from tetris_ecs.play.suspended_games import suspended_game_words, suspended_games
from tetris_ecs.rules.errors import DiskError


def kept():
    return sorted(suspended_game_words(path).partition(" · ")[0] for _, path in suspended_games())


def left_after_a_drop(user, **options):
    playing(user, **options)
    user.tap("space escape")
    user.choose("Leave")


def continued(user):
    at_title(user).choose("Continue")
    user.tap("escape")
    return user.top


def late_in_a_game(user):
    screen = playing(user, size=(10, 120), seed=1)
    for _ in range(WORTH_PIECES):
        screen.game.tap("hard_drop")
    return screen


def test_several_games_are_kept_and_each_can_be_continued_or_thrown_away(user):
    left_after_a_drop(at_title(user), mode="sprint")
    user.visit("Puzzles/All puzzles")
    user.tap("enter left escape")
    user.choose("Leave")
    user.tap("escape")
    assert kept() == ["First line", "Sprint"]
    user.choose("Continue")
    assert {"First line", "Sprint"} <= set(user.texts)
    user.go_to(next(p.name for _, p in suspended_games() if "Sprint" in suspended_game_words(p)))
    user.tap("enter")
    assert (user.screen, user.top.play.game.pieces) == ("PauseScreen", 1)
    user.choose("Leave")
    user.go_to(next(p.name for _, p in suspended_games() if "First" in suspended_game_words(p)))
    user.tap("delete")
    user.choose("Throw it away")
    assert kept() == ["Sprint"]


def test_each_kept_game_has_its_own_mod_file_and_no_other_is_run(user, mod_file, tmp_path):
    code = "@mod.on(PieceLocked)\ndef pay(board, event):\n    board[Tally].score += {}"
    for points in (1000, 2000):
        left_after_a_drop(user, mods=[mod_file(code.format(points), folder=str(points))], seed=1)
    mod_file(f"open({str(tmp_path / 'ran')!r}, 'w').close()")  # It has their name, too.
    at_title(user).choose("Continue")
    found = []
    for _, path in suspended_games():
        user.choose(path.name)
        found.append(user.top.play.game.score // 1000)
        user.choose("Leave")
    assert (sorted(found), (tmp_path / "ran").exists()) == ([1, 2], False)


@pytest.mark.parametrize("keys", ["r", "f5", "escape r", "escape f5"])
def test_a_tap_does_not_restart_a_game_that_is_worth_keeping(user, keys):
    screen = late_in_a_game(user)
    game = screen.game
    user.tap(keys)
    assert f"Hold {keys.split()[-1].upper()} to restart" in user.texts
    user.wait(1.2)
    assert screen.game is game


@pytest.mark.parametrize("before", ["", "escape"])
def test_holding_the_key_restarts_it_and_its_score_is_stored(user, before):
    screen = late_in_a_game(user)
    score = screen.game.score
    user.tap(before)
    user.stage.press("r")
    user.wait(1.1)
    assert (user.top, screen.game.pieces) == (screen, 0)
    assert [each.score for each in high_scores.records()] == [score]


def test_a_continued_game_stays_until_its_result_is_stored(user, disk):
    left_after_a_drop(user, mode="marathon")
    screen = continued(user)
    disk.is_full = True
    user.tap("space " * 16 + "enter")
    assert (screen.game.over, high_scores.records(), kept()) == (True, [], ["Marathon"])
    assert "It will be tried again" in user.notices
    disk.is_full = False
    user.frame(30)
    user.frame()
    assert ([each.score for each in high_scores.records()], kept()) == ([screen.game.score], [])
    assert "Watch the replay" in user.texts


def test_one_copy_s_loss_leaves_the_game_that_another_has_kept(user, context):
    left_after_a_drop(user, mode="marathon")
    continued(user)
    left_after_a_drop(User(context), mode="sprint")
    user.tap("space " * 16)
    assert kept() == ["Sprint"]


def test_two_copies_each_solve_a_puzzle_and_both_stay_solved(user, context, write):
    other = User(context)
    for each, board in ((user, "XXX....XXX"), (other, "ZZZ....ZZZ")):
        playing(each, board=[board], queue="I", mode="sprint:lines=1")
        each.tap("space")
    for each in (user, other):
        each.stage.close()
    assert sum(name.startswith("solved ") for name in read_achievements()) == 2


def test_a_setting_that_was_refused_is_written_with_the_next(user, disk):
    disk.is_full = True
    user.stage.change(name="Ana")
    user.frame(0.5)
    assert "No space left" in user.notices
    disk.is_full = False
    user.stage.change(calm=True)
    user.stage.close()
    assert (SettingsFile().settings.name, SettingsFile().settings.calm) == ("Ana", True)


def test_the_litter_of_a_kill_is_swept_and_nothing_else_is(user, write):
    names = [".0123456789ab.part", "kept/.0123456789ab.part", "replays/friend.replay", "a.part"]
    paths = [write(f"home/{name}", "x") for name in names]
    for path in paths:
        os.utime(path, (1e9, 1e9))
    paths.append(write("home/.ba9876543210.part", "Another copy is writing this."))
    tidy_up(user.stage)
    assert [path.exists() for path in paths] == [False, False, True, True, True]


def test_trying_again_never_waits_for_another_program(user):
    waits = []

    def refused():
        waits.append(saving.wait_seconds())
        raise DiskError("It is in use.")

    user.stage.retries.save("anything", refused)
    user.frame(30)
    assert waits == [saving.LOCK_WAIT_SECONDS, 0]


def test_the_title_offers_a_game_once_the_disk_has_taken_it(user, disk):
    disk.is_full = True
    left_after_a_drop(at_title(user))
    assert "Continue" not in user.texts
    disk.is_full = False
    user.frame(30)
    user.frame()
    assert "Continue" in user.texts
