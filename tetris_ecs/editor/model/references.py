"""The names by which one file speaks of another, kept true when it moves."""

from pathlib import Path
from typing import Any

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.editor.model.shapes import Table
from tetris_ecs.files.authored.options import split_settings
from tetris_ecs.files.places import NAMING_KEYS, PUZZLES, Shelf


def name_for(shelf: Shelf, path: Path) -> str:
    """What finds this file from anywhere: its name if it is installed, or else its path."""
    names = (name for name, each in shelf.names().items() if each == path)
    return next(names, str(path.absolute()))


def renamed_for(tables: Table, old: Path, new: Path) -> Table:
    """Tables that name the same files from the new place as these do from the old."""
    result = dict(tables)
    for key, value in tables.items():
        if shelf := NAMING_KEYS.get(key):
            result[key] = _renamed(shelf, value, old, new)
        elif key == "level" and isinstance(value, list | str):  # A rule set's is a table.
            result[key] = _renamed(PUZZLES, value, old, new)
    return result


def _renamed(shelf: Shelf, value: Any, old: Path, new: Path) -> Any:
    if isinstance(value, dict):
        return renamed_for(value, old, new)
    if isinstance(value, list):
        return [_renamed(shelf, each, old, new) for each in value]
    name = str(split_settings(str(value))[0])
    found = _found(shelf, name, old)
    if found is None or found == _found(shelf, name, new):
        return value
    return str(value).replace(name, name_for(shelf, found), 1)


def _found(shelf: Shelf, name: str, beside: Path) -> Path | None:
    try:
        return shelf.find(name, beside)
    except TetrisError:
        return None
