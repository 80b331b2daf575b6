"""Pieces can be seen whole and told apart, and names can be read."""

import itertools
import subprocess
import sys
import unicodedata

import pytest
from PIL import ImageChops, ImageFont, ImageStat

from tests.user import playing
from tetris_ecs.view.render import fonts, glyphs
from tetris_ecs.view.render.direction import as_seen


@pytest.mark.parametrize("pixels", [(1280, 720), (400, 600)])
def test_a_piece_that_is_kicked_above_the_board_is_whole(user, pixels):
    user.resize(*pixels)
    screen, highest = playing(user, mode="marathon", seed=712323472), 0
    for key in ["space"] * 10 + ["up", "space"]:
        user.tap(key)
        layout, cells = screen.viewport.layout, screen.game.piece.cells if screen.game.piece else ()
        assert all(layout.cell_box(*cell).y >= 0 for cell in cells)
        highest = max(highest, *(y for _, y in cells), 0)
    assert highest >= 21


def test_under_high_contrast_each_of_many_shapes_has_its_own_pattern(user):
    count, side, painter = 40, 24, user.stage.painter
    user.resize(960, 720)
    user.stage.change(theme="contrast")
    user.frame()
    with user.target.activate():
        for index in range(count):  # In one colour, so that only the pattern can differ.
            painter.block(
                index * side, 0, side, (1, 1, 1, 1), painter.skin.shape_look(index, "")[1]
            )
        painter.flush()
    grey = user.picture().convert("L")
    cells = [grey.crop((n * side, 0, (n + 1) * side, side)) for n in range(count)]
    for (one, a), (other, b) in itertools.combinations(enumerate(cells), 2):
        changed_pixels = ImageStat.Stat(ImageChops.difference(a, b)).sum[0] / 255
        assert changed_pixels > (20 if other < 18 else 8), (one, other)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the font through fontconfig")
def test_each_run_of_a_name_gets_a_font_that_has_its_letters(monkeypatch):
    """Droid Sans Fallback has no Latin letters."""
    listing = ["fc-list", "-f", "%{file}\n", "Droid Sans Fallback"]
    droid = subprocess.check_output(listing, text=True).splitlines()
    monkeypatch.setattr(fonts, "_candidates", lambda character, bold: map(fonts.Face, droid))
    monkeypatch.setattr(fonts, "_fallbacks", {False: [], True: []})
    fonts._font_with.cache_clear()
    runs = glyphs.runs_of("Ann山川é")
    assert runs == ["Ann", "山", "川", "é"]
    for run in runs:
        assert all(fonts._draws(fonts.font_runs(run, False)[0][1], each) for each in run)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("שרה כהן", ["ןהכ", " ", "הרש"]),
        ("שרה כהן wins", ["ןהכ", " ", "הרש", " ", "wins"]),
        ("שרה · 2 wins", ["הרש", " ", "·", " ", "2", " ", "wins"]),
        ("שרה (12)", ["(", "1", "2", ")", " ", "הרש"]),
    ],
)
def test_words_that_run_from_the_right_are_drawn_in_that_order(text, seen):
    assert glyphs.runs_of(text) == seen


def test_arabic_is_joined_without_the_help_of_the_font_library():
    names = [
        unicodedata.name(each, "").removeprefix("ARABIC LETTER ") for each in as_seen("علي حسن")
    ]
    assert names == [
        *("NOON FINAL FORM", "SEEN MEDIAL FORM", "HAH INITIAL FORM", "SPACE"),
        *("YEH FINAL FORM", "LAM MEDIAL FORM", "AIN INITIAL FORM"),
    ]
    assert glyphs.font_for(as_seen("علي"), 16, False).layout_engine == ImageFont.Layout.BASIC
