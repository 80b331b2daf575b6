"""A whole board as plain data, and back."""

from typing import Any, NamedTuple

import esper

from tetris_ecs.board.blocks import Block, Position
from tetris_ecs.board.board import Board
from tetris_ecs.board.messages import Input
from tetris_ecs.ecs.codecs import Codec
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import moved


class Snapshot(NamedTuple):
    """Entities go by their rank in creation order, from 1, since esper's ids cannot be restored.

    States and components are listed in the order of the board's schedule. `Neighbours` is left
    out, because it follows from the positions.
    """

    ticks: int
    streams: tuple[tuple[str, int], ...]
    inbox: tuple[Input, ...]
    touched: tuple[int, ...]
    falling: tuple[int, ...]
    entities: tuple[tuple[Any, ...], ...]  # Position and Block fields, or () for another entity.
    states: tuple[Any, ...]
    components: tuple[tuple[tuple[int, Any], ...], ...]


def take_snapshot(board: Board) -> Snapshot:
    schedule = board.schedule
    with board.world:
        ranks = {entity: rank for rank, entity in enumerate(esper.get_entities(), 1)}
        find = esper.try_component
        entities = [(find(each, Position) or ()) + (find(each, Block) or ()) for each in ranks]
        components = []
        for kind, codec in schedule.components.items():
            found: list[tuple[Entity, tuple[Any]]] = board.query(kind)
            components.append(tuple([(ranks[e], _pack(codec, one, ranks)) for e, (one,) in found]))
    return Snapshot(
        ticks=board.ticks,
        streams=tuple(sorted(board.streams.states.items())),
        inbox=tuple(board.inbox),
        touched=tuple(sorted(board.sight.touched)),
        falling=tuple(ranks[entity] for entity in board.sight.falling),
        entities=tuple(entities),
        states=tuple([_pack(codec, board[kind], ranks) for kind, codec in schedule.states.items()]),
        components=tuple(components),
    )


def _pack(codec: Codec, component: object, ranks: dict[int, int]) -> Any:
    try:
        return codec.pack(component, ranks)
    except (TypeError, ValueError, AttributeError) as error:
        name = type(component).__name__
        raise TetrisError(f"{name} holds something that its types do not allow: {error}") from None


def restore(board: Board, snapshot: Snapshot) -> None:
    """Fill a board that has only just been made, with the same setup and mods."""
    schedule, sight = board.schedule, board.sight
    board.ticks = snapshot.ticks
    board.streams.states = dict(snapshot.streams)
    board.streams.total = sum(board.streams.states.values())
    board.receive(snapshot.inbox)
    ids: dict[int, int] = {1: board.entity}
    with board.world:
        for rank, fields in enumerate(snapshot.entities[1:], 2):
            if fields:
                add = sight.restore_falling if rank in snapshot.falling else sight.add
                ids[rank] = add(fields[0], fields[1], Block(*fields[2:]))
            else:
                ids[rank] = esper.create_entity()
        for codec, data in zip(schedule.states.values(), snapshot.states, strict=True):
            board.set_state(codec.unpack(data, ids))
        for codec, found in zip(schedule.components.values(), snapshot.components, strict=True):
            for rank, data in found:
                esper.add_component(ids[rank], codec.unpack(data, ids))
    if (piece := board.piece).name:
        board.form = board.shape_set.forms[piece.name]
        cells = moved(board.form.states[piece.rotation], piece.x, piece.y)
        sight.cells = tuple(Position(x, y) for x, y in cells)
    sight.touched = set(snapshot.touched)
