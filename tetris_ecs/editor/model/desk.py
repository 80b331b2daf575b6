"""The documents that the editor has open, each with its recovery copy.

There is one, until the Puzzle tab is chosen from a pack. The pack then waits behind the puzzle
that was started from it, so that changing tab loses nothing.
"""

from typing import NamedTuple

from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.recovery import Recovery
from tetris_ecs.editor.model.shapes import Table, cells_of, changed


class Open(NamedTuple):
    """A document in the editor, with the copy that guards its unsaved work."""

    document: Document
    recovery: Recovery


class Desk:
    """The document in front, and perhaps another that waits behind it."""

    def __init__(self, document: Document, recovery: Recovery | None = None) -> None:
        self.front = Open(document, recovery or Recovery())
        self.behind: Open | None = None
        self._started_from: Table | None = None  # The pack, as the puzzle was made from it.

    @property
    def document(self) -> Document:
        return self.front.document

    @property
    def everything(self) -> list[Open]:
        return [self.front] if self.behind is None else [self.front, self.behind]

    def start_puzzle(self) -> None:
        """From a pack, bring a puzzle that has its shapes to the front."""
        pack = self.document
        if self.behind is None or not (
            self.behind.document.unsaved or pack.tables == self._started_from
        ):
            tables = Document.new("puzzle").tables
            if drawn := [shape for shape in pack.shapes if cells_of(shape)]:
                tables = changed(tables, shapes="none", kicks=pack.tables.get("kicks"), shape=drawn)
            self.behind, self._started_from = (
                Open(Document("puzzle", tables), Recovery()),
                pack.tables,
            )
        self.swap()

    def swap(self) -> None:
        if self.behind is not None:
            self.front, self.behind = self.behind, self.front

    @property
    def can_undo_to_pack(self) -> bool:
        """Whether the puzzle in front was started from a pack, and has no step left to undo."""
        return (
            self.behind is not None and self.document.kind == "puzzle" and not self.document.undos
        )

    @property
    def is_only_a_look(self) -> bool:
        return self.can_undo_to_pack and self.document.path is None

    def unsaved(self) -> list[Document]:
        documents = [each.document for each in self.everything]
        return [each for each in documents if each.unsaved and not self._is_in_saved_puzzle(each)]

    def _is_in_saved_puzzle(self, pack: Document) -> bool:
        """Shapes that never had a file of their own may have been drawn just for that puzzle."""
        puzzle = self.document
        if pack is puzzle or pack.path is not None or puzzle.path is None or puzzle.saved is None:
            return False
        saved = puzzle.saved.get("shape", [])
        return pack.kind == "shapes" and all(
            each in saved for each in pack.shapes if cells_of(each)
        )

    def keep(self) -> None:
        """Bring the recovery copies up to date."""
        unsaved = self.unsaved()
        for document, recovery in self.everything:
            if document in unsaved:
                recovery.keep(document)
            else:
                recovery.forget()

    def forget(self) -> None:
        for _, recovery in self.everything:
            recovery.forget()

    def release(self) -> None:
        for _, recovery in self.everything:
            recovery.release()
