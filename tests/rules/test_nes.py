import functools
import itertools

import pytest

from tests.support import bottom, changes, landed, left, play, wait_for_piece
from tetris_ecs import Action, Game
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.rules.randomisers import reroll
from tetris_ecs.rules.speed import level_at
from tetris_ecs.rules.streams import Streams

TICKS_A_ROW = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, *[2] * 10, 1, 1]
FIRST_UP = [10, 20, 30, 40, 50, 60, 70, 80, 90, *[100] * 7, 110, 120, 130, 140]


def nes(**options):
    return Game("nes", seed=1, **options)


def test_pieces_spawn_in_the_top_rows_and_turn_to_the_right_hand_side():
    assert nes(queue="T").piece.cells == ((4, 19), (5, 18), (5, 19), (6, 19))
    assert left(play(nes(queue="I"), "rotate_ccw")) == 5
    assert left(play(nes(queue="S"), "rotate_ccw")) == 5


@pytest.mark.parametrize(("level", "ticks"), list(enumerate(TICKS_A_ROW)))
def test_the_first_piece_hangs_and_then_falls_at_the_level_s_speed(level, ticks):
    assert changes(nes(start_level=level), bottom, 97 + ticks) == [97, 97 + ticks]


@pytest.mark.parametrize(("start", "lines"), list(enumerate(FIRST_UP)))
def test_the_first_level_up(start, lines):
    rules = nes().board.rules.level
    assert [level_at(rules, start, lines + more) - start for more in (-1, 0, 9, 10)] == [0, 1, 1, 2]


def test_a_held_direction_repeats_after_sixteen_ticks_and_then_every_six():
    game = nes(size=(30, 20))
    game.press(Action.RIGHT)
    assert changes(game, left, 30) == [1, 17, 23, 29]


def test_down_ends_the_hang_drops_every_two_ticks_and_stops_shifts():
    game = nes(queue="O")
    game.press(Action.SOFT_DROP)
    assert changes(game, bottom, 6) == [1, 3, 5]
    assert left(play(game, "left")) == 4


def test_a_charge_made_at_the_wall_is_kept_through_the_delay():
    game = nes(queue="OO", start_level=19)
    game.press(Action.LEFT)
    wait_for_piece(landed(game))
    assert changes(game, left, 7) == [1, 7]


def test_no_charge_builds_between_pieces():
    game = landed(nes(queue="OO", start_level=19))
    game.press(Action.LEFT)
    wait_for_piece(game)
    assert changes(game, left, 16) == [16]


@pytest.mark.parametrize(
    ("row", "ticks"), [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (10, 16), (17, 18)]
)
def test_the_entry_delay_grows_with_height(row, ticks):
    game = landed(nes(queue="O", start_level=19, board=["....X....."] * row))
    assert wait_for_piece(game) == ticks


def test_a_clear_adds_seventeen_to_twenty_ticks():
    waits = set()
    for idle in range(4):
        game = nes(queue="I", board=["XXX....XXX"])
        game.tick(idle)
        game.press(Action.SOFT_DROP)
        waits.add(wait_for_piece(landed(game)) - 10)
        assert (game.ticks - 10) % 4 == 0
    assert waits == {17, 18, 19, 20}


def test_a_clear_scores_at_the_level_that_it_reaches():
    game, gains = nes(size=(4, 4), queue="I" * 10), []
    for _ in range(10):
        gains.append(landed(game).score - sum(gains))
    assert gains == [40] * 9 + [80]


def test_a_piece_that_locks_while_overlapping_loses():
    game = nes(queue="O", board=["....X....."] * 20)
    assert not game.over
    assert landed(game).over


def test_a_piece_repeats_one_time_in_twenty_eight():
    roll, dealt = functools.partial(Streams(1).roll, ""), []
    for _ in range(40_000):
        dealt += reroll(roll, "IOTSZJL", dealt[-2:])
    repeats = sum(a == b for a, b in itertools.pairwise(dealt))
    assert repeats / len(dealt) == pytest.approx(1 / 28, rel=0.08)
    assert nes().board.rules.deal.randomiser == "reroll"


@pytest.mark.parametrize("level", [25, 26, 27, 28, 29])
def test_from_the_highest_levels_the_first_advance_is_at_200_lines(level):
    rules = load_rules("nes").level
    assert [level_at(rules, level, lines) - level for lines in (199, 200, 210)] == [0, 1, 2]
