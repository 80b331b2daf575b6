"""The order of a tick."""

from enum import IntEnum


class Phase(IntEnum):
    """A stage of a tick. Within one, the built-ins run first, then mods by dependency and name."""

    INPUT = 1  # Presses and held keys become intents.
    GRAVITY = 2  # The intent to fall is added.
    COLLISION = 3  # Each intent is granted or refused.
    LOCK = 4  # A piece that has landed settles.
    CLEAR = 5  # Blocks vanish and rows come down.
    SCORE = 6  # Points, level, attack, and the win or loss.
    SPAWN = 7  # Garbage rises and the next piece enters.
