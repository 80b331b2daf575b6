"""The rules of Rockpool. The bottom row of each drawing is the one that is still arriving."""

import pytest

from examples.rockpool.mods.rockpool import COLORS, Pool
from tetris_ecs import Game, Match

LEGEND = dict(zip("cstfj", COLORS, strict=True))
FLOOR = "fjfjfj"


def calm(game, sunk=0.9):
    """Leave out the opening surge."""
    with game.edit() as board:
        board[Pool].surge, board[Pool].sunk = 0, sunk
    return game


def pool(*rows, sunk=0.9):
    return calm(Game(mode="rockpool", seed=1, board=list(rows), legend=LEGEND), sunk)


def click(game, x, y):
    """Swap a cell with the one on its right. The stack is drawn nearly a row below its cells."""
    game.point(x, y - 1)
    game.tap("swap")


def test_the_keys_swap_a_block_into_a_gap_and_it_falls():
    game = pool("..c...", "..s...", FLOOR)
    game.tap("up")
    game.tap("swap")
    game.tick(5)
    assert game.rows()[-3:] == ("......", "..sc..", FLOOR)


def test_three_vanish_and_do_not_attack():
    game = pool("t.....", "ccsc..", FLOOR)
    click(game, 2, 1)
    game.tick(60)
    assert game.rows()[-3:] == ("......", "t..s..", FLOOR)
    assert (game.score, game.attack) == (30, 0)


def test_the_arriving_row_does_not_match():
    game = pool("f.....", "f.....", FLOOR)
    game.tick(60)
    assert game.rows()[-3:] == ("f.....", "f.....", FLOOR)


def test_what_falls_makes_a_chain():
    game = pool(".ss...", "ccsc..", FLOOR)
    click(game, 2, 1)
    game.tick(120)
    assert game.rows()[-2:] == ("......", FLOOR)
    assert (game.score, game.attack) == (30 + 60, 1)


@pytest.mark.parametrize(
    ("sunk", "rows"), [(0.8, ("sc....", "tf....")), (0.2, ("cs....", "ft...."))]
)
def test_a_click_swaps_the_pair_that_is_drawn_under_it(sunk, rows):
    game = pool("cs....", "tf....", FLOOR, sunk=sunk)
    game.point(0, 1)
    game.tap("swap")
    assert game.rows()[-3:-1] == rows


def test_four_raise_the_other_pool_by_a_row():
    match = Match(2, mode="rockpool", seed=1, board=["c", "c", "sc", "ct", FLOOR], legend=LEGEND)
    one, other = map(calm, match.games)
    one.point(0, 1)
    one.press("swap")
    match.tick(240)
    assert one.rows()[-1] == other.rows()[-2] == FLOOR


def test_new_rows_never_match_and_at_last_overflow():
    game = Game(mode="rockpool", seed=1)
    game.press("lift")
    game.tick(200)
    assert game.over and game.score == 0
    assert "." not in "".join(game.rows())
