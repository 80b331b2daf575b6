"""Text on the network: what people type, and the game's own words, which stay translatable.

The game's words cross as a `Phrase`, which the receiver looks up in the game's own catalogs. A JSON
string in its place is only text, as a name or a line of chat always is.
"""

import contextlib
import itertools
import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, StrictBool, StrictStr

from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.table import Table
from tetris_ecs.rules.translatable import Numeral, Translatable, filled, tr

MOST_CHARACTERS = 2000  # Of a phrase, with each of its values as often as it is used.
MOST_DEPTH = 8  # Of phrases that are values of other phrases.
_MOST_MARKS = 4  # On one letter. A taller pile of accents would cover the lines above it.


def _printable(text: str) -> str:
    return "".join(each for each in text if each.isprintable() or each in "\u200c\u200d")


def _without_piles(text: str) -> str:
    runs = itertools.groupby(text, lambda each: unicodedata.category(each) in ("Mn", "Me", "Cf"))
    return "".join("".join(run)[: _MOST_MARKS if is_mark else None] for is_mark, run in runs)


def _cleaned(text: str) -> str:
    """The text without control characters or piles of accents. Its spaces are left as they are."""
    return _without_piles(_printable(text))


def one_line(text: str) -> str:
    """The text without control characters, which a terminal or a label could take for commands."""
    return _printable(text).strip()


def chat_line(text: str) -> str:
    """The text as one plain line, with single spaces and no piles of accents."""
    return _without_piles(one_line(" ".join(text.split())))


_Wording = Annotated[StrictStr, Field(max_length=MOST_CHARACTERS), AfterValidator(_cleaned)]


class Phrase(Table):
    """A `Translatable` as plain data. It has no source, since no peer may choose a file."""

    message: _Wording
    plural: _Wording = ""
    count: Annotated[float, Field(ge=0, le=1e15)] = 1
    context: _Wording = ""
    is_numeral: StrictBool = False
    # Each is a string or another phrase, and is checked as it is unpacked.
    values: dict[_Wording, Any] = Field(default_factory=dict, max_length=32)


def _packed(text: str) -> str | dict[str, Any]:
    """The JSON for a text: the fields of a `Phrase` if it is translatable, or else a string."""
    if not isinstance(text, Translatable):
        return text
    if isinstance(text, Numeral):
        return {"message": "".join(text), "is_numeral": True}
    fields: dict[str, Any] = {"message": text.message}
    if text.plural:
        fields |= {"plural": text.plural, "count": text.quantity}
    if text.context:
        fields["context"] = text.context
    if text.values:
        fields["values"] = {name: _packed(value) for name, value in text.values.items()}
    return fields


def _unpacked(data: object, depth: int = 1) -> tuple[str, int]:
    """The text in some JSON, and its size. Raises if it is malformed, too large or too deep.

    The size is not the length of the English, since a translation may show what that leaves out.
    """
    if isinstance(data, str):
        _check_limits(len(data))
        return _cleaned(data), len(data)
    phrase, values = Phrase.read(data), {}
    wording = phrase.message + phrase.plural
    _check_limits(size := 1 + len(wording) + len(phrase.context), depth)
    if phrase.is_numeral:
        return Numeral(phrase.message), size
    for name, value in phrase.values.items():
        values[name], own_size = _unpacked(value, depth + 1)
        size += len(name) + own_size * max(1, wording.count(f"{{{name}}}"))
        _check_limits(size)
    english = phrase.plural if phrase.plural and phrase.count != 1 else phrase.message
    text = Translatable(filled(english, values))
    text.message, text.plural, text.quantity = phrase.message, phrase.plural, phrase.count
    text.context, text.values, text.source = phrase.context, values, __file__
    return text, size


def _check_limits(size: int, depth: int = 1) -> None:
    if size > MOST_CHARACTERS or depth > MOST_DEPTH:
        raise TetrisError(tr("A message was too large."))


def _checked(given: object) -> str:
    """A peer's words, or else our own, which go as plain English if they are past the limits."""
    if isinstance(given, Translatable):
        with contextlib.suppress(TetrisError):
            return _unpacked(_packed(given))[0]
        given = given[:MOST_CHARACTERS]
    return _unpacked(given)[0]


# The type of a message's field that holds the game's own words.
Words = Annotated[str, PlainValidator(_checked), PlainSerializer(_packed, return_type=Any)]
