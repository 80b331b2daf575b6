"""Sand's rules. Each letter is a colour of its own."""

from itertools import pairwise

import pytest

from tests.rings import ring
from tests.support import assert_sight_is_true, autoplayed, play, settled, stack
from tetris_ecs import Game, Paint
from tetris_ecs.engine.board.watching import read_results


def rested(game, ticks=90):
    game.tick(ticks)
    return game


def test_a_piece_crumbles_into_a_heap_and_no_grain_is_lost():
    game = Game(mode="sand", queue="O", seed=1)
    assert (game.width, game.height, len(game.piece.cells)) == (40, 80, 64)
    cells = settled(rested(play(game, "hard_drop")))
    heights = [sum(x == column for x, _ in cells) for column in range(40)]
    assert len(cells) == 64 and sum(height > 0 for height in heights) > 8
    assert all(y < heights[x] for x, y in cells)
    assert max(abs(a - b) for a, b in zip(heights, heights[1:], strict=False)) == 1  # noqa: RUF007
    assert_sight_is_true(game)


def test_a_piece_is_one_colour_in_two_shades():
    assert {len(set(paint.colors)) for _, (paint,) in Game(mode="sand").query(Paint)} == {2}


def test_a_band_from_wall_to_wall_clears_however_it_winds():
    band = ["T" * 19 + "SSS" + "T" * 18, "S" * 20 + "I" + "S" * 19]
    game = rested(Game(mode="sand", board=band), 40)
    assert (game.figures, game.score) == ({"Grains": 42, "Bands": 1}, 42)
    assert "S" not in "".join(stack(game))


@pytest.mark.parametrize(("middle", "bands"), [("S", 1), ("T", 0)])
def test_on_a_ring_a_band_must_reach_every_column(middle, bands):
    row = "S" * 19 + middle + "S" * 20
    assert rested(Game(ring("sand.fine"), mode="sand", board=[row]), 40).lines == bands


def test_a_full_row_of_two_colours_stays():
    assert stack(rested(Game(mode="sand", board=["S" * 39 + "T"]))) == ["S" * 39 + "T"]


def test_both_shades_make_one_band():
    game = Game(mode="sand", size=(16, 40), queue="I", seed=1)
    assert rested(play(game, "hard_drop")).figures["Grains"] == 64


def test_a_band_that_the_slide_makes_is_worth_more_and_a_large_one_attacks():
    board = ["T" * 20 + "." * 20, "S" * 40, "S" * 40, "I" * 19 + "T" * 21]
    game = rested(Game(mode="sand", board=board))
    assert (game.figures["Bands"], game.score, game.attack) == (2, 80 + 2 * 41, 1)


def test_an_attack_rises_as_sand_that_makes_no_band():
    game = Game(mode="sand")
    game.receive(("garbage", 2))
    assert stack(rested(game)) == ["X" * 40] * 2


def test_sand_that_reaches_the_top_loses():
    assert autoplayed(Game(mode="sand", size=(40, 24), seed=1), 600).over


@pytest.mark.parametrize("count", [2, 4])
def test_no_colour_comes_twice_in_a_row(count):
    for seed in range(8):
        board = Game(mode="sand", seed=seed, mods=[f"sand:colors={count}"]).board
        pieces = board.piece_of(board.players[0]), *board.next
        dealt = [set(board.get(each, Paint).colors) for each in pieces]
        assert len(dealt) == 4 and all(one != other for one, other in pairwise(dealt))


def test_the_results_count_bands_slides_and_the_grains_of_each_colour():
    rows = ["y" * 20 + "." * 20, "r" * 40, "r" * 40, "b" * 19 + "y" * 21]
    legend = {"y": "#f0c93c", "r": "#ea5560", "b": "#4f8df0"}
    results = read_results(rested(Game(mode="sand", board=rows, legend=legend)).board)
    assert results.cards == [
        ("Bands", "2", "1 by a slide"),
        ("Best band", "80", "grains"),
        ("Cleared", "86%", "of all the sand"),
    ]
    assert [row.value for row in results.chart] == [41, 80, 0, 0]
