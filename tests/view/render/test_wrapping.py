"""Breaking text into lines, with spaces and without."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris_ecs.view.render.wrapping import shortened, wrapped


def at_most(characters):
    return lambda line: len(line) <= characters


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("one two  three\nfour", 9, ["one two", "three", "four"]),
        ("in /a/long/path now", 6, ["in", "/a/lon", "g/path", "now"]),
        ("ab 12\xa0000 c", 7, ["ab", "12\xa0000", "c"]),
        ("行をそろえて消します", 4, ["行を", "そろえて", "消します"]),
        ("行をそろえて消します", 5, ["行をそろえ", "て消します"]),
        ("ここに勝敗が出ます。", 9, ["ここに勝敗が", "出ます。"]),
        ("次は4ラインです", 6, ["次は", "4ラインです"]),
        ("消します。 次へ", 9, ["消します。次へ"]),
        ("消します。次へ", 4, ["消しま", "す。次へ"]),
        ("次の「設定」へ", 3, ["次の", "「設", "定」へ"]),
        ("全ブロック", 3, ["全ブ", "ロック"]),
        ("按Enter键开始", 5, ["按", "Enter", "键开始"]),
        ("消除，得分", 2, ["消", "除，", "得分"]),
        ("", 5, []),
    ],
)
def test_lines_break_where_a_reader_expects(text, width, lines):
    assert wrapped(text, at_most(width)) == lines


@given(st.text("ab あ漢。「」ー.", max_size=40), st.integers(1, 9))
def test_every_line_fits_and_nothing_is_lost(text, width):
    lines = wrapped(text, at_most(width))
    assert all(0 < len(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_text_that_is_cut_short_says_so():
    assert shortened("one two three", at_most(9)) == "one two…"
