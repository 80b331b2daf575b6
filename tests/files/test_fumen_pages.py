import pytest

from tests.support import play
from tetris_ecs import Game, TetrisError
from tetris_ecs.files.authored import fumen
from tetris_ecs.files.authored.fumen import Page
from tetris_ecs.files.authored.fumen_puzzles import page_as_puzzle, pages_as_drill, pages_as_puzzle

FLAT_I = Page([], piece="I", cells=((0, 0), (1, 0), (2, 0), (3, 0)))
SECOND_I = Page(["IIII......"], piece="I", cells=((4, 0), (5, 0), (6, 0), (7, 0)))
LAST_O = Page(["IIIIIIII.."], piece="O", cells=((8, 0), (8, 1), (9, 0), (9, 1)))
ONE_LINE = fumen.write_pages([FLAT_I, SECOND_I, LAST_O])
SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]


def test_a_sequence_becomes_a_queue_with_the_goal_that_it_reaches():
    tables = pages_as_puzzle(ONE_LINE)
    assert (tables["queue"], tables["goal"], tables.get("board")) == ([*"IIO"], {"lines": 1}, None)
    assert pages_as_puzzle(ONE_LINE, 3)["board"] == "IIIIIIII..\n"


def test_pieces_that_are_only_drawn_page_by_page_are_a_sequence_too():
    code = fumen.write_pages(map(Page, [[], ["IIII......"], ["....OO....", "IIIIOO...."]]))
    assert pages_as_puzzle(code)["queue"] == [*"IO"]


def test_pages_that_place_nothing_are_no_sequence():
    with pytest.raises(TetrisError, match="No piece is placed from page 1 on"):
        pages_as_drill(fumen.write_pages([Page(["X........."]), Page([".........X"])]))


def test_a_sequence_becomes_a_drill_that_its_own_placements_finish(cli, tmp_path):
    cli("convert", ONE_LINE, path := tmp_path / "drill.toml", "--sequence", "drill")
    game = Game(mode=path, seed=1)
    play(game, "left left left hard_drop right hard_drop right right right right hard_drop")
    game.tick(200)
    assert (game.won, game.figures["Misses"]) == (True, 0)


@pytest.mark.parametrize(
    ("page", "goal"),
    [
        (Page(["XXXXXX....", "XXXXXX...."], queue="OO"), {"clear_board": True}),
        (Page(SLOT, queue="TS"), {"spin": 2}),
        (Page(SLOT), {"spin": 2}),
        (Page(["XXXXXXXXX."] * 4, queue="ISZT", comment="3 lines"), {"lines": 3}),
        (Page([], queue="ILOZSJT", comment="TSD opener"), {"spin": 2}),
        (Page(["XXXXXXXXX.", ".XXXXXXXXX"]), {"lines": 2}),
        (Page([], queue="O"), {"survive": True}),
    ],
)
def test_a_page_is_given_the_goal_that_it_seems_to_be_for(page, goal):
    assert page_as_puzzle(fumen.write_page(page))["goal"] == goal
