"""The keys of a model, as a form needs to know them. They are read from its JSON Schema.

So a key that is added to a model, with `explained`, is in the editor with no more code.
"""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.references import NAMING_KEYS

_ROWS, _DRAWINGS = " / ", " | "  # What parts them on a form's one line.


class Key(NamedTuple):
    """One key of a file. `schema` has no references left in it, and no option of null."""

    place: Place
    schema: dict[str, Any]
    is_optional: bool = False

    @property
    def name(self) -> str:
        return next(step for step in reversed(self.place) if isinstance(step, str))

    @property
    def label(self) -> str:
        words = re.sub(r"color", "colour", self.name).split("_")
        words = [each.upper() if each in ("das", "arr") else each for each in words]
        return " ".join([words[0][:1].upper() + words[0][1:], *words[1:]])

    @property
    def help(self) -> str:
        """The manual's words, and its limits where they are near enough to matter."""
        words = str(self.schema.get("description", "")).replace("`", "").rstrip(".")
        least, most = self.limits
        limits = f" From {least:g} to {most:,g}." if most < 1000 else ""
        return f"{words}.{limits}" if words else limits.strip()

    @property
    def limits(self) -> tuple[float, float]:
        schema = self.schema
        least = schema.get("ge", schema.get("minimum", float("-inf")))
        return least, schema.get("le", schema.get("maximum", float("inf")))

    @property
    def item(self) -> dict[str, Any]:
        """The schema of a list's items. For anything else, it is empty."""
        return self.schema.get("items") or [*self.schema.get("prefixItems", ()), {}][0]

    @property
    def is_table(self) -> bool:
        return "properties" in self.schema

    @property
    def is_list_of_tables(self) -> bool:
        return "properties" in self.item

    @property
    def is_list_of_names(self) -> bool:
        """Of words or of installed files. A form has a switch for each that it could hold."""
        return bool(self.item) and (self.name in NAMING_KEYS or "enum" in self.item)

    @property
    def is_drawing(self) -> bool:
        return "drawing" in (self.schema.get("format"), self.item.get("format"))

    @property
    def keys(self) -> list["Key"]:
        """Those of a table."""
        return [
            Key((*self.place, name), schema, "optional" in schema)
            for name, schema in self.schema["properties"].items()
        ]

    @property
    def keys_of_page(self) -> list["Key"]:
        """For one of `pages_in`."""
        return [key for key in self.keys if not key.is_list_of_names] if self.is_table else [self]

    def nth(self, index: int) -> "Key":
        return Key((*self.place, index), self.item)

    def sample(self) -> dict[str, Any]:
        """A table to start from: an example of each key that it needs, or else its first key."""
        needed = [key for key in self.keys if key.name in self.schema.get("required", ())]
        examples = {key.name: key.schema["examples"][0] for key in needed}
        return examples or {self.keys[0].name: self.keys[0].schema["default"]}

    def text_of(self, value: Any) -> str:
        """A value on one line, as `value_of` reads it."""
        if self.item.get("format") == "drawing":
            return _DRAWINGS.join(map(on_one_line, value))
        if self.is_drawing:
            return on_one_line(value)
        if isinstance(value, list):
            return ", ".join(map(self.text_of, value))
        if value is None:
            return str(self.schema.get("none", ""))
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    def value_of(self, text: str) -> Any:
        """What was typed, as the file would have it. Whether it is right is the loader's affair."""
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
        return _number(text) if self.schema.get("type") in ("integer", "number") else text


def on_one_line(art: str | list[str]) -> str:
    """A drawing as a form shows it, with a slash between its rows."""
    return _ROWS.join(art.splitlines() if isinstance(art, str) else art)


def drawing_from(text: str) -> str:
    """The drawing that such a line stands for."""
    return "".join(f"{row.strip()}\n" for row in text.split(_ROWS.strip()) if row.strip())


def _number(text: str) -> Any:
    for kind in (int, float):
        try:
            return kind(text.replace("−", "-"))
        except ValueError:
            continue
    return text


@functools.cache
def root_of(model: type[BaseModel]) -> Key:
    """The whole of a model, as a table."""
    schema = model.model_json_schema()
    return Key((), _resolved(schema, schema.pop("$defs", {})))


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
        schema["properties"] = {name: _resolved(each, known) for name, each in keys}
    return schema


def pages_in(table: Key, values: dict[str, Any]) -> Iterator[Key]:
    """A table and each table or list of names within it, in order. Each is one page of a form."""
    yield table
    for key in table.keys:
        value = values.get(key.name)
        if key.is_list_of_names:
            yield key
        elif key.is_table and value is not None:
            yield from pages_in(key, value)
        elif key.is_list_of_tables:
            for index, item in enumerate(value or ()):
                yield from pages_in(key.nth(index), item)
