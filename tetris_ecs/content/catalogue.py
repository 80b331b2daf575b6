"""What is installed, with the words that describe each thing. No mod is run."""

import functools
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files import places
from tetris_ecs.content.loaders import LOADERS
from tetris_ecs.content.mod_summaries import installed_summary
from tetris_ecs.content.mods import mod_names
from tetris_ecs.rules.errors import TetrisError


class Item(NamedTuple):
    """One installed file, with the words that a menu or a listing shows for it."""

    key: str  # What options and settings call it.
    path: Path
    title: str
    about: str
    problem: str = ""  # Why it does not load. One bad file does not hide the others.


def catalogue(file_type: places.FileType) -> list[Item]:
    """Every installed file of one kind, read now."""
    return list(Catalogue(file_type).values())


class Catalogue(Mapping[str, Item]):
    """The installed files of one kind, by key.

    A file is read when it is first asked for, so a menu of a thousand opens at once.
    """

    def __init__(self, file_type: places.FileType) -> None:
        self._file_type, self._paths = file_type, file_type.names()
        self._items: dict[str, Item | None] = dict.fromkeys(
            mod_names() if file_type is places.MODS else self._paths
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, key: str) -> Item:
        item = self._items[key] = self._items[key] or self._read(key)
        return item

    def titles(self) -> dict[str, Callable[[], str]]:
        """A function that returns each item's title, by key, for the options of a menu."""
        return {key: functools.partial(self._title, key) for key in self}

    def _title(self, key: str) -> str:
        return self[key].title

    def _read(self, key: str) -> Item:
        path = self._paths.get(key) or Path(places.entry_points()[key].module)
        try:
            if self._file_type is places.MODS:
                return Item(key, path, *installed_summary(key)[:2])
            loaded = LOADERS[self._file_type].read(path)
            return Item(key, path, loaded.name, loaded.about)
        except TetrisError as error:
            return Item(key, path, key, "", str(error))
