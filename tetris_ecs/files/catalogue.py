"""What is installed, with the words that describe each thing."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files import places
from tetris_ecs.files.mods import entry_points, installed_mod, mod_names
from tetris_ecs.files.puzzles import load_puzzle
from tetris_ecs.files.rulesets import load_mode, load_rules
from tetris_ecs.files.shapes import load_pack
from tetris_ecs.files.themes import load_theme

_LOADERS: dict[places.Shelf, Callable[[str], Any]] = {
    places.RULES: load_rules,
    places.MODES: load_mode,
    places.SHAPES: load_pack,
    places.PUZZLES: lambda name: load_puzzle(name).setup.mode,
    places.THEMES: load_theme,
    places.MODS: installed_mod,
}


class Item(NamedTuple):
    key: str  # What options and settings call it.
    path: Path
    title: str
    about: str
    problem: str = ""  # Why it does not load. One bad file does not hide the others.


def catalogue(shelf: places.Shelf) -> list[Item]:
    items = []
    paths = shelf.names()
    for key in mod_names() if shelf is places.MODS else paths:
        path = paths.get(key) or Path(entry_points()[key].module)
        try:
            loaded = _LOADERS[shelf](key)
            items.append(Item(key, path, loaded.name, loaded.about))
        except TetrisError as error:
            items.append(Item(key, path, key, "", str(error)))
    return items
