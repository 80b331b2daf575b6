"""The editor sets a board's geometry, and paints and tries shapes on a ring."""

import pytest

from tests.app.editor.test_board_tools import puzzle
from tests.app.editor.test_screens import drag, editing
from tests.rings import ring
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.try_out import TryOut
from tetris_ecs.content.setups import recipe_for

RING = {"extends": "modern", "board": {"wrap": True}}


def set_geometry(user):
    user.click("Board")
    user.click("Wrap")
    user.click("Floor", 0.97)
    user.wait(0.4)


@pytest.mark.slow
def test_a_rule_set_is_given_wrap_and_a_floor(user, write):
    path = write("home/rules/mine.toml", 'extends = "modern"\n')
    editor = editing(user, Document.open(path))
    set_geometry(user)
    board = editor.pane.showcase.game.board
    assert (board.at(-1, 15), board.floor) == (None, "left")
    user.chord("lctrl", "s")
    assert path.read_text().endswith('[board]\nwrap = true\nfloor = "left"\n')


def test_a_puzzle_is_given_them_as_its_own_and_its_test_play_has_them(user):
    editor, _ = puzzle(user, queue="I")
    user.tap("f3")
    set_geometry(user)
    assert editor.document.tables["rules"]["board"] == {"wrap": True, "floor": "left"}
    editor.test()
    user.frame()
    assert (user.top.game.board.at(-1, 0), user.top.game.board.floor) == (None, "left")


def test_a_stamp_and_a_fill_go_across_the_seam(user):
    _, board = puzzle(user, rules=RING)
    user.click("Tool: Stamp")
    user.click("Pick 3")
    drag(user, (0, 0))
    assert board() == ("T.........", "TT.......T")
    user.click("Tool: Fill")
    drag(user, (9, 0))
    assert board() == ("X.........", "XX.......X")


def test_the_try_out_goes_round_and_kicks_across_the_seam():
    try_out = TryOut(recipe_for(ring()).setup, "T")
    for _ in range(3):
        try_out.move(-1, 0)
    assert sorted(try_out.cells) == [(0, 0), (0, 1), (1, 0), (6, 0)]
    try_out.rotate(1)
    assert try_out.words.startswith("0>R fits at kick 3: -1,1.")
    assert sorted(try_out.cells) == [(0, 1), (6, 0), (6, 1), (6, 2)]
