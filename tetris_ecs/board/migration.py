"""Reads the snapshot in a pickled game of format 1, where the piece was a state, not an entity."""

from typing import Any

from tetris_ecs.board import state
from tetris_ecs.board.blocks import Look
from tetris_ecs.board.piece import Fall, Held, InPlay, LockTimer, Piece, Queued
from tetris_ecs.board.player import Hold, Intents, Keys, SpawnTimer
from tetris_ecs.board.snapshot import PLAYER_RANK, Snapshot
from tetris_ecs.ecs.schedule import Schedule

_UNCHANGED = (state.LastLock, state.Tally, state.Stats, state.Incoming, state.Bombs, state.Result)


def from_format_1(old: Snapshot, schedule: Schedule) -> Snapshot:
    """The same board, with its pieces as entities. They come last, so no other rank changes."""
    keys, intents, piece, fall, timer, queue, hold, *rest = old.states
    (upcoming, recent, enters_on), (held_name, held_rotation, hold_used) = queue, hold
    (*fall, frozen), (*timer, locks_at_spawn) = fall, timer
    mods_states = [kind for mod in schedule.mods for kind in mod.states]
    states = dict(zip(dict.fromkeys([*_UNCHANGED, *mods_states]), rest, strict=True)) | {
        state.TopOut: (locks_at_spawn, ""),
        state.Dealer: (recent, piece[1]),
        state.LastPiece: (piece, fall, timer),
        state.LateLock: (None,),
        state.Inspection: (frozen,),
    }

    pieces: list[dict[type, Any]] = []
    if old.falling:
        in_play = PLAYER_RANK, old.falling
        pieces.append({Piece: piece, InPlay: in_play, Fall: fall, LockTimer: timer})
    if held_name is not None:
        pieces.append({Piece: _as_dealt(held_name, held_rotation), Held: (PLAYER_RANK,)})
    for place, (name, rotation) in enumerate(upcoming):
        pieces.append({Piece: _as_dealt(name, rotation), Queued: (place,)})
    player = {Keys: keys, Intents: intents, Hold: (hold_used,), SpawnTimer: (enters_on,)}

    mods_components = [kind for mod in schedule.mods for kind in mod.components]
    found = zip(dict.fromkeys([*mods_components, Look]), map(list, old.components), strict=True)
    components: dict[type, list[Any]] = dict(found)
    for rank, table in [(PLAYER_RANK, player), *enumerate(pieces, len(old.entities) + 1)]:
        for kind, data in table.items():
            components.setdefault(kind, []).append((rank, data))
    return old._replace(
        entities=old.entities + ((),) * len(pieces),
        states=tuple(states[kind] for kind in schedule.states if kind in states),
        components=tuple(tuple(components.get(kind, ())) for kind in schedule.components),
    )


def _as_dealt(name: str, rotation: int) -> tuple[Any, ...]:
    return name, 0, rotation, rotation, 0, 0, 0, 0, False, False
