"""A pack or a puzzle that is being edited.

It is the tables of its file, as they were typed, so what is not edited is saved as it was found.
The game's own loaders judge every change. The one fault that it may hold is an empty shape.
"""

import copy
import os
from pathlib import Path
from typing import Any, NamedTuple, Self

from tetris_ecs.ecs.errors import DiskError, TetrisError
from tetris_ecs.editor.model import boards
from tetris_ecs.editor.model.shapes import Table, cells_of, changed, free_name, name_of
from tetris_ecs.files.authored.modes import load_mode
from tetris_ecs.files.authored.mods import choose_mods
from tetris_ecs.files.authored.puzzles import puzzle_from
from tetris_ecs.files.authored.remarks import remarks_on
from tetris_ecs.files.authored.rulesets import load_rules
from tetris_ecs.files.authored.setups import Recipe, assemble
from tetris_ecs.files.authored.shapes import default_color, pack_from, shape_table
from tetris_ecs.files.authored.share_codes import self_contained
from tetris_ecs.files.folders import home, resources
from tetris_ecs.files.kinds import SHELVES, read_drawing, unmistakable
from tetris_ecs.files.saving import is_there, locked, save, save_keeping_old
from tetris_ecs.files.toml_reader import folded, parse_text, read_text
from tetris_ecs.files.toml_writer import NEW_FILE, retyped
from tetris_ecs.rules.limits import MAX_SHAPES, MAX_TYPED_BYTES
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.shape import Pack

MOST_UNDOS = 1000
_STEPPED = {"shapes", "rules", "size", "mods"}
_STAND_IN = "#"  # For an empty shape, so that the rest can be judged.


class _Run(NamedTuple):
    """Changes in a row to the keys that a puzzle's board and queue must fit."""

    start: Table
    setup: Setup  # Of the start.
    changes: Table
    result: Table


class Document:
    """Its TOML tables, the recipe that they load as, and the history for undo and redo."""

    def __init__(self, kind: str, tables: Table, path: Path | None = None, text: str = "") -> None:
        self.kind = kind  # "shapes" or "puzzle".
        self.path = path
        self.text = text  # Of its file, when that was last read or written.
        if isinstance(tables.get("shape"), dict):
            tables = tables | {"shape": [tables["shape"]]}
        self.recipe = self._load(tables)
        self.tables = tables
        self.saved: Table | None = tables
        self.undos: list[Table] = []
        self.redos: list[Table] = []
        self._merging = ""
        self.notes: list[str] = []  # On how its file was read.
        self._run: _Run | None = None

    @classmethod
    def new(cls, kind: str) -> Self:
        if kind == "puzzle":
            return cls(kind, {"name": "My puzzle", "goal": {"lines": 1}})
        shape = {"name": "Shape", "color": default_color(0), "cells": ""}
        return cls(kind, {"name": "My shapes", "shape": [shape]})

    @classmethod
    def from_pack(cls, pack: Pack) -> Self:
        return cls(
            "shapes",
            {"name": f"My {pack.name.lower()}"[:60], "shape": [*map(shape_table, pack.shapes)]},
        )

    @classmethod
    def open(cls, path: Path, page: int = 1, *, may_be_new: bool = False) -> Self:
        """A built-in file, or one that holds a code, opens as a copy with no file of its own."""
        path = path.absolute()
        if may_be_new and path.suffix.lower() == ".toml" and not os.path.lexists(path):
            document = cls.new("puzzle" if path.parent.name == "puzzles" else "shapes")
            return cls(document.kind, document.tables | {"name": path.stem[:60]}, path)
        kind, tables = read_drawing(path, page)
        if path.suffix.lower() != ".toml":
            return cls(kind, tables)
        own = not path.resolve().is_relative_to(resources())
        document = cls(kind, tables, path if own else None, read_text(path))
        document.notes = remarks_on(path, kind)
        return document

    # Reading.

    @property
    def name(self) -> str:
        return self.recipe.setup.mode.name if self.kind == "puzzle" else self.recipe.setup.pack.name

    @property
    def shapes(self) -> list[Table]:
        return list(self.tables.get("shape", ()))

    @property
    def unsaved(self) -> bool:
        return self.tables != self.saved

    @property
    def place(self) -> Path:
        """Where it is, or would be. The files that it names are looked for beside this."""
        return self.path or SHELVES[self.kind].user_folder / "untitled.toml"

    def _load(self, tables: Table, place: Path | None = None) -> Recipe:
        place = place or self.place
        shapes = [each | {"cells": each["cells"] or _STAND_IN} for each in tables.get("shape", ())]
        tables = changed(tables, shape=shapes or None)
        try:
            if self.kind == "puzzle":
                return puzzle_from(tables, place, seed=0)
            pack = pack_from(tables, place)
            return assemble(
                load_rules("modern"), pack, load_mode("endless"), choose_mods(()), seed=0
            )
        except TetrisError as error:
            words = str(error).removeprefix(f"{place}: ")
            raise TetrisError(words[0].upper() + words[1:]) from None

    def whole(self) -> Table:
        """The tables, once it is certain that the game would take them."""
        for shape in self.shapes:
            if not cells_of(shape):
                raise TetrisError(f"“{name_of(shape)}” has no blocks. Draw some, or delete it.")
        return self.tables

    # Changing. A change that the game would refuse raises, and leaves everything as it was.

    def change(self, tables: Table, merge: str = "") -> None:
        """Changes in a row that have the same `merge` are undone as one, until `seal`."""
        if tables == self.tables:
            return
        self.recipe = self._load(tables)
        if not merge or merge != self._merging:
            self.undos = [*self.undos[1 - MOST_UNDOS :], self.tables]
        self.tables, self.redos, self._merging = tables, [], merge

    def seal(self) -> None:
        self._merging = ""

    def undo(self) -> None:
        self._travel(self.undos, self.redos)

    def redo(self) -> None:
        self._travel(self.redos, self.undos)

    def _travel(self, source: list[Table], other: list[Table]) -> None:
        if source:
            self.recipe = self._load(source[-1])
            other.append(self.tables)
            self.tables = source.pop()
            self.seal()

    def set(self, merge: str = "", renamed: dict[str, str] | None = None, **changes: Any) -> None:
        """Change top-level keys. A puzzle's board and queue are kept fit for what results."""
        if self.kind != "puzzle" or not changes.keys() & {"shape", *_STEPPED}:
            self.change(changed(self.tables, **changes), merge)
            return
        # What is stepped through on the way must crop nothing, so a run of such changes is always
        # worked out afresh from where it began.
        run, is_stepped = self._run, changes.keys() <= _STEPPED
        if run is None or run.result != self.tables or not is_stepped:
            run = _Run(self.tables, self.recipe.setup, {}, self.tables)
        run = run._replace(changes=run.changes | changes)
        self.change(self._refitted(run, renamed or {}), merge)
        self._run = run._replace(result=self.tables) if is_stepped else None

    def _refitted(self, run: _Run, renamed: dict[str, str]) -> Table:
        tables, old, paints = (
            changed(run.start, **run.changes),
            run.setup,
            boards.paints_of(run.setup),
        )
        if paints and "size" not in tables and tables.get("rules") != run.start.get("rules"):
            tables = tables | {"size": [old.width, old.height]}
        bare = changed(tables, board=None, queue=None, hold=None, start_level=None)
        new = self._load(bare).setup
        names = [renamed.get(name, name) for name in old.queue]
        if (queue := [name for name in names if name in new.shape_set.forms]) != list(old.queue):
            tables = changed(tables, queue=queue or None)
        if old.held is not None and (held := renamed.get(old.held, old.held)) != old.held:
            tables = tables | {"hold": held}
        elif old.held not in new.shape_set.forms:
            tables = changed(tables, hold=None)
        if not new.rules.level.first <= old.start_level <= new.rules.level.last:
            tables = changed(tables, start_level=None)
        if (new.width, new.height) != (old.width, old.height):
            paints = {
                (x, y): each for (x, y), each in paints.items() if x < new.width and y < new.height
            }
        elif boards.meanings(new).items() >= boards.meanings(old).items():
            return tables
        return boards.with_paints(tables, new, paints)

    def set_goal(self, merge: str = "", **changes: Any) -> None:
        goal = changed(self.tables.get("goal", {}), **{k: v or None for k, v in changes.items()})
        self.set(merge, goal=goal or None)

    def paint(self, paints: boards.Paints, merge: str = "") -> None:
        if paints != boards.paints_of(self.recipe.setup):
            self.change(boards.with_paints(self.tables, self.recipe.setup, paints), merge)

    def set_shape(self, index: int, shape: Table, merge: str = "") -> None:
        shapes = self.shapes
        renamed, shapes[index] = {name_of(shapes[index]): name_of(shape)}, shape
        self.set(merge, renamed, shape=shapes)

    def add_shape(self, like: Table | None = None) -> int:
        """An empty shape or a copy of one, at the end. Gives its index."""
        shapes, known = self.shapes, self.recipe.setup.pack.shapes
        if len(known) >= MAX_SHAPES:
            raise TetrisError(f"A pack has {MAX_SHAPES} shapes at most.")
        used = {shape.color for shape in known}
        color = next(
            each for each in map(default_color, range(len(known), 999)) if each not in used
        )
        shape = copy.deepcopy(like) or {"name": "Shape", "color": color, "cells": ""}
        name = free_name(name_of(shape), [each.name for each in known])
        self.set(shape=[*shapes, changed(shape, name=name, symbol=None)])
        return len(shapes)

    def delete_shape(self, index: int) -> None:
        shapes = self.shapes
        del shapes[index]
        if not shapes and self.kind == "shapes":
            shapes = self.new("shapes").shapes
        self.set(shape=shapes or None)

    # Saving.

    def save(self, path: Path) -> str:
        """Gives news, if a file that someone else had changed has been copied aside."""
        tables = self.whole()
        if self.kind == "puzzle" and path.parent != self.place.parent:
            tables = self._moved(tables, path)
        is_rehoused = tables != self.tables
        tables = unmistakable(self.kind, tables)
        text = retyped(self.text or NEW_FILE, tables)
        if folded(parse_text(text, path), path) != tables:  # A layout that could not be kept.
            text = retyped(NEW_FILE, tables) + _comments(self.text)
        if len(data := text.encode()) > MAX_TYPED_BYTES:
            raise TetrisError(f"This is larger than the limit of {MAX_TYPED_BYTES >> 20} MiB.")
        news = self._write(path, data)
        if is_rehoused:
            self.undos, self.redos = [], []  # They name files that are no longer beside it.
        self.path, self.text, self.tables, self.saved = path, text, tables, tables
        self.recipe = self._load(tables)
        self.seal()
        return news

    def _write(self, path: Path, data: bytes) -> str:
        # One lock for all files, so that none is left beside them. A user whose own folder has
        # failed must still be able to save somewhere else.
        with locked(home() / "editor", if_possible=True):
            if path == self.path and self._has_changed_on_disk():
                aside = save_keeping_old(path, data, "other")
                return f"The file had been changed elsewhere. That version is kept as {aside}."
            save(path, data)
        return ""

    def _moved(self, tables: Table, path: Path) -> Table:
        try:
            same = self._load(tables, path).setup.pack.shapes == self.recipe.setup.pack.shapes
            if same and self._load(tables, path).setup.rules == self.recipe.setup.rules:
                return tables
        except TetrisError:
            pass
        return self_contained(tables, self.place)

    def _has_changed_on_disk(self) -> bool:
        try:
            return is_there(self.place) and read_text(self.place) != self.text
        except DiskError:
            raise
        except TetrisError:
            return True


def _comments(text: str) -> str:
    lines = (line.strip() for line in text.splitlines())
    return "".join(f"{line}\n" for line in lines if line.startswith("#") and line.strip("#. "))
