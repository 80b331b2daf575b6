"""Drawing goes through `arcade.gl`, and shaders are loaded by arcade."""

import ast
import re
import shutil
from pathlib import Path

import arcade.resources
import pytest

import tetris_ecs
from tests.user import User, playing
from tetris_ecs.content.files.folders import resources

RAW_GL = re.compile(r"\bpyglet\.gl\b|\barcade\.gl\.backends\b|\._?glo$")


def raw_gl(source):
    """The names in this code that reach OpenGL behind arcade's back."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute):
            names.append(ast.unparse(node))
    return [name for name in names if RAW_GL.search(name)]


@pytest.mark.slow
def test_no_module_uses_raw_opengl():
    paths = sorted(Path(tetris_ecs.__file__).parent.rglob("*.py"))
    assert "passes.py" in [path.name for path in paths]
    assert [(path, name) for path in paths for name in raw_gl(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "import pyglet.gl",
        "from pyglet import window, gl as opengl",
        "from pyglet.gl import glClear",
        "import pyglet; pyglet.gl.glFlush()",
        "bind(self.buffer.glo)",
    ],
)
def test_raw_opengl_is_noticed(source):
    assert raw_gl(source)


def test_shaders_are_ascii_since_arcade_reads_them_in_the_locales_encoding():
    shaders = (resources() / "shaders").iterdir()
    assert [path.name for path in shaders if not path.read_bytes().isascii()] == []


def picture_of_a_game(user, **options):
    playing(user, seed=1, **options)
    return user.picture()


def test_shaders_load_from_a_folder_with_spaces_and_accents(user, tmp_path, monkeypatch):
    usual, folder = picture_of_a_game(user), tmp_path / "Zoë's jeux vidéo"
    shutil.copytree(resources() / "shaders", folder / "shaders")
    monkeypatch.setattr("tetris_ecs.view.render.programs.resources", lambda: folder)
    monkeypatch.setitem(arcade.resources.handles, "tetris-ecs-shaders", [])
    other = User(user.context)
    assert picture_of_a_game(other) == usual
    other.stage.close()


def test_painters_that_share_a_context_keep_their_own_textures(user):
    alone = picture_of_a_game(user, board=["TTT....LLL"])
    other = User(user.context, (640, 360))
    picture_of_a_game(other, board=["..IIII...."])
    user.frame(0)
    assert user.picture() == alone
    other.stage.close()
