import collections
import functools

import pytest

from tests.support import bottom, changes, landed, left, play, stack, wait_for_piece
from tetris_ecs import Action, Game, Handling
from tetris_ecs.rules.cells import drawn
from tetris_ecs.rules.randomisers import RANDOMISERS
from tetris_ecs.rules.speed import level_at
from tetris_ecs.rules.streams import Streams

TICKS_A_ROW = [53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3]


def gameboy(**options):
    return Game("gameboy", seed=1, **options)


def test_it_has_eighteen_rows_one_preview_and_no_modern_keys():
    game = play(gameboy(queue="T"), "hard_drop hold firm_drop rotate_180")
    assert (game.height, len(game.next), game.level, game.held) == (18, 1, 0, None)
    assert game.piece.cells == ((3, 16), (4, 15), (4, 16), (5, 16))
    assert game.board.ticks_per_second == 59.73


@pytest.mark.parametrize(("level", "ticks"), list(enumerate(TICKS_A_ROW)))
def test_speed(level, ticks):
    assert changes(gameboy(start_level=level), bottom, 2 * ticks) == [ticks, 2 * ticks]


@pytest.mark.parametrize(
    ("start", "lines", "level"),
    [(0, 9, 0), (0, 10, 1), (9, 99, 9), (9, 100, 10), (9, 110, 11), (0, 999, 20)],
)
def test_levels(start, lines, level):
    assert level_at(gameboy().board.rules.level, start, lines) == level


def test_the_long_and_bent_shapes_have_two_rotations_and_nothing_kicks():
    game = play(gameboy(queue="I"), "rotate_cw")
    assert game.piece.cells == ((4, 15), (4, 16), (4, 17), (4, 18))
    assert play(game.copy(), "rotate_cw rotate_cw").piece.cells == game.piece.cells
    assert drawn(play(game, "left " * 4 + "rotate_cw").piece.cells) == ["#"] * 4
    assert left(play(gameboy(queue="S"), "rotate_ccw")) == 3


def test_the_player_s_handling_is_ignored():
    game = gameboy(size=(30, 18), handling=Handling(das=1, arr=0, das_cut=40))
    game.press(Action.LEFT)
    assert changes(game, left, 45) == [1, 24, 33, 42]


def test_a_blocked_shift_retries_every_tick():
    game = gameboy(queue="O", start_level=20, board=["...X......"] * 2 + ["." * 10] * 15)
    game.press(Action.LEFT)
    assert changes(game, left, 8) == [7]  # It is past the blocks on tick 6.


def test_soft_drop_is_every_three_ticks_and_stops_while_a_direction_is_held():
    game = gameboy()
    game.press(Action.SOFT_DROP)
    assert changes(game, bottom, 9) == [1, 4, 7]
    game.press(Action.LEFT)
    assert changes(game, bottom, 20) == []


def test_only_the_unbroken_soft_drop_that_locks_scores_and_the_next_piece_needs_a_new_press():
    game = play(gameboy(queue="OO"), "soft_drop " * 5)
    game.tick()
    game.press(Action.SOFT_DROP)
    assert landed(game).score == 10
    wait_for_piece(game)
    assert changes(game, bottom, 53) == [53]


def test_a_piece_locks_on_the_first_step_that_fails_and_the_next_comes_two_ticks_later():
    game = landed(gameboy(queue="O", start_level=20))
    assert (game.ticks, wait_for_piece(game)) == (3 * 16, 2)


@pytest.mark.parametrize(("rows", "points"), [(1, 40), (2, 100), (3, 300), (4, 1200)])
def test_rows_score_on_the_tick_of_the_lock_and_then_the_game_waits(rows, points):
    game = landed(play(gameboy(queue="I", start_level=9, board=["XXXX.XXXXX"] * rows), "rotate_cw"))
    assert (game.score, game.lines, wait_for_piece(game)) == (points * 10, rows, 93)


def test_the_score_stops_at_six_nines():
    game = gameboy(size=(4, 200), queue="I" * 40, start_level=20, board=["X.XX"] * 160)
    while game.lines < 160:
        wait_for_piece(game)
        landed(play(game, "rotate_cw"))
    assert game.score == 999_999


def test_the_second_lock_at_the_spawn_place_loses_and_its_blocks_replace_the_old():
    game = landed(gameboy(queue="OI", board=["....X....."] * 15))
    assert not game.over
    assert (landed(game).over, stack(game)[0]) == (True, "...IIII...")


def test_the_1989_randomiser_has_its_known_odds():
    board = Game("gameboy-1989").board
    deal, roll = RANDOMISERS[board.rules.deal.randomiser], functools.partial(Streams(1).roll, "")
    dealt = []
    for _ in range(60_000):
        dealt += deal(roll, board.setup.shape_set.pool, dealt[-2:])
    percent = {name: count / 600 for name, count in collections.Counter(dealt).items()}
    odds = {"L": 10.7, "J": 13.7, "I": 13.7, "O": 16.1, "Z": 13.7, "S": 16.1, "T": 16.1}
    assert percent == pytest.approx(odds, abs=0.45)


def test_the_1989_rules_differ_in_the_deal_alone():
    bag, old = (Game(name).board.rules for name in ("gameboy", "gameboy-1989"))
    assert {key for key, value in old if getattr(bag, key) != value} == {"name", "about", "deal"}
    assert bag.deal.randomiser == "bag"
