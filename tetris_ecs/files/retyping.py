"""Changes the values in a typed file, and leaves its comments, order and spelling as they were."""

from typing import Any

from tetris_ecs.files.typed import CASE_MATTERS, fold_key, parse_text, straightened


def retyped(text: str, wanted: dict[str, Any], *, keep: bool = False) -> str:
    """The TOML text with these values. Its other top-level keys go, unless `keep` is set."""
    import tomlkit  # Slow to import, and only saving needs it.

    text = straightened(text)
    document = tomlkit.parse(text)
    _update(document, parse_text(text), wanted, keep=keep)
    return tomlkit.dumps(document)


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
        elif old != value or type(old) is not type(value):
            table[typed] = value
