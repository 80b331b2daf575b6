"""The two folders that every file is in: the game's own, and the user's."""

import contextlib
import functools
import os
import sys
from pathlib import Path

import platformdirs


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
        return Path(chosen).expanduser().absolute()
    return usual_home()


def exports_folder() -> Path:
    """The folder for what the user makes to send to others. It may not exist yet."""
    return home() / "exports"


def usual_home() -> Path:
    """Where the user's folder is unless they have chosen another, as other programs see it."""
    folder = platformdirs.user_data_path("tetris-ecs", appauthor=False)
    return _real_folder(folder) if sys.platform == "win32" else folder


@functools.cache
def _real_folder(folder: Path) -> Path:
    """The Microsoft Store's Python has its new folders in AppData redirected to a private place.

    Explorer finds nothing under the name that was asked for. `resolve` gives the true name of the
    same folder, with all that is in it, but only once it exists.
    """
    with contextlib.suppress(OSError):  # The first save will say why it cannot be made.
        folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
