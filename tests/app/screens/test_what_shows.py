"""The screens show only what a game has."""

import pytest

from tests.app.screens.test_versus import PERSON, matched
from tests.user import playing
from tetris_ecs import TetrisError
from tetris_ecs.app.screens.navigator import open_progress
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.score_tables import score_table_of
from tetris_ecs.rules.screen_parts import ScreenPart

NO_PIECES = """
from tetris_ecs import *
mod = Mod(replaces="spawn")

@mod.component
class Cursor:
    x: int

@mod.on(GameStarted)
def begin(board, event):
    for x in range(board.width * 2):
        board.create(Cursor(x))

@mod.replace("line_clear")
def pop(board):
    if board.ticks == 2:
        board.clear_blocks([board.add_block(0, 0)], points=70)
    if board.pressed(Action.HARD_DROP):
        board.top_out("Gave up")
"""
OF_PIECES = {"PPS", "FINESSE", "PACE", "KEYS A PIECE", "KEYS/PIECE", "PIECES", "PIECES A SECOND"}
OF_PIECES |= {"NEXT", "HOLD", "review", "take over"}
OF_PIECES |= {"hint", "Review", "WHAT TO PRACTISE", "Draw a new shape", "Practise from here"}
OF_ROWS = {"LINES", "LEVEL", "Lines", "Level", "0 lines"}


@pytest.fixture
def no_pieces(write):
    return [write("home/mods/still.py", NO_PIECES)]


def test_a_game_with_no_pieces_or_rows_has_no_word_of_them(user, no_pieces):
    screen = playing(user, mods=no_pieces)
    user.tap("left left h")
    assert not screen.hint.on
    steps = [
        (lambda: None, "SCORE"),
        (lambda: user.tap("escape"), "End the game"),
        (lambda: user.choose("End the game"), "HOW IT ENDED"),
        (lambda: user.choose("High scores"), "70"),
        (lambda: user.tap("enter"), "one tick"),
        (lambda: open_progress(user.stage), "Best 70"),
    ]
    for step, wanted in steps:
        step()
        user.frame()
        assert wanted in user.texts
        assert set(user.texts) & (OF_PIECES | OF_ROWS) == set()
    assert (history.totals().games, history.totals().paced_seconds) == (1, 0)


def test_a_match_with_no_pieces_has_only_its_own_captions_and_columns(user, no_pieces):
    matched(user, PERSON, PERSON, mods=no_pieces)
    assert "APM" in user.texts and "PPS" not in user.texts
    user.tap("escape")
    assert [each.label for each in user.top.menu.widgets] == [
        "Resume",
        "Settings",
        "Restart the match",
        "Leave the match",
    ]
    user.tap("enter")
    user.top.match.games[0].press("hard_drop")
    user.wait(3)
    first = user.texts.index("WINS")
    assert user.texts[first : first + 5] == ["WINS", "TIME", "SCORE", "ATTACK", "APM"]
    assert set(user.texts) & (OF_PIECES | OF_ROWS) == set()


@pytest.mark.parametrize(
    ("options", "cards"),
    [
        ({}, [("Finesse", "0 faults"), ("Pieces", "0 holds")]),
        ({"rules": "nes"}, [("Finesse", "0 faults"), ("Pieces", "")]),
        ({"mode": "pairs"}, [("Best chain", ""), ("Time", "")]),
    ],
)
def test_the_results_have_holds_and_finesse_only_where_the_game_does(user, options, cards):
    playing(user, **options).show_results()
    assert [(label, remark) for label, _, remark in user.top.report.figures[2:]] == cards


def test_a_mode_can_hide_every_part_and_keeps_its_result_and_its_table(user, write):
    mode = write("home/modes/bare.toml", "")
    table = score_table_of(recipe_for(mode=mode))
    mode.write_text(f"hide = {[each.value for each in ScreenPart]}")
    screen = playing(user, mode=mode)
    assert score_table_of(screen.recipe) == table
    user.tap("space")
    seen = {*user.texts}
    user.tap("escape")
    seen |= {*user.texts}
    user.choose("End the game")
    assert user.top.report.merit == str(screen.game.score) != "0"
    assert (user.top.report.figures, user.top.report.others) == ([], [])
    seen |= {*user.texts}
    user.choose("Watch the replay")
    assert (seen | {*user.texts}) & {*OF_PIECES, *OF_ROWS, "SCORE", "TIME", "0:00."} == set()


def test_a_part_that_does_not_exist_is_refused(write):
    with pytest.raises(TetrisError, match=r"hide \(item 2\): 'fines' should be .*'finesse'"):
        recipe_for(mode=write("bad.toml", 'hide = ["New shape", "fines"]'))


def test_a_spin_is_not_listed_where_rows_do_not_clear(user, mod_file):
    path = mod_file("""
        mod.replace("line_clear")(lambda board: None)
        @mod.replace("spin", when=When.any(Locked))
        def spin(board): board[LastLock].spin = Spin.FULL
    """)
    screen = playing(user, mods=[path])
    user.tap("space")
    screen.show_results()
    assert screen.game.score >= 400
    assert [label for label, _ in user.top.report.others] == ["Seed"]


def test_the_instructions_of_a_game_with_no_pieces_leave_the_board_in_time(user, no_pieces, write):
    mode = write("home/modes/still.toml", 'how_to_play = "Wait."\nmods = ["still"]')
    game = matched(user, PERSON, PERSON, mode=mode).match
    assert "Wait." in user.texts
    game.tick(600)
    user.frame()
    assert "Wait." not in user.texts


def test_the_inspector_lists_a_mods_own_entities_and_counts_those_that_do_not_fit(user, no_pieces):
    playing(user, mods=no_pieces)
    user.tap("f3")
    lines = user.texts[user.texts.index("ENTITIES") + 1 : user.texts.index("BOARD")]
    assert [line.partition(": ")[2] for line in lines[:2]] == ["Cursor x=0", "Cursor x=1"]
    assert lines[-1] == f"And {21 - len(lines)} Cursor"
    assert not {"PIECES", "freeze gravity"} & set(user.texts)


def test_the_inspector_lists_them_beside_the_pieces(user, mod_file):
    path = mod_file("""
        @mod.component
        class Cloud:
            x: int
        @mod.on(GameStarted)
        def begin(board, event):
            board.create(Cloud(4))
            board.add(board.stack[0], Cloud(9))
    """)
    playing(user, mods=[path], board=["X"])
    user.tap("f3")
    [line] = user.texts[user.texts.index("ENTITIES") + 1 : user.texts.index("BOARD")]
    assert line.endswith(": Cloud x=4") and "Piece name=" in " ".join(user.texts)
