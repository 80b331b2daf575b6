"""What has just happened on a board. Hear one with `@mod.on(...)`."""

from tetris_ecs.board.blocks import Block, Position
from tetris_ecs.board.intents import Intent
from tetris_ecs.ecs.event import event
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.scores import Spin

Vanished = tuple[tuple[Position, Block], ...]  # Blocks that are entities no longer.


@event
class GameStarted:
    """Before the first tick. By the time a mod hears it, the first piece is in play."""


@event
class PieceSpawned:
    name: str
    blocks: tuple[Entity, ...]
    cells: Cells
    by_hold: bool


@event
class PieceMoved:
    name: str
    intent: Intent
    dx: int
    dy: int
    cells: Cells  # Where the piece was once it had moved.
    from_ground: bool


@event
class MoveRefused:
    intent: Intent


@event
class PieceHeld:
    name: str


@event
class PieceLocked:
    name: str
    blocks: tuple[Entity, ...]
    cells: Cells


@event
class LinesCleared:
    rows: tuple[int, ...]  # Where they were, from the bottom up.
    vanished: Vanished

    @property
    def count(self) -> int:
        return len(self.rows)


@event
class Scored:
    """A clear or a spin. `back_to_back` and `combo` count those before it in the same run."""

    points: int
    name: str
    rows: int
    spin: Spin
    back_to_back: int
    combo: int
    perfect: bool


@event
class LevelReached:
    level: int


@event
class AttackSent:
    rows: int


@event
class GarbageRose:
    rows: int


@event
class BombExploded:
    x: int
    y: int
    vanished: Vanished


@event
class StackWiped:
    """The game would have been lost, but its mode has no loss."""

    vanished: Vanished


@event
class GameOver:
    won: bool
    reason: str
