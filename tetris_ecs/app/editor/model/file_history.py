"""Makes one change to files and to the open documents together, and keeps it for undo."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tetris_ecs.app.editor.model.document import Document, DocumentState
from tetris_ecs.app.editor.model.project import IndexedFile, TypedTables, real
from tetris_ecs.app.editor.model.propagation import Edit
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.files.toml_reader import decoded, encoding_of, is_unicode
from tetris_ecs.content.files.transactions import FileChange, commit
from tetris_ecs.content.kinds import edited_file_text
from tetris_ecs.rules.errors import DiskError, TetrisError
from tetris_ecs.rules.translatable import tr, tr_join


class Change(NamedTuple):
    """What is to become of some files, and of the open documents that are touched by that."""

    files: list[FileChange]
    documents: dict[Document, tuple[DocumentState, DocumentState]]  # Before and after.
    users: list[TypedTables]  # The closed files that an edit has changed.

    def undone(self) -> "Change":
        documents = {each: (after, before) for each, (before, after) in self.documents.items()}
        return Change([each.undone() for each in reversed(self.files)], documents, self.users)


def planned(
    workspace: Workspace,
    edit: Edit | None,
    files: Sequence[FileChange] = (),
    states: Mapping[Document, DocumentState] | None = None,
    *,
    as_step: bool = False,
) -> Change:
    """The change made of these files and states, and of an edit to all the others.

    The project must be up to date.

    With `as_step`, the edit is one more step of an open document's own undo.
    """
    documents = {each: (each.state, state) for each, state in (states or {}).items()}
    change = Change([*files], documents, [])
    if edit is None:
        return change
    if workspace.project.problem and not as_step:  # It may be one of the users.
        raise DiskError(tr_join(" ", (workspace.project.problem, tr("Nothing has been changed."))))
    written, texts = {real(each.path) for each in files}, dict[object, str]()
    for entry in workspace.project.entries:
        source = entry.source
        if source is None or entry.real_path in written:
            continue
        if (tables := edit(source)) != source.tables:
            old = decoded(entry.data, source.place)
            text = edited_file_text(source.kind, tables, old, source.place)
            texts[entry.real_path, old] = text
            change.files.append(FileChange(source.place, entry.data, _encoded(text, entry)))
            change.users.append(source)
    for document in (each for each in workspace.documents if each not in documents):
        state = _edited_state(document, edit, as_step=as_step)
        if new_text := texts.get((real(document.place), document.text)):
            saved = state.saved and edit(TypedTables(document.kind, state.path, state.saved))
            state = state._replace(text=new_text, saved=saved)
        if state != document.state:
            documents[document] = document.state, state
    return change


def _edited_state(document: Document, edit: Edit, *, as_step: bool) -> DocumentState:
    """An open document's state after an edit.

    Unless the edit is a step of undo, its history is edited too, or an undo would bring an old name
    back.
    """

    def edited(tables: Tables) -> Tables:
        result = edit(TypedTables(document.kind, document.path, tables))
        return tables if result == tables else document.retitled(result)

    def in_history(tables: Tables) -> Tables:
        try:
            return edited(tables)
        except TetrisError:  # It would be shown with a fault, should anyone go back so far.
            return tables

    if as_step:
        state, typed = document.state, edited(document.typed)
        stepped = state._replace(typed=typed, undos=[*state.undos, state.typed], redos=[])
        return state if typed is state.typed else stepped
    undos, redos = [*map(in_history, document.undos)], [*map(in_history, document.redos)]
    return document.state._replace(typed=edited(document.typed), undos=undos, redos=redos)


def with_line_ends_of(data: bytes | None, text: str) -> str:
    """The text with the line endings of a file's old bytes, so one from Windows stays so."""
    return text.replace("\n", "\r\n") if data and b"\r\n" in data else text


def _encoded(text: str, entry: IndexedFile) -> bytes:
    """The new bytes of a file that is not open.

    A Windows code page is only a guess, so a file that nobody has looked at stays in its own.
    """
    text = with_line_ends_of(entry.data, text)
    if entry.data.isascii() or is_unicode(encoding := encoding_of(entry.data)):
        return text.encode()
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode()


def carry_out(workspace: Workspace, change: Change) -> None:
    """Apply a change to the disk and to the open documents: all of it, or else none."""
    commit(change.files)
    for document, (_, after) in change.documents.items():
        document.restore(after)
    workspace.after_changing(change.files)


def _carry_out_again(workspace: Workspace, change: Change) -> None:
    """Apply a change as an undo or a redo. Refused if it would spoil anything done since."""
    workspace.refresh()
    paths = {each.path for each in change.files}
    for document in workspace.documents:
        is_edited = document.path in paths and document.unsaved
        if document in change.documents:
            before, _ = change.documents[document]
            is_edited = (document.typed, document.path) != (before.typed, before.path)
        if is_edited:
            raise TetrisError(
                tr("“{title}” has been edited since. Undo that first.", title=document.name)
            )
    paths |= {before.path for before, _ in change.documents.values() if before.path}
    # A document that has no file is known by its kind.
    edited_kinds = {each.kind for each in change.documents if each in workspace.documents}
    for gone in (each.path for each in change.files if each.after is None):
        for user in workspace.users_of(gone):
            if user.path not in paths and (user.path or user.kind not in edited_kinds):
                raise TetrisError(
                    tr(
                        "“{title}” uses {file} now, so that has to stay.",
                        title=user.title,
                        file=gone.name,
                    )
                )
    carry_out(workspace, change)


class UndoStep(NamedTuple):
    """One change to files, as undo and redo know it."""

    words: str  # Such as "the renaming of toys.toml".
    undo: Callable[[], object]
    redo: Callable[[], object]
    # The document that it was made from, if any, with its tables before and after.
    document: Document | None = None
    before: Tables | None = None
    after: Tables | None = None


class FileHistory:
    """The changes to files, which the Library tab undoes, or the tab that made one."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.undos: list[UndoStep] = []
        self.redos: list[UndoStep] = []

    def make(self, words: str, change: Change) -> None:
        """Apply a change, and record it as one step of undo."""
        carry_out(self.workspace, change)
        self.add_change(words, change)

    def add_change(self, words: str, change: Change, document: Document | None = None) -> None:
        """Record a change that has been applied. Its undo is refused if any file has changed."""
        undo = partial(_carry_out_again, self.workspace, change.undone())
        redo = partial(_carry_out_again, self.workspace, change)
        step = UndoStep(words, undo, redo)
        if document is not None:
            before, after = change.documents.get(document, (document.state, document.state))
            step = step._replace(document=document, before=before.typed, after=after.typed)
        self.add(step)

    def add(self, step: UndoStep) -> None:
        self.undos, self.redos = [*self.undos, step], []

    def undoes_for(self, document: Document) -> bool:
        """Whether the last step was made from this document, and is later than its own edits."""
        return any(e.document is document and e.after is document.typed for e in self.undos[-1:])

    def redoes_for(self, document: Document) -> bool:
        return any(e.document is document and e.before is document.typed for e in self.redos[-1:])

    def undo(self) -> str:
        """Undo the last change, and return the news for the user."""
        if not self.undos:
            return ""
        step = self.undos[-1]
        # If it is refused, it stays for the library, and no longer bars its document's own undo.
        self.undos[-1] = step._replace(document=None)
        step.undo()
        self.undos, self.redos = self.undos[:-1], [*self.redos, step]
        return tr("Undone: {change}.", change=step.words)

    def redo(self) -> str:
        if not self.redos:
            return ""
        (step := self.redos[-1]).redo()
        self.undos, self.redos = [*self.undos, step], self.redos[:-1]
        return tr("Redone: {change}.", change=step.words)
