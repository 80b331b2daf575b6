"""A whole board as plain data, and back."""

from typing import Any, NamedTuple

from tetris_ecs.board.blocks import Block, Position
from tetris_ecs.board.engine import Engine
from tetris_ecs.board.messages import Input
from tetris_ecs.ecs.codecs import Codec
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.handling import Handling

Ranks = dict[Entity, int]

BOARD_RANK = 1
PLAYER_RANK = -1  # Of the first player. Any others count down from it.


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
    doomed: tuple[int, ...] = ()  # What esper deletes at the start of the next tick.
    handling: Handling | None = None  # A mod may have set its own.
    waited: int = 0  # Steps that were no ticks, since a question was open.


def take_snapshot(engine: Engine, ranks: Ranks | None = None) -> Snapshot:
    """A checksum gives `ranks` of its own. An entity with a negative one is not in `entities`."""
    schedule, store = engine.schedule, engine.store
    if ranks is None:
        others = [entity for entity in store.tables if entity not in engine.players]
        ranks = {entity: rank for rank, entity in enumerate(others, BOARD_RANK)}
        ranks |= {player: PLAYER_RANK - place for place, player in enumerate(engine.players)}
    tables = [store.tables[entity] for entity, rank in ranks.items() if rank > 0]
    states, components = schedule.states.items(), []
    for kind, codec in schedule.components.items():
        packed = []
        for entity, (component,) in store.query((kind,)):
            packed.append((ranks[entity], _pack(codec, component, ranks)))
        components.append(tuple(packed))
    return Snapshot(
        ticks=engine.ticks,
        streams=tuple(sorted(engine.streams.states.items())),
        inbox=tuple(engine.inbox),
        touched=tuple(sorted(engine.sight.touched)),
        falling=tuple(ranks[entity] for body in engine.sight.bodies for entity in body.blocks),
        entities=tuple([table.get(Position, ()) + table.get(Block, ()) for table in tables]),
        states=tuple([_pack(codec, engine.states[kind], ranks) for kind, codec in states]),
        components=tuple(components),
        doomed=tuple(sorted(ranks[entity] for entity in store.doomed if entity in ranks)),
        handling=engine.handling,
        waited=engine.steps - engine.ticks,
    )


def _pack(codec: Codec, component: object, ranks: Any) -> Any:
    try:
        return codec.pack(component, ranks)
    except (TypeError, ValueError, AttributeError) as error:
        name = type(component).__name__
        raise TetrisError(f"{name} holds something that its types do not allow: {error}") from None


def restore(engine: Engine, snapshot: Snapshot) -> None:
    """Fill an engine that has only just been made, with the same setup and mods.

    Its world is selected.
    """
    schedule, sight, store = engine.schedule, engine.sight, engine.store
    engine.ticks, engine.steps = snapshot.ticks, snapshot.ticks + snapshot.waited
    engine.streams.states = dict(snapshot.streams)
    engine.streams.total = sum(engine.streams.states.values())
    engine.inbox = list(snapshot.inbox)
    ids = {PLAYER_RANK - place: player for place, player in enumerate(engine.players)}
    ids[BOARD_RANK], falling = engine.entity, set(snapshot.falling)
    for rank, fields in enumerate(snapshot.entities[1:], BOARD_RANK + 1):
        if not fields:
            ids[rank] = store.create({})
        elif rank in falling:
            ids[rank] = sight.add_falling(Block(*fields[2:]))
        else:
            ids[rank] = sight.add(fields[0], fields[1], Block(*fields[2:]))
    for codec, data in zip(schedule.states.values(), snapshot.states, strict=True):
        store.put(engine.entity, codec.unpack(data, ids))
    for codec, found in zip(schedule.components.values(), snapshot.components, strict=True):
        for rank, data in found:
            store.put(ids[rank], codec.unpack(data, ids))
    store.doomed.update(ids[rank] for rank in snapshot.doomed)
    engine.handling = snapshot.handling or engine.handling
    engine.pieces.rebuild()
    sight.touched = set(snapshot.touched)
