"""The components of a piece, which is an entity from its deal until it has locked and scored.

It always has `Piece`, and one of `Queued`, `Held`, `InPlay` and `Locked`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tetris_ecs.engine.board.blocks import Look
from tetris_ecs.engine.ecs.codecs import NOT_HASHED
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.read_only import ReadOnly
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.errors import TetrisError, quote

PIECE_REMEDY = "Use board.move_piece, deal, spawn_piece, hold_piece or lock_piece"


@dataclass
class Piece(ReadOnly):
    """The component of every piece: its shape's name, its rotation and where it is.

    x and y are the bottom left of the box that it turns in.
    """

    _remedy = PIECE_REMEDY
    _writable = ("turn", "kick", "dropped", "stopped")

    name: str = ""
    serial: int = 0  # Goes up each time a piece enters. Its blocks have it as `Block.piece`.
    rotation: int = 0
    dealt_rotation: int = 0
    x: int = 0
    y: int = 0
    turn: int = 0  # Quarters turned, if its last movement was a turn; otherwise 0.
    kick: int = 0  # Which offset that turn used, from 1.
    dropped: bool = False  # The player has ended its fall, so it locks on this tick.
    stopped: bool = False  # Gravity has ended its fall, with the same result.


@dataclass
class Queued(ReadOnly):
    """The component of a piece that is waiting in the queue. The one at place 0 comes next."""

    _remedy = PIECE_REMEDY

    place: int


@dataclass
class Held(ReadOnly):
    """The component of a piece that a player has put in the hold."""

    _remedy = PIECE_REMEDY

    player: Entity


@dataclass
class InPlay(ReadOnly):
    """The component of a piece that is on the board and can move.

    `player` steers it, unless that is None.
    """

    _remedy = PIECE_REMEDY

    player: Entity | None
    blocks: tuple[Entity, ...]


@dataclass
class Locked(ReadOnly):
    """The component of a piece that has settled.

    The piece is deleted at the end of the tick on which it is scored.
    """

    _remedy = PIECE_REMEDY

    player: Entity | None  # Who steered it.
    tick: int  # The tick that scores it: that of the lock, or the next if it was late or second.
    overlapped: bool  # It settled on cells that already had blocks.
    at_spawn: bool  # It settled just where it had spawned.


# Only the board adds or removes these.
READ_ONLY_PIECE_KINDS = (Piece, Queued, Held, InPlay, Locked)


@dataclass(slots=True)
class Fall:
    """The progress of a piece in play towards its next fall. A piece without one does not fall."""

    progress: int = 0  # Towards the next row, where a tick adds `TICK`.
    hang_ticks: int = 0  # It waits this long before it starts to fall.


@dataclass(slots=True)
class LockTimer:
    """The lock delay of a piece in play. A piece without one never locks by waiting."""

    ticks: int = 0  # How long it has rested.
    resets: int = 0  # How often a move has started that wait again, since it reached `lowest_row`.
    lowest_row: int = 0


@dataclass(frozen=True, slots=True, init=False)
class Paint:
    """A colour or a `Look` for each block of a piece, in the order of its shape's `cells`.

    A `Look` with no colour has "" in `colors`, until `board.add` fills in the block's own.
    """

    colors: tuple[str, ...]
    # What each block is given as it is made. It is empty if the paint is only colours.
    looks: tuple[Look | None, ...] = field(metadata=NOT_HASHED)

    def __init__(self, colors: Iterable[str | Look], looks: tuple[Look | None, ...] = ()) -> None:
        if isinstance(colors, str) or not isinstance(colors, Iterable):
            raise TetrisError(
                "Paint takes a list with a colour for each block, or a Look in place of any, "
                f"not {quote(colors)}"
            )
        given = tuple(colors)
        if any(isinstance(each, Look) for each in given):
            looks = tuple(each if isinstance(each, Look) else None for each in given)
        elif looks:  # It is a copy, in which a colour may still be "".
            given = tuple(each or Look() for each in given)
        object.__setattr__(self, "colors", tuple(map(_color_of, given)))
        object.__setattr__(self, "looks", looks)


def _color_of(paint: str | Look) -> str:
    return (paint.color or "") if isinstance(paint, Look) else checked_color(paint)


@dataclass(frozen=True, slots=True)
class NoGhost:
    """The marker component of a piece whose ghost (its landing place) is not shown."""
