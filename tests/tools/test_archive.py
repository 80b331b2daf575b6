"""The parts of the build that need no PyInstaller. `tests/archive` runs what it makes."""

import json
import random
import stat
import sys
import zipfile
from importlib import metadata
from pathlib import Path, PurePath

import pytest

from tools.archive import contents, licences, packing, privacy, python_licences


def test_an_archive_over_the_limit_fails_the_build_and_is_not_kept(write, tmp_path, monkeypatch):
    folder, archive = write("game/noise", random.randbytes(2000)).parent, tmp_path / "game.tar.xz"
    packing.pack(folder, archive)
    monkeypatch.setattr(packing, "MOST_BYTES", archive.stat().st_size - 1)
    with pytest.raises(SystemExit, match="the limit is"):
        packing.pack(folder, archive)
    assert not archive.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no modes")
def test_a_zip_keeps_the_links_and_modes_of_a_mac_app(write, tmp_path):
    write("game/Resources/program", "").chmod(0o755)
    (tmp_path / "game" / "Frameworks").symlink_to("Resources")
    packing.pack(tmp_path / "game", tmp_path / "game.zip")
    with zipfile.ZipFile(tmp_path / "game.zip") as zipped:
        modes = {each.filename: each.external_attr >> 16 for each in zipped.infolist()}
        assert zipped.read("game/Frameworks") == b"Resources"
    assert list(modes) == ["game/Frameworks", "game/Resources/", "game/Resources/program"]
    assert stat.S_ISLNK(modes["game/Frameworks"])
    assert modes["game/Resources/program"] & stat.S_IXUSR


def test_the_packages_of_the_extras_stay_out_even_where_they_are_installed():
    names = {package.name for package in contents.dependencies()}
    assert {"arcade", "pymunk", "pycparser"} <= names
    assert metadata.version("numpy") and "numpy" not in names


@pytest.mark.parametrize(
    ("name", "is_wanted"),
    [
        ("arcade/resources/system/fonts/ttf/Liberation/Liberation_Sans_Bold.ttf", True),
        ("arcade/resources/system/fonts/ttf/Kenney/Kenney_Mini.ttf", False),
        ("babel/global.dat", True),
        ("babel/locale-data/en.dat", True),
        ("babel/locale-data/es_MX.dat", False),
    ],
)
def test_which_files_of_a_package_go_in(name, is_wanted):
    assert contents.is_wanted_file(PurePath(name)) == is_wanted


@pytest.fixture
def site(write, tmp_path, monkeypatch):
    """Installs a package with these files, where the build finds no others but its own tools."""

    def install(name, files):
        record = f"{name}-1.dist-info"
        files = {f"{record}/METADATA": f"Name: {name}\nVersion: 1\n"} | files
        for path, text in files.items():
            write(f"site/{path}", text)
        write(f"site/{record}/RECORD", "".join(f"{path},,\n" for path in files))

    install("pyinstaller", {"COPYING.txt": "The bootloader's terms."})
    install("spdx", {"spdx/data/Zlib.txt": "Zlib's terms.", "spdx/data/ISC.txt": "ISC's terms."})
    monkeypatch.syspath_prepend(tmp_path / "site")
    return install


def test_a_package_brings_its_licence_and_those_of_what_is_compiled_into_it(site, tmp_path):
    parts = {
        "components": [{"name": "crate", "version": "2", "licenses": [{"expression": "Zlib"}]}]
    }
    site(
        "gem",
        {
            "gem/cut.py": "",
            "gem-1.dist-info/licenses/LICENSE": "Gem's terms.",
            "gem-1.dist-info/sboms/gem.json": json.dumps(parts),
        },
    )
    text = licences.licences_of({"gem/cut.pyc": tmp_path / "cut.pyc"})
    for words in ("gem 1", "Gem's terms.", "crate 2 [Zlib]", "Zlib's terms.", "bootloader's terms"):
        assert words in text
    assert "ISC's terms" not in text


def test_what_has_no_licence_fails_the_build_by_name(site, write, tmp_path):
    site("bare", {"bare.py": ""})
    files = {"bare.pyc": tmp_path / "bare.pyc", "libodd.so.1": write("libodd.so.1", "")}
    with pytest.raises(SystemExit, match=r"No licence was found for: .*libodd\.so\.1, bare 1$"):
        licences.licences_of(files)


def test_a_library_is_not_taken_for_the_module_of_its_name(site, write):
    with pytest.raises(SystemExit, match=r"zlib\.dll"):
        licences.licences_of({"zlib.dll": write("zlib.dll", "")})


def test_homebrew_keeps_a_library_s_licence_at_the_top_of_its_version(write):
    write("Cellar/xz/5.8/COPYING", "The terms of xz.")
    library = write("Cellar/xz/5.8/lib/liblzma.5.dylib", "")
    assert python_licences.library_licence(library).text == "The terms of xz."


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a Python compiled in place")
def test_the_builders_home_is_blotted_out_and_nothing_moves(write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    library = write("game/libpython.so", b"\0/home/ann/.pyenv/3.11.7\0/home/anna\0")
    privacy.hide_pythons_place(tmp_path / "game", Path("/home/ann/.pyenv/3.11.7"))
    assert library.read_bytes() == b"\0/________/.pyenv/3.11.7\0/home/anna\0"
