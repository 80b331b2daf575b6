"""The editor's form: `ui/model_form.py`'s rows, with more for tables, files and colours.

It goes by each key's type, so a new key needs no code here.
"""

import itertools
from collections.abc import Iterable
from functools import partial
from typing import Any

from tetris_ecs.app.editor.model.bindings import Binding
from tetris_ecs.app.editor.model.form_pages import add_label
from tetris_ecs.app.ui.color_picker import ColorPicker
from tetris_ecs.app.ui.fields import ColorRow, Number, TextArea
from tetris_ecs.app.ui.inputs import Choice, TextField, Toggle, Words
from tetris_ecs.app.ui.model_form import row_for
from tetris_ecs.app.ui.model_keys import ModelKey
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.places import FileType
from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.references import NAMING_KEYS
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter

HELP_HEIGHT = 104
_INSIDE = "/"  # Stands for rules that are written out in place. No name has a slash.
_MOST_SHORT = 60  # Characters of text that gets only one line.
MOST_TYPED = 20_000  # Characters, where a key has no limit of its own.


class DocumentForm:
    """The rows for a document's keys. Each writes its change at once, through the binding."""

    def __init__(self, binding: Binding) -> None:
        self.binding = binding
        self._keys: dict[str, ModelKey] = {}  # By each widget's own key.
        self._catalogues: dict[FileType, Catalogue] = {}
        self._inside: dict[Place, Any] = {}  # So that stepping past such rules loses nothing.
        self._picking: ModelKey | None = None  # The colour whose picker is open.
        self._picker = ColorPicker(self._pick)

    def forget_files(self) -> None:
        self._catalogues = {}

    def rows(self, keys: Iterable[ModelKey]) -> list[Widget]:
        """The rows for these keys. A required table has none, since it is a page of its own."""
        rows = []
        for key in keys:
            for widget in self._rows_for(key, self.binding.get(key)):
                widget.is_marked = widget.label == key.label and self.binding.is_typed(key)
                self._keys[widget.key] = key
                rows.append(widget)
        return rows

    def key_of(self, widget: Widget) -> ModelKey | None:
        return self._keys.get(widget.key)

    def reset(self, widget: Widget) -> None:
        if (key := self.key_of(widget)) and self.binding.is_typed(key):
            self.binding.put(key, None)

    def _rows_for(self, key: ModelKey, value: Any) -> list[Widget]:
        schema, put = key.schema, partial(self.binding.put, key)
        if key.is_table:
            switch = Toggle(
                key.label, value is not None, lambda on: put(key.sample() if on else None)
            )
            return [switch] if key.is_optional else []
        if key.is_list_of_tables:
            item = key.nth(len(value or ()))
            add = partial(self.binding.put, item, item.sample())
            return [Button(add_label(key), add)]
        if file_type := NAMING_KEYS.get(key.name):
            return (
                self._switches(key, [*self._catalogue(file_type)])
                if key.item
                else [self._file(key, file_type, value)]
            )
        if "enum" in key.item:
            return self._switches(key, key.item["enum"])
        if schema.get("format") == "color":
            row = ColorRow(key.label, value, partial(self._open_picker, key))
            return [
                row,
                *(self._picker.widgets(value or "#808080") if key == self._picking else ()),
            ]
        return [self._plain(key, value)]

    def _plain(self, key: ModelKey, value: Any) -> Widget:
        if key.is_text:
            return self._text(key, key.text_of(value))
        row = row_for(key, value, partial(self.binding.put, key))
        row.about = key.help
        if isinstance(row, Choice):
            row.share = Number.share
        elif isinstance(row, Number):
            row.step_by = partial(self._step, key)
        return row

    def _text(self, key: ModelKey, text: str) -> Widget:
        """A row for text, a list or a drawing, with as many lines as it needs."""
        most = key.schema.get("maxLength", MOST_TYPED)

        def typed(text: str) -> None:
            self.binding.put(key, key.value_of(text))

        if key.is_drawing or (key.item and len(text) > 16):
            return TextArea(key.label, text, typed, max(len(text), MOST_TYPED), 2)
        if key.schema.get("type") == "string" and most > _MOST_SHORT:
            return TextArea(key.label, text, typed, most, 1 + 2 * (len(text) > 30))
        field = TextField(
            key.label, text, typed, empty=tr("None"), most=MOST_TYPED if key.item else most
        )
        field.share = 0.42 if key.item else 0.7
        return field

    def _step(self, key: ModelKey, by: int) -> None:
        """Step a number. A run of steps on one key is a single step of undo."""
        value = self.binding.get(key)
        if (new := key.stepped(value, by)) != (key.none_word if value is None else value):
            self.binding.put(key, new, key.name)

    def _switches(self, key: ModelKey, names: list[str]) -> list[Widget]:
        """A switch for each name that a list could hold. Settings typed after a name stay."""
        listed = {str(split_settings(each)[0]): each for each in self.binding.get(key) or ()}

        def switch(name: str, on: bool) -> None:
            others = [typed for each, typed in listed.items() if each != name]
            chosen = [*others, name] if on else others
            self.binding.put(key, chosen if chosen or key.schema.get("default") else None)

        rows: list[Widget] = [Heading(key.label)]
        for name in dict.fromkeys([*names, *listed]):
            label = key.choice_words(name) if "enum" in key.item else listed.get(name, name)
            rows.append(Toggle(label, name in listed, partial(switch, name)))
        return rows

    def _catalogue(self, file_type: FileType) -> Catalogue:
        if file_type not in self._catalogues:
            self._catalogues[file_type] = Catalogue(file_type)
        return self._catalogues[file_type]

    def _file(self, key: ModelKey, file_type: FileType, value: Any) -> Widget:
        if isinstance(value, dict):
            self._inside[key.place], value = value, _INSIDE
        is_needed = not key.is_optional and key.schema.get("default") is not None
        options: dict[Any, Words] = {} if is_needed else {None: tr("Not set")}
        options |= {_INSIDE: tr("Its own")} if key.place in self._inside else {}
        options |= self.titles(file_type, value)

        def choose(name: str | None) -> None:
            self.binding.put(key, self._inside[key.place] if name == _INSIDE else name)

        choice = Choice(key.label, options, value, choose)
        choice.share = 0.68
        return choice

    def titles(self, file_type: FileType, chosen: object) -> dict[str, Words]:
        """The title of each file that can be chosen, by its name.

        One that does not load is left out, since the choice could not be stepped past it.
        """
        catalogue, own = self._catalogue(file_type), self.binding.document.path
        keys = [*catalogue]
        place = keys.index(str(chosen)) if chosen in keys else 0
        broken = {name for name, path in file_type.names().items() if path == own}
        for way in (keys[place + 1 :], keys[:place][::-1], keys[::-1]):
            broken |= {*itertools.takewhile(lambda key: catalogue[key].problem, way)}
        return {key: title for key, title in catalogue.titles().items() if key not in broken}

    def _open_picker(self, key: ModelKey) -> None:
        self._picking = None if key == self._picking else key

    def _pick(self, color: str) -> None:
        if self._picking is not None:
            self.binding.put(self._picking, color, "color")

    def draw_help(self, painter: Painter, panel: Box, widget: Widget) -> None:
        """Draw a row's key as the file spells it, and its help, at the foot of a panel."""
        box, key = panel.trimmed(top=panel.height - HELP_HEIGHT), self.key_of(widget)
        words = widget.about or (key.help if key else "")
        name = ".".join(step for step in key.place if isinstance(step, str)) if key else ""
        painter.panel(Box(box.x, box.y + 8, box.width, 1), painter.skin.line, 0)
        painter.text(
            name or widget.label, box.x, box.y + 25, painter.skin.accent, bold=True, room=box.width
        )
        painter.paragraph(words, box.trimmed(top=37, bottom=-14), painter.skin.text)
