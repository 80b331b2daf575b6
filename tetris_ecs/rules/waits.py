"""The waits of a held key, which are counted in ticks, and typed and shown in frames or in ms."""

import re
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, PlainSerializer

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import FormHints, Real
from tetris_ecs.rules.translatable import tr, tr_join, tr_number, tr_plural

MAX_WAIT_TICKS = 600
MS_PER_TICK = 1000 / 60

WaitUnit = Literal["frames", "ms"]  # Players call a tick a frame.

_WAIT = re.compile(
    # A comma is a decimal one. "1,000" could be two things, but "7,125 frames" can be only one.
    r"(?P<number>-?(?:\d+\.?|\d*\.\d+|\d*,\d\d?|\d*,\d\d[1-9](?=\s*[ft])))\s*"
    r"(?:(?P<ms>ms|milliseconds?)|(?P<frames>f|frames?|ticks?))?"
)
_MOST_BARE_FRAMES = 40  # Nobody waits longer, so a larger number was probably meant as ms.


def ticks_from(text: str, unit: WaitUnit = "frames") -> float:
    """The ticks in a typed wait, such as "120 ms" or "7.5 f". A bare number is in `unit`."""
    if not (found := _WAIT.fullmatch(text.strip().lower()[:100])):
        raise TetrisError(
            tr(
                "{text} is not a time. Type one such as {in_ms}, or {in_frames}.",
                text=quote(text),
                in_ms=_as_typed(120, "ms"),
                in_frames=_as_typed(7.5, "frames"),
            )
        )
    number = float(found["number"].replace(",", "."))
    is_ms = found["ms"] or (unit == "ms" and not found["frames"])
    ticks = _ticks_in(number) if is_ms else number
    if not 0 <= ticks <= MAX_WAIT_TICKS:
        raise TetrisError(
            tr(
                "{text} is out of range. A wait is from 0 to {frames} frames, which is {ms} ms.",
                text=quote(text),
                frames=MAX_WAIT_TICKS,
                ms=tr_number(MAX_WAIT_TICKS * MS_PER_TICK, ",.0f"),
            )
        )
    if not (is_ms or found["frames"]) and number > _MOST_BARE_FRAMES:
        raise TetrisError(
            tr(
                "Is that {in_ms} or {in_frames}? Type the unit too.",
                in_ms=_as_typed(number, "ms"),
                in_frames=_as_typed(number, "frames"),
            )
        )
    return ticks


def _as_typed(number: float, unit: WaitUnit) -> str:
    """An example of a wait. Its unit is not translated, since only the English is read."""
    return tr_join(" ", (tr_number(number, "g"), unit))


def _ticks_in(ms: float) -> float:
    """A time in ticks. Whole frames that have been rounded, as in 167 ms or 33.3, are whole again.

    Otherwise 167 ms would be a hair over 10 frames, and so would wait for the eleventh.
    """
    frames = round(ms / MS_PER_TICK, 0)
    return frames if -0.05 < ms - frames * MS_PER_TICK < 0.5 else round(ms / MS_PER_TICK, 6)


def wait_words(ticks: float) -> str:
    """A wait in both units, such as "7.2 frames · 120 ms"."""
    frames, ms = round(ticks, 3), round(ticks * MS_PER_TICK, 1)
    in_frames = tr_plural("{count} frame", "{count} frames", frames)
    return tr_join(" · ", (in_frames, tr("{ms} ms", ms=tr_number(ms, "g"))))


def _read_unit(value: object) -> object:
    """A file's value in ticks. A number alone is in ticks already, even in quotes."""
    has_unit = isinstance(value, str) and any(map(str.isalpha, value))
    try:
        return ticks_from(str(value)) if has_unit else value
    except TetrisError as error:  # As a ValueError, pydantic names the key.
        raise ValueError(str(error)) from None


def whole_as_int(ticks: float) -> float:
    """7.0 as 7. Checksums and the keys of score tables are made from JSON, where those differ."""
    return int(ticks) if ticks % 1 == 0 else ticks


# A number of ticks that may have a fraction. A file may give it with a unit, as in "120 ms".
Wait = Annotated[
    Real,
    BeforeValidator(_read_unit),
    AfterValidator(whole_as_int),
    PlainSerializer(whole_as_int, Any),
]


def wait_hints(most_ticks: float, unit: WaitUnit = "frames") -> FormHints:
    """The hints for a slider that goes by half frames or by 5 ms. A longer wait can be typed."""
    step = 5 / MS_PER_TICK if unit == "ms" else 0.5
    steps = [round(n * step, 6) for n in range(round(most_ticks / step) + 1)]
    return {"steps": steps, "words": wait_words, "read": partial(ticks_from, unit=unit)}
