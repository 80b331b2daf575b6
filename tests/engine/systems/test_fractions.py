"""Waits with fractions of a tick, and the moments of keys within one."""

import math
import random
from fractions import Fraction

import pytest

from tests.support import changes, left, replayed, stack
from tetris_ecs import Game, Handling, Mod, Phase, TetrisError, Timing
from tetris_ecs.engine.board.messages import moment_input


def wide(mods=(), **handling):
    return Game(queue="OOO", size=(200, 20), handling=Handling(**handling), mods=mods)


def columns_moved(game, ticks):
    start, moved = left(game), []
    for _ in range(ticks):
        game.tick()
        moved.append(start - left(game))
    return moved


def at_times(game, *keys):
    """Give each key to the first tick at or after its time, with its moment."""
    for time, change, action in keys:
        game.tick(math.ceil(time) - 1 - game.ticks)
        game.receive(moment_input(math.ceil(time) - time), (change, action))
    game.tick()


def test_seven_and_a_half_with_half_a_tick_between_repeats():
    game = wide(das=7.5, arr=0.5)
    game.press("left")
    assert columns_moved(game, 11) == [1] * 8 + [3, 5, 7]


@pytest.mark.parametrize("seed", range(40))
def test_each_repeat_is_made_on_the_first_tick_at_or_after_it_falls_due(seed):
    dice = random.Random(seed)
    parts = dice.choice([2, 3, 10, 50])
    das = Fraction(dice.randrange(1, 10 * parts), parts)
    arr = Fraction(dice.randrange(parts // 3 + 1, 3 * parts), parts)
    game = wide(das=float(das), arr=float(arr))
    game.press("left")
    due = [1 + das + n * arr for n in range(200)]
    wanted = [1 + sum(each <= tick for each in due) for tick in range(1, 31)]
    assert columns_moved(game, 30) == wanted


def test_with_no_delay_the_press_is_the_first_repeat():
    game = wide(das=0, arr=0.5)
    game.press("left")
    assert columns_moved(game, 3) == [1, 3, 5]


def test_a_vanishing_wait_goes_to_the_wall():
    game = wide(das=1.5, arr=5e-324)
    game.press("left")
    game.tick(3)
    assert left(game) == 0


@pytest.mark.parametrize(
    ("cut", "moved"), [(1, [0, 1, 3, 5]), (1.5, [0, 0, 2, 4]), (2, [0, 0, 1, 3])]
)
def test_repeats_go_on_from_the_very_end_of_the_cut(cut, moved):
    game = wide(das=2, arr=0.5, das_cut=cut)
    game.press("left")
    game.tick(9)
    game.tap("hard_drop")
    assert columns_moved(game, 4) == moved


@pytest.mark.parametrize("pressed_at", [0.05, 0.3, 0.62, 0.9])
@pytest.mark.parametrize(("held_ms", "repeats"), [(119, False), (121, True)])
def test_120_ms_is_120_ms_wherever_the_press_falls_in_its_tick(pressed_at, held_ms, repeats):
    game = wide(das=7.2, arr=0)
    released_at = pressed_at + held_ms * 0.06
    at_times(game, (pressed_at, "press", "left"), (released_at, "release", "left"))
    assert left(game) == (0 if repeats else 98)


@pytest.mark.parametrize(("dropped_at", "row"), [(7.4, "...OO....."), (7.6, "OO........")])
def test_a_drop_comes_before_or_after_a_repeat_of_the_same_tick_by_its_moment(dropped_at, row):
    game = Game(queue="OO", handling=Handling(das=7.2, arr=0))
    at_times(game, (0.3, "press", "left"), (dropped_at, "press", "hard_drop"))
    assert stack(game) == [row] * 2


@pytest.mark.parametrize(("rules", "das"), [("modern", 7), ("nes", 7.2)])
def test_whole_numbers_ignore_moments_so_a_console_cannot_be_hurried(rules, das):
    plain, timed = (Game(rules, seed=1, handling=Handling(das=das)) for _ in range(2))
    plain.press("left")
    timed.receive(moment_input(1.9), ("press", "left"))
    assert changes(timed, left, 40) == changes(plain, left, 40)
    assert timed.checksum() == plain.checksum()


def test_a_whole_number_is_the_same_game_however_it_is_written():
    games = [Game(seed=1, handling=Handling(das=das, arr=arr)) for das, arr in [(7, 2), (7.0, 2.0)]]
    for game in games:
        game.press("left")
        game.tick(12)
    assert games[0].checksum() == games[1].checksum()


def test_moments_are_recorded(tmp_path):
    game = wide(das=7.2, arr=0.3)
    at_times(game, (0.1, "press", "left"), (12.4, "release", "left"))
    assert left(game) == 99 - 1 - 18
    assert replayed(game, tmp_path / "a.replay").games[0].checksum() == game.checksum()


def test_a_mods_key_keeps_the_fractions_too():
    mod, ticks = Mod(name="counter"), []
    count = mod.action("count", key="e", repeat=True)

    @mod.system(Phase.INPUT)
    def note(board):
        if board.pressed(count):
            ticks.append(board.ticks)

    game = wide([mod], das=2.2, arr=1.4)
    game.press("count")
    game.tick(9)
    assert ticks == [1, 4, 5, 6, 8, 9]  # Due at 3.2, 4.6, 6, 7.4 and 8.8.


def test_rules_and_mods_may_fix_a_fraction(write):
    ruled = Game(write("quick.toml", 'extends = "modern"\n[keys]\ndas = "125 ms"\narr = 1.5'))
    modded = Game(size=(40, 20))
    with modded.edit() as board:
        board[Timing].das, board[Timing].arr = 7.5, 1.5
    for game in ruled, modded:
        game.press("left")
        assert changes(game, left, 10) == [1, 9, 10]


@pytest.mark.parametrize("das", [-0.1, 600.5, math.nan, math.inf, True, None])
def test_a_wait_out_of_range_is_refused(das):
    with pytest.raises(TetrisError, match="das cannot be"):
        Handling(das=das)
