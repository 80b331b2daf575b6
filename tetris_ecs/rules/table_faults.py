"""The words for a value that pydantic has refused: where it is, and what is wrong with it."""

from collections.abc import Mapping
from typing import Any

from tetris_ecs.rules.errors import either, quote
from tetris_ecs.rules.translatable import as_text, tr, tr_join, tr_plural


def place_words(data: Any, path: tuple[int | str, ...]) -> str:
    """A path such as `shape 'V'.cells`. List items go by their name, or else count from 1."""
    place = ""
    for step in path:
        try:
            data = None if isinstance(data, str) else data[step]
        except (KeyError, IndexError, TypeError):
            data = None
        if isinstance(step, str):
            place = tr_join(".", (place, step))
        elif isinstance(data, dict) and "name" in data:
            place = tr_join(" ", (place, quote(data["name"])))
        else:
            place = tr("{key} (item {number})", key=place, number=step + 1)
    return place


def problem_words(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a sentence. A rare kind keeps pydantic's own English."""
    kind, value, context = error["type"], quote(error["input"]), error.get("ctx", {})
    match kind:
        case "value_error":
            return as_text(context["error"])
        case "unexpected_keyword_argument":
            return tr("there is no such key. Remove it, or check its spelling.")
        case "missing":
            return tr("this is missing. Add it.")
        case "literal_error" | "enum":
            choices = either(context["expected"].rsplit(" or ", 1))
            return tr("{value} should be {choices}.", value=value, choices=choices)
    if (
        words := _wrong_type(kind, value)
        or _wrong_length(kind, value, context)
        or _past_limit(kind, value, context)
    ):
        return words
    wanted = error["msg"].removeprefix("Input ").removeprefix("String ").partition(", unable")[0]
    return f"{value} {wanted}."


def _wrong_type(kind: str, value: str) -> str:
    match kind:
        case "model_type" | "dict_type" | "dataclass_type":
            return tr("{value} should be a table of keys.", value=value)
        case "tuple_type":
            return tr("{value} should be a list in [square brackets].", value=value)
        case "string_type":
            return tr("{value} should be a valid string.", value=value)
        case "bool_type" | "bool_parsing":
            return tr("{value} should be a valid boolean.", value=value)
        case "int_type" | "int_parsing":
            return tr("{value} should be a valid integer.", value=value)
        case "int_from_float":
            return tr(
                "{value} should be a valid integer, got a number with a fractional part.",
                value=value,
            )
        case "float_type" | "float_parsing":
            return tr("{value} should be a valid number.", value=value)
        case "finite_number":
            return tr("{value} should be a finite number.", value=value)
    return ""


def _wrong_length(kind: str, value: str, context: Mapping[str, Any]) -> str:
    match kind:
        case "too_long" if context["actual_length"] is None:  # An iterator was not read to its end.
            return tr("give at most {limit}.", limit=context["max_length"])
        case "too_long":
            count = context["actual_length"]
            return tr_plural(
                "there is {count} item; the limit is {limit}.",
                "there are {count} items; the limit is {limit}.",
                count,
                limit=context["max_length"],
            )
        case "too_short":
            return tr("give at least {limit}.", limit=context["min_length"])
        case "string_too_long":
            return tr_plural(
                "{value} should have at most {count} character.",
                "{value} should have at most {count} characters.",
                context["max_length"],
                value=value,
            )
        case "string_too_short":
            return tr_plural(
                "{value} should have at least {count} character.",
                "{value} should have at least {count} characters.",
                context["min_length"],
                value=value,
            )
    return ""


def _past_limit(kind: str, value: str, context: Mapping[str, Any]) -> str:
    limit = str(next(iter(context.values()), "")).removesuffix(".0")  # As it would be typed.
    match kind:
        case "greater_than":
            return tr("{value} should be greater than {limit}.", value=value, limit=limit)
        case "greater_than_equal":
            return tr(
                "{value} should be greater than or equal to {limit}.", value=value, limit=limit
            )
        case "less_than":
            return tr("{value} should be less than {limit}.", value=value, limit=limit)
        case "less_than_equal":
            return tr("{value} should be less than or equal to {limit}.", value=value, limit=limit)
        case "multiple_of":
            return tr("{value} should be a multiple of {step}.", value=value, step=limit)
    return ""
