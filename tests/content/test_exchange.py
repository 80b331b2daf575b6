import base64
import json
import zlib
from pathlib import Path

import pytest

from tests.support import DATA, stack
from tests.user import at_title
from tetris_ecs import Game, TetrisError
from tetris_ecs.content import fumen
from tetris_ecs.content.share_codes import fumen_code, import_text, left_out, share_code

CASES = json.loads((DATA / "fumen.json").read_text())
HERE = Path("here.toml")


def code_of(data):
    return "tetris-ecs-1:" + base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_fumen_page_converts_and_comes_back(case, cli, tmp_path):
    first, code, second = (tmp_path / name for name in ("a.toml", "b.fumen", "c.toml"))
    cli("convert", case["code"], first, "--page", case["page"])
    cli("convert", first, code)
    cli("convert", code, second)
    assert stack(Game.from_puzzle(first)) == stack(Game.from_puzzle(second)) == case["board"]


def test_the_queue_the_hold_and_a_hint_in_any_script_survive_fumen():
    tables = {"hint": "日本語 😀 100%", "queue": ["T", "S"], "hold": "I", "goal": {"score": 9}}
    code, note = fumen_code(tables, HERE)
    assert note == "Fumen has no place for these: goal."
    assert import_text(code).tables | {"goal": {"score": 9}} == tables | {"name": "From a fumen"}


def test_an_empty_board_is_the_well_known_code():
    assert fumen.write_page(fumen.FumenPage([])) == "v115@vhAAgH"


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"size": [12, 20]}, "12 wide"),
        ({"size": [10, 30], "board": ["X"] * 24}, "23 rows"),
        ({"shapes": "pentominoes"}, "other than the seven"),
        ({"board": "===="}, "blocked rows"),
        ({"board": "a", "legend": {"a": "red"}}, "colours"),
    ],
)
def test_a_puzzle_that_fumen_cannot_hold_is_refused_with_the_reason(tables, reason):
    with pytest.raises(TetrisError, match=reason):
        fumen_code(tables, HERE)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hello", "not a share code"),
        ("v115@vhAAg", "cut short"),
        ("v110@7eAA4G", "v110"),
        ("v115@vh!AAgH", "'!'"),
        ("tetris-ecs-2:AAAA", "newer release"),
        (code_of(b'["puzzle", {}]')[:-6], "damaged"),
        (code_of(b" " * (20 << 20)), "unpacks to .* limit of 1 MiB"),
        ("v115@" + "A" * (1 << 20), "limit of 1 MiB"),
        (code_of(b'["puzzle", {"rules": "/etc/passwd"}]'), "names the file"),
        (code_of(b'["puzzle", {"rules": {"Extends": "../x.toml"}}]'), "names the file"),
        (code_of(b'["puzzle", {"mods": ["evil.py"]}]'), "is a path"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_code_is_refused(text, words):
    with pytest.raises(TetrisError, match=words):
        import_text(text)


def test_a_share_code_is_one_ascii_line_and_survives_a_chat():
    tables = {"name": "Zoë", "shape": [{"name": "点", "cells": "#"}]}
    code = share_code("shapes", tables, HERE)
    assert code.isascii()
    assert code.split() == [code]
    assert import_text(f"Try this: {code[:30]}\r\n  {code[30:]} it is good!") == ("shapes", tables)


LINK = "https://fumen.zui.jp/?v115@RhC8DeG8BeD8JeAgH"


@pytest.mark.parametrize(
    "text",
    [
        f"<{LINK}>",
        f"[this one]({LINK})",
        f"[{LINK}]({LINK})",
        f"Try {LINK}.",
        f"{LINK} -p *p7",
        f"{LINK} is what I meant",
        f"{LINK} none is left",
        f"{LINK} as kept are pruned to the latest hundred",
        f"{LINK}/",
        f'"{LINK}", she said',
        f"{LINK[:-6]}\r\n{LINK[-6:]}",
    ],
)
def test_a_fumen_is_found_among_other_words(text):
    assert import_text(text).tables["board"] == "XXX....XXX\nXXXX..XXXX\n"
    assert (fumen.count_pages(text), left_out(text)) == (1, "")


def test_the_piece_that_a_page_places_starts_the_queue(cli, tmp_path):
    cli("convert", "v115@vhBxOJTtB", tmp_path / "out.toml", "--page", 2)
    game = Game.from_puzzle(tmp_path / "out.toml")
    assert game.piece.name == "O"
    game.tap("hard_drop")
    assert not game.over


def test_a_second_quiz_follows_the_first():
    code = "v115@vhBTJYzAFLDmClcJSAVDEHBEooRBPoAVBl8ESAysmS?ATGEHBCYP6BFbWwCFrYVCl8smDPGdCAAAA"
    first, second = (import_text(code, page).tables for page in (1, 2))
    assert (first["queue"], first.get("hint")) == (["O"], None)
    assert (second["queue"], second["hint"]) == (["T", "L"], "done")


FIVE = [share_code("puzzle", {"name": f"Number {n}", "queue": ["T"]}, HERE) for n in range(5)]
SEVEN_PAGES = "v115@vhG" + "AgH" * 7


@pytest.mark.parametrize("between", ["\n", " ", "", ", and "])
def test_every_code_that_is_pasted_among_the_puzzles_is_saved(user, home, between):
    at_title(user).visit("Puzzles/All puzzles")
    user.stage.clipboard.text = between.join(FIVE)
    user.chord("lctrl", "v")
    assert sorted(path.stem for path in home.glob("puzzles/*")) == [f"number-{n}" for n in range(5)]
    assert "Saved 5 of 5 codes" in user.notices


@pytest.mark.parametrize(
    ("text", "words"), [(SEVEN_PAGES, "has 7 pages"), (f"{FIVE[0]} {FIVE[1][:-9]}", "Code 2: ")]
)
def test_what_the_puzzles_screen_leaves_of_a_paste_is_named(user, text, words):
    at_title(user).visit("Puzzles/All puzzles")
    user.stage.clipboard.text = text
    user.chord("lctrl", "v")
    assert words in user.notices


@pytest.mark.parametrize(
    ("text", "words"),
    [("\n".join(FIVE), "5 codes"), (SEVEN_PAGES, "7 pages")],
    ids=["codes", "pages"],
)
def test_convert_says_what_it_has_left(cli, write, tmp_path, text, words):
    for source in (text, write("in.txt", text)):
        assert words in cli("convert", source, tmp_path / "out.toml").err
    assert cli("convert", SEVEN_PAGES, tmp_path / "out.toml", "--page", 1).err == ""
