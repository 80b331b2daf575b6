"""One player's feel."""

import math
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tetris_ecs.rules.errors import TetrisError, quote

MAX_HANDLING_TICKS = 600
MAX_SOFT_DROP = 10_000


@dataclass(frozen=True, slots=True)
class Handling:
    """How held keys behave, in ticks. A key pressed on tick 1 moves on ticks 1, 1 + das, ..."""

    das: int = 10  # The wait before a held direction repeats.
    arr: int = 2  # The wait between repeats; 0 goes to the wall.
    soft_drop: float = 20  # Times gravity; 0 or `math.inf` is instant.
    das_cut: int = 0  # No repeat for this long after a spawn.
    drop_guard: int = 0  # No hard drop for this long after a piece has locked by itself.
    buffering: bool = True  # A turn or hold held through a delay applies to the next piece.

    # A held direction keeps its charge through a tap the other way. It is written only if it is on.
    keep_charge: Annotated[bool, Field(exclude_if=lambda on: not on)] = False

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
