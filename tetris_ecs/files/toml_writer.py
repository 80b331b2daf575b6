"""Changes the values in a typed file, and leaves its comments, order and spelling as they were."""

from pathlib import Path
from typing import Any

from tetris_ecs.files.toml_reader import (
    CASE_MATTERS,
    FORMAT,
    fold_key,
    folded,
    parse_text,
    straightened,
)

NEW_FILE = f"format = {FORMAT}\n"
_LONGEST_INLINE = 100  # A table of more characters gets a heading of its own.


def retyped(text: str, wanted: dict[str, Any], *, keep: bool = False) -> str:
    """The TOML text with these values. Its other top-level keys go, unless `keep` is set."""
    import tomlkit  # Slow to import, and only saving needs it.

    text = straightened(text)
    document, have = tomlkit.parse(text), parse_text(text)
    version = {key: value for key, value in have.items() if fold_key(key) == "format"}
    _update(document, have, version | wanted, keep=keep)
    return tomlkit.dumps(document)


def rewritten(text: str, wanted: dict[str, Any]) -> str:
    """The same, but sure to read back. If its layout cannot be kept, its comments go at the end."""
    if folded(parse_text(kept := retyped(text, wanted)), Path()) == wanted:
        return kept
    lines = (line.strip() for line in text.splitlines())
    comments = (f"{line}\n" for line in lines if line.startswith("#") and line.strip("#. "))
    return retyped(NEW_FILE, wanted) + "".join(comments)


def _update(
    table: Any,
    have: dict[str, Any],
    wanted: dict[str, Any],
    keep: bool = False,
    exact: bool = False,
) -> None:
    fold = str if exact else fold_key
    spelt = {fold(key): key for key in have}
    for key in () if keep else spelt.keys() - map(fold, wanted):
        del table[spelt[key]]
    for key, value in wanted.items():
        typed = spelt.get(fold(key), key)
        old = have.get(typed)
        if isinstance(value, dict) and isinstance(old, dict):
            _update(table[typed], old, value, exact=key in CASE_MATTERS)
        elif _is_tables(value) and _is_tables(old) and hasattr(table[typed], "body"):
            _update_each(table[typed], have[typed], value)
        elif old != value or type(old) is not type(value):
            table[typed] = _item(value, nested=not hasattr(table, "body"))


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(e, dict) for e in value)


def _update_each(array: Any, have: list[dict[str, Any]], wanted: list[dict[str, Any]]) -> None:
    """Each `[[table]]` is matched with the old one that shares the most, its name above all."""
    import tomlkit

    olds = [{fold_key(key): value for key, value in old.items()} for old in have]
    shared = [
        (sum(10 if key == "name" else 1 for key in new if old.get(key) == new[key]), -i, -j)
        for i, old in enumerate(olds)
        for j, new in enumerate(wanted)
    ]
    partners: dict[int, int] = {}
    for count, i, j in sorted(shared, reverse=True):
        if count and -j not in partners and -i not in partners.values():
            partners[-j] = -i
    tables = list(array.body)
    del array[:]
    for j, new in enumerate(wanted):
        table = tables[partners[j]] if j in partners else tomlkit.table()
        _update(table, have[partners[j]] if j in partners else {}, new)
        array.append(table)


def _item(value: Any, nested: bool) -> Any:
    """A value as a person would type it: drawings over several lines, small tables on one."""
    import tomlkit

    if isinstance(value, str) and value.endswith("\n") and value.replace("\n", "").isprintable():
        if not {'"', "\\"} & set(value):
            return tomlkit.value(f'"""\n{value}"""')
    elif _is_tables(value) and not nested:
        array = tomlkit.aot()
        for each in value:
            array.append(table := tomlkit.table())
            _update(table, {}, each)
        return array
    elif isinstance(value, dict) and nested and len(repr(value)) <= _LONGEST_INLINE:
        inline = tomlkit.inline_table()
        inline.update(value)
        return inline
    return value
