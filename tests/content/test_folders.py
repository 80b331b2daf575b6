"""Where the user's folder is for a build, and for an exported game."""

import pytest

from tests.fake_builds import CORNERS, fake_build, run_as, unpack
from tests.support import png
from tetris_ecs.app.desktop.branding import program_icon, program_title, window_class
from tetris_ecs.content.files import folders
from tetris_ecs.content.files.bundles import exported_bundle, remember_keys


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The system's folder for programs' data, with no other chosen."""
    monkeypatch.delenv("TETRIS_ECS_HOME")
    path = tmp_path / "data"
    monkeypatch.setattr("platformdirs.user_data_path", lambda name="", **_: path / name)
    return path


@pytest.fixture
def become(cli, zip_of, tmp_path, monkeypatch):
    """Exports a game with this manifest, and runs as the result."""

    def become(manifest, system="linux"):
        out = tmp_path / f"game {len([*tmp_path.iterdir()])}"
        bundle = zip_of(CORNERS | {"bundle.toml": manifest, "assets/icon.png": png("red")})
        cli("export", bundle, "--build", fake_build(tmp_path, system), "--out", out)
        run_as(monkeypatch, unpack(next(out.iterdir()), out))
        remember_keys()
        return folders.home(), exported_bundle().key

    return become


@pytest.mark.parametrize("system", ["linux", "windows", "macos"])
def test_a_build_shares_the_usual_folder_until_it_is_portable(data, tmp_path, monkeypatch, system):
    build = fake_build(tmp_path, system)
    run_as(monkeypatch, unpack(build, tmp_path / "fixed"))
    assert folders.home() == data / "tetris-ecs"
    run_as(monkeypatch, unpack(build, tmp_path / "stick"))
    (portable := next((tmp_path / "stick").iterdir()) / "portable").mkdir()
    assert folders.home() == portable
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "chosen"))
    assert folders.home() == tmp_path / "chosen"


def test_python_is_never_portable(data, tmp_path, monkeypatch):
    (tmp_path / "portable").mkdir()
    monkeypatch.setattr("sys.executable", str(tmp_path / "python"))
    assert folders.home() == data / "tetris-ecs"


@pytest.mark.parametrize("system", ["linux", "windows", "macos"])
def test_saves_follow_the_id_and_not_the_name(data, become, system):
    first = become('id = "a"\nname = "Corners"', system)
    assert first[0].parent == data / "tetris-ecs-games"
    assert become('id = "a"\nname = "Edges"\nversion = 2', system) == first
    assert become('id = "b"\nname = "Corners"', system)[0] != first[0]


def test_they_stay_apart_in_a_folder_that_the_user_has_chosen(data, become, monkeypatch):
    own = become('id = "a"')[0].name
    monkeypatch.setenv("TETRIS_ECS_HOME", str(data / "chosen"))
    assert folders.home() == data / "chosen" / "tetris-ecs-games" / own


def test_with_no_id_they_follow_the_name_and_the_author(data, become):
    first = become('name = "Corners"\nauthor = "Ann"')
    assert become('name = "Corners"\nauthor = "Ann"\nversion = 2') == first
    assert become('name = "Corners"\nauthor = "Bob"')[0] != first[0]


def test_the_desktop_sees_the_game_and_not_us(data, become, cli, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    cli("shortcut")
    become('name = "Récif / 岩場"\n')
    assert (program_title(), window_class().isascii()) == ("Récif / 岩場", True)
    assert program_icon(32)[0].getpixel((9, 9)) == (255, 0, 0, 255)
    cli("shortcut")
    entries = sorted(each.read_text("utf-8") for each in data.glob("applications/*"))
    assert [text.splitlines()[2] for text in entries] == ["Name=Récif 岩場", "Name=Tetris ECS"]


def test_a_bundle_with_no_name_keeps_the_one_that_it_had(data, become):
    assert become("")[1] == program_title() == "given"


def test_an_exported_game_cannot_be_uninstalled_from_itself(data, become, cli):
    become('name = "Corners"')
    assert "comes with the game" in cli("uninstall", "corners", status=1).err
