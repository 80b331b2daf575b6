"""The components of a player: the entity that has the keys, and steers one piece at a time."""

from dataclasses import dataclass, field

from tetris_ecs.engine.board.intents import Intent


@dataclass(slots=True)
class Keys:
    """The keys that are down, and the timers that make them repeat."""

    held: list[str] = field(default_factory=list)  # In the order that they were pressed.
    direction: int = 0  # The held direction that counts: -1, 0 or 1.
    charge_ticks: float = 0  # How long that direction has waited for its next repeat.
    soft_armed: bool = False  # Soft drop is held, and counts for this piece.
    soft_dropping: bool = False  # It is armed, and nothing stops it on this tick.
    soft_progress: int = 0  # Towards the next row, where a tick adds `TICK`.
    no_repeat_until: float = 0
    no_hard_drop_until: int = 0


@dataclass(slots=True)
class KeptCharge:
    """The saved charge of a held direction, on a player who has pressed the other direction too."""

    ticks: float = 0


@dataclass(slots=True)
class Intents:
    """The moves that are waiting for collision, on a player or on a piece that nobody steers."""

    pending: list[Intent] = field(default_factory=list)


@dataclass(slots=True)
class Hold:
    """A player's record of whether they have used hold since their last piece spawned."""

    used: bool = False


@dataclass(slots=True)
class SpawnTimer:
    """A player's wait for their next piece."""

    enters_on: int = 0  # The first tick on which it may enter.
