"""A game that changes its look in play, as the window shows it."""

import numpy as np
import pytest

from tests.resources.travellers import PASSPORT, answer
from tests.user import at_title, near, playing
from tetris_ecs.app.screens.options.settings import SettingsScreen
from tetris_ecs.app.ui.achievements import Achievements
from tetris_ecs.play.stored.profile_settings import add_profile
from tetris_ecs.play.stored.progress import read_progress, save_progress
from tetris_ecs.play.stored.settings import OldProgress
from tetris_ecs.rules.color import contrast
from tetris_ecs.view.render.geometry import Box

# Holding changes from the red part to the blue.
MOD = """
from tetris_ecs import *
mod = Mod()
RED = mod.presentation("Red Land", "All is red.", theme="red")
BLUE = mod.presentation("Blue Land", theme="blue")

@mod.state(saved=True)
class Visits:
    count: int = 0

@mod.on(GameStarted)
def begin(board, event):
    board.present(RED)

@mod.on(PieceHeld)
def move_on(board, event):
    board[Visits].count += 1
    board.unlock("red")
    board.present(BLUE)
"""


def flat(color):
    return f"#define SCENERY\nvec3 paint(vec2 at) {{ return vec3({color}); }}"


@pytest.fixture
def lands(folder_of):
    files = {
        "bundle.toml": 'name = "Lands"\nlocked = ["red", "blue"]',
        "modes/lands.toml": 'mods = ["lands"]',
        "mods/lands.py": MOD,
        "themes/red.toml": 'name = "Red"\nblocks = "neon"\nbackdrop = "red"',
        "themes/blue.toml": 'name = "Blue"\nblocks = "gem"\nbackdrop = "blue"',
        "backdrops/red.glsl": flat("0.25, 0.0, 0.0"),
        "backdrops/blue.glsl": flat("0.0, 0.0, 0.25"),
    }
    return folder_of(files, "home/bundles/lands")


def sky(user):
    return user.color_at(user.stage.painter.area.right - 20, 300)


def test_one_look_fades_into_the_next_whatever_theme_was_chosen(user, lands):
    user.stage.change(theme="green")
    playing(user, mode="lands")
    assert near(sky(user), "#400000", 2)
    assert {"Red Land", "All is red."} <= set(user.texts)
    user.tap("c")
    user.wait(1)
    assert user.stage.painter.skin.theme.blocks == "gem"
    assert near(sky(user), "#200020", 4)
    user.wait(1.1)
    assert near(sky(user), "#000040", 2)
    assert "Blue Land" in user.texts
    user.stage.back_to(None)
    assert at_title(user).stage.painter.skin.theme.name == "Green"


def test_high_contrast_keeps_its_blocks_and_colours_and_dims_the_scenery(user, lands):
    (lands / "backdrops/red.glsl").write_text(flat("1.0"))
    user.stage.change(theme="contrast")
    playing(user, mode="lands")
    user.frame()
    theme, paper = user.stage.painter.skin.theme, "#" + bytes(sky(user)).hex()
    assert (theme.blocks, theme.colors.text) == ("pattern", "#ffffff")
    assert 4.5 <= contrast(theme.colors.danger, paper) < 5.5


def test_with_no_background_a_place_keeps_its_blocks(user, lands):
    user.stage.change(backdrop=False)
    playing(user, mode="lands")
    skin = user.stage.painter.skin
    assert (skin.theme.blocks, skin.backdrop) == ("neon", None)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("pixels", [(640, 360), (400, 300), (360, 640), (840, 360)])
@pytest.mark.parametrize("keys", ["", "escape", "f3", "h"])
def test_scenery_is_bright_only_where_there_is_no_lettering(user, lands, pixels, keys):
    (lands / "backdrops/red.glsl").write_text(flat("1.0"))
    user.resize(*pixels)
    playing(user, mode="lands")
    user.tap(keys)
    painter, boxes, write = user.stage.painter, [], user.stage.painter.text

    def noted(text, x, y, *more, align="left", **named):
        width = write(text, x, y, *more, align=align, **named)
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        boxes.append(Box(left, y - 6, width, 12).scaled(painter.scale))
        return width

    painter.text = noted
    user.frame()
    with user.target.activate():  # The backdrop alone.
        painter.begin(
            pixels, user.stage.presenter.moment(user.stage.screens[0], user.stage.settings, 0)
        )
    grey = np.array(user.picture())[..., 1]
    under = max(
        grey[max(0, int(box.y)) : int(box.bottom) + 1, int(box.x) : int(box.right) + 1].max()
        for box in boxes
    )
    assert contrast(painter.skin.theme.colors.danger, "#" + f"{under:02x}" * 3) >= 3
    has_margins = pixels[0] > pixels[1] and keys in ("", "h")
    assert (grey.max() > 160) == has_margins


def test_calm_effects_hold_all_that_moves_quickly(user, lands):
    user.stage.change(calm=True)
    playing(user, mode="lands", board=["XXXX..XXXX"] * 2, queue="OOO")
    user.tap("space")
    user.wait(1)
    moment = user.stage.presenter.moment(user.top, user.stage.settings, 0.1)
    assert (user.top.game.lines, moment.seconds, moment.beat, moment.energy) == (2, 0, 0, 0)
    assert moment.since_clear == 60
    user.stage.change(calm=False)
    assert user.stage.presenter.moment(user.top, user.stage.settings, 0.1).energy > 0.3


def test_a_look_is_unlocked_for_the_profile_and_progress_is_saved_as_the_game_moves_on(user, lands):
    def offered():
        return [name for name in SettingsScreen(user.stage).themes if name.startswith("lands.")]

    assert offered() == []
    playing(user, mode="lands")
    user.tap("c")
    assert "Red is unlocked for every game" in user.notices
    assert read_progress() == {"lands.lands.Visits": {"count": 1}}
    stage = user.stage
    stage.achievements = Achievements(OldProgress(), stage.retries, stage.notices)  # As at a start.
    assert offered() == ["lands.red"]
    stage.switch_profile(add_profile("another"))
    assert offered() == []


def test_a_missing_theme_is_reported_once_and_check_refuses_it(user, lands, cli):
    (lands / "themes/red.toml").unlink()
    (lands / "bundle.toml").write_text('name = "Lands"')
    playing(user, mode="lands")
    user.wait(0.3)
    assert user.notices.count("There is no theme 'red'") == 1
    assert user.top.game.ticks
    assert "in a presentation: There is no theme 'red'" in cli("check", "lands", status=1).err


def test_journey_opens_on_its_question_with_no_countdown_and_no_panels(user):
    playing(user, mode="journey", countdown=3)
    user.frame()
    assert {"How will you travel?", "Stroll"} <= set(user.texts)
    assert "NEXT" not in user.texts
    user.click("Hike")
    user.wait(0.3)
    assert {"Firefly Meadow", "NEXT", "36"} <= set(user.texts)


@pytest.mark.parametrize(("answers", "suspended"), [([], 0), ([0], 0), ([0, 0], 1)])
def test_backing_out_of_journeys_cards_suspends_nothing(user, home, answers, suspended):
    save_progress({PASSPORT: {}}, {PASSPORT: {"furthest": 1}})
    screen = playing(user, mode="journey")
    answer(screen.game, *answers)
    user.frame()
    screen.leave()
    assert len([*home.glob("kept/*.replay")]) == suspended
