"""The mode `duel`: one speed for all, garbage that grows, and attacks that cross."""

import pytest

from tests.support import replayed
from tetris_ecs import Game, Incoming, Match, Pressure, Timing
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.events import Announced
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.match import match_from

WELL = {"queue": "III", "board": ["X.........", *["XXXXX.XXXX"] * 4], "seed": 1}
FOUR = ("rotate_cw", "hard_drop")


def incoming(game):
    return sum(attack.rows for attack in game[Incoming].attacks)


def together(match, *moves):
    for game, actions in zip(match.games, moves, strict=True):
        for action in actions:
            game.press(action)
            game.release(action)
    match.tick(3)
    return [incoming(game) for game in match.games]


def hanging(mode="duel", **options):
    """A game whose piece never falls, so that only time passes."""
    game = Game(mode=mode, seed=1, **options)
    with game.edit() as board:
        board[Timing].gravity = 0
    return game


@pytest.mark.parametrize(("mode", "levels"), [("duel", [2, 2]), ("versus", [2, 1])])
def test_only_in_versus_does_the_better_player_speed_up_alone(mode, levels):
    match = Match(2, mode=mode, seed=1, queue="III", board=["XXXXX.XXXX"] * 12, size=(10, 60))
    for _ in range(3):
        together(match, FOUR, ())
    assert match.games[0].lines == 12
    assert match.games[0].level == (2 if mode == "versus" else 1)
    match.tick(20 * 60)
    assert [game.level for game in match.games] == levels


def test_the_level_rises_every_twenty_seconds_from_the_start_level_to_the_top_speed():
    game = hanging(start_level=18)
    game.tick(20 * 60 - 1)
    assert game.level == 18
    game.tick()
    assert game.level == 19
    game.tick(60 * 60)
    assert game.level == 20


def test_seconds_are_seconds_under_rules_with_another_tick():
    game = hanging(rules="gameboy")  # 59.73 ticks a second.
    game.tick(3583)
    assert game.level == 2
    game.tick()
    assert game.level == 3


def test_a_fixed_level_stays_fixed():
    game = hanging(fixed_level=True)
    game.tick(21 * 60)
    assert game.level == 1


@pytest.mark.parametrize(("mode", "rows"), [("duel", [4, 6, 6, 8]), ("versus", [4] * 4)])
def test_garbage_grows_after_two_minutes_and_the_board_says_so(mode, rows):
    game, events, arrived = hanging(mode), [], []
    world_of(game).event_listeners.append(events.append)
    for seconds in (119, 120, 179, 180):
        game.tick(seconds * 60 - game.ticks)
        game.tell(GarbageArrived(4))
        game.tick()
        arrived.append(game[Incoming].attacks[-1].rows)
    words = [each.words for each in events if isinstance(each, Announced)]
    assert (arrived, words) == (rows, ["Garbage ×1.5", "Garbage ×2"] if mode == "duel" else [])


@pytest.mark.parametrize(("mode", "rows"), [("duel", 0), ("versus", 4), (None, 4)])
def test_equal_attacks_on_the_same_tick_cancel_in_a_duel_alone(mode, rows):
    match = Match(2, mode=mode, **WELL)
    assert together(match, FOUR, FOUR) == [rows, rows]
    assert [game.attack for game in match.games] == [4, 4]


@pytest.mark.parametrize("stronger", [0, 1])
def test_what_is_left_of_the_larger_attack_arrives_whichever_seat_sent_it(stronger):
    small = recipe_for(mode="duel", **WELL | {"board": ["X.........", *["XXXXX.XXXX"] * 2]})
    recipes = [small, small]
    recipes[stronger] = recipe_for(mode="duel", **WELL)
    rows = together(match_from(recipes), FOUR, FOUR)
    assert (rows[stronger], rows[1 - stronger]) == (0, 3)


def test_attacks_cancel_before_a_handicap_scales_them():
    match = match_from([recipe_for(mode="duel", **WELL)] * 2, [2, 0.5])
    assert together(match, FOUR, FOUR) == [0, 0]


def test_attacks_that_go_round_the_table_do_not_cross():
    assert together(Match(3, mode="duel", **WELL), FOUR, FOUR, FOUR) == [4, 4, 4]


def test_attacks_do_not_cancel_under_rules_where_they_never_do(write):
    rules = write("hard.toml", 'extends = "modern"\n[attack]\ncancels = false')
    assert together(Match(2, rules, mode="duel", **WELL), FOUR, FOUR) == [4, 4]


def test_a_duel_replays_and_a_copy_keeps_its_clock(tmp_path, write):
    mode = write("quick.toml", "seconds_per_level = 1\ngarbage_grows_after = 2")
    match = Match(2, mode=mode, seed=1)
    match.tick(70)
    copy = match.copy()
    for each in match, copy:
        each.tick(60)
    assert (copy.games[0].level, copy.games[0][Pressure].garbage) == (3, 1.5)
    games = replayed(match, tmp_path / "a.replay").games
    assert [game.checksum() for game in games] == [game.checksum() for game in copy.games]
