import pytest

from tests.support import play
from tetris_ecs import Game, TetrisError
from tetris_ecs.content import fumen
from tetris_ecs.content.fumen import FumenPage
from tetris_ecs.content.fumen_puzzles import (
    page_as_puzzle,
    page_to_solve,
    pages_as_drill,
    pages_as_puzzle,
)

FLAT_I = FumenPage([], piece="I", cells=((0, 0), (1, 0), (2, 0), (3, 0)))
SECOND_I = FumenPage(["IIII......"], piece="I", cells=((4, 0), (5, 0), (6, 0), (7, 0)))
LAST_O = FumenPage(["IIIIIIII.."], piece="O", cells=((8, 0), (8, 1), (9, 0), (9, 1)))
ONE_LINE = fumen.write_pages([FLAT_I, SECOND_I, LAST_O])
SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]


def test_a_sequence_becomes_a_queue_with_the_goal_that_it_reaches():
    tables = pages_as_puzzle(ONE_LINE)
    assert (tables["queue"], tables["goal"], tables.get("board")) == ([*"IIO"], {"lines": 1}, None)
    assert pages_as_puzzle(ONE_LINE, 3)["board"] == "IIIIIIII..\n"


def test_pieces_that_are_only_drawn_page_by_page_are_a_sequence_too():
    code = fumen.write_pages(map(FumenPage, [[], ["IIII......"], ["....OO....", "IIIIOO...."]]))
    assert pages_as_puzzle(code)["queue"] == [*"IO"]


def test_pages_that_place_nothing_are_no_sequence():
    with pytest.raises(TetrisError, match="No piece is placed from page 1 on"):
        pages_as_drill(fumen.write_pages([FumenPage(["X........."]), FumenPage([".........X"])]))


def test_a_sequence_becomes_a_drill_that_its_own_placements_finish(cli, tmp_path):
    cli("convert", ONE_LINE, path := tmp_path / "drill.toml", "--sequence", "drill")
    game = Game(mode=path, seed=1)
    play(game, "left left left hard_drop right hard_drop right right right right hard_drop")
    game.tick(200)
    assert (game.won, game.figures["Misses"]) == (True, 0)


@pytest.mark.parametrize(
    ("page", "goal"),
    [
        (FumenPage(["XXXXXX....", "XXXXXX...."], queue="OO"), {"clear_board": True}),
        (FumenPage(SLOT, queue="TS"), {"spin": 2}),
        (FumenPage(SLOT), {"spin": 2}),
        (FumenPage(["XXXXXXXXX."] * 4, queue="ISZT", comment="3 lines"), {"lines": 3}),
        (FumenPage([], queue="ILOZSJT", comment="TSD opener"), {"spin": 2}),
        (FumenPage(["XXXXXXXXX.", ".XXXXXXXXX"]), {"lines": 2}),
        (FumenPage([], queue="O"), {"survive": True}),
    ],
)
def test_a_page_is_given_the_goal_that_it_seems_to_be_for(page, goal):
    assert page_as_puzzle(fumen.write_page(page))["goal"] == goal


GAP, FULL = "XXXXXX....", "X" * 10


@pytest.mark.parametrize("queue", ["", "OO"], ids=["page", "quiz"])
def test_a_page_s_full_rows_are_kept_for_editing_and_taken_out_for_solving(queue):
    with_row, without = (
        fumen.write_page(FumenPage(rows, queue=queue)) for rows in ([GAP, FULL, GAP], [GAP, GAP])
    )
    assert page_as_puzzle(with_row)["board"].split() == [GAP, FULL, GAP]
    assert page_to_solve(with_row) == page_as_puzzle(without)


def i_in_row(y, rows):
    return FumenPage(rows, piece="I", cells=tuple((x, y) for x in range(6, 10)))


@pytest.mark.parametrize(
    ("pages", "board"),
    [
        ([FumenPage([GAP, FULL]), i_in_row(0, [GAP])], [GAP]),
        ([FumenPage([GAP, FULL], locks=False), i_in_row(1, [GAP, FULL])], [GAP]),
        ([FumenPage([GAP, GAP]), i_in_row(1, [GAP, "XXXXXXIIII"])], [GAP, GAP]),
        ([i_in_row(1, [GAP, FULL])], [GAP]),
    ],
    ids=["cleared first", "still shown", "filled by a drawn piece", "placed on it"],
)
def test_a_sequence_with_a_full_row_can_be_played_as_its_pages_show(cli, tmp_path, pages, board):
    code, path = fumen.write_pages(pages), tmp_path / "drill.toml"
    tables = pages_as_puzzle(code)
    assert (tables["board"].split(), tables["goal"]) == (board, {"clear_board": True})
    cli("convert", code, path, "--sequence", "drill")
    game = Game(mode=path, seed=1)
    for _ in tables["queue"]:
        play(game, "right right right hard_drop")
    game.tick(200)
    assert (game.won, game.figures["Misses"]) == (True, 0)
