"""A short string that is equal for equal boards, in any process and any later release."""

import hashlib
import json

from tetris_ecs.board import state
from tetris_ecs.board.board import Board
from tetris_ecs.board.snapshot import take_snapshot
from tetris_ecs.ecs.codecs import field_names
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.streams import TOTAL_MODULUS

# Replays carry this number. Raise it for any change that alters an outcome or the list below, and
# keep the older behaviour for the replays that name an older number.
ENGINE = 1

# What engine 1 hashes, in this order. Renaming a class or a field changes no checksum.
HASHED_FIELDS: dict[type, str] = {
    state.Keys: "held direction charge_ticks soft_armed soft_dropping soft_progress "
    "no_repeat_until no_hard_drop_until",
    state.Intents: "pending",
    state.Piece: "name serial rotation dealt_rotation x y turn kick dropped stopped",
    state.Fall: "progress hang_ticks frozen",
    state.LockTimer: "ticks resets lowest_row locks_at_spawn",
    state.Queue: "upcoming recent enters_on",
    state.Hold: "name rotation used",
    state.LastLock: "tick locked by_timer name lowest_row spin rows garbage_rows perfect",
    state.Tally: "score lines level pieces garbage_lines others_lines attack best_spin "
    "perfect_clears clears_in_a_row difficult_in_a_row soft_rows cheated",
    state.Incoming: "attacks",
    state.Bombs: "used aimed",
    state.Result: "over won",
}
_PLACES = {
    kind: [field_names(kind).index(name) for name in names.split()]
    for kind, names in HASHED_FIELDS.items()
}


def checksum(board: Board) -> str:
    snapshot, schedule = take_snapshot(board), board.schedule
    states = dict(zip(schedule.states, snapshot.states, strict=True))
    hashed = [
        (board.width, board.height, board.streams.seed),
        (snapshot.ticks, snapshot.streams, snapshot.inbox, snapshot.touched, snapshot.falling),
        snapshot.entities,
        [[states[kind][place] for place in places] for kind, places in _PLACES.items()],
        [states[kind] for mod in schedule.mods for kind in mod.states],
        [found for found in snapshot.components if found],
        [index for index, found in enumerate(snapshot.components) if found],
    ]
    try:
        text = json.dumps(hashed, separators=(",", ":"), check_circular=False)
    except TypeError as error:
        raise TetrisError(f"a component holds more than its annotation says: {error}") from None
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def recorded_checksum(board: Board) -> str:
    """A mod with state that cannot be saved must not cost the player their replay."""
    try:
        return checksum(board)
    except TetrisError:
        return "unknown"


def tick_hash(board: Board) -> int:
    """One byte that is cheap enough for every tick, so a replay can name the tick that strays."""
    piece, keys, tally = board.piece, board.keys, board.tally
    place = piece.x + 7 * piece.y + 31 * piece.rotation + 59 * piece.serial
    timers = 13 * keys.charge_ticks + 17 * board.lock_timer.ticks + board.fall.progress
    counts = 3 * tally.score + 11 * board.sight.count + 23 * len(keys.held)
    return int(place + timers + counts + board.streams.total) % TOTAL_MODULUS
