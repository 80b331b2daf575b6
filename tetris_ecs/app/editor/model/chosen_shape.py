"""Which shape of a document is being edited, and where it lies on the grid."""

from collections.abc import Callable, Collection
from typing import Any

from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.rules.cells import Cell, Cells, corner, extent, moved
from tetris_ecs.rules.limits import MAX_SHAPE_BOX
from tetris_ecs.rules.rotation import Rotations

LEAST_SIDE, USUAL_SIDE = 6, 8
_MOST_REMEMBERED = 4000


class ChosenShape:
    """The shape that is being edited, and its place on the grid.

    A file does not say where a shape was drawn. This remembers, so that the grid holds still.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self._index, self._side = 0, USUAL_SIDE
        # By the drawing itself, which an undo brings back as the very same object.
        self._origins: dict[int, tuple[object, Cell]] = {}

    @property
    def index(self) -> int:
        """The shape's index in the pack, or the last index if an undo has removed the shape."""
        return max(0, min(self._index, len(self.document.shapes) - 1))

    @property
    def shape(self) -> Tables:
        """The shape's table, or an empty one if the document is a puzzle with no shapes."""
        found = self.document.shapes
        return found[self.index] if found else {"name": "", "cells": ""}

    @property
    def form(self) -> Rotations:
        forms = self.document.recipe.setup.shape_set.forms
        return forms.get(shapes.name_of(self.shape)) or next(iter(forms.values()))

    @property
    def side(self) -> int:
        """The width and height of the grid, in cells."""
        return max(self._side, *self._extent)

    @property
    def _extent(self) -> Cell:
        return extent(cells) if (cells := shapes.cells_of(self.shape)) else (0, 0)

    @property
    def origin(self) -> Cell:
        """The place on the grid of its bottom left: where it was drawn, or else in the middle."""
        (width, height), side = self._extent, self.side
        _, found = self._origins.get(id(self.shape["cells"]), (None, None))
        return found or ((side - width) // 2, (side - height) // 2)

    @property
    def cells(self) -> Cells:
        """The cells of the grid that its blocks are on."""
        return moved(shapes.cells_of(self.shape), *self.origin)

    def select(self, index: int) -> None:
        """Choose another shape. The grid grows if that would have no free cell round it."""
        self._index = max(0, min(index, len(self.document.shapes) - 1))
        if id(self.shape["cells"]) not in self._origins and max(self._extent) + 2 > self._side:
            self.resize(max(self._extent) + 2)

    def resize(self, side: float) -> None:
        """Change the size of the grid. Every shape goes to the middle of it."""
        self._side, self._origins = int(max(LEAST_SIDE, min(MAX_SHAPE_BOX, side))), {}

    def change(self, edit: Callable[[Tables], Tables], merge: str = "") -> None:
        """Apply an edit to the shape. It stays in place if it has the same blocks afterwards."""
        if self.document.shapes:
            cells, origin = shapes.cells_of(self.shape), self.origin
            self.document.set_shape(self.index, edit(self.shape), merge)
            if cells == shapes.cells_of(self.shape):
                self._remember(origin)

    def set(self, key: str, value: Any, merge: str = "") -> None:
        self.change(lambda shape: changed(shape, **{key: value}), merge)

    def draw(self, cells: Collection[Cell], color: str | None = None) -> None:
        """Add blocks at these cells of the grid, or give those that are there a colour."""
        if not self.document.shapes:
            self.select(self.document.add_shape())
        self._redraw({*self.cells, *cells}, cells if color else (), color or "")

    def erase(self, cells: Collection[Cell]) -> None:
        self._redraw({*self.cells} - {*cells}, (), "")

    def _redraw(self, cells: Collection[Cell], colored: Collection[Cell], color: str) -> None:
        x, y = self.origin
        if colored:
            shape = shapes.with_colored(self.shape, self.index, moved(colored, -x, -y), color)
        elif cells != {*self.cells}:
            shape = shapes.with_cells(self.shape, moved(cells, -x, -y))
        else:
            return
        self.document.set_shape(self.index, shape, "stroke")
        if cells:
            self._remember(corner(tuple(cells)))

    def _remember(self, origin: Cell) -> None:
        if len(self._origins) > _MOST_REMEMBERED:
            self._origins = {}
        self._origins[id(self.shape["cells"])] = self.shape["cells"], origin
