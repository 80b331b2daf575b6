"""A game shows only what it has."""

import pytest

from tetris_ecs import Game, Mod, Phase
from tetris_ecs.play.shown import has_pieces, parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart

NO_ROWS = "@mod.replace('line_clear')\ndef clear(board):\n    if board.ticks == 999: "
OF_ROWS = {"finesse", "clears", "coach"}


def left_out(game):
    return set(ScreenPart) - parts_shown(game)


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({}, set()),
        ({"rules": "nes"}, {"hold"}),
        ({"mode": "co-op"}, {"coach"}),
        ({"mode": "pairs"}, {"hold", *OF_ROWS}),
        ({"mode": "sand"}, OF_ROWS),
    ],
)
def test_a_shipped_game_leaves_out_what_it_lacks(options, wanted):
    assert left_out(Game(**options)) == wanted


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("pass  # It never calls board.clear_rows.", {*OF_ROWS, "lines", "level", "pace"}),
        ("board[Tally].level += 1", {*OF_ROWS, "lines", "pace"}),
        ("board.clear_blocks([], lines=1)", OF_ROWS),
        ("board.clear_rows([0])", set()),
    ],
)
def test_a_replaced_line_clear_keeps_what_its_code_can_change(mod_file, code, wanted):
    assert left_out(Game(mods=[mod_file(NO_ROWS + code)])) == wanted


def test_a_game_has_pieces_from_its_start_if_its_mod_could_spawn_one(write):
    head = "from tetris_ecs import *\nmod = Mod(replaces='spawn')\n"
    late = "mod.system(Phase.SPAWN)(lambda board: board.ticks == 99 and board.spawn_piece())"
    assert has_pieces(Game(mods=[write("late.py", head + late)]))
    shown = parts_shown(Game(mods=[write("none.py", head)]))
    assert shown == {"score", "lines", "level", "time", "apm", "clears", "seed"}


def test_a_mod_whose_source_cannot_be_read_is_taken_to_have_pieces():
    mod = Mod(replaces="spawn")
    mod.system(Phase.SPAWN)(lambda board: board.falling or board.spawn_piece())
    game = Game(mods=[mod])
    assert has_pieces(game)
