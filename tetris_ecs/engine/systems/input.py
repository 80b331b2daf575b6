"""Input: a player's presses and held keys become an ordered list of intents.

A held direction shifts once, waits for `das` ticks (delayed auto shift), and then shifts again
every `arr` ticks (auto repeat rate). The time that it has waited so far is called its charge.

Those waits may have fractions, so one tick may make several repeats. A key may then also say how
early it came, between the last tick and this one, and it takes its place among the repeats by that.
"""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import MoveRefused, PieceSpawned
from tetris_ecs.engine.board.intents import FAR, Intent, Move, Source
from tetris_ecs.engine.board.player import Intents, KeptCharge, Keys
from tetris_ecs.engine.board.state import LastLock, Stats
from tetris_ecs.engine.board.timing import SpawnDelay, Timing
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.speed import TICK

mod = Mod(name="input")

DIRECTIONS: dict[str, int] = {Action.LEFT: -1, Action.RIGHT: 1}
INTENTS: dict[str, Intent] = {
    Action.LEFT: Intent(Move.SHIFT, -1, Source.PRESS),
    Action.RIGHT: Intent(Move.SHIFT, 1, Source.PRESS),
    Action.SOFT_DROP: Intent(Move.SOFT_DROP, 1, Source.PRESS),
    Action.FIRM_DROP: Intent(Move.FIRM_DROP, FAR, Source.PRESS),
    Action.HARD_DROP: Intent(Move.HARD_DROP, FAR, Source.PRESS),
    Action.ROTATE_CW: Intent(Move.TURN, 1, Source.PRESS),
    Action.ROTATE_CCW: Intent(Move.TURN, -1, Source.PRESS),
    Action.ROTATE_180: Intent(Move.TURN, 2, Source.PRESS),
    Action.HOLD: Intent(Move.HOLD, 1, Source.PRESS),
}
CHARGED = 1_000_000  # A wait longer than any handling asks for.
HAIR = 1e-9  # Sums of fractions are not exact, so a repeat that is this near counts as due.


@mod.system(Phase.INPUT)
def read_keys(board: Board, players: Query[Keys, Intents]) -> None:
    """Apply this tick's presses and releases, and then repeat the keys that are still down."""
    for player, (keys, intents) in players:
        if changes := board.inputs_of(player):
            _follow(board, player, keys, intents, changes)
        if keys.direction and _charges(board, keys, board.piece_of(player) is not None):
            das, arr = board[Timing].waits(board.handling_of(player))
            _repeat_shift(board, player, keys, intents, das, arr)
            keys.charge_ticks = min(das, keys.charge_ticks + 1)
        keys.soft_dropping = keys.soft_armed and not _soft_drop_is_stopped(board, keys)
        if keys.soft_dropping and board.piece_of(player) is not None:
            _repeat_soft_drop(board, keys, intents, board.handling_of(player))


def _follow(
    board: Board,
    player: Entity,
    keys: Keys,
    intents: Intents,
    changes: tuple[tuple[str, str], ...],
) -> None:
    """Apply one player's presses and releases, in order."""
    has_piece, were_down_at_start = board.piece_of(player) is not None, False
    handling = board.handling_of(player)
    for index, (change, action) in enumerate(changes):
        early = board.moment_of(player, index)
        if early and keys.direction and _charges(board, keys, has_piece):
            _repeat_shift(board, player, keys, intents, *board[Timing].waits(handling), early)
        if change == "release":
            _release(board, player, keys, action, has_piece, early)
        elif action in board.actions and action not in keys.held:
            keys.held.append(action)
            if change == "press":
                if action in DIRECTIONS:
                    if handling.keep_charge and keys.direction:
                        board.add(player, KeptCharge(keys.charge_ticks))
                    _face(board, keys, DIRECTIONS[action], has_piece, early)
                _press(board, keys, intents, handling, action)
            else:
                were_down_at_start = True
    if were_down_at_start:
        _start_with_keys_down(board, keys, intents, handling)


def _press(board: Board, keys: Keys, intents: Intents, handling: Handling, action: str) -> None:
    board[Stats].presses += 1
    if action in DIRECTIONS:
        if _shift_is_stopped(board, keys):
            return
    elif action == Action.SOFT_DROP:
        # The press moves one row itself. Starting a tick short stops a repeat on this tick too.
        keys.soft_armed, keys.soft_progress = True, -min(TICK, _soft_row_cost(board, handling))
        if _soft_drop_is_stopped(board, keys):
            return
    elif action == Action.HARD_DROP and board.ticks <= keys.no_hard_drop_until:
        return
    if action in INTENTS:  # A mod reads its own keys.
        intents.pending.append(INTENTS[action])


def _release(
    board: Board, player: Entity, keys: Keys, action: str, has_piece: bool, early: float
) -> None:
    if action not in keys.held:
        return
    keys.held.remove(action)
    if action == Action.SOFT_DROP:
        keys.soft_armed, keys.soft_progress = False, 0
    elif action in DIRECTIONS:
        was_followed = DIRECTIONS[action] == keys.direction
        if was_followed:
            _face(board, keys, _held_direction(keys), has_piece, early)
        if board.has(player, KeptCharge):
            if was_followed:  # It was only a tap, so the held direction goes on where it was.
                keys.charge_ticks = board.get(player, KeptCharge).ticks
            board.remove(player, KeptCharge)


# Left and right.


def _held_direction(keys: Keys) -> int:
    """The direction pressed last, of those still down."""
    for action in reversed(keys.held):
        if action in DIRECTIONS:
            return DIRECTIONS[action]
    return 0


def _face(board: Board, keys: Keys, direction: int, has_piece: bool, early: float) -> None:
    """Make this the direction that repeats, and start its charge again."""
    keys.direction = direction
    if not _charges(board, keys, has_piece):
        return
    if direction:
        keys.charge_ticks = early - 1  # `read_keys` has yet to count this tick.
    elif board.rules.keys.charge_between_pieces:  # Under other rules, letting go keeps the charge.
        keys.charge_ticks = 0


def _shift_is_stopped(board: Board, keys: Keys) -> bool:
    return board.rules.keys.soft_drop_stops_shift and Action.SOFT_DROP in keys.held


def _charges(board: Board, keys: Keys, has_piece: bool) -> bool:
    can_charge = has_piece or board.rules.keys.charge_between_pieces
    return can_charge and not _shift_is_stopped(board, keys)


def _overdue(board: Board, keys: Keys, das: float) -> float:
    """How long before this tick the next repeat fell due. It is negative if that is yet to come."""
    since_cut = board.ticks - 1 - keys.no_repeat_until
    if keys.charge_ticks < das:
        return min(keys.charge_ticks + 1 - das, since_cut)
    # It was charged already, and has only been waiting for a piece or for the end of the DAS cut.
    return since_cut if since_cut < 1 else 0


def _repeat_shift(
    board: Board,
    player: Entity,
    keys: Keys,
    intents: Intents,
    das: float,
    arr: float,
    early: float = 0,
) -> None:
    """Make the repeats that are due by this tick, or by a moment that is so much earlier."""
    overdue = _overdue(board, keys, das)
    if overdue - early + HAIR < 0 or board.piece_of(player) is None:
        return
    # With an `arr` of 0, it goes straight to the wall.
    repeats = int(min(FAR, 1 + (overdue - early + HAIR) // arr)) if arr else FAR
    keys.charge_ticks = das + overdue - repeats * arr - 1  # This tick has yet to be counted.
    if das == 0 and arr and Intent(Move.SHIFT, keys.direction, Source.PRESS) in intents.pending:
        repeats -= 1  # The press has made the first of them.
    if repeats:
        intents.pending.append(Intent(Move.SHIFT, keys.direction * repeats, Source.REPEAT))


@mod.on(MoveRefused)
def charge_at_wall(board: Board, event: MoveRefused) -> None:
    """Charge a held direction fully when its shift is refused, under rules that do so."""
    move, amount, source = event.intent
    is_push = move is Move.SHIFT and source is not Source.MOD
    player = board.player_of(event.piece)
    if is_push and player is not None and board.rules.keys.blocked_shift_charges:
        keys = board.get(player, Keys)
        if amount * keys.direction > 0:
            keys.charge_ticks = CHARGED


# Soft drop.


def _soft_drop_is_stopped(board: Board, keys: Keys) -> bool:
    return board.rules.keys.shift_stops_soft_drop and keys.direction != 0


def _soft_row_cost(board: Board, handling: Handling) -> int:
    """The time that soft drop takes for one row: a fixed time, or a fraction of gravity's."""
    if every := board.rules.keys.soft_drop_ticks:
        return min(every * TICK, board.row_cost())
    factor = round(handling.soft_drop * 1000)
    return max(1, board.row_cost() * 1000 // factor) if factor else 1


def _repeat_soft_drop(board: Board, keys: Keys, intents: Intents, handling: Handling) -> None:
    rows, keys.soft_progress = divmod(keys.soft_progress + TICK, _soft_row_cost(board, handling))
    if rows > 0:
        intents.pending.append(Intent(Move.SOFT_DROP, min(rows, FAR), Source.REPEAT))


# Keys that are already down when a piece enters.


@mod.on(PieceSpawned)
def meet_piece(board: Board, event: PieceSpawned) -> None:
    """Prepare the keys for a new piece, so that those meant for the last one do not spoil it."""
    player = board.player_of(event.piece)
    if player is None:
        return
    keys, handling, last = board.get(player, Keys), board.handling_of(player), board[LastLock]
    if handling.das_cut:
        keys.no_repeat_until = board.ticks + handling.das_cut
    if board.rules.keys.soft_drop_each_piece:
        keys.soft_armed = False
    if not event.by_hold:
        if last.by_timer:  # A hard drop that comes just too late would throw this piece away.
            keys.no_hard_drop_until = board.ticks + handling.drop_guard
        if last.tick < board.ticks or board[SpawnDelay].until == board.ticks:
            _buffer(keys, board.get(player, Intents), handling)  # There has been a wait.


def _start_with_keys_down(board: Board, keys: Keys, intents: Intents, handling: Handling) -> None:
    """Treat keys that were held through the countdown as if held through a wait between pieces."""
    rules = board.rules.keys
    keys.direction = _held_direction(keys)
    if keys.direction and rules.charge_between_pieces:
        keys.charge_ticks = CHARGED
    keys.soft_armed = Action.SOFT_DROP in keys.held and not rules.soft_drop_each_piece
    _buffer(keys, intents, handling)


def _buffer(keys: Keys, intents: Intents, handling: Handling) -> None:
    """Apply a held hold key, then the turn key pressed last, before the piece first moves."""
    if handling.buffering:
        held = [INTENTS[action] for action in keys.held if action in INTENTS]
        holds = [intent for intent in held if intent.move is Move.HOLD]
        turns = [intent for intent in held if intent.move is Move.TURN]
        intents.pending[:0] = holds + turns[-1:]
