"""Copying and pasting fumens in practice."""

import urllib.parse

import pytest

from tests.play.test_practice import assert_replays, seen
from tests.user import at_title, playing
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.content import fumen
from tetris_ecs.content.fumen import FumenPage
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.assists import BoardPasted

ROWS = ["LL........", "XXX...SSXX", "XXXX.SSXXX"]
QUIZ = fumen.write_page(FumenPage(ROWS, "I", "TZOJLSITZ"))
BOARD = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH"


def practising(user, *rules, **options):
    recipe = recipe_for(*rules, **{"mode": "zen", "seed": 1} | options)
    return user.open(PlayScreen(user.stage, recipe, practice=True))


def paste(user, text):
    user.stage.clipboard.text = text
    user.chord("lctrl", "v")


def stack(game):
    return [row for row in game.rows() if row.strip(".")]


def test_a_paste_sets_the_board_hold_and_queue_and_a_copy_gives_them_back(user, tmp_path):
    screen = at_title(user).visit("Learn/Practice")
    user.tap("c space space")
    paste(user, QUIZ)
    game = screen.game
    assert (stack(game), game.held, game.piece.name, game.next) == (ROWS, "I", "T", (*"ZOJLS",))
    user.chord("lctrl", "c")
    [page] = fumen.read_pages(user.stage.clipboard.text)
    assert (page.rows, page.hold, page.queue[:9], page.comment) == (ROWS, "I", "TZOJLSITZ", "")
    user.tap("c space")
    assert (game.held, "I" in "".join(game.rows())) == ("T", True)
    assert_replays(game, tmp_path / "a.replay")


@pytest.mark.parametrize("rules", ["modern", "nes"])
def test_each_paste_is_one_step_of_undo_and_redo(user, tmp_path, rules):
    screen, states = practising(user, rules), []
    for text in (BOARD, None, fumen.write_page(FumenPage(ROWS, "", "TZO")), "v115@vhAAgH", None):
        states.append(seen(screen.game))
        if text:
            paste(user, text)
        else:
            screen.game.place(screen.game.placements()[0])
    states.append(seen(screen.game))
    assert len(set(states)) == len(states)
    for state in reversed(states[:-1]):
        user.chord("lctrl", "z")
        assert seen(screen.game) == state
    assert not screen.assistant.timeline.can_undo
    for state in states[1:-1]:
        user.chord("lctrl", "y")
        assert seen(screen.game) == state
    assert_replays(screen.game, tmp_path / "a.replay")


@pytest.mark.parametrize(
    "text",
    [
        f"  {QUIZ}\r\n",
        f"https://fumen.zui.jp/?{QUIZ}#english.js",
        f"https://knewjade.github.io/fumen-for-mobile/#?d={urllib.parse.quote(QUIZ, safe='')}",
        f"Try [this one](https://harddrop.com/fumen/?{QUIZ}) today",
    ],
)
def test_a_fumen_is_found_as_people_copy_it(user, text):
    screen = practising(user)
    paste(user, text)
    assert (stack(screen.game), screen.game.held) == (ROWS, "I")


def test_a_fumen_with_no_pieces_leaves_the_hold_and_queue(user):
    screen = practising(user)
    user.tap("c")
    pieces = seen(screen.game)[1:]
    paste(user, BOARD)
    assert (len(stack(screen.game)), seen(screen.game)[1:]) == (4, pieces)


def test_a_row_that_is_full_in_the_fumen_scores_nothing(user):
    screen = practising(user)
    paste(user, fumen.write_page(FumenPage(["X.........", "X" * 10])))
    assert (stack(screen.game), screen.game.lines) == (["X........."], 0)


def test_of_several_pages_one_is_chosen_and_the_later_pieces_are_its_queue(user):
    def square(x):
        return tuple((x + dx, dy) for dx in (0, 1) for dy in (0, 1))

    pages = [
        FumenPage([("O" * x).ljust(10, ".")] * 2, piece="O", cells=square(x)) for x in (0, 2, 4)
    ]
    screen = practising(user, queue="TTT")
    paste(user, fumen.write_pages(pages))
    user.tap("right")
    user.choose("Paste this page")
    assert (user.top, stack(screen.game)) == (screen, ["OO........"] * 2)
    assert (screen.game.piece.name, screen.game.next[0]) == ("O", "O")


def test_the_tools_copy_and_paste_by_gamepad_mouse_and_keys(user):
    screen = practising(user)
    user.stage.clipboard.text = QUIZ
    user.tap("tab pad:up pad:a")
    assert (user.screen, stack(screen.game)) == ("ToolsScreen", ROWS)
    user.click("Clear the board")
    user.click("Copy a fumen")
    page = fumen.read_page(user.stage.clipboard.text)
    assert (page.rows, page.hold) == ([], "I")
    paste(user, QUIZ)
    assert stack(screen.game) == ROWS


RING = 'extends = "modern"\n[board]\nwrap = true'
TOWER = ["...XXXX..."] * 20


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ({"size": (12, 20)}, QUIZ, "12 wide, not 10"),
        ({"rules": RING}, QUIZ, "sides are joined"),
        ({"shapes": "pentominoes"}, QUIZ, "other than the seven tetrominoes"),
        ({"rules": "nes"}, QUIZ, "no hold"),
        ({"rules": "nes"}, fumen.write_page(FumenPage(TOWER)), "no room"),
        ({"rules": "minimal"}, fumen.write_page(FumenPage(TOWER)), "no room"),
        ({"rules": "minimal", "mode": "marathon"}, fumen.write_page(FumenPage(TOWER)), "no room"),
        ({}, fumen.write_page(FumenPage(["X........."] * 22)), "22 rows high"),
        ({}, fumen.write_page(FumenPage([], "", "T" * 101)), "limit of 100"),
        ({}, "", "no text"),
        ({}, "https://example.com/abc", "not a fumen"),
        ({}, BOARD[:12], "cut short"),
        ({}, "v110@7eEfYPb", "v110"),
        ({}, "v115@" + "A" * (2 << 20), "limit of 1 MiB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_pasted_names_its_cause_and_changes_nothing(
    user, write, options, text, cause
):
    if options.get("rules") == RING:
        options = {"rules": write("ring.toml", RING)}
    screen = practising(user, **options)
    before = screen.game.checksum()
    user.stage.clipboard.text = text
    user.stage.press("lctrl")
    user.stage.press("v")
    assert (cause in user.notices, screen.game.checksum()) == (True, before), user.notices


def test_a_board_that_fumen_cannot_hold_leaves_the_clipboard(user):
    practising(user, size=(6, 20))
    user.stage.clipboard.text = "mine"
    user.chord("lctrl", "c")
    assert ("6 wide" in user.notices, user.stage.clipboard.text) == (True, "mine")


def test_a_game_that_is_not_practice_takes_no_paste(user):
    screen = playing(user, mode="sprint")
    paste(user, QUIZ)
    assert (stack(screen.game), screen.note) == ([], "")


def test_a_player_who_turns_with_ctrl_still_holds_with_c(user):
    user.stage.change(keys={"rotate_ccw": ["lctrl"]})
    screen = practising(user, queue="T")
    user.chord("lctrl", "c")
    assert (screen.game.held, user.stage.clipboard.text) == ("T", "")


@pytest.mark.parametrize(
    "fields", [("X", "[]", ""), ("X" * 10 + " X", '["T"]', "T"), ("", "{}", "?"), ("", "[[]]", "T")]
)
def test_a_replay_s_nonsense_for_a_paste_does_nothing(user, fields):
    game = practising(user).game
    before = seen(game)
    game.tell(BoardPasted(*fields))
    game.tick()
    assert seen(game) == before
