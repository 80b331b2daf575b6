"""The states through which a mod sets the pace of a game."""

from dataclasses import dataclass

from tetris_ecs.rules.errors import TetrisError, quote

MOST_TICKS = 100_000
MOST_GRAVITY = 1_000


@dataclass(slots=True)
class Timing:
    """A mod's overrides of the game's speeds and delays.

    Each field is None until a mod sets it, which leaves it to the rules or to the player.
    """

    gravity: float | None = None  # Rows a tick. At 0, pieces hang.
    lock_ticks: int | None = None  # On the ground, before a piece locks.
    entry_ticks: int | None = None  # From a lock to the next piece.
    clear_ticks: int | None = None  # Added to that, if the lock has cleared rows.
    das: int | None = None
    arr: int | None = None

    def __setattr__(self, name: str, value: object) -> None:
        if value is not None and name == "gravity":
            if not isinstance(value, int | float) or not 0 <= value <= MOST_GRAVITY:
                wanted = f"rows a tick, from 0 to {MOST_GRAVITY:,}"
                raise TetrisError(f"Timing.gravity is {wanted}, or None. It is not {quote(value)}")
        elif value is not None and not (isinstance(value, int) and 0 <= value <= MOST_TICKS):
            wanted = f"a whole number of ticks from 0 to {MOST_TICKS:,}"
            raise TetrisError(f"Timing.{name} is {wanted}, or None. It is not {quote(value)}")
        object.__setattr__(self, name, value)


@dataclass(slots=True)
class SpawnDelay:
    """An extra wait before the next piece, which `board.delay_spawn` sets."""

    until: int = -1  # No piece enters before this tick.
