"""Text that the window shows in the player's language.

`tr` translates nothing. It returns the English as a `Translatable`, which is a `str` that remembers
the message and the values that it was made from. Only the painter looks that up, as it draws. So a
checksum, a saved file, a network peer and the command line all get the same text in any language.

Whatever makes a new string, as `+`, an f-string, `str` and `.upper()` do, gives plain English.
"""

import re
import sys
from collections.abc import Iterable, Mapping
from types import MappingProxyType

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Translatable(str):
    """Text as its author wrote it, with all that a translation of it needs."""

    message = ""  # What is looked up, as in "{count} line". It has placeholders for the values.
    plural = ""  # The message for more than one, if it counts something.
    quantity: float = 1  # The count that chooses among the plural forms.
    context = ""  # Tells apart equal messages that have different meanings.
    values: Mapping[str, str] = MappingProxyType({})
    source = ""  # The file that it was written in, if known. A bundle translates its own files.


class Numeral(Translatable):
    """A number written the English way. Other languages change its commas and its point."""


class Capitalised(Translatable):
    """Text that is to begin with a capital letter, once it has been translated."""


def tr(message: str, /, **values: object) -> str:
    """Text to be shown in the player's language, as in `tr("{name} wins", name=name)`."""
    return _translatable(message, message, values, _caller())


def tr_plural(one: str, many: str, count: float, /, **values: object) -> str:
    """Text that counts something, as in `tr_plural("{count} line", "{count} lines", lines)`."""
    values = {"count": tr_number(count), **values}
    text = _translatable(one if count == 1 else many, one, values, _caller())
    text.plural, text.quantity = many, count
    return text


def tr_context(context: str, message: str, /, **values: object) -> str:
    """Text that has several meanings, as in `tr_context("key", "Space")`. Each is translated."""
    text = _translatable(message, message, values, _caller())
    text.context = context
    return text


def tr_number(number: float, form: str = ",.10g") -> str:
    """A number in a form that `format` knows. German shows 1,200.5 as 1.200,5."""
    return Numeral(format(number, form))


def tr_join(separator: str, parts: Iterable[str]) -> str:
    """Whole phrases or sentences in a row, each of which is translated. Empty ones are left out."""
    values: dict[str, object] = {str(n): part for n, part in enumerate(parts) if part}
    layout = "{separator}".join(f"{{{name}}}" for name in values)
    return _translatable(layout, layout, {"separator": separator, **values}, __file__)


def tr_list(items: Iterable[str]) -> str:
    """Items with commas between them, or with what the language uses instead."""
    return tr_join(tr_context("between the items of a list", ", "), items)


def parts_of(text: str) -> tuple[str, list[str]]:
    """The separator and the parts that `tr_join` made a text from. Any other text has no parts."""
    if not (isinstance(text, Translatable) and "separator" in text.values):
        return "", []
    parts = dict(text.values)
    return parts.pop("separator"), [*parts.values()]


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves it translatable."""
    result = Capitalised(text[:1].upper() + text[1:])
    result.message, result.values, result.source = "{text}", {"text": text}, __file__
    return result if isinstance(text, Translatable) else str(result)


def authored(text: str, source: str = "", context: str = "") -> str:
    """Text from a file, a replay or a score table, which is shown translated if anyone has done so.

    `source` is the file that its author wrote it in, if that is known. `context` is as for
    `tr_context`.
    """
    if isinstance(text, Translatable):
        return text
    result = _translatable(text, text, {}, source)
    result.context = context
    return result


def as_text(value: object) -> str:
    """The same as `str(value)`, except that it leaves text or an error's message translatable."""
    inner = value.args[0] if isinstance(value, Exception) and len(value.args) == 1 else value
    return inner if isinstance(inner, Translatable) else str(value)


def cut_short(text: str, most: int) -> str:
    """Text of at most so many characters. Unlike a slice, it leaves shorter text translatable."""
    return text if len(text) <= most else text[:most]


def filled(message: str, values: Mapping[str, str]) -> str:
    """A message with each `{name}` replaced by its value. Other braces are only text.

    `str.format` would let a translation, which is a data file, read the values' attributes.
    """
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), message)


def _translatable(
    written: str, message: str, values: Mapping[str, object], source: str
) -> Translatable:
    texts = {name: as_text(value) for name, value in values.items()}
    text = Translatable(filled(written, texts) if texts else written)
    text.message, text.values, text.source = message, texts, source
    return text


def _caller() -> str:
    """The file of the code that has called `tr`, or one like it."""
    return str(sys._getframe(2).f_globals.get("__file__", ""))
