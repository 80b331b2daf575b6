"""The two folders that every file is in: the game's own, and the user's.

A *build* is the game frozen into a program, with Python inside. It may keep the user's folder
beside it, and may hold one exported game.
"""

import contextlib
import functools
import os
import sys
from pathlib import Path

import platformdirs

PORTABLE = "portable"
EXPORTED_GAME = "exported-game"  # In a build, beside the package.
_GAMES = "tetris-ecs-games"  # It holds the user's folder of each exported game.


@functools.cache
def resources() -> Path:
    """The built-in files: inside an installed package, or beside the package in a checkout."""
    package = Path(__file__).resolve().parents[2]
    shipped = package / "_resources"
    return shipped if shipped.is_dir() else package.parent / "resources"


def is_shipped(path: Path) -> bool:
    """Whether a file came with the game."""
    return path.resolve().is_relative_to(resources())


def home() -> Path:
    """The user's own folder. It may not exist yet."""
    chosen = os.environ.get("TETRIS_ECS_HOME")
    if chosen:
        folder, game = Path(chosen).expanduser().absolute(), exported_folder()
        return folder / _GAMES / game.name if game else folder  # Each game has saves of its own.
    return _portable_folder(frozen_program()) or usual_home()


def exports_folder() -> Path:
    """The folder for what the user makes to send to others. It may not exist yet."""
    return home() / "exports"


def usual_home() -> Path:
    """Where the user's folder is unless they have chosen another, as other programs see it."""
    folder = platformdirs.user_data_path("tetris-ecs", appauthor=False)
    if game := exported_folder():
        folder = folder.with_name(_GAMES) / game.name
    return _real_folder(folder) if sys.platform == "win32" else folder


def frozen_program() -> Path | None:
    """The program that is running, if this is a build. On macOS that is the whole `.app`."""
    return _program_of(sys.executable) if getattr(sys, "frozen", False) else None


def exported_folder() -> Path | None:
    """The folder of the bundle that this program is, if it is an exported game.

    The export has named it after the bundle's id, so its name can name the saves too.
    """
    return _exported_folder(frozen_program())


@functools.cache
def _program_of(executable: str) -> Path:
    program = Path(executable).resolve()  # It may have been started through a link.
    return program.parents[2] if program.match("*.app/Contents/MacOS/*") else program


@functools.cache  # So that a folder which is made during play cannot split one run's saves.
def _portable_folder(program: Path | None) -> Path | None:
    folder = program and program.with_name(PORTABLE)
    return folder if folder and folder.is_dir() else None


@functools.cache
def _exported_folder(program: Path | None) -> Path | None:
    if program is None:
        return None
    data = program / "Contents" / "Resources" if program.is_dir() else program.parent / "_internal"
    return next((each.parent for each in data.glob(f"{EXPORTED_GAME}/*/bundle.toml")), None)


@functools.cache
def _real_folder(folder: Path) -> Path:
    """The Microsoft Store's Python has its new folders in AppData redirected to a private place.

    Explorer finds nothing under the name that was asked for. `resolve` gives the true name of the
    same folder, with all that is in it, but only once it exists.
    """
    with contextlib.suppress(OSError):  # The first save will say why it cannot be made.
        folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
