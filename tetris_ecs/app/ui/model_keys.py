"""The keys of a model, as a form needs to know them. They are read from its JSON Schema.

So a key that is added to a model, with `explained`, is in the editor with no more code. Its label,
choices and help are translatable too, and `tools/form_words.py` gathers them for the catalogs.
"""

import functools
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from tetris_ecs.content.files.tables import Place
from tetris_ecs.rules.table import FormHints
from tetris_ecs.rules.translatable import as_text, authored, tr, tr_join, tr_number

_ROWS, _DRAWINGS = " / ", " | "  # What separates them on a form's one line.
_TOP_KEY = "setting, or key of a file"  # The context of a label, for translators.


class ModelKey(NamedTuple):
    """One key of a model. `schema` has its hints, no references, and no option of null."""

    place: Place
    schema: dict[str, Any]
    is_optional: bool = False

    @property
    def name(self) -> str:
        return next(step for step in reversed(self.place) if isinstance(step, str))

    @property
    def label(self) -> str:
        if "label" in self.schema:
            return authored(self.schema["label"])
        words = re.sub(r"color", "colour", self.name).split("_")
        words = [each.upper() if each in ("das", "arr") else each for each in words]
        label = " ".join([words[0][:1].upper() + words[0][1:], *words[1:]])
        return authored(label, __file__, self._label_context)

    @property
    def _label_context(self) -> str:
        """The table that it is in, since `lines` means one thing in a goal and another in a score.

        Rules are the same keys inside a puzzle as in a file of their own.
        """
        tables = [step for step in self.place if isinstance(step, str)][:-1]
        return f"key in [{tables[-1]}]" if tables and tables[-1] != "rules" else _TOP_KEY

    @property
    def description(self) -> str:
        return authored(self.schema.get("description", ""))

    @property
    def help(self) -> str:
        """The description, and the limits where they are near enough to matter."""
        least, most = self.limits
        limits = tr("From {least} to {most}.", least=tr_number(least), most=tr_number(most))
        return tr_join(" ", (self.description, limits if most < 1000 else ""))

    @property
    def limits(self) -> tuple[float, float]:
        schema = self.schema
        least = schema.get("ge", schema.get("minimum", -math.inf))
        return least, schema.get("le", schema.get("maximum", math.inf))

    @property
    def none_word(self) -> str:
        """The word that a file has for no value, such as "player". Most keys have none."""
        return as_text(self.schema.get("none", ""))

    @property
    def options(self) -> Mapping[Any, Any] | None:
        """The words for each value that can be chosen, or None if the key is no choice."""
        if "options" in self.schema:
            return dict(self.schema["options"])
        if self.is_switch and self.is_optional:
            unset = {self.none_word: self.choice_words(self.none_word)}
            return {**unset, True: tr("On"), False: tr("Off")}
        keywords = self.schema.get("enum") or self.schema.get("examples", ())
        return {each: self.choice_words(each) for each in keywords} if len(keywords) > 1 else None

    def choice_words(self, keyword: str) -> str:
        """The words for one of the keywords that it may hold."""
        return _as_choice(_spelt_out(keyword), self.name)

    @property
    def item(self) -> dict[str, Any]:
        """The schema of a list's items. For anything else, it is empty."""
        return self.schema.get("items") or [*self.schema.get("prefixItems", ()), {}][0]

    @property
    def is_switch(self) -> bool:
        return self.schema.get("type") == "boolean"

    @property
    def is_number(self) -> bool:
        return self.schema.get("type") in ("integer", "number")

    @property
    def is_text(self) -> bool:
        """Whether its value is typed as text, as a name, a list or a drawing is."""
        return self.options is None and not self.is_switch and not self.is_number

    @property
    def is_table(self) -> bool:
        return "properties" in self.schema

    @property
    def is_list_of_tables(self) -> bool:
        return "properties" in self.item

    @property
    def is_drawing(self) -> bool:
        return "drawing" in (self.schema.get("format"), self.item.get("format"))

    @property
    def keys(self) -> list["ModelKey"]:
        """The keys inside this one, which is a table."""
        return [
            ModelKey((*self.place, name), schema, "optional" in schema)
            for name, schema in self.schema["properties"].items()
        ]

    def key(self, name: str) -> "ModelKey":
        """The key of this name inside this one, which is a table."""
        return {key.name: key for key in self.keys}[name]

    def nth(self, index: int) -> "ModelKey":
        return ModelKey((*self.place, index), self.item)

    def with_hints(self, hints: FormHints) -> "ModelKey":
        return self._replace(schema={**self.schema, **hints})

    def stepped(self, value: float | None, by: int) -> float | str:
        """The number one step up or down, within the limits. Under the least comes `none_word`.

        A step is 1, or the key's own `multiple_of`. For a large number it grows to the unit of
        the second digit.
        """
        least, most = self.limits
        if value is None:
            new = least if by > 0 else None
        else:
            size = abs(value) - (by * value < 0)
            step = self.schema.get("multiple_of") or 10 ** max(0, len(str(int(max(0, size)))) - 2)
            new = round(value + by * step, 6)
            new = None if new < least and self.none_word else max(least, min(most, new))
        if new is None:
            return self.none_word
        return int(new) if float(new).is_integer() else new

    def sample(self) -> dict[str, Any]:
        """A new table: an example of each required key, or else its first key's default."""
        needed = [key for key in self.keys if key.name in self.schema.get("required", ())]
        examples = {key.name: key.schema["examples"][0] for key in needed}
        return examples or {self.keys[0].name: self.keys[0].schema["default"]}

    def text_of(self, value: Any) -> str:
        """A value as one line of text, which `value_of` reads back."""
        if self.item.get("format") == "drawing":
            return _DRAWINGS.join(map(on_one_line, value))
        if self.is_drawing:
            return on_one_line(value)
        if isinstance(value, list):
            return ", ".join(map(self.text_of, value))
        if value is None:  # It is shown translated, but a field that is being typed in is not.
            return authored(self.none_word, __file__, "in place of a number")
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    def value_of(self, text: str) -> Any:
        """The value that typed text stands for. It is not checked, since the loader does that."""
        if self.item.get("format") == "drawing":
            return [drawing_from(each) for each in text.split(_DRAWINGS.strip()) if each.strip()]
        if self.is_drawing:
            return drawing_from(text) or None
        if self.item.get("type") in ("integer", "number"):
            numbers = [*map(_number, re.findall(r"[^\s,;×x\[\]()]+", text))]
            return numbers or (None if self.is_optional else [])
        if self.item:
            return [each.strip() for each in text.split(",") if each.strip()]
        if not text:
            return None
        return _number(text) if self.is_number else text


def _spelt_out(keyword: str) -> str:
    return keyword.replace("_", " ").capitalize()


def _as_choice(words: str, key_name: str) -> str:
    return authored(words, __file__, f"choice for {key_name}")


def on_one_line(art: str | list[str]) -> str:
    """A drawing as a form shows it, with a slash between its rows."""
    return _ROWS.join(art.splitlines() if isinstance(art, str) else art)


def drawing_from(text: str) -> str:
    """The drawing that a line from `on_one_line` stands for."""
    return "".join(f"{row.strip()}\n" for row in text.split(_ROWS.strip()) if row.strip())


def _number(text: str) -> Any:
    for kind in (int, float):
        try:
            return kind(text.replace("−", "-"))
        except ValueError:
            continue
    return text


@functools.cache
def root_of(model: type) -> ModelKey:
    """The whole of a model or a dataclass, as a table."""
    schema = TypeAdapter(model).json_schema()
    return ModelKey((), _resolved(schema, schema.pop("$defs", {})))


def _resolved(schema: dict[str, Any], known: dict[str, Any]) -> dict[str, Any]:
    schema = dict(schema)
    if options := schema.pop("anyOf", None):
        schema = options[0] | schema | {"optional": True}
    if reference := schema.pop("$ref", None):
        schema = known[reference.rpartition("/")[2]] | schema
    if "items" in schema:
        schema["items"] = _resolved(schema["items"], known)
    if "properties" in schema:
        keys = schema["properties"].items()
        schema["properties"] = {name: _marked(_resolved(each, known), name) for name, each in keys}
    return schema


def _marked(schema: dict[str, Any], name: str) -> dict[str, Any]:
    """A key's schema, in which the words that its model declares are translatable.

    The hints that a screen adds later are left alone, since they may be players' names.
    """
    marked = dict(schema)
    if words := schema.get("description"):
        marked["description"] = authored(f"{words.replace('`', '').rstrip('.')}.", __file__)
    if "label" in schema:
        marked["label"] = authored(schema["label"], __file__, _TOP_KEY)
    if "empty" in schema:
        marked["empty"] = _as_choice(schema["empty"], name)
    if "options" in schema:
        marked["options"] = {
            value: words if callable(words) else _as_choice(words, name)
            for value, words in schema["options"].items()
        }
    return marked
