"""The states through which a mod sets the pace of a game."""

from dataclasses import dataclass

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.handling import Handling

MOST_TICKS = 100_000
MOST_GRAVITY = 1_000

# What each field of `Timing` may be: its types, its limit, and the words for it.
_WHOLE_TICKS = (int,), MOST_TICKS, "a whole number of ticks"
_RANGES: dict[str, tuple[tuple[type[float], ...], int, str]] = {
    "gravity": ((int, float), MOST_GRAVITY, "rows a tick,"),
    "das": ((int, float), MOST_TICKS, "a number of ticks"),
    "arr": ((int, float), MOST_TICKS, "a number of ticks"),
}


@dataclass(slots=True)
class Timing:
    """A mod's overrides of the game's speeds and delays.

    Each field is None until a mod sets it, which leaves it to the rules or to the player.
    """

    gravity: float | None = None  # Rows a tick. At 0, pieces hang.
    lock_ticks: int | None = None  # On the ground, before a piece locks.
    entry_ticks: int | None = None  # From a lock to the next piece.
    clear_ticks: int | None = None  # Added to that, if the lock has cleared rows.
    das: float | None = None
    arr: float | None = None

    def waits(self, handling: Handling) -> tuple[float, float]:
        """The DAS and the ARR of a player with this handling."""
        das = handling.das if self.das is None else self.das
        return das, handling.arr if self.arr is None else self.arr

    def __setattr__(self, name: str, value: object) -> None:
        kind, most, wanted = _RANGES.get(name, _WHOLE_TICKS)
        if value is not None and not (isinstance(value, kind) and 0 <= value <= most):
            raise TetrisError(
                f"Timing.{name} is {wanted} from 0 to {most:,}, or None. It is not {quote(value)}"
            )
        object.__setattr__(self, name, value)


@dataclass(slots=True)
class SpawnDelay:
    """An extra wait before the next piece, which `board.delay_spawn` sets."""

    until: int = -1  # No piece enters before this tick.
