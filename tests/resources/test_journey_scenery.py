"""Journey's scenery, and the manual's example: each answers to play, and is safe to look at."""

import colorsys
import itertools
import math
import re

import numpy as np
import pytest
from PIL import Image

from tests.resources.travellers import NAMES
from tests.support import ROOT
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.themes import contrast_note, load_theme
from tetris_ecs.rules.color import luminance
from tetris_ecs.view.render.backdrop import BackdropPass
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.skin import Skin, rgba
from tools.make_journey_pictures import EVERYWHERE, FOLDER, SHOTS, painted, picture_of

PLACES = [*NAMES, "daybreak"]
WITH_A_CUE = {"meadow", "dunes", "shore", "cave", "volcano", "city"}
PIXELS = 64, 36
MANUAL = (ROOT / "docs/reference/scenery.md").read_text("utf-8")
USUAL = Moment(40, progress=0.3, our_left_margin=EVERYWHERE)
FASTEST_BEATS_A_SECOND = 400 / 60  # A place is a look for any mode.
FRAMES_A_SECOND = 20

# Compiling takes most of the time, so the quick tests all share one place.
every_place = pytest.mark.parametrize(
    "place",
    [PLACES[0], *(pytest.param(each, marks=pytest.mark.slow) for each in PLACES[1:])],
)


@pytest.fixture(scope="module")
def backdrops(context):
    return BackdropPass(context)


@pytest.fixture
def painter_of(context, backdrops):
    def painter_of(theme, pixels=PIXELS):
        skin = Skin(theme)

        def paint(**changes):
            moment = USUAL._replace(**changes)
            return np.array(painted(backdrops, context, skin, pixels, moment), float)

        return paint

    return painter_of


@pytest.fixture
def paint(painter_of, place):
    return painter_of(load_theme(f"journey.{place}"))


@pytest.fixture
def own_theme(write):
    def own_theme(source):
        write("home/backdrops/mine.glsl", source)
        return load_theme("journey.shore").model_copy(update={"backdrop": "mine"})

    return own_theme


def luminances(picture):
    parts = picture / 255
    light = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return light @ (0.2126, 0.7152, 0.0722)


def share_changed(one, other):
    return (abs(one - other).max(axis=2) > 8).mean()


def assert_it_answers_to_play(paint):
    usual = paint()
    light = luminances(usual).mean()
    assert luminances(paint(energy=1)).mean() > 1.1 * light
    assert luminances(paint(danger=1)).mean() < 0.65 * light
    assert share_changed(paint(progress=0), paint(progress=1)) > 0.02
    assert share_changed(usual, paint(since_clear=0.8)) > 0.03
    assert share_changed(usual, paint(seconds=45)) > 0.002


@every_place
def test_a_place_answers_to_play_and_to_its_twist(paint, place):
    assert_it_answers_to_play(paint)
    assert (share_changed(paint(), paint(cue=1)) > 0.05) == (place in WITH_A_CUE)


@every_place
def test_a_clears_wave_begins_and_ends_without_a_jump(paint):
    for since_clear in (0, 3):
        assert share_changed(paint(), paint(since_clear=since_clear)) == 0


@every_place
def test_with_calm_effects_nothing_pulses_or_sweeps(paint):
    assert (paint(calm=True) == paint(calm=True, beat=1.4, since_clear=0.8)).all()


@every_place
def test_it_moves_as_smoothly_after_three_days_as_at_first(paint):
    """At this second, every `drift` whose speed has three decimals starts again."""
    early, late = ((paint(seconds=at - 1 / 32), paint(seconds=at + 1 / 32)) for at in (40, 256_000))
    assert share_changed(*late) < 0.01 + 2 * share_changed(*early)
    assert luminances(late[0]).mean() == pytest.approx(luminances(early[0]).mean(), rel=0.2)


def share_that_flashes(paint):
    """The share of the picture that flashes over three times a second, in the most frantic play.

    As in WCAG, a flash is a rise and a fall of a tenth of full luminance.
    """
    times = np.arange(int(1.4 * FRAMES_A_SECOND)) / FRAMES_A_SECOND
    frames = [
        luminances(
            paint(
                seconds=40 + time,
                beat=time * FASTEST_BEATS_A_SECOND,
                since_clear=time % 0.7,
                energy=1,
                cue=1,
            )
        )
        for time in times
    ]
    low, high, heading, turns = frames[0], frames[0], np.zeros(frames[0].shape), []
    for frame in frames:
        rose, fell = (frame - low >= 0.1) & (heading <= 0), (high - frame >= 0.1) & (heading >= 0)
        heading = np.where(rose, 1, np.where(fell, -1, heading))
        low = np.where(rose | fell, frame, np.minimum(low, frame))
        high = np.where(rose | fell, frame, np.maximum(high, frame))
        turns.append(rose | fell)
    starts = range(len(turns) - FRAMES_A_SECOND + 1)
    most = np.max([sum(turns[start : start + FRAMES_A_SECOND]) for start in starts], axis=0)
    return (most > 6).mean()


@every_place
def test_nothing_flashes_more_than_three_times_a_second(paint):
    assert share_that_flashes(paint) < 0.005  # Specks that pass, such as rain, cover less.


@pytest.mark.parametrize(("beats", "share"), [(1, 1), (4, 0)])
def test_that_check_tells_a_strobe_from_a_pulse(painter_of, own_theme, beats, share):
    source = f"#define SCENERY\nvec3 paint(vec2 at) {{ return vec3(pulse({beats}.0, 0.0)); }}"
    assert share_that_flashes(painter_of(own_theme(source))) == share


@every_place
@pytest.mark.parametrize(("players", "least"), [(None, 3), ("contrast", 4.5), ("looks.dunes", 3)])
def test_lettering_can_be_read_outside_the_margins(painter_of, place, players, least):
    theme = load_theme(f"journey.{place}")
    theme = (
        load_theme(players).model_copy(update={"backdrop": theme.backdrop}) if players else theme
    )
    for margin in ((-1, 0, 0, 1), (-1, 0, 0.25, 1)):  # With none, it is dimmed in another way.
        picture = painter_of(theme)(
            energy=1, cue=1, progress=1, since_clear=0.5, our_left_margin=margin
        )
        papers = luminances(picture if theme.is_high_contrast else picture[:, 9:]) + 0.05
        for name in ("text", "quiet", "accent", "danger"):
            ratios = papers / (luminance(getattr(theme.colors, name)) + 0.05)
            assert np.maximum(ratios, 1 / ratios).min() >= least


def test_the_dimming_has_no_edge_and_no_corner(painter_of, own_theme):
    theme = own_theme("#define SCENERY\nvec3 paint(vec2 at) { return vec3(1.0); }")
    green = painter_of(theme, (200, 100))(our_left_margin=(-1, 0.05, 0.4, 0.8))[..., 1]
    assert green.max() > 245 and green[:, 40:].max() < 120
    assert max(abs(np.diff(green, axis=axis)).max() for axis in (0, 1)) < 14
    assert green[80, 25] < green[50, 25] - 20  # Its side is bowed.


@pytest.mark.parametrize("place", PLACES)
def test_a_themes_pieces_are_distinct_and_near_their_usual_hues(place):
    theme = load_theme(f"journey.{place}")
    assert not contrast_note(theme)
    colors = [rgba(color)[:3] for color in theme.shape_colors]
    assert min(itertools.starmap(math.dist, itertools.combinations(colors, 2))) > 0.18
    for color, shape in zip(colors, load_pack("tetrominoes").shapes, strict=True):
        turn = colorsys.rgb_to_hsv(*color)[0] - colorsys.rgb_to_hsv(*rgba(shape.color)[:3])[0]
        assert abs((turn + 0.5) % 1 - 0.5) < 0.08


def test_the_manuals_example_answers_to_play(painter_of, own_theme):
    [example] = re.findall(r"(?s)```glsl\n(.*?)```", MANUAL)
    assert_it_answers_to_play(painter_of(own_theme(example)))


def test_the_manual_shows_the_whole_toolbox():
    toolbox = (ROOT / "resources/shaders/scenery.glsl").read_text("utf-8")
    names = re.findall(r"(?m)^\w+ (?!our_)(\w+)\(", toolbox)
    assert len(names) > 20
    assert [name for name in names if not re.search(rf"`[^`\n]*\b{name}\(", MANUAL)] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", SHOTS)
def test_each_picture_shows_its_place_as_it_is_now(context, backdrops, name):
    shot = SHOTS[name]
    stored = Image.open(FOLDER / f"{name}.jpg")
    assert stored.size == shot.pixels
    small = shot._replace(pixels=(shot.pixels[0] // 8, shot.pixels[1] // 8))
    fresh = np.array(picture_of(small, backdrops, context), float)
    assert abs(fresh - np.array(stored.resize(small.pixels, Image.Resampling.LANCZOS))).mean() < 4
