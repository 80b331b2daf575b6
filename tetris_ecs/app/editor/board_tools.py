"""The four tools of the Puzzle tab."""

from tetris_ecs.app.editor.grid_pane import Tool, cells_between
from tetris_ecs.app.editor.model import boards
from tetris_ecs.app.editor.model.boards import Paints
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.rules.cells import GARBAGE, Cell
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_context


class BoardTool(Tool):
    """The base of the tools that change a puzzle's starting board."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @property
    def setup(self) -> Setup:
        return self.document.recipe.setup

    @property
    def size(self) -> Cell:
        return self.setup.width, self.setup.height

    @property
    def paints(self) -> Paints:
        return boards.paints_of(self.setup)


class Brush(BoardTool):
    """The tool that paints cells. A stroke that starts on its own paint erases."""

    verb = tr("paint or erase")
    paint, is_erasing = GARBAGE, False

    def begin(self, cell: Cell, *, erase: bool) -> None:
        self.is_erasing = erase or self.paints.get(cell) == self.paint
        self.drag(cell, cell)

    def drag(self, start: Cell, end: Cell) -> None:
        paint = None if self.is_erasing else self.paint
        self.document.paint(boards.painted(self.paints, cells_between(start, end), paint), "stroke")


class Bucket(BoardTool):
    """The tool that fills a region with the brush's paint."""

    verb = tr_context("drawing tool", "fill")

    def __init__(self, brush: Brush) -> None:
        super().__init__(brush.document)
        self.brush = brush

    def begin(self, cell: Cell, *, erase: bool) -> None:
        cells = boards.region(self.paints, cell, self.setup)
        self.document.paint(boards.painted(self.paints, cells, None if erase else self.brush.paint))


class Stamp(BoardTool):
    """The tool that puts down a piece or a copy. A drag moves it, and the right button turns it."""

    verb = tr_context("drawing tool", "stamp")

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._under: Paints | None = None
        self.load_piece(self.setup.pack.shapes[0].name)

    def load_piece(self, name: str) -> None:
        form = self.setup.shape_set.forms[name]
        self.name = name
        self.loaded: Paints = dict(zip(form.states[0], form.shape.block_colors, strict=False))

    def load_copy(self, paints: Paints) -> None:
        self.name, self.loaded = "", paints

    def turn(self) -> None:
        self.loaded = boards.turned(self.loaded)

    def mirror(self) -> None:
        self.loaded = boards.mirrored(self.loaded, 0, 0, self.setup)

    def at(self, cell: Cell) -> Paints:
        return boards.placed_at(self.loaded, cell, self.setup)

    def begin(self, cell: Cell, *, erase: bool) -> None:
        self._under = None if erase else self.paints
        if erase:
            self.turn()
        self.drag(cell, cell)

    def drag(self, start: Cell, end: Cell) -> None:
        if self._under is not None:
            self.document.paint(self._under | self.at(end), "stroke")


class Select(BoardTool):
    """The tool that selects: a drag marks a rectangle, and a drag from inside moves its blocks.

    They float until another is marked, so what they pass over is not lost.
    """

    verb = tr("select or move")

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.corners: tuple[Cell, Cell] | None = None
        self._anchor: Cell | None = None  # Where the marking began.
        self._floating: Paints = {}
        self._under: Paints = {}
        self._result: object = None  # The tables, after its last change.

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The selection's left, bottom, right and top. With none, those of the whole board."""
        (x, y), (to_x, to_y) = self.corners or ((0, 0), (self.size[0] - 1, self.size[1] - 1))
        return min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y)

    def holds(self, cell: Cell) -> bool:
        left, bottom, right, top = self.bounds
        return left <= cell[0] <= right and bottom <= cell[1] <= top

    def mark(self, corners: tuple[Cell, Cell] | None) -> None:
        self.corners, self._result = corners, None

    def lifted(self) -> Paints:
        """The blocks that are selected."""
        if self._result is not self.document.tables:
            paints = self.paints
            self._floating = {cell: paint for cell, paint in paints.items() if self.holds(cell)}
            self._under = boards.painted(paints, {*self._floating}, None)
        return self._floating

    def _put(self, floating: Paints, merge: str = "") -> None:
        self.document.paint(boards.cropped(self._under | floating, *self.size), merge)
        self._floating, self._result = floating, self.document.tables

    def begin(self, cell: Cell, *, erase: bool) -> None:
        is_moving = self.corners is not None and self.holds(cell) and not erase
        self._anchor = None if is_moving or erase else cell
        if not is_moving:
            self.mark(None if erase else (cell, cell))

    def drag(self, start: Cell, end: Cell) -> None:
        if self._anchor is not None:
            self.mark((self._anchor, end))
        elif self.corners is not None:
            self.move(end[0] - start[0], end[1] - start[1])

    def move(self, dx: int, dy: int) -> None:
        """Move the selection and its blocks, as far as the walls allow."""
        (left, bottom, right, top), (width, height) = self.bounds, self.size
        dx, dy = max(-left, min(dx, width - 1 - right)), max(-bottom, min(dy, height - 1 - top))
        self._put(boards.shifted(self.lifted(), dx, dy), "move")
        self.corners = (left + dx, bottom + dy), (right + dx, top + dy)

    def mirror(self) -> None:
        left, _, right, _ = self.bounds
        self._put(boards.mirrored(self.lifted(), left, right, self.setup))

    def clear(self) -> None:
        self.lifted()
        self._put({})
