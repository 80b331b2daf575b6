"""A player's handling: the timings and switches that decide how held keys behave."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import Int, form_hint
from tetris_ecs.rules.translatable import tr, tr_number
from tetris_ecs.rules.waits import (
    MAX_WAIT_TICKS,
    Wait,
    ticks_from,
    wait_hints,
    wait_words,
    whole_as_int,
)

MAX_SOFT_DROP = 10_000


def _factor_from(text: str) -> float:
    word = text.strip().lower().strip("x× ").replace(",", ".")
    try:
        return math.inf if word in ("instant", "infinite", "∞") else float(word)
    except ValueError:
        problem = tr(
            "{text} is not a factor. Type a number, or {word}.", text=quote(text), word="instant"
        )
        raise TetrisError(problem) from None


def _factor_words(factor: float) -> str:
    if factor == math.inf:
        return tr("Instant")
    return tr("{factor} × gravity", factor=tr_number(factor, "g"))


def _wait(most_ticks: int, description: str) -> Any:
    return form_hint(**wait_hints(most_ticks) | {"description": description})


_DAS = _wait(30, "Delayed auto shift: how long a direction is held before it repeats.")
_ARR = _wait(12, "Auto repeat rate: the time between repeats. At 0 it goes to the wall.")
_DAS_CUT = _wait(20, "A held direction waits this long after a piece appears.")
_DROP_GUARD = form_hint(
    steps=range(21),
    words=wait_words,
    read=lambda text: whole_as_int(ticks_from(text)),
    description="Whole frames with no hard drop, after a piece locks by itself.",
)
_SOFT_DROP = form_hint(
    label="SDF",
    steps=(1, 2, 3, 5, 8, 10, 15, 20, 25, 30, 40, 60, math.inf),
    words=_factor_words,
    read=_factor_from,
    description="Soft drop factor: how much faster a piece falls while down is held.",
)
_BUFFERING = form_hint(
    description="A turn or hold that is held through a delay applies to the next piece."
)
_KEEP_CHARGE = form_hint(
    label="Keep DAS through a tap",
    description="A held direction keeps its charge while you tap the other way.",
)


@dataclass(frozen=True, slots=True)
class Handling:
    """How held keys behave, in ticks.

    Repeats fall due `das`, `das + arr`, `das + 2 * arr` and so on after the press. Each is made on
    the first tick at or after that.
    """

    das: Annotated[Wait, _DAS] = 10
    arr: Annotated[Wait, _ARR] = 2
    soft_drop: Annotated[float, _SOFT_DROP] = 20  # Times gravity; 0 or `math.inf` is instant.
    das_cut: Annotated[Wait, _DAS_CUT] = 0
    drop_guard: Annotated[Int, _DROP_GUARD] = 0
    buffering: Annotated[bool, _BUFFERING] = True
    # It is written to a file only if it is on.
    keep_charge: Annotated[bool, _KEEP_CHARGE, Field(exclude_if=lambda on: not on)] = False

    def __post_init__(self) -> None:
        for name in ("das", "arr", "das_cut"):
            ticks = getattr(self, name)
            if type(ticks) not in (int, float) or not 0 <= ticks <= MAX_WAIT_TICKS:
                raise TetrisError(
                    f"Handling: {name} cannot be {quote(ticks)}. "
                    f"Use a number of ticks (frames) from 0 to {MAX_WAIT_TICKS}, which is 10 s."
                )
            object.__setattr__(self, name, whole_as_int(ticks))
        if type(self.drop_guard) is not int or not 0 <= self.drop_guard <= MAX_WAIT_TICKS:
            raise TetrisError(
                tr(
                    "Handling: drop_guard cannot be {value}. "
                    "Use a whole number of ticks from 0 to {most}.",
                    value=quote(self.drop_guard),
                    most=MAX_WAIT_TICKS,
                )
            )
        if self.soft_drop == math.inf:
            object.__setattr__(self, "soft_drop", 0)
        factor = self.soft_drop
        if type(factor) not in (int, float) or not (factor == 0 or 1 <= factor <= MAX_SOFT_DROP):
            raise TetrisError(
                tr(
                    "Handling: soft_drop cannot be {value}. "
                    "Use a number from 1 to {most}, or 0 for instant.",
                    value=quote(factor),
                    most=MAX_SOFT_DROP,
                )
            )
        for name in ("buffering", "keep_charge"):
            if not isinstance(getattr(self, name), bool):
                raise TetrisError(f"Handling: {name} is either True or False.")
