"""Conversion of a whole board to plain data, and back, for copies, pickles and undo."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import esper

from tetris_ecs.engine.board import sight
from tetris_ecs.engine.board.blocks import Block, Position
from tetris_ecs.engine.board.messages import Input
from tetris_ecs.engine.board.piece import READ_ONLY_PIECE_KINDS, InPlay, Piece, Queued
from tetris_ecs.engine.board.state import LastPiece
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.codecs import Codec, Ids
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.read_only import put_on_board
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.handling import Handling

Packed = tuple[tuple[int, Any], ...]  # Each component of one kind, after its entity's rank.


class Snapshot(NamedTuple):
    """A whole board as plain data.

    Entities are numbered by their rank in creation order, from 1, since esper's ids cannot be
    restored. States and components are listed in the order of the board's schedule. `Neighbours` is
    left out, because it follows from the positions.
    """

    ticks: int
    steps: int
    streams: tuple[tuple[str, int], ...]
    inbox: tuple[Input, ...]
    touched: tuple[int, ...]
    handling: Handling  # A mod may have set its own.
    entities: tuple[tuple[Any, ...], ...]  # Position and Block fields, or () for another entity.
    falling: tuple[int, ...]
    dying: tuple[int, ...]  # What esper deletes at the start of the next tick.
    states: tuple[Any, ...]
    components: tuple[Packed, ...]


@contextlib.contextmanager
def reading_all_of(world: BoardWorld) -> Iterator[None]:
    """Select the world, and raise a clear error if a mod has deleted data that must be there."""
    with world:
        try:
            yield
        except KeyError as error:
            if not world.direct_writes:
                raise
            raise TetrisError(
                "a mod has changed the board through esper: `tetris-ecs check` will tell how"
            ) from error


def take_snapshot(world: BoardWorld) -> Snapshot:
    """A snapshot of the board as it stands between two ticks."""
    schedule = world.schedule
    with reading_all_of(world):
        entities: list[Entity] = list(esper.get_entities())  # type: ignore[arg-type]
        ranks: Ids = {entity: rank for rank, entity in enumerate(entities, 1)}
        dying = [each for each in entities if world.is_watched and not esper.entity_exists(each)]
        return Snapshot(
            ticks=world.ticks,
            steps=world.steps,
            streams=tuple(sorted(world.streams.states.items())),
            inbox=tuple(world.inbox),
            touched=tuple(sorted(world.cells.touched)),
            handling=world.handlings[world.players[0]],
            entities=block_fields(world, entities),
            falling=falling_ranks(world, ranks),
            dying=tuple([ranks[entity] for entity in dying]),
            states=tuple([packed_state(world, kind, ranks) for kind in schedule.states]),
            components=tuple([packed_kind(world, kind, ranks) for kind in schedule.components]),
        )


def block_fields(world: BoardWorld, entities: list[Entity]) -> tuple[tuple[Any, ...], ...]:
    """For each entity, the fields of its `Position` and its `Block`, if it has them."""
    tables = map(world.tables.__getitem__, entities)
    return tuple([table.get(Position, ()) + table.get(Block, ()) for table in tables])


def falling_ranks(world: BoardWorld, ranks: Ids) -> tuple[int, ...]:
    """The ranks of the blocks of the pieces in play, the oldest piece first."""
    return tuple([ranks[block] for _, (each,) in world.queries[InPlay,] for block in each.blocks])


def packed_state(world: BoardWorld, kind: type, ranks: Ids) -> Any:
    """One state as plain data."""
    return _pack(world.schedule.states[kind], world.states[kind], ranks)


def packed_kind(world: BoardWorld, kind: type, ranks: Ids) -> Packed:
    """Every component of one kind as plain data."""
    codec, found = world.schedule.components[kind], world.queries[kind,]
    return tuple([(ranks[entity], _pack(codec, each, ranks)) for entity, (each,) in found])


def _pack(codec: Codec, component: object, ranks: Ids) -> Any:
    try:
        return codec.pack(component, ranks)
    except (TypeError, ValueError, AttributeError) as error:
        name = type(component).__name__
        raise TetrisError(f"{name} holds something that its types do not allow: {error}") from None


def restore(world: BoardWorld, snapshot: Snapshot) -> None:
    """Fill a new, selected world from a snapshot of one with the same setup and mods."""
    ids = _create_entities(world, snapshot)
    for codec, data in zip(world.schedule.states.values(), snapshot.states, strict=True):
        state = codec.unpack(data, ids)
        world.states[type(state)] = state
        world.add(world.entity, state)
    for codec, found in zip(world.schedule.components.values(), snapshot.components, strict=True):
        for rank, data in found:
            world.add(ids[rank], codec.unpack(data, ids))
    for rank in snapshot.dying:
        esper.delete_entity(ids[rank])
    _index_pieces(world)
    world.ticks, world.steps, world.inbox = snapshot.ticks, snapshot.steps, list(snapshot.inbox)
    world.streams.states = dict(snapshot.streams)
    world.streams.total = sum(world.streams.states.values())
    world.cells.touched = set(snapshot.touched)
    world.handlings[world.players[0]] = snapshot.handling


def _create_entities(world: BoardWorld, snapshot: Snapshot) -> dict[int, Entity]:
    """Create a snapshot's entities, and return each one's new id by its rank.

    The board's own entity and the players are there already.
    """
    made, falling = [world.entity, *world.players], set(snapshot.falling)
    for rank, fields in enumerate(snapshot.entities[len(made) :], len(made) + 1):
        if not fields:
            made.append(world.create())
        elif rank in falling:
            position = world.cells.position(fields[0], fields[1])
            made.append(sight.create_falling(world, Block(*fields[2:]), position))
        else:
            made.append(sight.create_settled(world, fields[0], fields[1], Block(*fields[2:])))
    return dict(enumerate(made, 1))


def _index_pieces(world: BoardWorld) -> None:
    for kind in READ_ONLY_PIECE_KINDS:
        for _, (component,) in world.queries[kind,]:
            put_on_board(component)
    put_on_board(world.states[LastPiece].piece)
    places = {queued.place: piece for piece, (queued,) in world.queries[Queued,]}
    world.queue = [places[place] for place in sorted(places)]
    for piece, (state, in_play) in world.queries[Piece, InPlay]:
        sight.follow(world, piece, in_play.blocks, sight.cells_of(world, state))
        if in_play.player is not None:
            world.steered[in_play.player] = piece
