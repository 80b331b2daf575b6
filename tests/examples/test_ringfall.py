"""Ringfall's rules, and its camera."""

import pytest

from tetris_ecs import Game


def play(game, *actions):
    for action in actions:
        game.tap(action)
        game.tick(2)


def test_a_ring_closes_across_the_seam():
    game = Game(mode="ringfall", seed=1, board=["..XXXXXXXXXXXXXXXXXXXX.."], queue="I")
    play(game, *["right"] * 12, "hard_drop")
    assert game.lines == 1


def test_a_piece_enters_where_the_last_one_fell():
    game = Game(mode="ringfall", seed=1, queue="OOO")
    play(game, *["left"] * 12, "hard_drop", "hard_drop", *["left"] * 3, "hard_drop")
    assert game.rows()[-4:] == (
        "O......................O",
        "O......................O",
        "O...................OO.O",
        "O...................OO.O",
    )


def test_a_piece_from_the_hold_enters_there_too():
    game = Game(mode="ringfall", seed=1, queue="OI")
    play(game, *["right"] * 8, "hold", "hard_drop")
    assert game.rows()[-1] == "..................IIII.."


@pytest.mark.parametrize(("height", "lost"), [(6, False), (7, True)])
def test_one_block_outside_the_red_line_loses(height, lost):
    game = Game(mode="ringfall", seed=1, board=["...........XX..........."] * height, queue="O")
    play(game, "hard_drop")
    assert game.over == lost
