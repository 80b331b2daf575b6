"""A mode's own backdrop: what it is given, and what happens when it does not compile."""

import re

import numpy as np
import pytest

from tests.support import ROOT
from tests.user import near, playing
from tetris_ecs.content.backdrops import load_backdrop
from tetris_ecs.content.themes import load_theme
from tetris_ecs.rules.color import contrast
from tetris_ecs.view.render.backdrop_shader import fault_words

BROKEN = "// Wrong, é.\n\nvec3 paint(vec2 at) {\n    return nothing;\n}\n"
EXAMPLES = re.findall(
    r"(?s)```glsl\n(.*?)```", (ROOT / "docs/reference/presentation.md").read_text("utf-8")
)


@pytest.fixture
def mode_with(write):
    def mode_with(source):
        write("home/backdrops/mine.glsl", source)
        return write("home/modes/a.toml", 'backdrop = "mine"\ntempo = 60')

    return mode_with


def corner(user):
    return user.picture().getpixel((1, 90))


def test_it_is_given_the_beat_the_danger_and_calm_and_obeys_the_settings(user, mode_with):
    source = "vec3 paint(vec2 at) { return vec3(danger, beat, float(calm)) * 50.0 / 255.0; }"
    user.stage.change(theme="looks.nebula")
    play = playing(user, mode=mode_with(source), board=["X"] * 17)
    user.wait(0.6)
    assert play.danger > 0.9
    assert corner(user) == pytest.approx((50 * play.danger, 50 * play.game.ticks / 60, 0), abs=1)
    user.stage.change(calm=True)
    user.frame()
    assert corner(user)[1:] == (0, 50)
    user.stage.change(backdrop=False)
    user.frame()
    assert near(corner(user), load_theme("looks.nebula").colors.ground, 0)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("theme", ["default", "contrast", "looks.dunes", "green"])
def test_lettering_can_be_read_on_whatever_it_paints(user, mode_with, theme):
    source = "vec3 paint(vec2 at) { return 1.2 * fract(vec3(at * 3.0, at.x * 31.0)) - 0.1; }"
    user.stage.change(theme=theme)
    playing(user, mode=mode_with(source))
    with user.target.activate():
        user.stage.painter.begin((80, 45))
    papers = np.unique(np.array(user.picture(), int)[::3, ::5] @ (1 << 16, 1 << 8, 1))
    colors = load_theme(theme).colors
    assert len(papers) > 50
    for ink in (colors.quiet, colors.danger):
        assert min(contrast(ink, f"#{paper:06x}") for paper in papers) >= 3


def test_a_mistake_is_told_once_with_its_line_and_a_restart_reads_the_mended_file(
    user, mode_with, cli
):
    told, words = [], r"mine.glsl, line 4: the backdrop does not compile: .*nothing"
    user.stage.notices.add = lambda text, **_: told.append(text)
    play = playing(user, mode=(mode := mode_with(BROKEN)))
    user.tap("r left")
    assert play.game.ticks and near(corner(user), load_theme("default").colors.ground, 0)
    assert len(told) == 1 and re.search(words, told[0])
    assert re.search(words, cli("check", mode, status=1).err)
    mode_with(BROKEN.replace("nothing", "vec3(0.0, 0.0, 0.4)"))
    user.tap("r")
    assert corner(user) == (0, 0, 102)


def test_a_missing_one_leaves_the_themes(user, write):
    user.stage.change(theme="looks.dunes")
    playing(user, mode=write("a.toml", 'backdrop = "gone.away"'))
    assert user.stage.painter.skin.backdrop.name == "Dunes"
    assert "There is no backdrop 'gone.away'" in user.notices


@pytest.mark.parametrize(
    "log",
    [
        "0:90(1): warning: odd\n0:104(12): error: bad word",
        "0(104) : error C1008: bad word",
        "ERROR: 0:104: bad word\nERROR: 1 compilation errors.",
    ],
)
def test_each_drivers_complaint_gives_the_line(log):
    complaint = f"Error compiling Fragment Shader (0): {log}\n---- [Fragment Shader] ---\n001: a"
    words = fault_words(load_backdrop("stars"), complaint, 100)
    assert words.endswith("stars.glsl, line 4: the backdrop does not compile: bad word.")


@pytest.mark.parametrize("source", EXAMPLES, ids=["paint", "quads"])
def test_the_manuals_examples_compile(context, cli, write, source):
    said = cli("check", write("a.glsl", source)).out
    assert "the backdrop A" in said and "Note" not in said
