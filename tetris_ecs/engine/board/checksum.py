"""A board's checksum: a short string, equal for equal boards in any process and any later release.

Replays store it, so what is hashed, and in what order, can never change. That order is not how the
board stores its data. This module alone knows it, and gathers the components into it.
"""

import hashlib
import json
from typing import Any

import esper

from tetris_ecs.engine.board import state
from tetris_ecs.engine.board.blocks import Look
from tetris_ecs.engine.board.piece import (
    Fall,
    Held,
    InPlay,
    Locked,
    LockTimer,
    NoGhost,
    Paint,
    Piece,
    Queued,
)
from tetris_ecs.engine.board.pieces import first_piece, in_hold, upcoming
from tetris_ecs.engine.board.player import Hold, Intents, KeptCharge, Keys, SpawnTimer
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.questions import Asking
from tetris_ecs.engine.board.snapshot import (
    block_fields,
    falling_ranks,
    packed_kind,
    packed_state,
    reading_all_of,
)
from tetris_ecs.engine.board.timing import SpawnDelay, Timing
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.codecs import ChecksumIds, Ids
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.streams import TOTAL_MODULUS

# Replays carry this number. Raise it for any change that alters an outcome or the list below, and
# keep the older behaviour for the replays that name an older number.
ENGINE = 1

# The fields that engine 1 hashes, in this order. Renaming a class changes no checksum.
HASHED_FIELDS: dict[type, str] = {
    Keys: "held direction charge_ticks soft_armed soft_dropping soft_progress "
    "no_repeat_until no_hard_drop_until",
    Intents: "pending",
    Piece: "name serial rotation dealt_rotation x y turn kick dropped stopped",
    Fall: "progress hang_ticks",
    LockTimer: "ticks resets lowest_row",
    state.LastLock: "tick locked by_timer name lowest_row spin rows garbage_rows perfect",
    state.Tally: "score lines level pieces garbage_lines others_lines attack best_spin "
    "perfect_clears clears_in_a_row difficult_in_a_row soft_rows cheated",
    state.Attack: "rows gap ready_on",
    state.Bombs: "used aimed",
    state.Ending: "over won",
}
# The kinds that are hashed after the mods' own, and those that only `_has_further_parts` adds.
_OPTIONAL_KINDS = (Look, Paint, NoGhost, KeptCharge)
_FURTHER_KINDS = (
    *(Piece, Queued, Held, InPlay, Locked, Fall, LockTimer),
    *(Keys, Intents, Hold, SpawnTimer),
)
# The states that are hashed only once they have left their defaults, each under this name.
_OPTIONAL_STATES = {
    "timing": Timing,
    "spawn delay": SpawnDelay,
    "assists": state.Assists,
    "floor": state.Floor,
    "repeats": state.Repeats,
    "pressure state": state.Pressure,
    "presenting": Presenting,
}
# What a piece is hashed with once a mod has taken its own away.
_NO_FALL, _NO_TIMER = Fall(), LockTimer()


def checksum(world: BoardWorld) -> str:
    """Sixteen hex digits that hash everything which decides what happens next."""
    with reading_all_of(world):
        parts = _parts(world)
    try:
        text = json.dumps(parts, separators=(",", ":"), check_circular=False)
    except TypeError as error:
        raise TetrisError(f"a component holds more than its annotation says: {error}") from None
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _parts(world: BoardWorld) -> list[Any]:
    mods, streams = world.schedule.mods, sorted(world.streams.states.items())
    entities, ranks = _ranked(world)
    kinds = dict.fromkeys([*(kind for mod in mods for kind in mod.components), *_OPTIONAL_KINDS])
    components = [packed_kind(world, kind, ranks) for kind in kinds if kind not in _FURTHER_KINDS]
    touched, falling = sorted(world.cells.touched), falling_ranks(world, ranks)
    hashed: list[Any] = [
        (world.setup.width, world.setup.height, world.streams.seed),
        (world.ticks, streams, world.inbox, touched, falling),
        block_fields(world, entities),
        _built_in_parts(world),
        [packed_state(world, kind, ranks) for mod in mods for kind in mod.states],
        [found for found in components if found],
        [index for index, found in enumerate(components) if found],
    ]
    if _has_further_parts(world):
        hashed.append([packed_kind(world, kind, ranks) for kind in _FURTHER_KINDS])
        hashed += [packed_state(world, kind, ranks) for kind in (state.LateLock, state.TopOut)]
    for name, kind in _OPTIONAL_STATES.items():
        if world.states[kind] != kind():
            hashed.append((name, packed_state(world, kind, ranks)))
    if (asking := world.states[Asking]) != Asking():
        # Without the cards' pictures, whose paths differ from one machine to the next.
        asked = [(each.title, [card.title for card in each.cards]) for each in asking.questions]
        hashed.append(("asking", asked, asking.focus, asking.steps, asking.deferred))
    return hashed


def _ranked(world: BoardWorld) -> tuple[list[Entity], Ids]:
    """The entities that are hashed one by one, and a number for every entity.

    Players and pieces are not listed, and count down from -1, so they move no block's number.
    """
    apart = [*world.players, *(piece for piece, _ in world.queries[Piece,])]
    ranks = ChecksumIds({entity: -place for place, entity in enumerate(apart, 1)})
    listed = [Entity(entity) for entity in esper.get_entities() if entity not in ranks]
    ranks.update({entity: rank for rank, entity in enumerate(listed, 1)})
    return listed, ranks


def _built_in_parts(world: BoardWorld) -> list[Any]:
    """The first player, the first piece and the states, grouped as engine 1 hashes them."""
    states, player, piece = world.states, world.tables[world.players[0]], first_piece(world)
    return [
        _fields(player[Keys]),
        _fields(player[Intents]),
        _fields(piece[Piece]),
        [*_fields(piece.get(Fall, _NO_FALL)), states[state.Inspection].gravity_frozen],
        [*_fields(piece.get(LockTimer, _NO_TIMER)), states[state.TopOut].locks_at_spawn],
        [upcoming(world), states[state.Dealer].recent, player[SpawnTimer].enters_on],
        [*(in_hold(world) or (None, 0)), player[Hold].used],
        _fields(states[state.LastLock]),
        _fields(states[state.Tally]),
        [[_fields(attack) for attack in states[state.Incoming].attacks]],
        _fields(states[state.Bombs]),
        _fields(states[state.Ending]),
    ]


def _fields(component: object) -> list[Any]:
    try:
        return [getattr(component, name) for name in HASHED_FIELDS[type(component)].split()]
    except KeyError:
        raise TetrisError(f"a built-in state holds a {type(component).__name__}") from None


def _has_further_parts(world: BoardWorld) -> bool:
    """Whether the game has something that `_built_in_parts` leaves out."""
    if len(world.players) > 1:
        return True
    is_unusual = [
        in_play.player is None or not {Fall, LockTimer} <= world.tables[piece].keys()
        for piece, (in_play,) in world.queries[InPlay,]
    ]
    late, top_out = world.states[state.LateLock], world.states[state.TopOut]
    return any(is_unusual) or late.waiting is not None or bool(top_out.reason)


def recorded_checksum(world: BoardWorld) -> str:
    """The checksum for a replay, or "unknown" if a mod has state that cannot be saved.

    Such a mod must not cost the player their replay.
    """
    try:
        return checksum(world)
    except TetrisError:
        return "unknown"


def tick_hash(world: BoardWorld) -> int:
    """A one-byte hash, cheap enough for every tick, so a replay can name the tick of a desync."""
    table, keys = first_piece(world), world.tables[world.players[0]][Keys]
    piece = table[Piece]
    place = piece.x + 7 * piece.y + 31 * piece.rotation + 59 * piece.serial
    timers = 17 * table.get(LockTimer, _NO_TIMER).ticks + table.get(Fall, _NO_FALL).progress
    counts = 3 * world.states[state.Tally].score + 11 * world.cells.count
    held = int(13 * keys.charge_ticks) + 23 * len(keys.held)
    return int(place + timers + counts + held + world.streams.total) % TOTAL_MODULUS
