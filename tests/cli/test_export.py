"""`tetris-ecs export`, with small stand-ins for the builds."""

import hashlib
import io
import plistlib
import struct

import pytest
from PIL import Image

from tests.fake_builds import (
    APPENDED,
    CORNERS,
    LICENCES,
    Link,
    Program,
    exe,
    fake_build,
    files_for,
    files_in,
    run_as,
    unpack,
)
from tests.support import png
from tetris_ecs.app.desktop.branding import file_name_for
from tetris_ecs.app.desktop.exe_icon import SIDES
from tetris_ecs.app.desktop.exporting import archives, builds

SYSTEMS = ["linux", "windows", "macos"]
RED = 255, 0, 0, 255
LAYOUT = "_internal/tetris_ecs/_resources/export.toml"


@pytest.fixture
def corners(folder_of):
    return folder_of(CORNERS | {"assets/icon.png": png("red")})


@pytest.fixture
def export(cli, home, tmp_path):
    """Exports with one build, and returns the new archive."""

    def export(bundle, system="linux", changes=None, build=None):
        before = set(home.glob("exports/*"))
        cli("export", bundle, "--build", build or fake_build(tmp_path, system, changes))
        [made] = set(home.glob("exports/*")) - before
        return made

    return export


@pytest.fixture
def refused(cli, home):
    def refused(bundle, *options):
        said = cli("export", bundle, *options, status=1).err
        assert list(home.glob("exports/*")) == []
        return said

    return refused


def icon_in(archive):
    [data] = [d for name, d in files_in(archive).items() if name.endswith("game/icon.png")]
    return Image.open(io.BytesIO(data))


def test_each_build_gives_an_archive_named_for_the_game(cli, corners, tmp_path):
    options = [word for each in SYSTEMS for word in ("--build", fake_build(tmp_path, each))]
    said = cli("export", "corners", *options, "--out", tmp_path / "to send").out
    names = "linux-x86_64.tar.gz", "macos-x86_64.zip", "windows-x86_64.zip"
    made = sorted((tmp_path / "to send").iterdir())
    assert [each.name for each in made] == [f"Corners-1-{name}" for name in names]
    assert all(str(each) in said for each in made)


@pytest.mark.parametrize(
    ("system", "tops"),
    [
        ("linux", {"Corners", "_internal"}),
        ("windows", {"Corners.exe", "_internal"}),
        ("macos", {"Corners.app"}),
    ],
)
def test_it_has_one_program_and_the_licences_and_nothing_private(export, corners, system, tops):
    private = dict.fromkeys(["portable/scores.db", "log.txt", "licence key.txt"], b"private")
    files = files_in(export(corners, system, private))
    assert {tuple(name.split("/")[:2]) for name in files} == {
        ("Corners", top) for top in (*tops, LICENCES)
    }
    assert CORNERS["mods/bonus.py"].encode() in files.values()


def test_links_and_permissions_are_kept(export, corners):
    files = files_in(export(corners))
    for name, data in files_for("linux").items():
        found = files["Corners/" + name.replace("tetris-ecs", "Corners")]
        assert (found, type(found)) == (data, type(data))
    app = files_in(export(corners, "macos"))
    kinds = [
        type(app[f"Corners/Corners.app/Contents/{n}/lib"]) for n in ("Resources", "Frameworks")
    ]
    assert kinds == [Link, Program]


def test_the_windowed_exe_changes_only_in_its_icon_and_checksum(export, corners):
    old, new = exe(2), files_in(export(corners, "windows"))["Corners/Corners.exe"]
    checksum, icon_start = slice(152, 156), 158
    assert (len(new), new[:152], new[156:icon_start]) == (len(old), old[:152], old[156:icon_start])
    assert new.endswith(APPENDED)
    ico = Image.open(io.BytesIO(new[icon_start:])).ico
    assert [ico.getimage((side, side)).getpixel((8, 8)) for side in SIDES] == [RED] * len(SIDES)
    total = 0
    for (word,) in struct.iter_unpack("<H", new[:152] + new[156:] + bytes(len(new) % 2)):
        total = ((total + word) & 0xFFFF) + ((total + word) >> 16)
    assert int.from_bytes(new[checksum], "little") == total + len(new)


def test_an_icon_that_cannot_be_changed_and_another_release_are_told_of(cli, corners, tmp_path):
    changes = {"Tetris ECS.exe": exe(2, b""), "_internal/tetris_ecs-9.1.dist-info/METADATA": b""}
    said = cli("export", corners, "--build", fake_build(tmp_path, "windows", changes)).out
    assert "cannot be changed" in said
    assert "release 9.1" in said


def test_the_mac_app_is_the_games_and_its_chain_of_hashes_holds(export, corners):
    top = "Corners/Corners.app/Contents/"
    files = {n.removeprefix(top): d for n, d in files_in(export(corners, "macos")).items()}
    facts = plistlib.loads(files["Info.plist"])
    assert (facts["CFBundleName"], facts["Kept"]) == ("Corners", True)
    icon = Image.open(io.BytesIO(files[f"Resources/{facts['CFBundleIconFile']}"]))
    assert (icon.format, icon.convert("RGBA").getpixel((99, 99))) == ("ICNS", RED)
    program, seal = files[f"MacOS/{facts['CFBundleExecutable']}"], "_CodeSignature/CodeResources"
    hashes = [hashlib.sha256(files[name]).digest() for name in ("Info.plist", seal)]
    assert (program, type(program)) == (b"".join([APPENDED, *hashes]), Program)
    listed = plistlib.loads(files[seal])["files2"]
    assert {name: each["hash2"] for name, each in listed.items() if "hash2" in each} == {
        name: hashlib.sha256(data).digest()
        for name, data in files.items()
        if name.startswith("Resources/") and isinstance(data, bytes)
    }
    assert {"Resources/lib", "Frameworks/lib"} < listed.keys()


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_exported_game_exports_another_without_itself_or_its_saves(
    cli, export, corners, system, write, tmp_path, monkeypatch
):
    fresh = export("rogue", system)
    run_as(monkeypatch, unpack(export(corners, system), tmp_path / "my games"))
    write("my games/Corners/portable/scores.db", "private")
    write("my games/Corners/other program", b"\x7fELF")
    cli("export", "rogue", "--out", tmp_path / "again")
    [again] = (tmp_path / "again").iterdir()
    assert files_in(again) == files_in(fresh)


def test_a_name_a_folder_and_a_zip_give_the_same_game(export, corners, zip_of):
    zipped = zip_of(CORNERS | {"assets/icon.png": png("red")})
    made = [export(each) for each in ("Corners", corners / ".." / "corners", zipped)]
    assert files_in(made[0]) == files_in(made[1]) == files_in(made[2])
    assert made[2].name == "Corners-1-linux-x86_64 (3).tar.gz"  # None has replaced another.


def test_none_of_the_bundles_python_is_run(export, folder_of, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    export(folder_of(CORNERS | {"mods/bonus.py": code}, "a/b") / ".." / "b")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Re\u0301cif 岩場", "Récif 岩場"),
        ("../AC/DC: Live?\n", "AC DC Live"),
        ("--help...", "help"),
        ("con.sole", "Game con.sole"),
        ("COM¹", "Game COM¹"),
        ("Portable", "Game Portable"),
        ("_internal", "internal"),
        ("岩" * 60, "岩" * 33),
        ("???", "Game"),
    ],
)
def test_any_title_names_a_file_on_any_system(title, name):
    assert file_name_for(title) == name


def test_the_icon_is_a_cover_or_else_a_modes_drawing(export, folder_of):
    drawn = {"modes/rush.toml": 'picture = "O"'}
    assert icon_in(export(folder_of(CORNERS | drawn))).getpixel((256, 256))[:3] == (240, 201, 60)
    covered = {"modes/rush.toml": 'picture = "O"\ncover = "c.png"', "assets/c.png": png("red")}
    icon = icon_in(export(folder_of(covered)))
    assert (icon.getpixel((256, 256)), icon.getpixel((0, 0))[3]) == (RED, 0)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"assets/icon.png": "no picture"}, "icon.png: the picture cannot be drawn"),
        ({"modes/rush.toml": "size = 'wide'"}, "rush.toml"),
        ({"modes/rush.toml": 'rules = "other.theirs"'}, "does not stand alone"),
    ],
)
def test_a_bundle_that_would_not_play_is_refused(refused, folder_of, tmp_path, files, words):
    folder_of({"bundle.toml": "", "rules/theirs.toml": ""}, "home/bundles/other")
    assert words in refused(folder_of(CORNERS | files), "--build", fake_build(tmp_path))


def test_a_bundle_needs_a_game_and_must_exist(refused, tmp_path):
    assert "no mode, campaign or puzzle" in refused("looks", "--build", fake_build(tmp_path))
    assert "Did you mean 'rogue'?" in refused("rouge")


@pytest.mark.parametrize("system", ["linux", "windows"])
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"../../escaped": b""}, "could lead outside"),
        ({"_internal\\..\\..\\escaped": b""}, "could lead outside"),
        ({"_internal/out": Link("/etc")}, "could lead outside"),
        ({"_internal/out": Link("../../beside")}, "could lead outside"),
        ({"_internal/out": Link("libs/../../..")}, "could lead outside"),
        ({"_internal/a/b/up": Link("../../c"), "_internal/a/b/UP/x": b""}, "could lead outside"),
        ({LAYOUT: None, LAYOUT + ".other": b""}, "too old"),
        ({LAYOUT: b"layout = 2"}, "newer release"),
        ({LAYOUT: None}, "not one whole build"),
        ({"tetris-ecs": None, "Tetris ECS.exe": None}, "not one whole build"),
        ({"_internal/large": bytes(2 << 20)}, "past the limit"),
    ],
)
def test_a_bad_build_is_refused(refused, corners, tmp_path, monkeypatch, system, changes, words):
    monkeypatch.setattr(archives, "MAX_BUILD_BYTES", 1 << 20)
    assert words in refused(corners, "--build", fake_build(tmp_path, system, changes))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_download_that_was_cut_short_is_refused(refused, corners, tmp_path, system):
    build = fake_build(tmp_path, system)
    build.write_bytes(build.read_bytes()[:-20])
    assert "is damaged" in refused(corners, "--build", build)


def test_a_full_disk_leaves_no_file(refused, corners, tmp_path, monkeypatch):
    def write_some(out, *_):
        out.write(b"a part")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tetris_ecs.app.desktop.exporting.joining.write_tar", write_some)
    assert "No space left" in refused(corners, "--build", fake_build(tmp_path))


def test_a_checkout_uses_dist_or_says_how_to_get_a_build(
    cli, refused, corners, tmp_path, monkeypatch
):
    monkeypatch.setattr(builds, "resources", lambda: tmp_path / "resources")
    monkeypatch.setattr(builds, "version", lambda name: "1.0.0")
    assert "tools/run.py build" in refused(corners)
    unpack(fake_build(tmp_path / "dist"), tmp_path / "dist")  # A build leaves its folder too.
    assert cli("export", corners).out.count("Corners-1-linux-x86_64") == 1


def test_an_export_is_not_written_into_its_own_bundle(cli, corners):
    assert "would include" in cli("export", corners, "--out", corners / "assets", status=2).err
