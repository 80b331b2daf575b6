"""The two folders that every file is in: the game's own, and the user's."""

import functools
import os
from pathlib import Path

import platformdirs


@functools.cache
def resources() -> Path:
    """The built-in files: inside an installed package, or beside the package in a checkout."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "_resources"
    return shipped if shipped.is_dir() else package.parent / "resources"


def home() -> Path:
    """The user's own folder. It may not exist yet."""
    chosen = os.environ.get("TETRIS_ECS_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("tetris-ecs", appauthor=False)
