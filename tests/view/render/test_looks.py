"""Backdrops, and the player's choice of ghost and grid."""

from typing import get_args

import numpy as np
import pytest

from tests.user import User, playing
from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.app.ui.skins import Skins
from tetris_ecs.content.files.places import BACKDROPS
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.themes import (
    BlockStyle,
    Ghost,
    Grid,
    contrast_note,
    load_theme,
    suggested_theme,
)
from tetris_ecs.play.stored.score_tables import score_table_of
from tetris_ecs.rules.color import contrast
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.skin import Skin

LOOKS = ["looks.console", "looks.nebula", "looks.dunes"]
STYLES = ["default", "green", "contrast"]
FINISHES = get_args(BlockStyle)[3:]


@pytest.fixture(scope="module")
def shared(context, tmp_path_factory):
    """One for all these tests, since compiling its shaders takes longer than they do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TETRIS_ECS_HOME", str(tmp_path_factory.mktemp("home")))
        return User(context)


@pytest.fixture
def user(shared):
    shared.resize(320, 180)
    yield shared
    shared.stage.back_to(None)


def backdrop(user, skin, seconds):
    user.stage.painter.skin = skin
    with user.target.activate():
        user.stage.painter.begin(user.pixels, Moment(seconds))
    return np.array(user.picture(), dtype=int)


def colors_in(picture):
    return [f"#{each:06x}" for each in np.unique(picture @ (1 << 16, 1 << 8, 1))]


def well(user, theme, **options):
    """The well's pixels, by row from the top, column, y and x."""
    skin = Skin(load_theme(theme), **options)
    user.stage.skins.choose = lambda *_, **__: skin
    user.frame(0)
    box, scale = user.top.viewport.layout.well, user.stage.painter.scale
    x, y, width, height = (round(each * scale) for each in box)
    pixels, side = np.array(user.picture(), dtype=int)[y : y + height, x : x + width], width // 4
    return pixels.reshape(-1, side, 4, side, 3).swapaxes(1, 2)


def small_game(user, **options):
    user.resize(400, 300)
    playing(user, size=(4, 8), queue="OO", **options)


def test_the_nes_rules_suggest_the_console_theme_and_keep_their_scores():
    assert suggested_theme(load_rules("nes")) == "looks.console"
    assert score_table_of(recipe_for(rules="nes"))[0] == "c8964959b6f2a864"


def test_a_users_theme_keeps_a_name_that_one_of_ours_has(write):
    write("home/themes/console.toml", 'name = "Mine"\nbackdrop = "Stars"')
    assert (load_theme("console").name, load_theme("console").backdrop) == ("Mine", "stars")
    assert load_theme("looks.console").name == "Console"


def test_the_bundle_is_sound_and_shows_every_backdrop(cli):
    assert "Note:" not in cli("check", "looks").out
    themes = [*map(load_theme, [*LOOKS, "default"])]
    assert {"none", *(theme.backdrop for theme in themes)} == set(BACKDROPS.built_in)
    assert not any(map(contrast_note, themes))


@pytest.mark.parametrize("name", [*LOOKS, "default"])
def test_a_backdrop_moves_with_its_time_alone_and_too_slowly_to_flash(user, name):
    skin = Skin(load_theme(name))
    first, soon, later, again = (backdrop(user, skin, at) for at in (600, 600.33, 630, 600))
    assert (first == again).all()
    assert (first != later).any(axis=2).mean() > 0.02
    assert (abs(first - soon).max(axis=2) > 12).mean() < 0.01
    plain = backdrop(user, Skin(skin.theme, backdrop=False), 600)
    assert colors_in(plain) == [skin.theme.colors.ground]


@pytest.mark.parametrize("name", [*LOOKS, *STYLES])
def test_lettering_can_be_read_on_any_backdrop_in_any_theme(user, name):
    theme = load_theme(name)
    colors = theme.colors
    for kind in BACKDROPS.built_in.keys() - {"none"}:
        papers = colors_in(backdrop(user, Skin(theme.model_copy(update={"backdrop": kind})), 40))
        assert len(papers) > 8
        for ink in (colors.quiet, colors.danger):  # The faintest in each of these themes.
            assert min(contrast(ink, paper) for paper in papers) >= 3, kind


@pytest.mark.parametrize("theme", STYLES)
def test_a_ghost_is_an_outline_or_a_fill_or_nothing(user, theme):
    small_game(user)
    outline, solid, off = (
        well(user, theme, ghost=each, grid="off")[-1, 1] for each in get_args(Ghost)
    )
    middle = len(off) // 2
    assert colors_in(off) == [load_theme(theme).colors.well]
    assert abs(outline - off).max() > 100 and abs(outline - off)[middle, middle].max() < 35
    assert 45 < abs(solid - off)[middle, middle].max() == abs(solid - off).max() < 110


def test_the_default_backdrop_answers_to_play(user):
    def light(**moment):
        user.stage.painter.skin = Skin(load_theme("default"))
        with user.target.activate():
            user.stage.painter.begin(user.pixels, Moment(**moment))
        return np.array(user.picture()).mean(axis=(0, 1))

    green, red = light()[1], light()[0]
    assert light(danger=1)[1] < 0.7 * green < 1.1 * green < light(energy=1)[1]
    assert light(progress=1)[0] > 1.5 * red


@pytest.mark.sampled(1)
@pytest.mark.parametrize("finish", FINISHES)
def test_a_finish_is_a_look_of_its_own_that_keeps_a_blocks_colour(user, finish):
    def block(style, **how):
        theme = load_theme("default").model_copy(update={"blocks": style})
        backdrop(user, Skin(theme, backdrop=False), 0)
        with user.target.activate():
            user.stage.painter.block(0, 0, 160, (0.2, 0.5, 0.9, 1), **how)
            user.stage.painter.flush()
        return np.array(user.picture(), dtype=int)[:40, :40]

    finished = block(finish)
    red, green, blue = finished.mean(axis=(0, 1))
    assert red + 25 < green < blue - 25
    assert abs(finished - block("smooth")).mean() > 5
    assert blue > 1.5 * block(finish, ghost=True)[..., 2].mean()


def test_rules_with_no_ghost_never_get_one_and_a_hint_is_always_an_outline(user):
    small_game(user, rules="gameboy")
    assert len(colors_in(well(user, "default", ghost="solid", grid="off")[-2:])) == 1
    hints = []
    for ghost in get_args(Ghost):
        backdrop(user, Skin(load_theme("default"), ghost=ghost, backdrop=False), 0)
        with user.target.activate():
            user.stage.painter.block(0, 0, 80, (1, 1, 1, 1), ghost=True)
            user.stage.painter.flush()
        hints.append(user.picture())
    assert hints[0] == hints[1] == hints[2] and len(hints[0].getcolors()) > 2


@pytest.mark.parametrize("theme", STYLES)
def test_a_grid_is_lines_or_dots_or_columns_or_nothing(user, theme):
    small_game(user)
    *grids, off = (well(user, theme, ghost="off", grid=each)[4:6] for each in get_args(Grid))
    lines, dots, columns = ((each != off).any(axis=-1) for each in grids)
    side = off.shape[2]
    assert colors_in(off) == [load_theme(theme).colors.well]
    assert lines[0, 1, 0].all() and lines[0, 1, :, 0].all() and lines[0, 1].sum() == 2 * side - 1
    assert np.argwhere(dots[0, 1]).tolist() == [
        [0, 0],
        [0, side - 1],
        [side - 1, 0],
        [side - 1] * 2,
    ]
    assert columns.mean(axis=(0, 2, 3)).tolist() == [0, 1, 0, 1]


def test_the_same_choice_is_the_same_skin_and_a_bad_theme_is_told_of_once(write):
    write("home/themes/bad.toml", 'backdrop = "fireworks"')
    told, notices = [], Notices()
    notices.add = lambda text, bad: told.append(text)
    skins, options = Skins(notices), {"ghost": "solid", "grid": "dots", "backdrop": False}
    skin = skins.choose("auto", "looks.dunes", **options)
    assert skin is skins.choose("auto", "looks.dunes", **options)
    assert (skin.ghost, skin.grid, skin.backdrop) == ("solid", "dots", None)
    assert skins.choose("auto", "looks.dunes").backdrop.name == "Dunes"
    assert [skins.choose("bad", None, grid=each).grid for each in ("off", "dots")] == [
        "off",
        "dots",
    ]
    assert len(told) == 1 and "dunes, none, skyline, stars" in told[0]
