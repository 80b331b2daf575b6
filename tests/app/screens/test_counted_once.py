"""A game is counted once, however often it is kept, undone, taken over or continued."""

import pytest

from tests.support import play, stack
from tests.user import User, at_title, playing
from tetris_ecs import Game, Incoming
from tetris_ecs.app.screens.records.viewer import viewer_for
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.progress import read_progress
from tetris_ecs.play.stored.records import replays_folder
from tetris_ecs.play.suspended_games import new_suspended_path, suspend
from tetris_ecs.play.timeline import Timeline

BANK = """
@mod.state(saved=True, totals=["gold"])
class Bank:
    gold: int = 0
@mod.on(PieceLocked)
def earn(board, event):
    board[Bank].gold += 1
"""


def drop(screen, pieces):
    play(screen.game, "hard_drop " * pieces)
    return screen


def continued(user):
    at_title(user).choose("Continue")
    return user.top.play


def counted():
    """Games, pieces, and the gold that a mod has saved."""
    return *history.totals()[0:4:3], read_progress().get("mine.Bank", {}).get("gold", 0)


@pytest.mark.parametrize(("is_own", "wanted"), [(True, (1, 60, 60)), (False, (0, 0, 0))])
def test_a_try_adds_nothing_even_if_it_is_left_and_continued(
    user, mod_file, tmp_path, is_own, wanted
):
    options = {"mode": "zen", "mods": [mod_file(BANK)]}
    if is_own:
        replay = drop(playing(user, **options), 60).finish().replay
    else:
        play(Game(**options), "hard_drop " * 60).save_replay(replay := tmp_path / "a.replay")
    viewer = user.stage.open(viewer_for, replay)
    viewer.playback.seek(viewer.playback.length)
    viewer.take_over()
    drop(user.top, 25).leave()
    assert drop(continued(user), 3).finish().record.pieces == 88
    assert counted() == wanted


def test_a_game_that_ends_is_undone_and_is_continued_counts_each_piece_once(user, mod_file):
    screen = playing(user, mods=[mod_file(BANK)])
    screen.assistant.begin_practice()
    pieces = drop(screen, 20).finish().record.pieces
    screen.undo()
    screen.leave()
    drop(continued(user), 1).finish()
    assert counted() == (1, pieces, pieces)


@pytest.mark.parametrize("has_id", [True, False], ids=["kept now", "kept by an earlier release"])
@pytest.mark.parametrize("more", [0, 2])
def test_two_copies_that_end_one_kept_game_make_one_score(user, context, has_id, more):
    if has_id:
        drop(playing(user), 3).leave()
    else:
        suspend(play(Game(), "hard_drop " * 3), new_suspended_path(), None)
    one, other = continued(user), continued(User(context))
    outcomes = one.finish(), drop(other, more).finish()
    found = high_scores.records()
    assert [each.score for each in high_scores.table(found[0].kind)] == [other.game.score]
    assert (len(found), history.totals().games) == (2 if more else 1, 1)
    assert {each.replay for each in outcomes} == {*replays_folder().glob("*.replay")}


def test_two_games_that_are_played_alike_are_two_games(user):
    screen = playing(user, seed=1, keep_seed=True)
    for _ in range(2):
        drop(screen, 3).finish()
        screen.restart()
    assert (len(high_scores.records()), history.totals().games) == (2, 2)


def waiting(game):
    return sum(attack.rows for attack in game[Incoming].attacks)


def risen(game):
    return [row for row in stack(game) if "X" in row]


@pytest.fixture
def practice():
    game = Game(mode="zen", seed=1)
    game.journal.entries = []
    assistant = Assistant(Timeline(game))
    assistant.begin_practice()
    assistant.set_waiting(True)
    return assistant


def wait_for(assistant, rows):
    assistant.rows_a_minute = 60
    while waiting(assistant.game) < rows:
        assistant.game.tick()
        assistant.follow()
    assistant.rows_a_minute = 0
    assistant.game.tick(30)
    return waiting(assistant.game)


def test_undo_and_redo_leave_the_garbage_waiting(practice):
    practice.game.tap("hard_drop")
    rows = wait_for(practice, 7)
    for _ in range(2):
        practice.undo()
        assert waiting(practice.game) == 0
        practice.redo()
        assert (waiting(practice.game), practice.game.pieces) == (rows, 1)


def test_the_same_drops_after_an_undo_raise_the_same_garbage(practice):
    first = wait_for(practice, 4)
    rows = risen(play(practice.game, "hard_drop"))
    later = wait_for(practice, 2)
    practice.undo()
    assert (len(rows), risen(play(practice.game, "hard_drop"))) == (first, rows)
    practice.follow()
    practice.game.tick()
    assert waiting(practice.game) == later
