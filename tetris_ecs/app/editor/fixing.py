"""Shows a file's faults where they are in a form, and the dialog in which one is fixed."""

from collections.abc import Iterable, Sequence
from functools import partial

from tetris_ecs.app.editor.form import MOST_TYPED
from tetris_ecs.app.editor.model import fixes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.faults import Fault
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.fields import TextArea, compact
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.model_keys import ModelKey
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button, Widget
from tetris_ecs.content.files.tables import Tables, value_at
from tetris_ecs.rules.translatable import tr, tr_context


def with_faults(
    stage: Stage, document: Document, rows: Sequence[Widget], faults: Iterable[Fault]
) -> list[Widget]:
    """The rows with each fault in place of the row for its key, or at the top if there is none."""
    rows, others = [*rows], []
    for fault in faults:
        label, value = ModelKey(fault.place, {}).label, fixes.text_of(fault.value)[:120]
        row = Button(label, partial(ask_to_fix, stage, document, fault), fault.words, value)
        row.is_faulty, row.verb = True, tr("fix")
        labels = [each.label if each.can_focus and not each.is_faulty else None for each in rows]
        if label in labels:
            rows[labels.index(label)] = row
        else:
            others.append(row)
    return [*others, *rows]


def ask_to_fix(stage: Stage, document: Document, fault: Fault) -> None:
    """Open the dialog that offers likely corrections for a fault, and its value to retype."""
    stage.open(FixDialog, document, fault)


class FixDialog(QuestionDialog):
    """The dialog that shows one fault, with its reason. Each answer is a step of undo."""

    def __init__(self, stage: Stage, document: Document, fault: Fault) -> None:
        guesses = fixes.guesses(document, fault).items()
        answers: Acts = {label: partial(document.retype, tables) for label, tables in guesses}
        name = ModelKey(fault.place, {}).name
        super().__init__(stage, tr("Fix “{key}”", key=name), fault.words, answers)
        self.document, self.fault = document, fault
        self.key = TextField(tr_context("of a file", "Key"), name, lambda _: None, most=60)
        text = fixes.text_of(fault.value)
        self.value = TextArea(tr("Value"), text, lambda _: None, max(len(text), MOST_TYPED), 2)
        shown = value_at(document.tables, fault.place)
        is_stood_in_for = shown not in (None, fault.value) and fault.place[0] != "level"
        rows = [
            *self.menu.widgets,
            *([self.key] if "unknown key" in fault.words.lower() else []),
            self.value,
            Button(tr("Use what is typed"), self._use_typed),
            Button(
                tr("Use what the editor shows")
                if is_stood_in_for
                else tr_context("a key of a file", "Remove it"),
                lambda: self._fix(fixes.without(document, fault)),
            ),
        ]
        self.menu.fill([*map(compact, rows)])

    def _use_typed(self) -> None:
        typed = self.document.typed
        self._fix(fixes.retyped_as(typed, self.fault, self.key.text.strip(), self.value.text))

    def _fix(self, typed: Tables) -> None:
        """Apply a correction. If the value is still at fault, ask again with the new reason."""
        before = self.document.faults
        self.answer(partial(self.document.retype, typed))
        for fault in self.document.faults:
            if fault.place == self.fault.place or fault.place not in (e.place for e in before):
                ask_to_fix(self.stage, self.document, fault)
                break
