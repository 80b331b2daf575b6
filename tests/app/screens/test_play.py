import pytest

from tests.support import bottom, left
from tests.user import playing
from tetris_ecs.view.render.components import Hidden


@pytest.mark.parametrize(
    ("keys", "read", "wanted"),
    [
        ("left a", left, 1),
        ("right d", left, 5),
        ("down s", bottom, 17),
        ("f", bottom, 0),
        ("up w x", lambda game: game.piece.rotation, 3),
        ("z", lambda game: game.piece.rotation, 3),
        ("v", lambda game: game.piece.rotation, 2),
        ("space", lambda game: game.pieces, 1),
        ("c", lambda game: game.held, "T"),
        ("lshift", lambda game: game.held, "T"),
    ],
)
def test_the_default_keys(user, keys, read, wanted):
    screen = playing(user, queue="T")
    user.tap(keys)
    assert read(screen.game) == wanted


def test_a_press_shows_in_the_next_frame_however_soon_that_comes(user):
    screen = playing(user, queue="T")
    user.stage.press("left")
    user.frame(0.001)
    assert left(screen.game) == 2


def test_an_action_is_held_until_its_last_key_comes_up(user):
    screen = playing(user, queue="T", size=(40, 20))
    user.stage.press("left")
    user.tap("a")
    user.wait(1)
    assert left(screen.game) == 0


def test_the_game_waits_for_the_countdown_and_keys_held_through_it_count(user):
    screen = playing(user, countdown=1, queue="TL")
    user.tap("space")
    user.stage.press("c")
    user.stage.press("x")
    user.wait(0.8)
    assert screen.game.ticks == 0
    user.wait(0.4)
    game = screen.game
    assert (game.pieces, game.held, game.piece.name, game.piece.rotation) == (0, "T", "L", 1)


@pytest.mark.parametrize("key", ["p", "escape"])
def test_a_pause_stops_the_clock_and_lets_go_of_the_keys(user, key):
    screen = playing(user, queue="T")
    user.stage.press("left")
    user.tap(key)
    ticks = screen.game.ticks
    user.wait(1)
    assert (user.screen, screen.game.ticks) == ("PauseScreen", ticks)
    user.stage.release("left")
    user.tap(key)
    user.wait(1)
    assert screen.game.ticks > ticks
    assert left(screen.game) == 2


@pytest.mark.parametrize("moment", ["", "space", "space p", "space " * 16, "space " * 16 + "enter"])
def test_one_press_restarts_at_any_moment(user, moment):
    screen = playing(user, seed=1)
    first = screen.game
    user.tap(moment)
    user.tap("r")
    assert user.top is screen
    assert screen.game is not first
    assert (screen.game.pieces, screen.game.score, screen.game.over) == (0, 0, False)


@pytest.mark.parametrize("asked", [True, False])
def test_a_restart_keeps_the_seed_only_if_it_was_asked_for(user, asked):
    screen = playing(user, keep_seed=asked, seed=5)
    user.tap("r")
    assert (screen.game.seed == 5) == asked


def test_results_follow_a_loss_and_a_late_drop_does_not_dismiss_them(user):
    screen = playing(user, seed=1)
    user.tap("space " * 16)
    user.wait(2)
    user.tap("space")
    assert user.screen == "ResultsScreen"
    assert {"ENDLESS · GAME OVER", f"{screen.game.score:,}", "KEYS A PIECE"} <= set(user.texts)


@pytest.mark.parametrize("pressed", ["before the pause", "in the pause"])
def test_a_direction_that_is_held_as_play_resumes_works(user, pressed):
    screen = playing(user, queue="T")
    if pressed == "before the pause":
        user.stage.press("left")
    user.tap("escape")
    user.stage.press("left")
    user.stage.press("x")
    user.tap("escape")
    user.wait(0.5)
    assert (left(screen.game), screen.game.piece.rotation) == (0, 0)


@pytest.mark.parametrize(("keys", "is_seen"), [("f3 escape", True), ("f3 f3 escape", False)])
def test_a_paused_board_is_hidden_or_else_the_game_is_marked(user, keys, is_seen):
    screen = playing(user)
    user.tap(keys)
    assert screen.entity.has(Hidden) != is_seen
    user.choose("End the game")
    assert ("cheated" in screen.outcome.record.title) == is_seen
