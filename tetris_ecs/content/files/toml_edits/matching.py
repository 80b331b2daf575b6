"""Works out which of a file's old keys and list items the new ones are, so comments can follow."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import Any

from tetris_ecs.content.files.toml_reader import CASE_MATTERS, fold_key


def same(old: Any, new: Any, exact: bool = False) -> bool:
    """Whether two values mean the same. With `exact`, their keys must be spelt alike too."""
    return _comparable(old, exact) == _comparable(new, exact)


def _comparable(value: Any, exact: bool) -> Hashable:
    if isinstance(value, dict):
        keys = value if exact else map(fold_key, value)
        return frozenset(
            (key, _comparable(each, exact or key in CASE_MATTERS))
            for key, each in zip(keys, value.values(), strict=True)
        )
    if isinstance(value, list | tuple):
        return tuple(_comparable(each, exact) for each in value)
    if isinstance(value, bool | float):  # To Python, 1, 1.0 and True are equal, and NaNs are not.
        return type(value).__name__, repr(value)
    plain: Hashable = value
    return plain


def is_exact(key: str, inside_exact: bool) -> bool:
    """Whether the keys under this one are taken letter for letter, as a legend's are."""
    return inside_exact or fold_key(key) in CASE_MATTERS


def respelt(new: dict[str, Any], old: dict[str, Any], exact: bool = False) -> dict[str, Any]:
    """The new table, with each key spelt as it is in the old one."""
    if exact:
        return new
    typed = {fold_key(key): key for key in old}
    return {
        key if key in old else typed.get(fold_key(key), key): value for key, value in new.items()
    }


def origins(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """The index in the old list of each item of the new one, by index. Added items have none."""
    before, after = ([_comparable(each, False) for each in items] for items in (old, new))
    found = _equal_in_order(before, after)
    unused = set(range(len(old))) - set(found.values())

    def pair(j: int, i: int) -> None:
        if j not in found and i in unused:
            found[j] = i
            unused.remove(i)

    # The surest signs come first: an equal item elsewhere, a like one, and then the same place.
    likenesses = [
        (-score, abs(i - j), j, i)
        for j in range(len(new))
        if j not in found
        for i in unused
        if (score := float("inf") if before[i] == after[j] else _likeness(old[i], new[j]))
    ]
    for _, _, j, i in sorted(likenesses):
        pair(j, i)
    for j in range(len(new)):
        if j == 0 or j - 1 in found:
            pair(j, found.get(j - 1, -1) + 1)
    return found


def _equal_in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """The old index of each item that has neither changed nor moved, by its new index."""
    # The ends are matched first, because difflib may pair one of several equal rows with another.
    start, end, shortest = 0, 0, min(len(old), len(new))
    while start < shortest and old[start] == new[start]:
        start += 1
    while start + end < shortest and old[-1 - end] == new[-1 - end]:
        end += 1
    found = {i: i for i in range(start)}
    found |= {len(new) - i: len(old) - i for i in range(1, end + 1)}
    middles = old[start : len(old) - end], new[start : len(new) - end]
    for i, j, size in SequenceMatcher(None, *middles).get_matching_blocks():
        found |= {start + j + step: start + i + step for step in range(size)}
    in_place = {i: i for i in range(shortest) if old[i] == new[i]}
    return in_place if len(old) == len(new) and len(in_place) >= len(found) else found


def _likeness(old: Any, new: Any) -> int:
    """A score for what two tables share, or for a name and a table that holds it."""
    if isinstance(old, dict) and isinstance(new, dict):
        # A name tells tables apart best, and other text does so better than a number.
        return sum(
            10 if fold_key(key) == "name" else 3 if isinstance(value, str) else 1
            for key, value in respelt(new, old).items()
            if old.get(key) == value
        )
    name, table = (old, new) if isinstance(new, dict) else (new, old)
    return 10 * (isinstance(name, str) and isinstance(table, dict) and name in table.values())


def unmoved(origin: dict[int, int]) -> set[int]:
    """The new indexes of the items that keep their order, round which the others have moved."""
    new_indexes = sorted(origin)
    old_indexes = [origin[j] for j in new_indexes]
    matcher = SequenceMatcher(None, sorted(old_indexes), old_indexes)
    return {j for _, at, size in matcher.get_matching_blocks() for j in new_indexes[at : at + size]}
