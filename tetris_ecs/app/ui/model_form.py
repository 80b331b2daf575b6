"""Makes menu rows from the keys of a model, so that a screen only names those that it shows.

A key's type picks its widget. Its label, help, steps and wording are declared on the model, with
`explained` and `form_hint` from `rules/table.py`.
"""

from collections.abc import Callable
from typing import Any, Unpack

from tetris_ecs.app.ui.fields import Number, TypedSlider
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Toggle, number_words
from tetris_ecs.app.ui.model_keys import ModelKey, root_of
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.rules.table import FormHints


class ModelForm:
    """The rows for one instance of a model or a dataclass. An edit calls `change(name=value)`.

    For example:

        form = ModelForm(stage.settings, stage.change)
        menu.fill([form.row("ghost"), form.row("theme", options=installed_themes)])
    """

    def __init__(self, values: Any, change: Callable[..., object]) -> None:
        self.values, self.change = values, change

    def row(self, name: str, shown: object = None, **hints: Unpack[FormHints]) -> Widget:
        """The row for one key. `hints` add what only the screen knows, and win over the model's.

        `shown` stands in for the stored value, as a board's real width does for a width of 0.
        """
        key = root_of(self.values.__class__).key(name).with_hints(hints)
        value = getattr(self.values, name) if shown is None else shown
        return row_for(key, value, lambda new: self.change(**{name: new}))


def row_for(key: ModelKey, value: Any, put: Callable[[Any], object]) -> Widget:
    """The widget that edits a key's value, and gives each new one to `put`."""
    label, about, schema = key.label, key.description, key.schema
    if key.is_text:
        return TextField(label, key.text_of(value), put, about, schema.get("empty", ""))
    if key.options is not None:
        is_unset_switch = value is None and key.is_switch
        return Choice(label, key.options, key.none_word if is_unset_switch else value, put, about)
    if key.is_switch:
        return Toggle(label, bool(value), put, about)
    if "steps" in schema:
        words = schema.get("words", number_words)
        slider = Slider(label, schema["steps"], value, put, words, about)
        return TypedSlider(slider, schema["read"]) if "read" in schema else slider
    return Number(
        label,
        key.text_of(value),
        lambda text: put(key.value_of(text)),
        lambda by: put(key.stepped(value, by)),
        about,
    )
