import math
import random

import pytest

from tests.support import bottom, changes, left, play, stack
from tetris_ecs import Action, Game, Handling


def wide(**handling):
    return Game(queue="OOO", size=(40, 20), handling=Handling(**handling))


def test_inputs_apply_in_arrival_order_and_a_tap_inside_one_tick_counts():
    first, second = Game(queue="O"), Game(queue="O")
    first.tap(*[Action.LEFT] * 5, Action.RIGHT)
    second.tap(Action.RIGHT, *[Action.LEFT] * 5)
    assert (left(first), left(second)) == (1, 0)


def test_a_held_drop_key_places_one_piece():
    game = Game()
    game.press(Action.HARD_DROP)
    game.tick(60)
    game.press(Action.HARD_DROP)  # A keyboard's own repeat.
    game.tick(60)
    assert game.pieces == 1


def test_presses_after_a_hard_drop_wait_for_the_next_piece():
    game = Game(queue="OO")
    game.tap(Action.HARD_DROP, Action.LEFT)
    assert (stack(game), left(game)) == (["....OO...."] * 2, 4)
    game.tick()
    assert left(game) == 3


@pytest.mark.parametrize(
    ("das", "arr", "ticks"),
    [(10, 2, [1, 11, 13, 15]), (5, 4, [1, 6, 10, 14]), (14, 1, [1, 15, 16]), (1, 7, [1, 2, 9, 16])],
)
def test_a_held_direction_repeats(das, arr, ticks):
    game = wide(das=das, arr=arr)
    game.press(Action.LEFT)
    assert changes(game, left, 16) == ticks


def test_no_wait_between_repeats_goes_to_the_wall():
    game = wide(das=4, arr=0)
    game.press(Action.LEFT)
    assert (changes(game, left, 9), left(game)) == ([1, 5], 0)


def test_the_last_direction_wins_and_the_other_resumes_when_it_is_released():
    game = wide()
    game.press(Action.LEFT)
    game.tick(12)
    game.press(Action.RIGHT)
    start = left(game)
    assert (changes(game, left, 13), left(game)) == ([1, 11, 13], start + 3)
    game.release(Action.RIGHT)
    game.tick(60)
    assert left(game) == 0


@pytest.mark.parametrize(("cut", "first_repeat"), [(0, 1), (6, 7)])
def test_the_charge_is_kept_across_pieces_unless_it_is_cut(cut, first_repeat):
    game = wide(arr=1, das_cut=cut)
    game.press(Action.LEFT)
    game.tick(12)
    game.tap(Action.HARD_DROP)
    assert changes(game, left, 10)[0] == first_repeat


def test_soft_drop_moves_a_row_at_once_and_then_at_its_multiple_of_gravity():
    game = wide(soft_drop=20)
    game.press(Action.SOFT_DROP)
    assert (changes(game, bottom, 10), game.score) == ([1, 4, 7, 10], 4)


def test_an_instant_soft_drop_lands_the_piece_and_does_not_lock_it():
    game = wide(soft_drop=math.inf)
    game.press(Action.SOFT_DROP)
    game.tick(29)
    assert (bottom(game), game.pieces) == (0, 0)


def test_soft_drop_with_a_direction_held_enters_the_first_gap_that_fits():
    wall = ["XXXX......", "XX........", "XX........", *["XXXX......"] * 3]
    game = Game(queue="O", board=wall, handling=Handling(soft_drop=math.inf))
    while bottom(game) > 5:
        game.tick()
    game.press(Action.LEFT)
    game.press(Action.SOFT_DROP)
    game.tick(15)
    assert (left(game), bottom(game)) == (2, 3)


@pytest.mark.parametrize(("wait", "pieces"), [(4, 1), (5, 2)])
def test_the_drop_guard_ignores_a_hard_drop_just_after_a_lock_by_timer(wait, pieces):
    game = play(wide(drop_guard=5), "firm_drop")
    while not game.pieces:
        game.tick()
    game.tick(wait)
    assert play(game, "hard_drop").pieces == pieces


def test_the_drop_guard_does_not_slow_one_hard_drop_after_another():
    assert play(wide(drop_guard=5), "hard_drop hard_drop").pieces == 2


@pytest.mark.parametrize(("buffering", "wanted"), [(True, ("T", "L", 1)), (False, (None, "T", 0))])
def test_keys_held_through_a_delay_apply_once_with_hold_first(write, buffering, wanted):
    rules = write("slow.toml", 'extends = "modern"\ndelay.entry_ticks = 10')
    game = play(Game(rules, queue="OTL", handling=Handling(buffering=buffering)), "hard_drop")
    game.press(Action.ROTATE_CW)
    game.press(Action.HOLD)
    game.tick(30)
    assert (game.held, game.piece.name, game.piece.rotation) == wanted


def test_an_entry_delay_discards_taps(write):
    game = Game(write("slow.toml", 'extends = "modern"\ndelay.entry_ticks = 10'), queue="OO")
    game.tap(Action.HARD_DROP, Action.LEFT)
    play(game, "left").tick(12)
    assert left(game) == 4


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["modern", "nes", "gameboy"])
def test_a_tap_is_the_same_as_its_press_and_release_among_other_inputs(rules):
    options = {"seed": 1, "mode": "zen", "handling": Handling(drop_guard=9), "start_level": 15}
    tapped, spelt, dice = Game(rules, **options), Game(rules, **options), random.Random(1)
    for _ in range(600):
        action, wait = dice.choice(list(Action)), dice.choice((0, 0, 0, 40))
        spelt.release(action)  # It is not down, so this only keeps the tap off the short cut.
        for game in (tapped, spelt):
            game.tap(action)
            game.tick(wait)
        assert tapped.checksum() == spelt.checksum()


@pytest.mark.parametrize(
    ("keeps", "rules", "moves_at_once"),
    [(True, "modern", True), (False, "modern", False), (True, "nes", False)],
)
def test_a_held_direction_can_keep_its_charge_through_a_tap_the_other_way(
    keeps, rules, moves_at_once
):
    game = Game(
        rules, queue="T", size=(40, 20), handling=Handling(das=10, arr=1, keep_charge=keeps)
    )
    game.press("left")
    game.tick(20)
    game.tap("right")
    before = left(game)
    game.tick(8)
    assert (left(game) < before) == moves_at_once


def test_a_charge_is_kept_only_as_far_as_it_had_got():
    game = Game(queue="T", size=(40, 20), handling=Handling(das=10, arr=1, keep_charge=True))
    game.press("left")
    game.tick(4)
    game.tap("right")
    assert changes(game, left, 7) == [6, 7]  # Ticks 11 and 12, as if there had been no tap.
