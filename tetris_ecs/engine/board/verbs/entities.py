"""The verbs that read and change components. A change is made inside a system or a handler."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar, overload

import esper

from tetris_ecs.engine.board.blocks import BLOCK_KINDS, BLOCK_REMEDY, Block, Look, Position, Seen
from tetris_ecs.engine.board.piece import (
    PIECE_REMEDY,
    READ_ONLY_PIECE_KINDS,
    Fall,
    InPlay,
    LockTimer,
    Paint,
    Piece,
)
from tetris_ecs.engine.board.pieces import colors_of, first_piece, looks_of
from tetris_ecs.engine.board.state import PLAYER_KINDS
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.entity import NO_ENTITY, Entity
from tetris_ecs.engine.ecs.read_only import refusal
from tetris_ecs.engine.modding.setting import Setting, Value
from tetris_ecs.rules.errors import TetrisError, quote

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")

# What only the board may put on an entity or take off it, with what to do instead.
READ_ONLY_REMEDIES = dict.fromkeys(BLOCK_KINDS, BLOCK_REMEDY) | dict.fromkeys(
    READ_ONLY_PIECE_KINDS, PIECE_REMEDY
)


@overload
def state(board: Board, key: Setting[Value]) -> Value: ...
@overload
def state(board: Board, key: type[A]) -> A: ...
def state(board: Board, key: Any) -> Any:
    """The board's own instance of a state, or the value of a setting: `board[key]`."""
    world = board._world
    if world.is_watched:
        world.catch_up()
    try:
        if key in world.states:
            return world.states[key]
        if key in (Piece, Fall, LockTimer):
            return first_piece(world).get(key) or key()
        return world.tables[world.players[0]].get(key) or world.settings[key]
    except (KeyError, TypeError):
        raise TetrisError(
            f"board[{_name_of(key)}] needs a class declared with @mod.state, or a mod.setting"
        ) from None


@overload
def query(board: Board, a: type[A], /) -> list[tuple[Entity, tuple[A]]]: ...
@overload
def query(board: Board, a: type[A], b: type[B], /) -> list[tuple[Entity, tuple[A, B]]]: ...
@overload
def query(
    board: Board, a: type[A], b: type[B], c: type[C], /
) -> list[tuple[Entity, tuple[A, B, C]]]: ...
@overload
def query(board: Board, *kinds: type) -> list[tuple[Entity, tuple[Any, ...]]]: ...
def query(board: Board, *kinds: Any) -> Any:
    """Each `(entity, components)` that has all these kinds of component, oldest first.

    The components are the live ones, and not copies.
    """
    world = board._world
    if world.is_watched:
        world.catch_up()
    return list(world.queries[kinds])


def get(board: Board, entity: Seen, kind: type[A]) -> A:
    """An entity's component of this kind. Raises if it has none, so ask `has` when unsure."""
    world = board._world
    if world.is_watched:
        world.catch_up()
    try:
        return world.tables[entity][kind]  # type: ignore[index,no-any-return]
    except (KeyError, TypeError):
        problem = f"entity {checked(world, entity)} has no {_name_of(kind)}. Ask board.has first"
        raise TetrisError(problem) from None


def has(board: Board, entity: object, kind: type) -> TypeGuard[Entity]:
    """Whether an entity has this component. False for `WALL`, `None` and a deleted entity."""
    world = board._world
    if world.is_watched:
        world.catch_up()
    return isinstance(entity, int) and kind in world.tables[entity]  # type: ignore[index]


def create(board: Board, *components: object) -> Entity:
    """Make and return an entity with these components. It is neither a block nor a piece."""
    world = board._world
    world.check_writable()
    for each in components:
        _check_change(world, NO_ENTITY, type(each), adding=True)
    return world.create(*components)


def add(board: Board, entity: Entity, component: object) -> None:
    """Put a component on an entity, in place of any of the same kind."""
    world = board._world
    world.check_writable()
    _check_change(world, checked(world, entity), type(component), adding=True)
    if isinstance(component, Paint):
        _repaint(world, entity, _checked_paint(world, entity, component))
        return
    if isinstance(component, Look) and Block not in world.tables[entity]:
        raise TetrisError(
            f"entity {entity} is not a block, so it cannot have a Look. "
            "A piece takes a Paint, with a Look for each block"
        )
    world.add(entity, component)
    _show_change(world, entity, type(component))


def remove(board: Board, entity: Entity, kind: type) -> None:
    """Take a component off an entity, if it has one."""
    world = board._world
    world.check_writable()
    _check_change(world, checked(world, entity), kind, adding=False)
    if kind not in world.tables[entity]:
        return
    if kind is Paint and Piece in world.tables[entity]:
        _repaint(world, entity, None)
    else:
        world.remove(entity, kind)
        _show_change(world, entity, kind)


def delete(board: Board, entity: Entity) -> None:
    """Delete an entity that `create` made."""
    world = board._world
    world.check_writable()
    table = world.tables[checked(world, entity)]
    if Block in table:
        raise TetrisError("only what board.create made can be deleted. Use board.remove_block")
    if Piece in table or entity in (world.entity, *world.players):
        raise TetrisError("only what board.create made can be deleted")
    world.delete(entity)


def checked(world: BoardWorld, entity: object) -> Entity:
    """The entity, checked to be one of this world's that has not been deleted."""
    with world:
        if isinstance(entity, int) and esper.entity_exists(entity):
            return Entity(entity)
    raise TetrisError(f"{quote(entity)} is not an entity of this board. It may have gone")


def _check_change(world: BoardWorld, entity: Entity, kind: type, *, adding: bool) -> None:
    if kind in READ_ONLY_REMEDIES:
        raise refusal(kind.__name__, READ_ONLY_REMEDIES[kind])
    if kind not in world.schedule.components:
        raise TetrisError(
            f"{_name_of(kind)} is not a component. "
            "Declare its class with @mod.component, and add an instance of it"
        )
    if kind in PLAYER_KINDS and not (adding and kind in world.tables[entity]):
        raise refusal(kind.__name__, "There is always just one. Change its fields")


def _checked_paint(world: BoardWorld, piece: Entity, paint: Paint) -> Paint:
    """A paint that fits this piece. A block whose `Look` has no colour keeps the one it has."""
    if Piece not in world.tables[piece]:
        raise TetrisError(f"entity {piece} is not a piece. For a block, use board.recolor")
    before = colors_of(world, piece)
    if len(paint.colors) != len(before):
        name, given = world.tables[piece][Piece].name, len(paint.colors)
        raise TetrisError(f"{name} has {len(before)} blocks, and its Paint has {given} colours")
    if all(paint.colors):
        return paint
    return Paint([new or old for new, old in zip(paint.colors, before, strict=True)], paint.looks)


def _repaint(world: BoardWorld, piece: Entity, paint: Paint | None) -> None:
    """Change or remove a piece's `Paint`. If the piece is in play, its blocks change at once."""
    table, old_looks = world.tables[piece], looks_of(world, piece)
    if paint is None:
        world.remove(piece, Paint)
    else:
        world.add(piece, paint)
    if InPlay not in table:
        return
    changes = zip(table[InPlay].blocks, colors_of(world, piece), old_looks, looks_of(world, piece))
    for block, color, old_look, look in changes:
        world.add(block, world.tables[block][Block]._replace(color=color))
        if look is not None:
            world.add(block, look)
        elif old_look is not None and world.tables[block].get(Look) == old_look:
            world.remove(block, Look)  # One that a mod has put on the block itself stays.
        world.cells.restamp(world.tables[block][Position].y)


def _show_change(world: BoardWorld, entity: Entity, kind: type) -> None:
    """Make a new `Look` show at once."""
    if kind is Look and Position in (table := world.tables[entity]):
        world.cells.restamp(table[Position].y)


def _name_of(kind: object) -> str:
    return str(getattr(kind, "__name__", quote(kind)))
