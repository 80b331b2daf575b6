"""The documents that the editor has open: one of each kind, each with its recovery copy.

So changing tab loses nothing, and a level can be edited beside its campaign and its theme.
"""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.editor.model.document import Document, tables_of
from tetris_ecs.app.editor.model.kinds import BLANKS
from tetris_ecs.app.editor.model.project import Project, TypedTables, real
from tetris_ecs.app.editor.model.recovery import Joining, Recovery, Typing
from tetris_ecs.app.editor.model.shapes import cells_of
from tetris_ecs.content.files.folders import is_shipped
from tetris_ecs.content.files.places import SHAPES
from tetris_ecs.content.files.saving import is_there
from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.content.files.transactions import FileChange, finish_interrupted
from tetris_ecs.content.kind_key import without_kind
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.references import NO_PACK, references_in
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join

# A puzzle may have shapes and rules of its own, and a mode rules.
HOLDERS = {"shapes": ("shapes", "puzzle"), "rules": ("rules", "puzzle", "mode")}


class OpenDocument(NamedTuple):
    """A document in the editor, with the copy that guards its unsaved work."""

    document: Document
    recovery: Recovery


class Workspace:
    """The editor's open documents, by kind. The last is the one in front."""

    def __init__(self, document: Document) -> None:
        self.project = Project()
        self.joining: Joining | None = None
        self._open: dict[str, OpenDocument] = {}
        self._closed: list[Recovery] = []  # Their files are still to be removed.
        self._started_from: Tables | None = None  # The pack, as the puzzle was made from it.
        self.put(document)

    @property
    def documents(self) -> list[Document]:
        """The open documents, from the front to the back."""
        return [each.document for each in reversed(self._open.values())]

    @property
    def document(self) -> Document:
        return self.documents[0]

    def get(self, kind: str) -> Document | None:
        return self._open[kind].document if kind in self._open else None

    def at(self, path: Path) -> list[Document]:
        """The open document of this file, as a list of one or none."""
        named = (each for each in self.documents if each.path and each.path.name == path.name)
        return [each for each in named if real(each.place) == real(path)]

    def as_it_stands(self, path: Path) -> Document:
        """The open document of a file, or else the file as it is saved."""
        return next(iter(self.at(path)), None) or Document.open(path)

    def unsaved(self) -> list[Document]:
        return [each for each in self.documents if each.unsaved]

    def put(self, document: Document, recovery: Recovery | None = None) -> None:
        """Open a document in front, in place of the one of its kind."""
        self._replace(document, recovery)
        self._open[document.kind] = self._open.pop(document.kind)

    def _replace(self, document: Document, recovery: Recovery | None = None) -> None:
        if old := self._open.get(document.kind):
            self._closed.append(old.recovery)
        self._open[document.kind] = OpenDocument(document, recovery or Recovery())
        if document.kind == "puzzle":
            self._started_from = None
        self.watch()

    def bring(self, kind: str) -> Document:
        """Bring the document of a kind to the front. A new one is started if there is none."""
        if kind == "puzzle" and (pack := self.get("shapes")) and self._wants_new_puzzle(pack):
            self.put(_puzzle_with(pack))
            self._started_from = pack.tables
        elif kind not in self._open:
            self.put(Document.new(kind))
        self._open[kind] = self._open.pop(kind)
        return self.document

    # Which document a tab edits.

    def _wants_new_puzzle(self, pack: Document) -> bool:
        puzzle = self.get("puzzle")
        if puzzle is None:
            return True
        is_behind_the_pack = self._started_from not in (None, pack.tables) or (
            self._started_from is not None and pack.has_file and bool(puzzle.shapes)
        )
        return is_behind_the_pack and not puzzle.unsaved and puzzle.path is None

    def holder_of(self, tab: str) -> str:
        """The kind of document that a tab edits: of those that it can, the one used last."""
        kinds = [each.kind for each in self.documents if each.kind in HOLDERS.get(tab, ())]
        if tab == "shapes" and self._is_only_a_look:
            return tab
        # From a campaign, or from a puzzle with no shapes of its own, it edits what that shares.
        front = self.document
        is_plain = (tab, front.kind) == ("shapes", "puzzle") and not front.shapes
        if tab in HOLDERS and (front.kind == "campaign" or is_plain) and self.open_named(tab):
            return tab
        if kinds[1:] and (mode := self.get("mode")) and not (mode.text or mode.unsaved):
            kinds = [each for each in kinds if each != "mode"]  # Its tab has only been looked at.
        return kinds[0] if kinds else tab

    def named_by(self, document: Document, kind: str) -> Path | None:
        """The user's own pack or rule set that a document names, if any."""
        named = (
            each for each in references_in(document.tables) if each.file_type is FILE_TYPES[kind]
        )
        found = next((each.target(document.place) for each in named), None)
        return found if found is not None and not is_shipped(found) else None

    def open_named(self, kind: str) -> bool:
        """Open the pack or the rules that the front document names, unless work would be lost."""
        path, other = self.named_by(self.document, kind), self.get(kind)
        if path is not None and not self.at(path) and not (other and other.unsaved):
            with contextlib.suppress(TetrisError):  # The document shows that as its fault.
                self._replace(Document.open(path))
        return path is not None and any(each.kind == kind for each in self.at(path))

    def unsaved_under(self, document: Document) -> list[Document]:
        """The open pack and rules that a document names, if they have unsaved changes."""
        paths = filter(None, (self.named_by(document, kind) for kind in HOLDERS))
        return [each for path in paths for each in self.at(path) if each.unsaved]

    @property
    def _is_only_a_look(self) -> bool:
        """Whether the puzzle was started from the pack, and nothing has been done to it."""
        puzzle = self.get("puzzle")
        return bool(self._started_from and puzzle and not puzzle.undos and puzzle.path is None)

    @property
    def can_undo_to_pack(self) -> bool:
        return self.document.kind == "puzzle" and self._is_only_a_look

    def campaign_for(self, puzzle: Path) -> Document:
        """A puzzle's campaign: the one being edited, or a saved one that has it, or a new one."""
        campaign = self.get("campaign")
        if campaign is None or not (campaign.text or campaign.unsaved):
            self.refresh()
            for user in self.project.users_of(puzzle)[:1]:
                self.put(Document.open(user.place))
        return self.bring("campaign")

    def users_of(self, path: Path) -> list[TypedTables]:
        """The files that name this one. One that is open counts as it stands."""
        project, own = self.project, self._sources
        paths = {each.path for each in own}
        closed = [each for each in project.users_of(path) if each.path not in paths]
        return [each for each in own if project.references_to(path, each)] + closed

    @property
    def _sources(self) -> list[TypedTables]:
        """The open documents, less any new one that has only been looked at."""
        wanted = (each for each in self.documents if each.path or each.unsaved)
        return [TypedTables(each.kind, each.path, each.typed) for each in wanted]

    # Following the disk.

    def watch(self) -> None:
        """Start looking for files that have changed."""
        self.project.open_files = [each.path for each in self.documents if each.path]
        self.project.start_sweep()

    def refresh(self) -> None:
        """Bring the project up to date at once."""
        self.settle_disk()
        self.watch()
        self.project.refresh()

    def settle_disk(self) -> None:
        """Finish a change that a kill or a full disk has left half made, if that can be done."""
        with contextlib.suppress(TetrisError):  # A save to another disk must still work.
            finish_interrupted()

    def is_changed_on_disk(self, document: Document) -> bool:
        """Whether another program has changed a document's file."""
        try:
            is_file = document.path is not None and is_there(document.path)
            return is_file and read_text(document.place) != document.text
        except TetrisError:
            return True

    def reread(self, document: Document) -> None:
        """Load a document from its file again. Undo brings back what the editor had."""
        text = read_text(document.place)
        tables = tables_of(text, document.place)
        document.retype(without_kind(document.kind, tables, document.place))
        document.text, document.saved, document.saved_names = text, document.typed, {}
        document.earlier_texts = []

    def follow_disk(self) -> list[str]:
        """Reread the files that have changed, unless there is unsaved work. Returns the news."""
        news = []
        for document in self.documents:
            try:
                if document.has_file and not document.unsaved and not is_there(document.place):
                    document.saved = None
                    news.append(
                        tr(
                            "{path} has gone. Save “{title}” to keep it.",
                            path=document.path,
                            title=document.name,
                        )
                    )
                elif not document.unsaved and self.is_changed_on_disk(document):
                    self.reread(document)
                    news.append(
                        tr(
                            "“{title}” was changed elsewhere, and has been reloaded.",
                            title=document.name,
                        )
                    )
            except TetrisError as error:
                news.append(str(error))
            try:
                document.reload()
            except TetrisError as error:  # It has so many faults now that it keeps its old look.
                problem = tr("“{title}” needs fixing.", title=document.name)
                news.append(tr_join(" ", (problem, str(error))))
        return news

    def after_changing(self, files: Iterable[FileChange]) -> None:
        """Catch up with the editor's own changes to files. A saved one that has gone is closed."""
        for change in (each for each in files if each.after is None):
            for document in self.at(change.path):
                if not document.unsaved:
                    self._replace(Document.new(document.kind))
        self.follow_disk()
        self.watch()

    def campaign_joined_by(self, puzzle: Document) -> Document | None:
        """The campaign that a puzzle joins when it is saved, if any."""
        if self.joining is None or self.joining.puzzle is not puzzle:
            return None
        if self.joining.campaign.path is not None:
            return self.joining.campaign
        open_one = self.get("campaign")  # Its own recovery copy may have taken its place.
        return open_one if open_one is not None and open_one.path is None else None

    def forget_pack_within(self, puzzle: Document) -> None:
        """Stop counting a pack with no file as unsaved, once a saved puzzle has all its shapes."""
        pack = self.get("shapes")
        if pack is not None and pack.path is None and puzzle.kind == "puzzle":
            drawn = [each for each in pack.shapes if cells_of(each)]
            if all(each in puzzle.shapes for each in drawn):
                pack.saved = pack.typed

    # Recovery copies.

    def recover(self, document: Document, recovery: Recovery) -> None:
        """Open a recovered document.

        A level on its way into a campaign still joins it when saved.
        """
        if recovery.joins is not None:
            path, replaces = recovery.joins
            with contextlib.suppress(TetrisError):  # That campaign has gone.
                campaign = Document.open(path) if path else self.bring("campaign")
                self.joining = Joining(document, campaign, replaces)
        self.put(document, recovery)

    def autosave(self, typing: Typing | None = None) -> None:
        """Update the recovery copies. `typing` is going on in the document in front."""
        for document, recovery in self._open.values():
            own_typing = typing if document is self.document else None
            joining = self.joining if self.joining and self.joining.puzzle is document else None
            if document.unsaved or own_typing:
                recovery.autosave(document, joining, own_typing)
            else:
                recovery.forget()
        while self._closed:
            self._closed[-1].forget()
            self._closed.pop()

    def release(self) -> None:
        for _, recovery in self._open.values():
            recovery.release()


def _puzzle_with(pack: Document) -> Document:
    """A new puzzle for a pack. It names a pack that has a file, and otherwise copies its shapes."""
    tables = BLANKS["puzzle"]
    if pack.has_file:
        tables = changed(tables, shapes=SHAPES.name_for(pack.place))
    elif drawn := [shape for shape in pack.shapes if cells_of(shape)]:
        usual, kicks = pack.tables.get("mix_with", NO_PACK), pack.tables.get("kicks")
        tables = changed(tables, shapes=usual, kicks=kicks, shape=drawn)
    return Document("puzzle", tables)
