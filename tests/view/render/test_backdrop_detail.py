"""A painted backdrop on a slow GPU."""

import math

import numpy as np
import pytest

from tetris_ecs.content.themes import load_theme
from tetris_ecs.view.render import backdrop
from tetris_ecs.view.render.backdrop_detail import BUDGET_SECONDS, Detail, detail_for
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.skin import Skin

FULL_HD = 1920, 1080
# Red is the time, and green the height.
CLOCK = "vec3 paint(vec2 at) { return vec3(seconds / 255.0, 0.2 * at.y, 0.0); }"


@pytest.mark.parametrize(
    ("milliseconds", "wanted"),
    [
        (0.1, Detail(FULL_HD)),
        (6, Detail(FULL_HD)),
        (24, Detail((960, 540))),
        (500, Detail((640, 360), 10)),
    ],
)
def test_it_gives_up_sharpness_first_and_then_smoothness(milliseconds, wanted):
    assert detail_for(FULL_HD, milliseconds / 1000 / math.prod(FULL_HD)) == wanted


def test_no_detail_is_given_up_where_stretching_would_cost_more_than_that_saves():
    millisecond = 0.001 / math.prod(FULL_HD)
    assert detail_for(FULL_HD, 12 * millisecond, 8 * millisecond) == Detail(FULL_HD)
    assert detail_for(FULL_HD, 23.99 * millisecond, 8 * millisecond) == Detail((960, 540))


@pytest.mark.parametrize("window", [FULL_HD, (720, 1280), (3840, 2160), (320, 180), (1, 1)])
def test_a_frames_share_is_within_the_budget_at_any_speed(window):
    for pixel_seconds in (10 ** (n / 4 - 10) for n in range(21)):
        (width, height), strips = detail_for(window, pixel_seconds)
        assert 0 < width <= window[0]
        assert 0 < height <= window[1]
        assert width * height / strips * pixel_seconds <= 1.01 * BUDGET_SECONDS


@pytest.fixture
def draw(user, write, monkeypatch):
    """Draws a moment on a GPU that needs three frames for a picture, and returns the pixels."""
    write("home/backdrops/clock.glsl", CLOCK)
    painter = user.stage.painter
    painter.skin = Skin(load_theme(write("home/themes/mine.toml", 'backdrop = "clock"')))
    monkeypatch.setattr(painter.backdrops, "adapts", True)
    monkeypatch.setattr(backdrop, "detail_for", lambda *_: Detail((80, 46), 3))

    def draw(seconds):
        with user.target.activate():
            painter.begin(user.pixels, Moment(seconds))
        return np.array(user.picture(), dtype=int)

    return draw


def test_only_whole_pictures_are_shown_and_each_is_of_one_moment(draw):
    frames = [draw(seconds) for seconds in range(10, 18)]
    assert [set(frame[..., 0].flat) for frame in frames] == [
        {each} for each in (10, 10, 10, 11, 11, 11, 14, 14)
    ]
    wanted = 51 * np.linspace(1, 0, 180)[:, None]
    assert all(abs(frame[..., 1] - wanted).max() <= 2 for frame in frames)


def test_a_picture_that_stands_still_is_not_painted_again(draw, monkeypatch):
    first = draw(10)
    monkeypatch.setattr(backdrop.CompiledBackdrop, "_run", lambda *_: pytest.fail("painted"))
    assert (draw(10) == first).all()


def test_scenery_of_quads_leaves_no_trail_in_its_pictures(draw, user):
    user.stage.painter.skin = Skin(load_theme("default"))
    frames = [draw(seconds) for seconds in [0] * 4 + [20] * 3 + [40] * 3 + [0] * 6]
    assert (frames[0] != frames[9]).any()
    assert (frames[0] == frames[-1]).all()
