import sys

import pytest

from tests.support import python
from tetris_ecs.app.desktop.placing import Rect, moved_on_screen, usual_place

MAIN, BESIDE = Rect(0, 30, 1920, 1000), Rect(-1280, 0, 1280, 1024)


@pytest.mark.parametrize(
    ("scale", "size"),
    [(1, (1280, 720)), (1.25, (1600, 900)), (1.5, (1778, 1000)), (3, (1778, 1000))],
)
def test_the_first_window_fits_the_screen_at_any_scale(scale, size):
    place = usual_place(MAIN, scale)
    assert (place[2:], place.overlap(MAIN)) == (size, place)


@pytest.mark.parametrize(("scale", "size"), [(1, (720, 1280)), (2, (1035, 1840))])
def test_the_first_window_is_portrait_on_a_screen_that_is(scale, size):
    room = Rect(0, 30, 1080, 1840)
    place = usual_place(room, scale)
    assert (place[2:], place.overlap(room)) == (size, place)


@pytest.mark.parametrize(
    ("last", "screens", "now"),
    [
        ((100, 90, 800, 600), [MAIN], (100, 90, 800, 600)),
        ((-1000, 90, 800, 600), [MAIN, BESIDE], (-1000, 90, 800, 600)),
        ((-1000, 90, 800, 600), [MAIN], (0, 90, 800, 600)),
        ((1800, -50, 800, 600), [MAIN, BESIDE], (1120, 30, 800, 600)),
        ((0, 0, 3840, 2160), [MAIN], MAIN),
        ((50, 50, 1, -5), [MAIN], (50, 50, 320, 240)),
    ],
)
def test_a_remembered_place_is_brought_onto_a_screen(last, screens, now):
    assert moved_on_screen(Rect(*last), screens) == now


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="arcade has a headless window only there")
def test_a_headless_window_draws():
    code = "from tetris_ecs.app.window.window import Window; Window().draw(0)"
    assert python("-c", code).stderr == ""
