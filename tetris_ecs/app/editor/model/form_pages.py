"""Splits the keys of a model into the pages of the editor's form."""

from collections.abc import Iterator

from tetris_ecs.app.ui.model_keys import ModelKey
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.references import NAMING_KEYS
from tetris_ecs.rules.translatable import authored


def pages_in(table: ModelKey, values: Tables) -> Iterator[ModelKey]:
    """A table and each table or list of names within it, in order. Each is one page of a form."""
    yield table
    for key in table.keys:
        value = values.get(key.name)
        if _is_list_of_names(key):
            yield key
        elif key.is_table and value is not None:
            yield from pages_in(key, value)
        elif key.is_list_of_tables:
            for index, item in enumerate(value or ()):
                yield from pages_in(key.nth(index), item)


def keys_on(page: ModelKey) -> list[ModelKey]:
    """The keys that one of `pages_in` shows."""
    return [key for key in page.keys if not _is_list_of_names(key)] if page.is_table else [page]


def add_label(tables: ModelKey) -> str:
    """The label of the button that adds to a list of tables. Each is a message of its own."""
    return authored(f"+  Add a {tables.label.lower()}", __file__)


def remove_label(tables: ModelKey) -> str:
    """The label of the button that takes one table out of a list."""
    return authored(f"Remove this {tables.label.lower()}", __file__)


def _is_list_of_names(key: ModelKey) -> bool:
    """Whether a key lists keywords or installed files. Its page has a switch for each of them."""
    return bool(key.item) and (key.name in NAMING_KEYS or "enum" in key.item)
