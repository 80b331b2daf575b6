"""A file that is being edited.

It is the tables of its file, as they were typed, so what is not edited is saved as it was found.
The game's own loaders judge every change. A fault that the file came with stays in `typed`, and is
left out of `tables`, which the tabs show and edit.
"""

import copy
import os
from pathlib import Path
from typing import Any, NamedTuple, Self

from tetris_ecs.app.editor.model import boards
from tetris_ecs.app.editor.model.faults import Fault, put_back, salvaged
from tetris_ecs.app.editor.model.kinds import BLANKS, Loaded, load, untitled
from tetris_ecs.app.editor.model.refit import STEPPED_KEYS, Run, refitted
from tetris_ecs.app.editor.model.shapes import (
    cells_of,
    free_name,
    name_of,
    unlike_color,
    with_renames,
)
from tetris_ecs.content.files.folders import is_shipped
from tetris_ecs.content.files.tables import Place, Tables, changed, value_at
from tetris_ecs.content.files.toml_reader import folded, parse_text, read_text
from tetris_ecs.content.kind_key import without_kind
from tetris_ecs.content.kinds import FILE_TYPES, code_in, kind_of_file, read_drawing
from tetris_ecs.content.references import as_if_at
from tetris_ecs.content.remarks import remarks_on
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.content.shapes import shape_table
from tetris_ecs.content.share_codes import self_contained
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_SHAPES
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.translatable import as_text, tr, tr_join

MOST_UNDOS = 1000


def own_title(title: str) -> str:
    """The title for the user's version of something that is built in, such as "My modern"."""
    is_plain = title[1:] == title[1:].lower()
    return f"My {title.lower() if is_plain else title}"[:60]


def tables_of(text: str, path: Path) -> Tables:
    """The tables of a file's text. Its shapes are a list, even if one was typed alone."""
    return _with_listed_shapes(folded(parse_text(text, path), path))


def _with_listed_shapes(tables: Tables) -> Tables:
    is_alone = isinstance(tables.get("shape"), dict)
    return tables | {"shape": [tables["shape"]]} if is_alone else tables


class DocumentState(NamedTuple):
    """All of a document that a change to files may alter, and that its undo puts back."""

    path: Path | None
    text: str
    typed: Tables
    saved: Tables | None
    undos: list[Tables]
    redos: list[Tables]
    saved_names: dict[str, str]


class Document:
    """A file in the editor: its TOML tables, what they load as, and its history of undo."""

    def __init__(self, kind: str, typed: Tables, path: Path | None = None, text: str = "") -> None:
        self.kind = kind  # A key of `BLANKS`.
        self.path = path
        self.text = text  # Its file's text, when that was last read or written.
        self.typed = _with_listed_shapes(without_kind(kind, typed, self.place))
        self.saved: Tables | None = self.typed
        self.undos: list[Tables] = []
        self.redos: list[Tables] = []
        self.saved_names: dict[str, str] = {}  # What each renamed shape is called in its file.
        self.earlier_texts: list[tuple[Tables | None, str]] = []  # Each save's tables and text.
        self.notes: list[str] = []  # Remarks on how its file was read.
        self._merging = ""
        self._run: Run | None = None
        self._built_in_title: object = None  # The title of the built-in file that it copies.
        self.reload()

    @classmethod
    def new(cls, kind: str) -> Self:
        return cls(kind, BLANKS[kind])

    @classmethod
    def from_pack(cls, pack: Pack) -> Self:
        shapes = [*map(shape_table, pack.shapes)]
        return cls("shapes", {"name": own_title(pack.name), "shape": shapes})

    @classmethod
    def open(cls, path: Path, page: int = 1, *, may_be_new: bool = False) -> Self:
        """Open a file.

        A built-in file, or one that holds a code, opens as a copy with no file of its own.
        """
        path, is_toml = path.absolute(), path.suffix.lower() == ".toml"
        if may_be_new and is_toml and not os.path.lexists(path):
            kinds = (kind for kind in BLANKS if FILE_TYPES[kind].folder == path.parent.name)
            kind = next(kinds, "shapes")
            return cls(kind, BLANKS[kind] | {"name": path.stem[:60]}, path)
        if code_in(path):
            return cls(*read_drawing(path, page))
        typed = tables_of(text := read_text(path), path)
        kind, is_own = kind_of_file(typed, path), is_toml and not is_shipped(path)
        if kind not in BLANKS:
            problem = tr(
                "this is a file of the kind “{kind}”. Open it in a text editor.", kind=kind
            )
            raise TetrisError(tr_join(": ", (str(path), problem)))
        if not is_own:
            typed = {"name": path.stem[:60]} | as_if_at(typed, path, untitled(kind))
        try:
            document = cls(kind, typed, path if is_own else None, text)
        except TetrisError as error:
            raise TetrisError(tr_join(": ", (str(path), str(error)))) from None
        document._built_in_title = typed.get("name") if is_toml and not is_own else None
        document.notes = [] if document.faults else remarks_on(path, kind)
        return document

    # Reading.

    @property
    def name(self) -> str:
        return as_text(self.model.name)

    @property
    def shapes(self) -> list[Tables]:
        return list(self.tables.get("shape", ()))

    @property
    def unsaved(self) -> bool:
        return self.typed != self.saved

    @property
    def has_file(self) -> bool:
        return self.path is not None and bool(self.text)

    @property
    def place(self) -> Path:
        """The document's path, or where it would be saved.

        The files that it names are looked for beside this.
        """
        return self.path or untitled(self.kind)

    def _load(self, tables: Tables) -> Loaded:
        return load(self.kind, tables, self.place)

    def _salvage(self, typed: Tables) -> tuple[Tables, list[Fault], Loaded]:
        try:
            return typed, [], self._load(typed)
        except TetrisError:
            tables, left_out = salvaged(typed, self._load)
            return tables, left_out, self._load(tables)

    def _show(self, tables: Tables, left_out: list[Fault], loaded: Loaded) -> None:
        self.tables, self._left_out, self.faults = tables, left_out, [*left_out, *loaded.missing]
        self.model, self.recipe, self.puzzles = loaded[:3]

    def reload(self) -> None:
        """Load its tables again, since a file that it names may have changed."""
        self._show(*self._salvage(self.typed))

    def faults_in(self, place: Place) -> list[Fault]:
        """The faults at this place or inside it."""
        return [each for each in self.faults if each.place[: len(place)] == place]

    def check_drawn(self) -> None:
        """Refuse a shape that is still empty, other than one that stands in for a fault."""
        for index, shape in enumerate(self.shapes):
            if not cells_of(shape) and not self.faults_in(("shape", index)):
                raise TetrisError(
                    tr("“{name}” has no blocks. Draw some, or delete it.", name=name_of(shape))
                )

    def whole(self) -> Tables:
        """The tables, once it is certain that the game would take them."""
        if self.faults:
            problem = tr("“{title}” needs fixing first.", title=self.name)
            raise TetrisError(tr_join(" ", (problem, self.faults[0].words)))
        self.check_drawn()
        return self.tables

    def trial(self) -> Recipe:
        """The recipe for a test play. Its seed is a new one, unless the file has its own."""
        return self.recipe.changed(seed=self.whole().get("seed", new_seed()))

    def text_to_start_from(self) -> str:
        """The text whose comments and layout a save preserves, or "" for a new file.

        Undoing back to an earlier save brings back the comments that it had too.
        """
        texts = [(self.saved, self.text), *reversed(self.earlier_texts)]
        return next((text for tables, text in texts if tables == self.typed), self.text)

    def as_if_in(self, folder: Path) -> Tables:
        """The tables as they must be in another folder.

        A puzzle that leaves its files behind takes copies.
        """
        path = folder / self.place.name
        renamed = as_if_at(self.typed, self.place, path)
        if self.kind == "puzzle" and renamed != self.typed and not self.faults:
            return self_contained(renamed, path)
        return renamed

    # Changing. A change that the game would refuse raises, and leaves everything as it was.

    def change(self, tables: Tables, merge: str = "") -> None:
        """Replace its tables.

        Changes in a row that have the same `merge` are undone as one, until `seal`.
        """
        if tables == self.tables:
            return
        tables = self.retitled(tables)
        if not self._left_out:
            self._step_to(tables, (tables, [], self._load(tables)), merge)
            return
        for fault in (each for each in self._left_out if each.place in (("queue",), ("board",))):
            # One click would replace all of it, and not only what is wrong with it.
            if value_at(tables, fault.place) != value_at(self.tables, fault.place):
                raise TetrisError(tr_join(" ", (tr("Fix this first."), fault.words)))
        typed = put_back(self._left_out, self.tables, tables)
        shown, known = self._salvage(typed), [each.value for each in self._left_out]
        for fault in shown[1]:
            key = str(fault.place[0])
            if fault.value not in known and tables.get(key) != self.tables.get(key):
                raise TetrisError(fault.words)
        self._step_to(typed, shown, merge)

    def retype(self, typed: Tables) -> None:
        """Replace its tables with ones that may have faults, as one step of undo.

        Fixing and rereading a file do this.
        """
        if typed != self.typed:
            self._step_to(typed, self._salvage(typed), "")

    def _step_to(
        self, typed: Tables, shown: tuple[Tables, list[Fault], Loaded], merge: str
    ) -> None:
        if not merge or merge != self._merging:
            self.undos = [*self.undos[1 - MOST_UNDOS :], self.typed]
        self.redos, self._merging = [], merge
        self._become(typed, shown)

    def _become(self, typed: Tables, shown: tuple[Tables, list[Fault], Loaded]) -> None:
        before, self.typed = self.shapes, typed
        self._show(*shown)
        self.saved_names = with_renames(self.saved_names, before, self.shapes)

    def retitled(self, tables: Tables) -> Tables:
        """The tables with a title of the user's own, if they still have a built-in file's.

        Otherwise the menus would have two things of one title.
        """
        if self._built_in_title is None or tables.get("name") != self._built_in_title:
            return tables
        return tables | {"name": own_title(tables["name"])}

    def seal(self) -> None:
        self._merging = ""

    def undo(self) -> None:
        if self.undos:
            self.redos, self.undos = self._travel(self.redos, self.undos)

    def redo(self) -> None:
        if self.redos:
            self.undos, self.redos = self._travel(self.undos, self.redos)

    def _travel(
        self, behind: list[Tables], ahead: list[Tables]
    ) -> tuple[list[Tables], list[Tables]]:
        behind = [*behind, self.typed]
        self._become(ahead[-1], self._salvage(ahead[-1]))
        self.seal()
        return behind, ahead[:-1]

    @property
    def state(self) -> DocumentState:
        return DocumentState(*(getattr(self, name) for name in DocumentState._fields))

    def restore(self, state: DocumentState) -> None:
        """Go back to a state. Call `reload` next, once the files that it names are in place."""
        self.path, self.text = state.path, state.text
        self.typed, self.saved = state.typed, state.saved
        self.undos, self.redos, self.saved_names = state.undos, state.redos, state.saved_names
        self.seal()

    def set(self, merge: str = "", renamed: dict[str, str] | None = None, **changes: Any) -> None:
        """Change top-level keys. A puzzle's board and queue are kept fit for what results."""
        # With its rules or its pack at fault, what it shows is not what they would have to fit.
        is_adrift = any(each.place[0] in STEPPED_KEYS for each in self._left_out)
        if self.kind != "puzzle" or is_adrift or not changes.keys() & {"shape", *STEPPED_KEYS}:
            self.change(changed(self.tables, **changes), merge)
            return
        # What is stepped through on the way must crop nothing, so a run of such changes is always
        # worked out afresh from where it began.
        run, is_stepped = self._run, changes.keys() <= STEPPED_KEYS
        if run is None or run.result != self.tables or not is_stepped:
            run = Run(self.tables, self.recipe.setup, {}, self.tables)
        run = run._replace(changes=run.changes | changes)
        tables = refitted(run, renamed or {}, lambda tables: self._load(tables).recipe.setup)
        self.change(tables, merge)
        self._run = run._replace(result=self.tables) if is_stepped else None

    def paint(self, paints: boards.Paints, merge: str = "") -> None:
        if paints != boards.paints_of(self.recipe.setup):
            self.change(boards.with_paints(self.tables, self.recipe.setup, paints), merge)

    def set_shape(self, index: int, shape: Tables, merge: str = "") -> None:
        shapes = self.shapes
        renamed, shapes[index] = {name_of(shapes[index]): name_of(shape)}, shape
        self.set(merge, renamed, shape=shapes)

    def add_shape(self, like: Tables | None = None) -> int:
        """Append an empty shape or a copy of one, in a colour of its own, and return its index."""
        shapes, known = self.shapes, self.recipe.setup.pack.shapes
        if len(known) >= MAX_SHAPES:
            raise TetrisError(tr("A pack has {most} shapes at most.", most=MAX_SHAPES))
        color = unlike_color({color for shape in known for color in shape.block_colors})
        shape = copy.deepcopy(like) or {"name": "Shape", "color": color, "cells": ""}
        name = free_name(name_of(shape), [each.name for each in known])
        self.set(shape=[*shapes, changed(shape, name=name, color=color, symbol=None)])
        return len(shapes)

    def delete_shape(self, index: int) -> None:
        shapes = self.shapes
        del shapes[index]
        if not shapes and self.kind == "shapes":
            shapes = BLANKS["shapes"]["shape"]
        self.set(shape=shapes or None)


def with_bundle_id(state: DocumentState, bundle_id: str | None) -> DocumentState:
    """A campaign's state with this id throughout its history.

    It is no step of undo, or a later export would not upgrade an earlier one.
    """
    undos = [changed(each, id=bundle_id) for each in state.undos]
    redos = [changed(each, id=bundle_id) for each in state.redos]
    return state._replace(typed=changed(state.typed, id=bundle_id), undos=undos, redos=redos)
