"""Previews of files, with small pictures, for the lists of the library and of a campaign."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.kinds import without_file
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.app.editor.shape_tools import looks_of
from tetris_ecs.app.ui.fields import TWO_LINES, needs_two_lines
from tetris_ecs.app.ui.grid import LazyButton
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.sequence import rows_of
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import authored, capitalised, tr, tr_join, tr_plural
from tetris_ecs.rules.words import goal_words
from tetris_ecs.view.render.art import draw_art
from tetris_ecs.view.render.diagram import draw_piece, draw_thumbnail
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import draw_shape
from tetris_ecs.view.render.painter import LARGE, Painter
from tetris_ecs.view.render.skin import Skin

_ROWS = 7
_MOST_SHAPES = 6


class Preview(NamedTuple):
    """What a list shows of one file. It has no document if the file does not open."""

    title: str
    words: str
    document: Document | None = None
    board: Setup | None = None
    is_faulty: bool = False  # If so, `words` gives the reason.


def preview_of(document: Document, title: str) -> Preview:
    """The preview of an open document. A campaign is pictured by its first level."""
    setup, kind = document.recipe.setup, document.kind
    if document.faults:
        return Preview(title, document.faults[0].words, document, is_faulty=True)
    if kind == "campaign":
        puzzles, board = document.puzzles, None
        with contextlib.suppress(TetrisError, IndexError):
            board = load_puzzle(puzzles[0]).setup
        words = tr_plural("{count} level", "{count} levels", len(puzzles))
        return Preview(title, words, document, board)
    if kind == "shapes":
        words = tr_plural("{count} shape", "{count} shapes", len(document.shapes))
        return Preview(title, words, document)
    if kind in ("puzzle", "mode"):
        rounds = setup.mode.round
        if rounds:
            start = rows_of(rounds[0].plans(setup)[0].start, setup.width)
            setup = setup.model_copy(update={"board": tuple(start)})
        count = tr_plural("{count} round", "{count} rounds", len(rounds))
        words = count if rounds else goal_words(setup.mode.goal)
        return Preview(
            title,
            words or tr("No goal"),
            document,
            setup if setup.board or kind == "puzzle" else None,
        )
    return Preview(title, document.model.about, document)


def _as_written_in(path: Path, preview: Preview) -> Preview:
    """A preview whose title and description are translated as those of this file are.

    A built-in file opens as a copy, whose words count as the user's own.
    """
    is_about = preview.document and preview.words == preview.document.tables.get("about")
    words = authored(str(preview.words), str(path)) if is_about else preview.words
    return preview._replace(title=authored(str(preview.title), str(path)), words=words)


class Previews:
    """A cache of the previews of files. Looking one up reads its file, if that is needed."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        """Given a workspace, `peek` shows a file that is open there with its unsaved changes."""
        self._workspace = workspace
        self._fresh: dict[Path, Preview] = {}
        self._stale: dict[Path, Preview] = {}  # Shown until they have been read again.

    def __getitem__(self, path: Path) -> Preview:
        if path not in self._fresh:
            try:
                document = Document.open(path)
                self._fresh[path] = _as_written_in(path, preview_of(document, document.name))
            except TetrisError as error:
                words = capitalised(without_file(str(error), path))
                self._fresh[path] = Preview(path.stem, words, is_faulty=True)
        return self._fresh[path]

    def peek(self, path: Path) -> Preview:
        """The best preview to be had without reading the file."""
        for document in self._workspace.at(path) if self._workspace else ():
            unsaved = tr("{title} (unsaved)", title=document.name)
            return preview_of(document, unsaved if document.unsaved else document.name)
        return self._fresh.get(path) or self._stale.get(path) or Preview(path.stem, "")

    def forget(self) -> None:
        """Mark every preview as out of date."""
        self._stale, self._fresh = self._stale | self._fresh, {}


class FileButton(LazyButton):
    """A button for a file, whose preview is read once the button has come into view."""

    def __init__(
        self, label: str, path: Path, previews: Previews, act: Callable[[], object]
    ) -> None:
        super().__init__(label, act)
        self.path, self.previews = path, previews

    def load(self) -> None:
        self.previews[self.path]  # The lookup fills the cache.

    @property
    def preview(self) -> Preview:
        return self.previews.peek(self.path)


class PuzzleRow(FileButton):
    """A row with a puzzle's picture, title and goal."""

    height = 68
    number = ""  # It goes before the title.

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, preview, x = stage.painter, stage.painter.skin, self.preview, box.x + 108
        draw_preview(painter, Box(box.x + 12, box.y + 4, 88, 60), preview)
        room = box.right - x - 32
        title = tr_join("", (self.number, preview.title))
        ink = skin.danger if preview.is_faulty else skin.quiet
        words = self.note if self.note and not preview.is_faulty else preview.words
        if needs_two_lines(painter, words, room):
            painter.text(title, x, box.y + 15, skin.text, bold=True, room=room)
            painter.paragraph(words, Box(x, box.y + 27, room, TWO_LINES), ink)
        else:
            painter.text(title, x, box.y + 23, skin.text, bold=True, room=room)
            painter.text(words, x, box.y + 45, ink, room=room)


def draw_preview(painter: Painter, box: Box, preview: Preview) -> None:
    """Draw a file's board if it has one, and otherwise its pieces or its colours."""
    document, skin = preview.document, painter.skin
    if document is None or preview.is_faulty:
        painter.text(
            "!" * preview.is_faulty,
            box.mid_x,
            box.mid_y,
            skin.danger,
            LARGE,
            bold=True,
            align="centre",
        )
    elif document.kind == "mode" and document.model.picture:
        draw_art(painter, document.model.picture, box.inset(4))
    elif preview.board is not None:
        draw_thumbnail(painter, box.inset(5), preview.board, _ROWS)
    elif document.kind == "theme":
        _draw_theme(painter, box, document)
    elif document.kind == "shapes":
        for index, slot in enumerate(_slots(box, len(document.shapes))):
            shape = document.shapes[index]
            draw_shape(painter, shapes.cells_of(shape), slot, 14, *looks_of(shape, index))
    else:
        _draw_pieces(painter, box, document.recipe.setup)


def _slots(box: Box, count: int) -> list[Box]:
    count = min(count, _MOST_SHAPES)
    across, down = (count, 1) if count <= 2 else ((count + 1) // 2, 2)
    width, height = box.width / across, box.height / down
    places = (divmod(index, across) for index in range(count))
    return [Box(box.x + x * width, box.y + y * height, width, height).inset(3) for y, x in places]


def _draw_pieces(painter: Painter, box: Box, setup: Setup) -> None:
    for shape, slot in zip(setup.pack.shapes, _slots(box, len(setup.pack.shapes)), strict=False):
        draw_piece(painter, setup.pack, shape, slot, 10)


def _draw_theme(painter: Painter, box: Box, document: Document) -> None:
    theme, pack = Skin(document.model), document.recipe.setup.pack
    painter.panel(box, theme.ground, 6)
    painter.outline(box, theme.line, 6, 1)
    painter.text("Aa", box.x + 10, box.y + 16, theme.text, bold=True)
    painter.panel(Box(box.x + 40, box.y + 12, box.width - 50, 8), theme.accent, 4)
    painter.panel(well := box.trimmed(top=26).inset(6), theme.well, 4)
    pitch = well.width / 3
    for index, shape in enumerate(pack.shapes[1:4], 1):
        slot = Box(well.x + (index - 1) * pitch, well.y, pitch, well.height).inset(3)
        draw_shape(painter, shape.cells, slot, 10, theme.shape_look(index, shape.color))
