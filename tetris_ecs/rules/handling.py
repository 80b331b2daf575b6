"""A player's handling: the timings and switches that decide how held keys behave."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import form_hint

MAX_HANDLING_TICKS = 600
MAX_SOFT_DROP = 10_000


def _tick_words(ticks: float) -> str:
    return f"{ticks:g} tick{'' if ticks == 1 else 's'} · {ticks * 1000 / 60:.0f} ms"


def _factor_words(factor: float) -> str:
    return "Instant" if factor == math.inf else f"{factor:g} × gravity"


def _wait(most: int, description: str) -> Any:
    """The hints for a wait in ticks. Its slider ends at `most`, though a file may have more."""
    return form_hint(steps=range(most + 1), words=_tick_words, description=description)


_SOFT_DROP = form_hint(
    label="SDF",
    steps=(1, 2, 3, 5, 8, 10, 15, 20, 25, 30, 40, 60, math.inf),
    words=_factor_words,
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
    """How held keys behave, in ticks. A key pressed on tick 1 moves on ticks 1, 1 + das, ..."""

    das: Annotated[
        int, _wait(30, "Delayed auto shift: how long a direction is held before it repeats.")
    ] = 10
    arr: Annotated[
        int, _wait(12, "Auto repeat rate: the time between repeats. At 0 it goes to the wall.")
    ] = 2
    soft_drop: Annotated[float, _SOFT_DROP] = 20  # Times gravity; 0 or `math.inf` is instant.
    das_cut: Annotated[int, _wait(20, "A held direction waits this long after a spawn.")] = 0
    drop_guard: Annotated[
        int, _wait(20, "No hard drop for this long after a piece locks by itself.")
    ] = 0
    buffering: Annotated[bool, _BUFFERING] = True
    # It is written to a file only if it is on.
    keep_charge: Annotated[bool, _KEEP_CHARGE, Field(exclude_if=lambda on: not on)] = False

    def __post_init__(self) -> None:
        for name in ("das", "arr", "das_cut", "drop_guard"):
            ticks = getattr(self, name)
            if type(ticks) is not int or not 0 <= ticks <= MAX_HANDLING_TICKS:
                raise TetrisError(
                    f"Handling: {name} cannot be {quote(ticks)}. "
                    f"Use a whole number of ticks from 0 to {MAX_HANDLING_TICKS}."
                )
        if self.soft_drop == math.inf:
            object.__setattr__(self, "soft_drop", 0)
        factor = self.soft_drop
        if type(factor) not in (int, float) or not (factor == 0 or 1 <= factor <= MAX_SOFT_DROP):
            raise TetrisError(
                f"Handling: soft_drop cannot be {quote(factor)}. "
                f"Use a number from 1 to {MAX_SOFT_DROP}, or 0 for instant."
            )
        for name in ("buffering", "keep_charge"):
            if not isinstance(getattr(self, name), bool):
                raise TetrisError(f"Handling: {name} is either True or False.")
