"""Writes recovery copies of unsaved work, and offers those that a killed editor has left."""

from functools import partial

from tetris_ecs.app.editor.file_menu import Then
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.recovery import Recovery, Typing, left_behind
from tetris_ecs.app.editor.model.workspace import HOLDERS
from tetris_ecs.app.editor.pane import EditorShell
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

AUTOSAVE_SECONDS = 0.5


class Autosaver:
    """Updates the recovery copies at intervals, with any text that is still being typed."""

    def __init__(self, editor: EditorShell) -> None:
        self.editor, self.stage, self.workspace = editor, editor.stage, editor.workspace
        self._save_in, self._asked = AUTOSAVE_SECONDS, False

    def update(self, seconds: float) -> None:
        self._save_in -= seconds
        if self._save_in <= 0 and not self.editor.pane.is_stroking:
            self.autosave()
        if not self._asked:
            self._asked = True
            self._offer_recovery()

    def autosave(self) -> None:
        self._save_in, field, typing = AUTOSAVE_SECONDS, self.editor.menu.focused, None
        if isinstance(field, TextField) and field.is_edited and self.editor.tab != "library":
            typing = Typing(
                self.editor.tab, self.editor.pane.part, self.editor.pane.zone, field.key, field.text
            )
        self.stage.retries.save(self.workspace, partial(self.workspace.autosave, typing))

    def _recover(self, document: Document, recovery: Recovery) -> None:
        """Open a recovered document, and enter any text that was being typed.

        If that text is refused, it is left in its field to be finished.
        """
        self.workspace.recover(document, recovery)
        self.editor.arrived(document)
        if (typing := recovery.typing) and document.kind in HOLDERS.get(typing.tab, [typing.tab]):
            self.editor.show(typing.tab, document.kind)
            self.editor.pane.show_part(typing.part)
            self.editor.pane.focus(typing.zone)
            self.editor.fill()
            self.editor.menu.fill(self.editor.menu.widgets, typing.field)
            if (
                isinstance(field := self.editor.menu.focused, TextField)
                and field.key == typing.field
            ):
                try:
                    field.act(typing.text.strip())
                except TetrisError:
                    field.activate()
                    field.text = typing.text
        self.autosave()

    def _offer_recovery(self) -> None:
        """Ask about one copy that was left behind. Each answer but "Not now" leads to the next."""
        if (found := left_behind()) is None:
            return
        recovery, document = found

        def settle(how: Then) -> None:
            how()
            self._asked = False

        take = partial(settle, partial(self._recover, document, recovery))
        replaced = self.workspace.get(document.kind)
        answers: Acts = {
            tr("Open it"): partial(self.editor.file_menu.offer_to_save, take, only=[replaced]),
            tr("Not now"): recovery.release,
            tr("Throw it away"): partial(settle, recovery.forget),
        }
        words = tr("The editor closed before “{title}” was saved.", title=document.name)
        self.editor.file_menu.ask(tr("There is unsaved work"), words, answers)
