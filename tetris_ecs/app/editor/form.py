"""Makes the widgets for a model's keys. It goes by their types, so a new key needs no code."""

import itertools
from collections.abc import Iterable
from functools import partial
from typing import Any

from tetris_ecs.app.editor.model.bindings import Binding
from tetris_ecs.app.ui.color_picker import ColorPicker
from tetris_ecs.app.ui.fields import ColorRow, Number, TextArea
from tetris_ecs.app.ui.inputs import Choice, TextField, Toggle, Words
from tetris_ecs.app.ui.model_keys import Key
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.places import Shelf
from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.references import NAMING_KEYS
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter

HELP_HEIGHT = 104
_INSIDE = "/"  # Stands for rules that are written out in place. No name has a slash.
_MOST_SHORT = 60  # Characters of text that gets only one line.
_MOST_TYPED = 20_000


def _words(word: str) -> str:
    return word.replace("_", " ").capitalize()


class Form:
    """Each widget writes its change straight back, through the binding."""

    def __init__(self, binding: Binding) -> None:
        self.binding = binding
        self._keys: dict[str, Key] = {}  # By each widget's own key.
        self._catalogues: dict[Shelf, Catalogue] = {}
        self._inside: dict[Place, Any] = {}  # So that stepping past such rules loses nothing.
        self._picking: Key | None = None  # The colour whose picker is open.
        self._picker = ColorPicker(self._pick)

    def forget_files(self) -> None:
        self._catalogues = {}

    def rows(self, keys: Iterable[Key]) -> list[Widget]:
        """A table that is always there has none, since it is a page of its own."""
        rows = []
        for key in keys:
            for widget in self._rows_for(key, self.binding.get(key)):
                widget.is_marked = widget.label == key.label and self.binding.is_typed(key)
                self._keys[widget.key] = key
                rows.append(widget)
        return rows

    def key_of(self, widget: Widget) -> Key | None:
        return self._keys.get(widget.key)

    def reset(self, widget: Widget) -> None:
        if (key := self.key_of(widget)) and self.binding.is_typed(key):
            self.binding.put(key, None)

    def _rows_for(self, key: Key, value: Any) -> list[Widget]:
        schema, put = key.schema, partial(self.binding.put, key)
        if key.is_table:
            switch = Toggle(
                key.label, value is not None, lambda on: put(key.sample() if on else None)
            )
            return [switch] if key.is_optional else []
        if key.is_list_of_tables:
            item = key.nth(len(value or ()))
            add = partial(self.binding.put, item, item.sample())
            return [Button(f"+  Add a {key.label.lower()}", add)]
        if shelf := NAMING_KEYS.get(key.name):
            return (
                self._switches(key, [*self._catalogue(shelf)])
                if key.item
                else [self._file(key, shelf, value)]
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

    def _plain(self, key: Key, value: Any) -> Widget:
        schema, put, text = key.schema, partial(self.binding.put, key), key.text_of(value)
        kind, most = schema.get("type"), schema.get("maxLength", _MOST_TYPED)

        def typed(text: str) -> None:
            put(key.value_of(text))

        if kind == "boolean" and not key.is_optional:
            return Toggle(key.label, bool(value), put)
        if kind == "boolean":
            switches: dict[Any, str] = {
                key.text_of(None): _words(key.text_of(None)),
                True: "On",
                False: "Off",
            }
            return _narrow(Choice(key.label, switches, text if value is None else value, put))
        if len(words := schema.get("enum") or schema.get("examples", ())) > 1:
            return _narrow(Choice(key.label, {each: _words(each) for each in words}, value, put))
        if kind in ("integer", "number"):
            return Number(key.label, text, typed, partial(self._step, key))
        if key.is_drawing or (key.item and len(text) > 16):
            return TextArea(key.label, text, typed, max(len(text), _MOST_TYPED), 2)
        if kind == "string" and most > _MOST_SHORT:
            return TextArea(key.label, text, typed, most, 1 + 2 * (len(text) > 30))
        field = TextField(
            key.label, text, typed, empty="None", most=_MOST_TYPED if key.item else most
        )
        field.share = 0.42 if key.item else 0.7
        return field

    def _step(self, key: Key, by: int) -> None:
        """By about a tenth, once it is large. Under its least comes the word for no value."""
        value, (least, most) = self.binding.get(key), key.limits
        if value is None:
            new: Any = least if by > 0 else key.text_of(None)
        else:
            size = abs(value) - (by * value < 0)
            step = key.schema.get("multiple_of") or 10 ** max(0, len(str(int(max(0, size)))) - 2)
            new = round(value + by * step, 6)
            is_below = new < least and "none" in key.schema
            new = key.text_of(None) if is_below else max(least, min(most, new))
        if new != (key.text_of(None) if value is None else value):
            whole = isinstance(new, float) and new.is_integer()
            self.binding.put(key, int(new) if whole else new, key.name)

    def _switches(self, key: Key, names: list[str]) -> list[Widget]:
        """For a list of names. What is typed after a name, as a mod's settings are, stays."""
        listed = {str(split_settings(each)[0]): each for each in self.binding.get(key) or ()}

        def switch(name: str, on: bool) -> None:
            kept = [typed for each, typed in listed.items() if each != name]
            chosen = [*kept, name] if on else kept
            self.binding.put(key, chosen if chosen or key.schema.get("default") else None)

        rows: list[Widget] = [Heading(key.label)]
        for name in dict.fromkeys([*names, *listed]):
            label = _words(name) if "enum" in key.item else listed.get(name, name)
            rows.append(Toggle(label, name in listed, partial(switch, name)))
        return rows

    def _catalogue(self, shelf: Shelf) -> Catalogue:
        if shelf not in self._catalogues:
            self._catalogues[shelf] = Catalogue(shelf)
        return self._catalogues[shelf]

    def _file(self, key: Key, shelf: Shelf, value: Any) -> Widget:
        if isinstance(value, dict):
            self._inside[key.place], value = value, _INSIDE
        is_needed = not key.is_optional and key.schema.get("default") is not None
        options: dict[Any, Words] = {} if is_needed else {None: "Not set"}
        options |= {_INSIDE: "Its own"} if key.place in self._inside else {}
        options |= self.titles(shelf, value)

        def choose(name: str | None) -> None:
            self.binding.put(key, self._inside[key.place] if name == _INSIDE else name)

        choice = Choice(key.label, options, value, choose)
        choice.share = 0.68
        return choice

    def titles(self, shelf: Shelf, chosen: object) -> dict[str, Words]:
        """A file that does not load is left out, since the choice could not be stepped past it."""
        catalogue, own = self._catalogue(shelf), self.binding.document.path
        keys = [*catalogue]
        place = keys.index(str(chosen)) if chosen in keys else 0
        broken = {name for name, path in shelf.names().items() if path == own}
        for way in (keys[place + 1 :], keys[:place][::-1], keys[::-1]):
            broken |= {*itertools.takewhile(lambda key: catalogue[key].problem, way)}
        return {key: title for key, title in catalogue.titles().items() if key not in broken}

    def _open_picker(self, key: Key) -> None:
        self._picking = None if key == self._picking else key

    def _pick(self, color: str) -> None:
        if self._picking is not None:
            self.binding.put(self._picking, color, "color")

    def draw_help(self, painter: Painter, box: Box, widget: Widget) -> None:
        """The focused key as the file spells it, and what the manual says of it."""
        key = self.key_of(widget)
        words = widget.about or (key.help if key else "")
        name = ".".join(step for step in key.place if isinstance(step, str)) if key else ""
        painter.panel(Box(box.x, box.y + 8, box.width, 1), painter.skin.line, 0)
        painter.text(
            name or widget.label, box.x, box.y + 25, painter.skin.accent, bold=True, room=box.width
        )
        painter.paragraph(words, box.trimmed(top=37, bottom=-14), painter.skin.text)


def _narrow(choice: Choice[Any]) -> Widget:
    choice.share = 0.42
    return choice
