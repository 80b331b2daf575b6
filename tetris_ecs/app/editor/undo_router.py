"""Decides what Undo and Redo act on: the document in front, or the last change to files."""

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.pane import EditorShell


class UndoRouter:
    """Sends Undo and Redo to the document's history or to that of the files.

    A change to files is undone in the Library tab, or in the tab that made it.
    """

    def __init__(self, editor: EditorShell) -> None:
        self.editor, self.library = editor, editor.library

    @property
    def document(self) -> Document:
        return self.editor.workspace.document

    @property
    def _undoes_files(self) -> bool:
        return self.editor.tab == "library" or self.library.history.undoes_for(self.document)

    @property
    def _redoes_files(self) -> bool:
        return self.editor.tab == "library" or self.library.history.redoes_for(self.document)

    @property
    def can_undo(self) -> bool:
        steps = self.library.history.undos if self._undoes_files else self.document.undos
        return bool(steps) or (
            self.editor.tab == "puzzle" and self.editor.workspace.can_undo_to_pack
        )

    @property
    def can_redo(self) -> bool:
        return bool(self.library.history.redos if self._redoes_files else self.document.redos)

    def undo(self) -> None:
        if self._undoes_files:
            self._report_file_changes(self.library.history.undo())
        elif self.document.undos:
            self._report_file_changes(self.library.undo_edit(self.document))
        elif self.can_undo:
            self.editor.show("shapes", "shapes")

    def redo(self) -> None:
        if self._redoes_files:
            self._report_file_changes(self.library.history.redo())
        else:
            self._report_file_changes(self.library.undo_edit(self.document, redo=True))

    def _report_file_changes(self, news: str) -> None:
        if news:
            self.editor.stage.notices.add(news, topic="editor")
            self.editor.pane.files_changed()
