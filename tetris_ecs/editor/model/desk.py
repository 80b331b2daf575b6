"""The documents that the editor has open, each with its recovery copy.

There is one, until the Puzzle tab is chosen from a pack. The pack then waits behind the puzzle
that was started from it, so that changing tab loses nothing.
"""

from typing import NamedTuple

from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.recovery import Recovery
from tetris_ecs.editor.model.shapes import Table, cells_of, changed


class Open(NamedTuple):
    document: Document
    recovery: Recovery


class Desk:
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
    def is_only_a_look(self) -> bool:
        """Whether the puzzle in front was started from a pack, and nothing has been done to it."""
        puzzle = self.document
        is_untouched = not (puzzle.undos or puzzle.unsaved or puzzle.path)
        return self.behind is not None and puzzle.kind == "puzzle" and is_untouched

    def unsaved(self) -> list[Document]:
        """Shapes that never had a file of their own are safe once their puzzle is saved."""
        documents = [each.document for each in self.everything]
        is_in_puzzle = self.document.kind == "puzzle" and self.document.path is not None
        if is_in_puzzle and self.behind is not None and self.behind.document.path is None:
            del documents[1]
        return [each for each in documents if each.unsaved]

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
