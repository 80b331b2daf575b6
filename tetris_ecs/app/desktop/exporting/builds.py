"""Finds builds, and takes from one only what belongs to it."""

import contextlib
import os
import re
import tomllib
import zipfile
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.desktop.branding import LICENCES
from tetris_ecs.app.desktop.exe_icon import pe_header_at
from tetris_ecs.app.desktop.exporting.archives import (
    BuildFiles,
    Report,
    read_packed,
    read_unpacked,
)
from tetris_ecs.content.files.folders import EXPORTED_GAME, frozen_program, home, resources
from tetris_ecs.content.files.saving import disk_errors
from tetris_ecs.rules.errors import NewerRelease, TetrisError
from tetris_ecs.rules.translatable import tr

LAYOUT = 1  # As in resources/export.toml.
INTERNAL, APP_DATA = "_internal", "Contents/Resources"  # Where the package is.
_RESOURCES = "tetris_ecs/_resources"
_A_RESOURCE = re.compile(rf"([^/]+)/({INTERNAL}|[^/]+\.app/{APP_DATA})/{_RESOURCES}/")
_TAR_SUFFIXES = (".tar.xz", ".tar.gz", ".tgz", ".tar")
_PYINSTALLERS_MARK = b"MEI\014\013\012\013\016"  # In each program that it makes.
_MOST_PROGRAM_BYTES = 32 << 20
_SUBSYSTEM_AT, _WINDOWED = 92, b"\2\0"  # In the header of a Windows program.


class BuildSystem(StrEnum):
    """The operating system that a build is for, as the names of archives spell it."""

    LINUX = "linux"
    WINDOWS = "windows"
    MACOS = "macos"


class Build(NamedTuple):
    """A build in memory. Its paths start inside its top folder."""

    system: BuildSystem
    machine: str  # Such as "x86_64", or "" if its name does not say.
    program: str  # The path of what a player starts: a file, or on macOS the app's folder.
    data_folder: str  # The path of the folder that the package is in.
    files: BuildFiles

    @property
    def release(self) -> str:
        """The version of Tetris ECS that it holds, or "" if it does not say."""
        found = (re.search(r"/tetris_ecs-([^/]+)\.dist-info/", name) for name in self.files)
        return next((each[1] for each in found if each), "")


def builds_folder() -> Path:
    """The folder in which the user keeps builds. It may not exist yet."""
    return home() / "builds"


def own_builds() -> list[Path]:
    """This program if it is a build, or else the archives that this checkout has built."""
    if program := frozen_program():
        return [program if program.is_dir() else program.parent]
    made = resources().with_name("dist").glob(f"tetris-ecs-{version('tetris-ecs')}-*")
    return sorted(path for path in made if path.is_file() and looks_like_build(path))


def kept_builds() -> list[Path]:
    """The builds in `builds_folder`."""
    return sorted(filter(looks_like_build, builds_folder().glob("*")))


def looks_like_build(path: Path) -> bool:
    """Whether a path is meant as a build. A tar is slow to look into, so its name must do."""
    with contextlib.suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        if path.is_dir():
            return _is_app(path) or any(map(_holds_package, path.iterdir()))
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                return any(map(_A_RESOURCE.match, archive.namelist()))
    return path.name.lower().endswith(_TAR_SUFFIXES)


def platform_in(name: str) -> tuple[BuildSystem | None, str]:
    """The system and the machine that the name of a build says it is for, if it does."""
    found = re.search(rf"-({'|'.join(BuildSystem)})(?:-(\w{{1,16}}))?\b", name, re.ASCII)
    return (BuildSystem(found[1]), found[2] or "") if found else (None, "")


def read_build(path: Path, report: Report) -> Build:
    """The build in an archive or a folder, without anyone's saves, logs or exported game."""
    if not os.path.lexists(path):
        raise TetrisError(tr("There is no file or folder {path}.", path=path))
    found = _read_folder(path, report) if path.is_dir() else read_packed(path, report)
    places = {each.groups() for name in found if (each := _A_RESOURCE.match(name))}
    if len(places) != 1:
        raise _no_build(path)
    [(top, data_folder)] = places
    files = {
        name.removeprefix(f"{top}/"): file
        for name, file in found.items()
        if name.startswith(f"{top}/")
    }
    _check_layout(path, files, data_folder)
    system, program = _program_in(path, files, data_folder)
    parts = program, data_folder.partition("/")[0]
    kept = {
        name: file
        for name, file in files.items()
        if ((part := name.partition("/")[0]) in parts or LICENCES.fullmatch(part))
        and not name.startswith(f"{data_folder}/{EXPORTED_GAME}/")
        and not name.endswith("/.DS_Store")
    }
    machine = platform_in(top)[1] or platform_in(path.resolve().name)[1]
    return Build(system, machine, program, data_folder, kept)


def _read_folder(path: Path, report: Report) -> BuildFiles:
    """The files that may be a build's. Its folder may hold anything else, as Applications does."""
    with disk_errors(path, "read"):
        path = path.resolve()
        folder = path.parent if _is_app(path) else path
        beside = sorted(folder.iterdir())
        parts = [path] if _is_app(path) else [*filter(_holds_package, beside)]
        if not parts:
            raise _no_build(path)
        parts += [each for each in beside if LICENCES.fullmatch(each.name)]
        parts += [] if _is_app(parts[0]) else filter(_may_be_program, beside)
    return read_unpacked(folder, parts, report)


def _is_app(path: Path) -> bool:
    return path.suffix == ".app" and (path / APP_DATA / _RESOURCES).is_dir()


def _holds_package(path: Path) -> bool:
    return _is_app(path) or (path.name == INTERNAL and (path / _RESOURCES).is_dir())


def _may_be_program(path: Path) -> bool:
    is_small_file = path.is_file() and path.stat().st_size <= _MOST_PROGRAM_BYTES
    return is_small_file and not path.is_symlink() and _PYINSTALLERS_MARK in path.read_bytes()


def _check_layout(path: Path, files: BuildFiles, data_folder: str) -> None:
    """Refuse a build that would not find the game where this release puts it."""
    file, layout = files.get(f"{data_folder}/{_RESOURCES}/export.toml"), 0
    with contextlib.suppress(ValueError, TypeError, KeyError):
        layout = int(tomllib.loads(file.data.decode())["layout"]) if file else 0
    if layout < LAYOUT:
        raise TetrisError(tr("{path} is too old to export with. Get a newer build.", path=path))
    if layout > LAYOUT:
        message = tr("{path} is from a newer release. Update Tetris ECS to use it.", path=path)
        raise NewerRelease(message)


def _program_in(path: Path, files: BuildFiles, data_folder: str) -> tuple[BuildSystem, str]:
    """A build's system and its program, which is known by its bytes since it may have any name.

    Of the two for Windows, it is the one that opens no console.
    """
    if data_folder != INTERNAL:
        return BuildSystem.MACOS, data_folder.partition("/")[0]
    for name, (data, _, _) in files.items():
        if "/" not in name and _PYINSTALLERS_MARK in data:
            if data.startswith(b"\x7fELF"):
                return BuildSystem.LINUX, name
            if data.startswith(b"MZ") and data.startswith(
                _WINDOWED, pe_header_at(data) + _SUBSYSTEM_AT
            ):
                return BuildSystem.WINDOWS, name
    raise _no_build(path)


def _no_build(path: Path) -> TetrisError:
    return TetrisError(tr("{path} is not one whole build of Tetris ECS.", path=path))
