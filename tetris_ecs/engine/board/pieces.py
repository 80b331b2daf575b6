"""Lookups of a board's pieces, each worked out from the components."""

from tetris_ecs.engine.board.blocks import Look
from tetris_ecs.engine.board.piece import Fall, Held, InPlay, Locked, LockTimer, Paint, Piece
from tetris_ecs.engine.board.state import LastPiece
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.index import ComponentTable
from tetris_ecs.rules.errors import TetrisError, quote

Dealt = tuple[str, int]  # A shape's name, and its rotation.


def own_piece(world: BoardWorld) -> Piece | None:
    """The `Piece` that the first player steers."""
    piece = world.steered.get(world.players[0])
    return None if piece is None else world.tables[piece][Piece]


def first_piece(world: BoardWorld) -> ComponentTable:
    """The components of the piece that `board[Piece]` means.

    That is the first player's piece, or else one that has just locked, the oldest in play, or the
    last that was deleted.
    """
    if (own := world.steered.get(world.players[0])) is not None:
        return world.tables[own]
    if others := world.queries[Locked,][-1:] or world.queries[Piece, InPlay]:
        return world.tables[others[0][0]]
    last = world.states[LastPiece]
    return {Piece: last.piece, Fall: last.fall, LockTimer: last.timer}


def piece_in_play(world: BoardWorld, piece: Entity) -> ComponentTable:
    """The components of a piece in play. Raises for any other entity."""
    table = world.tables[piece]
    if InPlay not in table:
        raise _not_in_play(piece)
    return table


def piece_on_board(world: BoardWorld, piece: Entity | None) -> ComponentTable:
    """The components of a piece in play or just locked. For None, those of `first_piece`."""
    if piece is None:
        return first_piece(world)
    table = world.tables[piece]
    if InPlay not in table and Locked not in table:
        raise _not_in_play(piece)
    return table


def _not_in_play(piece: object) -> TetrisError:
    return TetrisError(f"{quote(piece)} is not a piece in play. Ask board.has(piece, InPlay) first")


def held_piece(world: BoardWorld, player: Entity) -> Entity | None:
    """The piece in a player's hold."""
    for piece, (held,) in world.queries[Held,]:
        if held.player == player:
            return piece
    return None


def dealt(world: BoardWorld, piece: Entity) -> Dealt:
    """The name and rotation with which a queued or held piece will enter."""
    state = world.tables[piece][Piece]
    return state.name, state.rotation


def upcoming(world: BoardWorld, count: int | None = None) -> list[Dealt]:
    """The name and rotation of each of the first `count` pieces of the queue, or of all."""
    return [dealt(world, piece) for piece in world.queue[:count]]


def in_hold(world: BoardWorld) -> Dealt | None:
    """The name and rotation of the first player's held piece, or None."""
    piece = held_piece(world, world.players[0])
    return None if piece is None else dealt(world, piece)


def colors_of(world: BoardWorld, piece: Entity) -> list[str]:
    """The colour that each block of a piece has when it is made."""
    table = world.tables[piece]
    form = world.shape_set.forms[table[Piece].name]
    count, paint = len(form.states[0]), table.get(Paint)
    if paint is None or not paint.colors:
        return [form.shape.color] * count
    return [paint.colors[index % len(paint.colors)] or form.shape.color for index in range(count)]


def looks_of(world: BoardWorld, piece: Entity) -> list[Look | None]:
    """The `Look` that each block of a piece is given when it is made, or None."""
    table = world.tables[piece]
    count = len(world.shape_set.forms[table[Piece].name].states[0])
    looks = table[Paint].looks if Paint in table else ()
    return [looks[index % len(looks)] if looks else None for index in range(count)]
