"""Merges the changes that two running copies of the game have made to the same data."""

import difflib
from typing import Any, NamedTuple


def merged_table(
    base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]
) -> dict[str, Any]:
    """A three-way merge: our changes since `base`, applied to `theirs`.

    In a conflict, ours wins.
    """
    table = {key: value for key, value in theirs.items() if key in ours or key not in base}
    for key, value in ours.items():
        if value != base.get(key):
            table[key] = _merged(base.get(key), value, theirs.get(key))
    return table


def merged_set(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """A three-way merge of sets, with what either side added and without what either removed."""
    was, mine, there = set(base), set(ours), set(theirs)
    added = [each for each in theirs if each not in was and each not in mine]
    return added + [each for each in ours if each in there or each not in was]


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    versions = base, ours, theirs
    if all(isinstance(each, dict) for each in versions):
        return merged_table(*versions)
    if all(map(_is_list_of_tables, versions)):
        return _merged_tables(*versions)
    return ours


def _merged_tables(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    """A three-way merge of lists of tables.

    The tables have no names, so they are matched up by those that were left unchanged.
    """
    mine, others = _edits(base, ours), _edits(base, theirs)
    tables = []
    for place in range(len(base) + 1):
        tables += mine.inserted.get(place, []) + others.inserted.get(place, [])
        if place in mine.surviving and place in others.surviving:
            tables.append(merged_table(base[place], mine.surviving[place], others.surviving[place]))
    return tables or ours


class _Edits(NamedTuple):
    surviving: dict[int, Any]  # What each table has become, by its old place.
    inserted: dict[int, list[Any]]  # New tables, by the old place that they stand before.


def _edits(old: list[Any], new: list[Any]) -> _Edits:
    edits = _Edits({}, {})
    matcher = difflib.SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)])
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        tables = new[new_start:new_end]
        edits.surviving.update(zip(range(start, end), tables, strict=False))
        edits.inserted.setdefault(end, []).extend(tables[end - start :])
    return edits


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
