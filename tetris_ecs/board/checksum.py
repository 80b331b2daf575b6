"""A short string that is equal for equal boards, in any process and any later release."""

import hashlib
import json
from typing import Any

from tetris_ecs.board import state
from tetris_ecs.board.engine import Engine
from tetris_ecs.board.piece import Fall, LockTimer, Piece
from tetris_ecs.board.player import Hold, Intents, Keys, SpawnTimer
from tetris_ecs.board.questions import Asking
from tetris_ecs.board.snapshot import BOARD_RANK, PLAYER_RANK, Ranks, take_snapshot
from tetris_ecs.board.timing import SpawnDelay, Timing
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.streams import TOTAL_MODULUS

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
    state.Result: "over won",
}
# What a piece is hashed with once a mod has taken its own away.
_NO_FALL, _NO_TIMER = Fall(), LockTimer()


def checksum(engine: Engine) -> str:
    """Sixteen hex digits, for everything that decides what happens next."""
    schedule, setup, ranks = engine.schedule, engine.setup, _ranks(engine)
    snapshot = take_snapshot(engine, ranks)
    states = dict(zip(schedule.states, snapshot.states, strict=True))
    components = dict(zip(schedule.components, snapshot.components, strict=True))
    of_pieces = [components.pop(kind) for kind in (*state.PIECE_KINDS, *state.PLAYER_KINDS)]
    hashed: list[Any] = [
        (setup.width, setup.height, engine.streams.seed),
        (snapshot.ticks, snapshot.streams, snapshot.inbox, snapshot.touched, snapshot.falling),
        snapshot.entities,
        _built_in_parts(engine),
        [states[kind] for mod in schedule.mods for kind in mod.states],
        [found for found in components.values() if found],
        [index for index, found in enumerate(components.values()) if found],
    ]
    if _has_further_parts(engine):
        hashed += [of_pieces, states[state.LateLock], states[state.TopOut]]
    for name, kind in (("timing", Timing), ("spawn delay", SpawnDelay), ("assists", state.Assists)):
        if engine.states[kind] != kind():
            hashed.append((name, states[kind]))
    if (asking := engine.states[Asking]) != Asking():
        # Without the cards' pictures, whose paths differ from one machine to the next.
        asked = [(each.title, [card.title for card in each.cards]) for each in asking.questions]
        hashed.append(("asking", asked, asking.focus, asking.steps, asking.put_off))
    try:
        text = json.dumps(hashed, separators=(",", ":"), check_circular=False)
    except TypeError as error:
        raise TetrisError(f"a component holds more than its annotation says: {error}") from None
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _ranks(engine: Engine) -> Ranks:
    """The players and the pieces count down from -1, so that they move no block's rank."""
    tables = engine.store.tables
    apart = [*engine.players, *(entity for entity in tables if Piece in tables[entity])]
    ranks = {entity: PLAYER_RANK - place for place, entity in enumerate(apart)}
    others = [entity for entity in tables if entity not in ranks]
    return ranks | {entity: rank for rank, entity in enumerate(others, BOARD_RANK)}


def _built_in_parts(engine: Engine) -> list[Any]:
    """The player, the first piece and the states, grouped as engine 1 has them."""
    states, player, pieces = engine.states, engine.player_table, engine.pieces
    piece = pieces.bodies[None].table
    return [
        _fields(player[Keys]),
        _fields(player[Intents]),
        _fields(piece[Piece]),
        [*_fields(piece.get(Fall, _NO_FALL)), states[state.Inspection].gravity_frozen],
        [*_fields(piece.get(LockTimer, _NO_TIMER)), states[state.TopOut].locks_at_spawn],
        [pieces.upcoming(), states[state.Dealer].recent, player[SpawnTimer].enters_on],
        [*(pieces.in_hold() or (None, 0)), player[Hold].used],
        _fields(states[state.LastLock]),
        _fields(states[state.Tally]),
        [[_fields(attack) for attack in states[state.Incoming].attacks]],
        _fields(states[state.Bombs]),
        _fields(states[state.Result]),
    ]


def _fields(component: object) -> list[Any]:
    try:
        return [getattr(component, name) for name in HASHED_FIELDS[type(component)].split()]
    except KeyError:
        raise TetrisError(f"a built-in state holds a {type(component).__name__}") from None


def _has_further_parts(engine: Engine) -> bool:
    """Whether the game has something that `_built_in_parts` leaves out."""
    if len(engine.players) > 1:
        return True
    is_unusual = [
        body is not engine.pieces.own or Fall not in body.table or LockTimer not in body.table
        for body in engine.sight.bodies
    ]
    late, top_out = engine.states[state.LateLock], engine.states[state.TopOut]
    return any(is_unusual) or late.waiting is not None or bool(top_out.reason)


def recorded_checksum(engine: Engine) -> str:
    """A mod with state that cannot be saved must not cost the player their replay."""
    try:
        return checksum(engine)
    except TetrisError:
        return "unknown"


def tick_hash(engine: Engine) -> int:
    """One byte that is cheap enough for every tick, so a replay can name the tick of a desync."""
    body, keys = engine.pieces.bodies[None], engine.player_table[Keys]
    piece, table = body.piece, body.table
    place = piece.x + 7 * piece.y + 31 * piece.rotation + 59 * piece.serial
    timers = 17 * table.get(LockTimer, _NO_TIMER).ticks + table.get(Fall, _NO_FALL).progress
    counts = 3 * engine.states[state.Tally].score + 11 * engine.sight.count
    held = 13 * keys.charge_ticks + 23 * len(keys.held)
    return int(place + timers + counts + held + engine.streams.total) % TOTAL_MODULUS
