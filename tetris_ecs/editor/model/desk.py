"""The documents that the editor has open: one of each kind, each with its recovery copy.

So changing tab loses nothing, and a level can be edited beside its campaign and its theme.
"""

from pathlib import Path
from typing import NamedTuple

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.editor.model import levels
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.kinds import BLANKS
from tetris_ecs.editor.model.library import works
from tetris_ecs.editor.model.recovery import Recovery
from tetris_ecs.editor.model.shapes import Table, cells_of, changed

# A puzzle may have shapes and rules of its own, and a mode rules.
HOLDERS = {"shapes": ("shapes", "puzzle"), "rules": ("rules", "puzzle", "mode")}


class Open(NamedTuple):
    """A document in the editor, with the copy that guards its unsaved work."""

    document: Document
    recovery: Recovery


class Joining(NamedTuple):
    """A puzzle that has no file yet, and joins a campaign when it is saved."""

    puzzle: Document
    campaign: Document
    replaces: Path | None = None  # The built-in level that it is a copy of.


class Desk:
    """Its documents by kind. The last is the one in front."""

    def __init__(self, document: Document, recovery: Recovery | None = None) -> None:
        self._open = {document.kind: Open(document, recovery or Recovery())}
        self._closed: list[Recovery] = []  # Their files are still to be removed.
        self._started_from: Table | None = None  # The pack, as the puzzle was made from it.
        self.joining: Joining | None = None

    @property
    def documents(self) -> list[Document]:
        """From the front to the back."""
        return [each.document for each in reversed(self._open.values())]

    @property
    def document(self) -> Document:
        return self.documents[0]

    def get(self, kind: str) -> Document | None:
        return self._open[kind].document if kind in self._open else None

    def put(self, document: Document, recovery: Recovery | None = None) -> None:
        """In front, and in place of the one of its kind."""
        if old := self._open.pop(document.kind, None):
            self._closed.append(old.recovery)
        self._open[document.kind] = Open(document, recovery or Recovery())
        if document.kind == "puzzle":
            self._started_from = None

    def bring(self, kind: str) -> Document:
        """To the front. A new one is started if there is none."""
        if kind == "puzzle" and (pack := self.get("shapes")) and self._wants_new_puzzle(pack):
            self.put(_puzzle_with(pack))
            self._started_from = pack.tables
        elif kind not in self._open:
            self.put(Document.new(kind))
        self._open[kind] = self._open.pop(kind)
        return self.document

    def _wants_new_puzzle(self, pack: Document) -> bool:
        puzzle = self.get("puzzle")
        if puzzle is None:
            return True
        is_behind_the_pack = self._started_from not in (None, pack.tables)
        return is_behind_the_pack and not puzzle.unsaved and puzzle.path is None

    def holder_of(self, tab: str) -> str:
        """The kind of document that a tab edits: of those that it can, the one used last."""
        kinds = [each.kind for each in self.documents if each.kind in HOLDERS.get(tab, ())]
        if tab == "shapes" and self._is_only_a_look:
            return tab
        if kinds[1:] and (mode := self.get("mode")) and not (mode.text or mode.unsaved):
            kinds = [each for each in kinds if each != "mode"]  # Its tab has only been looked at.
        return kinds[0] if kinds else tab

    @property
    def _is_only_a_look(self) -> bool:
        """Whether the puzzle was started from the pack, and nothing has been done to it."""
        puzzle = self.get("puzzle")
        return bool(self._started_from and puzzle and not puzzle.undos and puzzle.path is None)

    @property
    def can_undo_to_pack(self) -> bool:
        return self.document.kind == "puzzle" and self._is_only_a_look

    def unsaved(self) -> list[Document]:
        return [each for each in self.documents if each.unsaved]

    def campaign_for(self, puzzle: Path) -> Document:
        """The one being worked on, or else a saved one that has this puzzle, or else a new one."""
        campaign = self.get("campaign")
        if campaign is None or not (campaign.text or campaign.unsaved):
            for work in works("campaign"):
                if puzzle in levels.puzzles_in(work.path):
                    self.put(Document.open(work.path))
                    break
        return self.bring("campaign")

    def reload_all(self) -> list[str]:
        """A file has changed, which any of them may name. Gives the news."""
        news = []
        for document in self.documents:
            try:
                news.append(document.reload())
            except TetrisError as error:
                news.append(f"“{document.name}” needs mending. {error}")
        return [*filter(None, news)]

    def after_saving(self, saved: Document) -> list[str]:
        """Gives the news of what that has done to the others."""
        self._forget_pack_within(saved)
        news, joining = self.reload_all(), self.joining
        if joining and joining.puzzle is saved and joining.campaign in self.documents:
            self.joining = None
            index = levels.put_level(joining.campaign, saved.place, joining.replaces)
            news.append(f"It is level {index + 1} of “{joining.campaign.name}”.")
        return news

    def _forget_pack_within(self, saved: Document) -> None:
        """Shapes that have no file may have been drawn just for this puzzle."""
        pack = self.get("shapes")
        if pack is not None and pack.path is None and saved.kind == "puzzle":
            drawn = [each for each in pack.shapes if cells_of(each)]
            if all(each in saved.shapes for each in drawn):
                pack.saved = pack.tables

    def at(self, path: Path) -> list[Document]:
        """The one that has this file, if any."""
        return [each for each in self.documents if each.path == path]

    def reread(self, path: Path) -> list[str]:
        """The library has changed or removed a file, which may be open. Gives the news."""
        for old in self.at(path):
            self.put(Document.open(path) if path.is_file() else Document.new(old.kind))
        return self.reload_all()

    def keep(self) -> None:
        """Bring the recovery copies up to date."""
        for document, recovery in self._open.values():
            if document.unsaved:
                recovery.keep(document)
            else:
                recovery.forget()
        while self._closed:
            self._closed[-1].forget()
            self._closed.pop()

    def release(self) -> None:
        for _, recovery in self._open.values():
            recovery.release()


def _puzzle_with(pack: Document) -> Document:
    tables = BLANKS["puzzle"]
    if drawn := [shape for shape in pack.shapes if cells_of(shape)]:
        usual, kicks = pack.tables.get("mix_with", "none"), pack.tables.get("kicks")
        tables = changed(tables, shapes=usual, kicks=kicks, shape=drawn)
    return Document("puzzle", tables)
