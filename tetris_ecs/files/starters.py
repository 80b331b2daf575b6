"""Writes a working file for a user to start from."""

import itertools
import re
from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.files.kinds import SHELVES
from tetris_ecs.files.places import Shelf, resources
from tetris_ecs.files.saving import save

_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # No file's name, on Windows.


def path_for(shelf: Shelf, name: str) -> Path:
    """Where the user's file of this name goes, if it is a name that works on every system."""
    name = name.strip().removesuffix(shelf.suffix)
    if not re.fullmatch(r"[^\W_][\w\- ]{0,59}", name) or _DEVICES.fullmatch(name):
        raise TetrisError(
            f"{quote(name)} cannot name a {shelf.noun}. Use up to 60 letters, digits, - and _."
        )
    if name.casefold() in shelf.built_in:
        raise TetrisError(f"A built-in {shelf.noun} is called {quote(name)}. Choose another name.")
    return shelf.user_folder / f"{name}{shelf.suffix}"


def free_path(shelf: Shelf, title: str) -> Path:
    """A new file of the user's, named after as much of a title as is safe."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:48].strip("-")
    stem = shelf.folder if not stem or _DEVICES.fullmatch(stem) else stem
    taken = {name.casefold() for name in shelf.names()}
    names = (f"{stem}-{n}" if n > 1 else stem for n in itertools.count(1))
    return path_for(shelf, next(name for name in names if name.casefold() not in taken))


def write_starter(kind: str, name: str, text: str | None = None) -> Path:
    """Write a new file in the user's folder: this text, or else the starter of its kind."""
    shelf = SHELVES[kind]
    path = path_for(shelf, name)
    for other, found in shelf.names().items():
        if other.casefold() == path.stem.casefold():
            raise TetrisError(f"{found} is there already. Edit it, or choose another name.")
    if text is None:
        starter = resources() / "starters" / f"{kind}{shelf.suffix}"
        text = starter.read_text("utf-8").replace("NAME", path.stem)
    save(path, text.encode())
    return path
