"""A typed file's values as plain tables and lists, and the way to one value among them."""

from typing import Any

Tables = dict[str, Any]
Place = tuple[str | int, ...]  # The keys and the indexes that lead to a value.


def as_list(value: Any) -> list[Any]:
    """The items of a list, for which a single one may have been typed."""
    return list(value) if isinstance(value, list) else [] if value is None else [value]


def value_at(value: Any, place: Place) -> Any:
    """The value at a place, or None if there is none."""
    for step in place:
        if isinstance(step, int):
            value = items[step] if step < len(items := as_list(value)) else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def items_at(tables: Tables, place: Place) -> list[tuple[Place, Any]]:
    """The place and the value of each item of a list. A single value counts as one item."""
    value = value_at(tables, place)
    if isinstance(value, list):
        return [((*place, index), item) for index, item in enumerate(value)]
    return [] if value is None else [(place, value)]


def with_value(tables: Tables, place: Place, value: Any) -> Tables:
    """A copy that has this value at a place. None takes out the key or the item that is there."""
    return dict(_with_value(tables, place, value))


def _with_value(within: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    step, inner = place[0], _with_value(value_at(within, place[:1]), place[1:], value)
    if isinstance(step, str):
        return changed(within if isinstance(within, dict) else {}, **{step: inner})
    items = as_list(within)
    items[step : step + 1] = [] if inner is None else [inner]
    return items


def changed(table: Tables, /, **changes: Any) -> Tables:
    """A copy with these keys changed. A key that is given None goes."""
    return {key: value for key, value in (table | changes).items() if value is not None}
