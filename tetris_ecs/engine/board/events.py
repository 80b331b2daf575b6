"""The events that say what has just happened on a board. Handle one with `@mod.on(...)`.

Events are not frozen, since a frozen dataclass takes five times as long to make.
"""

from dataclasses import dataclass

from tetris_ecs.engine.board.blocks import Block, Position
from tetris_ecs.engine.board.intents import Intent
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.assets import Sound
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.scores import Spin

Vanished = tuple[tuple[Position, Block], ...]  # Where deleted blocks were, and how they looked.


@dataclass(slots=True, unsafe_hash=True)
class GameStarted:
    """The game has been set up, and its first tick is still to come.

    By the time a mod's handler is called, the first piece is in play.
    """


@dataclass(slots=True, unsafe_hash=True)
class PieceDealt:
    """A piece has been made, usually in the queue. It has no blocks until it enters the board."""

    piece: Entity
    name: str


@dataclass(slots=True, unsafe_hash=True)
class PieceSpawned:
    """A piece has entered the board, and its blocks have been made."""

    name: str
    blocks: tuple[Entity, ...]
    cells: Cells
    by_hold: bool
    piece: Entity


@dataclass(slots=True, unsafe_hash=True)
class PieceMoved:
    """A piece has shifted, turned or fallen."""

    name: str
    intent: Intent
    dx: int
    dy: int
    cells: Cells  # Where the piece was once it had moved.
    from_ground: bool
    piece: Entity


@dataclass(slots=True, unsafe_hash=True)
class MoveRefused:
    """An intent could not be carried out."""

    intent: Intent
    piece: Entity


@dataclass(slots=True, unsafe_hash=True)
class PieceHeld:
    """A piece has left the board for the hold."""

    name: str
    piece: Entity


@dataclass(slots=True, unsafe_hash=True)
class PieceLocked:
    """A piece has settled, and its blocks are part of the stack."""

    name: str
    blocks: tuple[Entity, ...]
    cells: Cells
    piece: Entity


@dataclass(slots=True, unsafe_hash=True)
class LinesCleared:
    """Rows have gone, and those above them have come down."""

    rows: tuple[int, ...]  # Where they were, from the bottom up.
    vanished: Vanished

    @property
    def count(self) -> int:
        """The number of rows that were cleared."""
        return len(self.rows)


@dataclass(slots=True, unsafe_hash=True)
class BlocksCleared:
    """A mod has made a clear of its own, with `board.clear_blocks`, and says what it is worth."""

    vanished: Vanished
    points: int = 0
    lines: int = 0
    attack: int = 0


@dataclass(slots=True, unsafe_hash=True)
class Scored:
    """A clear or a spin has been scored.

    `back_to_back` and `combo` count the clears before it in the same run.
    """

    points: int
    name: str
    rows: int
    spin: Spin
    back_to_back: int
    combo: int
    perfect: bool


@dataclass(slots=True, unsafe_hash=True)
class LevelReached:
    """The level has gone up."""

    level: int


@dataclass(slots=True, unsafe_hash=True)
class AttackSent:
    """Rows have been sent to the opponents."""

    rows: int


@dataclass(slots=True, unsafe_hash=True)
class GarbageRose:
    """Rows have been pushed in under the stack."""

    rows: int


@dataclass(slots=True, unsafe_hash=True)
class BombExploded:
    """A bomb has gone off at this cell."""

    x: int
    y: int
    vanished: Vanished


@dataclass(slots=True, unsafe_hash=True)
class StackWiped:
    """The stack has been emptied in place of a loss, because the mode has no loss."""

    vanished: Vanished


@dataclass(slots=True, unsafe_hash=True)
class GameOver:
    """The game has ended. The tick still runs to its end."""

    won: bool
    reason: str


@dataclass(slots=True, unsafe_hash=True)
class SoundPlayed:
    """A mod has asked for a sound, with `board.play`."""

    sound: Sound


@dataclass(slots=True, unsafe_hash=True)
class Announced:
    """A mod has asked for words to be shown, with `board.announce`."""

    words: str
