"""Keeps unsaved work on the disk as it is done, and offers what a killed editor has left."""

from functools import partial

from tetris_ecs.app.editor.file_menu import Then
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.recovery import Recovery, Typing, left_behind
from tetris_ecs.app.editor.model.workspace import HOLDERS
from tetris_ecs.app.editor.pane import Shell
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.rules.errors import TetrisError

KEEP_EVERY_SECONDS = 0.5


class Recovering:
    """The editor's side of the recovery copies, which knows of the text being typed."""

    def __init__(self, editor: Shell) -> None:
        self.editor, self.stage, self.workspace = editor, editor.stage, editor.workspace
        self._keep_in, self._asked = KEEP_EVERY_SECONDS, False

    def update(self, seconds: float) -> None:
        self._keep_in -= seconds
        if self._keep_in <= 0 and not self.editor.pane.is_stroking:
            self.keep_safe()
        if not self._asked:
            self._asked = True
            self._offer_recovery()

    def keep_safe(self) -> None:
        self._keep_in, field, typing = KEEP_EVERY_SECONDS, self.editor.menu.focused, None
        if isinstance(field, TextField) and field.is_edited and self.editor.tab != "library":
            typing = Typing(
                self.editor.tab, self.editor.pane.part, self.editor.pane.zone, field.key, field.text
            )
        self.stage.retries.save(self.workspace, partial(self.workspace.autosave, typing))

    def _recover(self, document: Document, recovery: Recovery) -> None:
        """Text that was being typed is entered. If it is refused, it is there to be finished."""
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
        self.keep_safe()

    def _offer_recovery(self) -> None:
        """There may be a file of each kind, so each answer but "Not now" leads to the next."""
        if (found := left_behind()) is None:
            return
        recovery, document = found

        def settle(how: Then) -> None:
            how()
            self._asked = False

        take = partial(settle, partial(self._recover, document, recovery))
        replaced = self.workspace.get(document.kind)
        answers: dict[str, Then] = {
            "Open it": partial(self.editor.file_menu.when_safe, take, only=[replaced]),
            "Not now": recovery.release,
            "Throw it away": partial(settle, recovery.forget),
        }
        words = f"The editor closed before “{document.name}” was saved."
        self.editor.file_menu.ask("There is unsaved work", words, answers)
