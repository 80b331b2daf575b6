"""The components of a block. Every block, falling or settled, has the first three."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Final, NamedTuple

from tetris_ecs.engine.ecs.codecs import NOT_HASHED
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.read_only import refusal
from tetris_ecs.engine.modding.assets import Image
from tetris_ecs.rules.cells import BLOCKED, GARBAGE
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_SIDE


class Wall(Enum):
    """The type of `WALL`."""

    WALL = "wall"

    def __repr__(self) -> str:
        return "WALL"


WALL: Final = Wall.WALL  # What a block sees at a side of the board, or at its floor.
Seen = Entity | Wall | None


class Position(NamedTuple):
    """The cell that a block is in: x from the left wall and y up from the floor.

    It is read-only. To change it, move the block.
    """

    x: int
    y: int

    def __setattr__(self, name: str, value: object) -> None:
        raise refusal(f"Position.{name}", "Use board.move_block or board.move_piece")


class Block(NamedTuple):
    """The component that makes an entity a block: how it looks, and which piece it came from."""

    symbol: str  # As `Game.rows` writes it.
    color: str
    piece: int = 0  # Neighbours with the same number are drawn joined, unless it is 0.
    cut: bool = False  # A clear has removed the row under it, so it is not drawn joined downwards.

    def __setattr__(self, name: str, value: object) -> None:
        raise refusal(f"Block.{name}", "Use board.recolor")


@dataclass(slots=True)
class Neighbours:
    """What a block sees on each side: a settled block, `WALL`, or `None`. There is no ceiling.

    Falling blocks see the stack, and the stack does not see them. The rules trust this component,
    so they obey even a false one until the board next updates it.
    """

    left: Seen = None
    right: Seen = None
    up: Seen = None
    down: Seen = None

    @property
    def blocks(self) -> list[Entity]:
        """The neighbours that are blocks, leaving out walls and empty cells."""
        sides = self.left, self.right, self.up, self.down
        return [seen for seen in sides if seen is not None and seen is not WALL]


@dataclass(frozen=True, slots=True)
class Falling:
    """The marker component on each block of a piece in play."""


@dataclass(frozen=True, slots=True)
class Look:
    """A component that changes how a block is drawn. To change it again, add another."""

    color: str | None = None
    opacity: float = 1
    glyph: str = ""  # A character or two, written on the block.
    image: Image | None = field(default=None, metadata=NOT_HASHED)  # Drawn in the block's place.
    # How many cells to the right of its own, and above it, the block is drawn.
    offset: tuple[float, float] = field(default=(0, 0), metadata=NOT_HASHED)

    def __post_init__(self) -> None:
        if self.color is not None:
            object.__setattr__(self, "color", checked_color(self.color))
        if not isinstance(self.opacity, int | float) or not 0 <= self.opacity <= 1:
            raise TetrisError(f"opacity is from 0 to 1, not {quote(self.opacity)}")
        if not isinstance(self.glyph, str) or len(self.glyph) > 3:
            raise TetrisError(f"a glyph is text of up to 3 characters, not {quote(self.glyph)}")
        if self.image is not None and not isinstance(self.image, Image):
            raise TetrisError(f"an image is what mod.image gave back, not {quote(self.image)}")
        object.__setattr__(self, "offset", _checked_offset(self.offset))


def _checked_offset(offset: tuple[float, float]) -> tuple[float, float]:
    try:
        dx, dy = offset
        if -MAX_SIDE <= dx <= MAX_SIDE and -MAX_SIDE <= dy <= MAX_SIDE:
            return float(dx), float(dy)
    except (TypeError, ValueError):
        pass
    raise TetrisError(
        f"an offset is two numbers of cells, from -{MAX_SIDE} to {MAX_SIDE}, as in (0, 0.5), "
        f"not {quote(offset)}"
    )


BLOCK_KINDS = (Block, Position, Neighbours, Falling)  # Only the board adds or removes these.
BLOCK_REMEDY = "Use board.add_block, move_block, recolor or remove_block"

GARBAGE_BLOCK = Block(GARBAGE, "#62687f")
BLOCKED_BLOCK = Block(BLOCKED, "#3d4257")
