"""What has just happened on a board. Hear one with `@mod.on(...)`."""

from dataclasses import dataclass

from tetris_ecs.board.blocks import Block, Position
from tetris_ecs.board.intents import Intent
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.art import Cells
from tetris_ecs.rules.scores import Spin

Vanished = tuple[tuple[Position, Block], ...]  # Blocks that are entities no longer.


@dataclass(frozen=True, slots=True)
class GameStarted:
    """Before the first tick. By the time a mod hears it, the first piece is in play."""


@dataclass(frozen=True, slots=True)
class PieceSpawned:
    name: str
    blocks: tuple[Entity, ...]
    cells: Cells
    by_hold: bool


@dataclass(frozen=True, slots=True)
class PieceMoved:
    name: str
    intent: Intent
    dx: int
    dy: int
    cells: Cells  # Where the piece was once it had moved.
    from_ground: bool


@dataclass(frozen=True, slots=True)
class MoveRefused:
    intent: Intent


@dataclass(frozen=True, slots=True)
class PieceHeld:
    name: str


@dataclass(frozen=True, slots=True)
class PieceLocked:
    name: str
    blocks: tuple[Entity, ...]
    cells: Cells


@dataclass(frozen=True, slots=True)
class LinesCleared:
    rows: tuple[int, ...]  # Where they were, from the bottom up.
    vanished: Vanished

    @property
    def count(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, slots=True)
class Scored:
    """A clear or a spin. `back_to_back` and `combo` count those before it in the same run."""

    points: int
    name: str
    rows: int
    spin: Spin
    back_to_back: int
    combo: int
    perfect: bool


@dataclass(frozen=True, slots=True)
class LevelReached:
    level: int


@dataclass(frozen=True, slots=True)
class AttackSent:
    rows: int


@dataclass(frozen=True, slots=True)
class GarbageRose:
    rows: int


@dataclass(frozen=True, slots=True)
class BombExploded:
    x: int
    y: int
    vanished: Vanished


@dataclass(frozen=True, slots=True)
class StackWiped:
    """The game would have been lost, but its mode has no loss."""

    vanished: Vanished


@dataclass(frozen=True, slots=True)
class GameOver:
    won: bool
    reason: str
