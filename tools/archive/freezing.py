"""Runs PyInstaller, which joins Python, the packages and the game into one folder."""

import os
import shutil
import sys
from pathlib import Path, PurePath
from typing import Any

import PyInstaller.__main__
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from tetris_ecs.app.desktop.exe_icon import ico_file
from tetris_ecs.app.desktop.icon import TITLE, icon
from tools.archive import contents, libraries
from tools.archive.game_files import lay_out_game
from tools.archive.licences import LICENCES_FILE, licences_of
from tools.archive.locales import write_small_locales
from tools.archive.privacy import hide_pythons_place
from tools.archive.target import PROGRAM, version

# PyInstaller's classes work only while it is running a "spec" file, so this one calls back.
_SPEC = "from tools.archive.freezing import assemble\nassemble(SPECPATH)\n"


def freeze(folder: Path, work: Path) -> None:
    """Make the archive's top folder. `work` is an empty folder for the steps on the way."""
    (spec := work / "game.spec").write_text(_SPEC, "utf-8")
    places = ["--workpath", str(work / "steps"), "--distpath", str(work / "made")]
    os.environ["PYGLET_AUDIO"] = "silent"  # PyInstaller imports each package, to look into it.
    # Its warnings are only of the other systems' libraries, which pyglet names.
    PyInstaller.__main__.run([str(spec), "--log-level=ERROR", *places])
    if sys.platform == "darwin":
        folder.mkdir()
        (work / "made" / f"{TITLE}.app").rename(folder / f"{TITLE}.app")
    else:
        (work / "made" / PROGRAM).rename(folder)
    shutil.copy(work / LICENCES_FILE, folder)
    libraries.strip(folder)
    hide_pythons_place(folder, Path(sys.base_prefix))


def assemble(spec_folder: str) -> None:
    """Tell PyInstaller what to make. It lists a file as its new name, its source and its kind."""
    work = Path(spec_folder)
    found = _analyse(work)
    files = [
        (name, source, kind)
        for name, source, kind in found.binaries + found.datas
        if contents.is_wanted_file(PurePath(name))
        and not libraries.is_left_to_the_system(PurePath(name))
    ]
    # A link to a file is not another thing to license.
    licences = licences_of(
        {name: Path(source) for name, source, kind in files if kind != "SYMLINK"}
    )
    (work / LICENCES_FILE).write_text(licences, "utf-8")
    lay_out_game(game := work / "game")
    write_small_locales(game)
    own = [path for path in game.rglob("*") if path.is_file()]
    files += [(str(path.relative_to(game)), str(path), "DATA") for path in own]
    picture = _icon_file(work)
    programs = [_program(found, PROGRAM, picture, has_console=sys.platform != "darwin")]
    if sys.platform == "win32":  # There a program either always opens a console, or never has one.
        programs.append(_program(found, TITLE, picture, has_console=False))
    if sys.platform == "darwin":  # The app is often moved out of its folder.
        files.append((LICENCES_FILE, str(work / LICENCES_FILE), "DATA"))
    collected = COLLECT(*programs, files, name=PROGRAM)
    if sys.platform == "darwin":
        _app(collected, picture)


def _analyse(work: Path) -> Any:
    # Empty hooks take the place of those that would add what contents.py leaves out. arcade's also
    # makes a folder of its file VERSION.
    (hooks := work / "hooks").mkdir()
    for package in ("arcade", "pygments"):
        (hooks / f"hook-{package}.py").touch()
    return Analysis(
        [str(Path(__file__).with_name("entry.py"))],
        hiddenimports=contents.modules(),
        excludes=contents.excluded_modules(),
        hookspath=[str(hooks)],
        datas=list(contents.data_files()),
        # Each module is a file, and not a part of the program. So Windows's two programs share
        # them, xz can compress them together, and anyone can replace one, as the LGPL asks.
        noarchive=True,
    )


def _program(found: Any, name: str, picture: str | None, *, has_console: bool) -> Any:
    return EXE(
        PYZ(found.pure),
        found.scripts,
        exclude_binaries=True,  # They stay in the folder. One file would unpack at every start.
        name=name,
        console=has_console,
        icon=picture,
    )


def _app(collected: Any, picture: str | None) -> None:
    BUNDLE(
        collected,
        name=f"{TITLE}.app",
        icon=picture,
        bundle_identifier="local.tetris-ecs",
        version=version(),
        info_plist={
            "LSApplicationCategoryType": "public.app-category.puzzle-games",
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "To find rooms, and to play with people near you.",
        },
    )


def _icon_file(work: Path) -> str | None:
    """The game's icon in this system's format. A program for Linux cannot hold one."""
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    if suffix is None:
        return None
    path, [picture] = work / f"icon.{suffix}", icon(512)
    if suffix == "ico":
        path.write_bytes(ico_file(picture))  # In the form that an export can change.
    else:
        picture.save(path)
    return str(path)
