"""A shape as its author made it. `rotation.py` works out how it turns under a rule set."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tetris_ecs.rules.cells import RESERVED_MARKS, Cells, normalised
from tetris_ecs.rules.color import Color
from tetris_ecs.rules.errors import quote
from tetris_ecs.rules.limits import MAX_SHAPE_BOX, MAX_SHAPES
from tetris_ecs.rules.table import (
    Int,
    Name,
    Real,
    ShownName,
    ShownProse,
    Table,
    omitted_if_default,
)
from tetris_ecs.rules.translatable import tr

MOST_OFFSETS = 64  # Kicks for one turn, or corners on one side.
ROTATION_NAMES = "0R2L"
TURN_NAMES = tuple(f"{a}>{b}" for a in ROTATION_NAMES for b in ROTATION_NAMES if a != b)


def _check_symbol(symbol: str) -> str:
    if len(symbol) != 1 or symbol in RESERVED_MARKS or not symbol.strip().isprintable():
        raise ValueError(
            tr(
                "{symbol} cannot be a symbol. "
                "Use one character that is not a space or any of {marks}",
                symbol=quote(symbol),
                marks=RESERVED_MARKS.replace(" ", ""),
            )
        )
    return symbol


def _check_pivot(pivot: tuple[float, float]) -> tuple[float, float]:
    if (pivot[0] - pivot[1]) % 1:
        raise ValueError(
            tr("a pivot is the middle of a cell, like [1, 0], or a corner, like [0.5, 0.5].")
        )
    return pivot


def _name_turns(kicks: Any) -> Any:
    if isinstance(kicks, list | tuple):
        return dict.fromkeys(TURN_NAMES, kicks)
    if not isinstance(kicks, dict):
        return kicks
    named = {"".join(str(turn).upper().split()).replace("_", ""): to for turn, to in kicks.items()}
    for turn in named:
        if turn not in TURN_NAMES:
            raise ValueError(
                tr(
                    "{turn} is not a turn. Use {turns}.",
                    turn=quote(turn),
                    turns=", ".join(TURN_NAMES),
                )
            )
    return named


Step = Annotated[Int, Field(ge=-MAX_SHAPE_BOX, le=MAX_SHAPE_BOX)]
Offset = tuple[Step, Step]
Offsets = Annotated[tuple[Offset, ...], Field(max_length=MOST_OFFSETS)]
Half = Annotated[Real, Field(ge=-1, le=MAX_SHAPE_BOX, multiple_of=0.5)]
Pivot = Annotated[tuple[Half, Half], AfterValidator(_check_pivot)]
Symbol = Annotated[Name, AfterValidator(_check_symbol)]
Weight = Annotated[Int, Field(ge=0, le=100)]
Kicks = Annotated[dict[str, Offsets], BeforeValidator(_name_turns)]
Inside = Annotated[Int, Field(ge=0, lt=MAX_SHAPE_BOX)]


class Corners(Table):
    """The cells round a shape that decide whether a turn was a spin."""

    front: Offsets
    back: Offsets


class Shape(Table):
    """One shape of a pack. Its cells, corners and pivot are measured from its own bottom left."""

    name: Name
    cells: Annotated[tuple[tuple[Inside, Inside], ...], Field(min_length=1)]
    color: Color
    symbol: Symbol
    weight: Weight = 1  # Copies in a bag. With 0 it is dealt only from a queue.
    pivot: Pivot | None = None  # None: the middle of the shape's box.
    spawn: Offset = (0, 0)
    kicks: Kicks | None = None  # None: worked out from the cells.
    corners: Corners | None = None
    colors: tuple[Color, ...] = omitted_if_default(())  # One for each of `cells`, if they differ.

    @model_validator(mode="after")
    def _check_cells(self) -> Self:
        cells: Cells = self.cells
        if cells != normalised(tuple(set(cells))):
            raise ValueError(tr("cells must be distinct, sorted, and start from the bottom left."))
        if len(self.colors) not in (0, len(cells)):
            raise ValueError(tr("there must be one colour for each block."))
        return self

    @property
    def block_colors(self) -> tuple[str, ...]:
        """The colour of each block, in the order of `cells`."""
        return self.colors or (self.color,) * len(self.cells)


def _shared_by_two(key: str, value: str) -> str:
    if key == "name":
        return tr("two shapes have the name {name}. Change one of them.", name=repr(value))
    return tr("two shapes have the symbol {symbol}. Change one of them.", symbol=repr(value))


class Pack(Table):
    """The shapes of one game."""

    name: ShownName
    about: ShownProse = ""
    shapes: Annotated[tuple[Shape, ...], Field(min_length=1, max_length=MAX_SHAPES)]

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        for key in ("name", "symbol"):
            seen = set()
            for shape in self.shapes:
                if (value := getattr(shape, key)) in seen:
                    raise ValueError(_shared_by_two(key, value))
                seen.add(value)
        if not any(shape.weight for shape in self.shapes):
            raise ValueError(tr("every shape has weight 0, so none can be dealt. Raise one to 1."))
        return self

    def __hash__(self) -> int:
        return hash(self.name)  # Cheap, because each new game looks its pack up in a cache.
