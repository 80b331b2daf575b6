"""The components of a block. Every block, falling or settled, has the first three."""

from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple

from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.art import BLOCKED, GARBAGE


class Wall(Enum):
    WALL = "wall"

    def __repr__(self) -> str:
        return "WALL"


WALL: Final = Wall.WALL  # What a block sees at a side of the board, or at its floor.
Seen = Entity | Wall | None


class Position(NamedTuple):
    """A cell: x from the left wall and y up from the floor. To change it, move the block."""

    x: int
    y: int


class Block(NamedTuple):
    """What a block looks like, and which piece it came from."""

    symbol: str  # As `Game.rows` writes it.
    color: str
    piece: int = 0  # Neighbours with the same number are drawn joined, unless it is 0.
    cut: bool = False  # A clear has parted it from the block that is now under it.


@dataclass(slots=True)
class Neighbours:
    """What a block sees next to it: a settled block, `WALL`, or `None`. There is no ceiling.

    Falling blocks see the stack, and the stack does not see them.
    """

    left: Seen = None
    right: Seen = None
    up: Seen = None
    down: Seen = None


@dataclass(frozen=True, slots=True)
class Falling:
    """Marks the blocks of the piece in play."""


GARBAGE_BLOCK = Block(GARBAGE, "#62687f")
BLOCKED_BLOCK = Block(BLOCKED, "#3d4257")
