import base64
import json
import zlib
from pathlib import Path

import pytest

from tests.support import DATA, stack
from tetris_ecs import Game, TetrisError
from tetris_ecs.files import fumen
from tetris_ecs.files.exchange import fumen_code, import_text, share_code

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
    tables = {"hint": "日本語 😀 100%", "queue": ["T", "S"], "hold": "I", "goal": {"lines": 1}}
    code, left_out = fumen_code(tables, HERE)
    assert left_out == "Fumen has no place for its goal."
    assert import_text(code).tables | {"goal": {"lines": 1}} == tables | {"name": "From a fumen"}


def test_an_empty_board_is_the_well_known_code():
    assert fumen.write_page(fumen.Page([])) == "v115@vhAAgH"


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
