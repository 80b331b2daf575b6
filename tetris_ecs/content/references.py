"""Finds and rewrites the names by which a file refers to others.

It takes tables as they were typed, sound or not, so that it serves a file that does not load too.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.content.files.places import (
    BACKDROPS,
    MODS,
    PUZZLES,
    RULES,
    SHAPES,
    THEMES,
    TUNES,
    FileType,
)
from tetris_ecs.content.files.tables import Place, Tables, items_at, with_value
from tetris_ecs.content.options import name_before_settings
from tetris_ecs.rules.errors import TetrisError, error_at, quote
from tetris_ecs.rules.translatable import tr

NO_PACK = "none"
# Keys whose values name other files, wherever they are typed.
NAMING_KEYS = {
    "rules": RULES,
    "extends": RULES,
    "shapes": SHAPES,
    "theme": THEMES,
    "tune": TUNES,
    "backdrop": BACKDROPS,
    "mods": MODS,
    "puzzle": PUZZLES,
}


class Reference(NamedTuple):
    """One name of another file, and the place where it is typed."""

    place: Place
    file_type: FileType
    name: str  # Without the settings that may follow a mod's.

    def target(self, file: Path) -> Path | None:
        """The file that it names from `file`.

        None if that is missing, or is a Python package's mod.
        """
        try:
            found = self.file_type.search(self.name, file)
        except TetrisError:  # Several bundles have one.
            return None
        return found if found is not None and _is_file(found) else None


def find_for(file: Path, key: str, named: Any, where: str = "") -> Path:
    """The file that a key of another file names. An error speaks of `where`, or of the key."""
    try:
        found = NAMING_KEYS[key].find(named, file)
    except TetrisError as error:
        raise error_at(file, where or key, error) from None
    if not _is_file(found):
        problem = tr("there is no file {name} beside it.", name=quote(named))
        raise error_at(file, where or key, problem)
    return found


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path's raises on a name that is too long)


def references_in(tables: Tables, within: Place = ()) -> Iterator[Reference]:
    """Yield each reference in a file's tables, including those of a nested rule set or level."""
    for key in tables:
        if key not in NAMING_KEYS and key != "level":
            continue
        file_type = NAMING_KEYS.get(key, PUZZLES)  # A level may be typed as only its puzzle's name.
        for place, value in items_at(tables, (key,)):
            if isinstance(value, dict):
                yield from references_in(value, (*within, *place))
            elif name := _name_in(file_type, value):
                yield Reference((*within, *place), file_type, name)


def _name_in(file_type: FileType, value: Any) -> str:
    name = str(value).strip() if type(value) in (str, int) else ""
    if file_type is MODS:
        return name_before_settings(name)
    return "" if file_type is SHAPES and name.lower() == NO_PACK else name


def with_names(tables: Tables, name_for: Callable[[Reference], str | None]) -> Tables:
    """The tables with a new name for each reference that is given one. Mods keep theirs."""
    for reference in references_in(tables):
        if reference.file_type is not MODS and (name := name_for(reference)):
            tables = with_value(tables, reference.place, name)
    return tables


def without_level(tables: Tables, place: Place) -> Tables:
    """A campaign without the level that names its puzzle at this place."""
    return with_value(tables, place[:-1] if place[-1] == "puzzle" else place, None)


def as_if_at(tables: Tables, old: Path, new: Path) -> Tables:
    """Tables that name the same files from the new place as these do from the old."""

    def name_for(reference: Reference) -> str | None:
        found = reference.target(old)
        is_lost = found is not None and found != reference.target(new)
        return reference.file_type.name_for(found) if found and is_lost else None

    return with_names(tables, name_for)
