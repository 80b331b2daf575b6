"""Input: presses and held keys become an ordered list of intents."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import MoveRefused, PieceSpawned
from tetris_ecs.board.intents import FAR, Intent, Move, Source
from tetris_ecs.board.messages import HELD, PRESS, RELEASE
from tetris_ecs.board.state import Intents, Keys, LastLock, Stats
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.action import Action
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


@mod.system(Phase.INPUT)
def read_keys(board: Board) -> None:
    keys = board[Keys]
    early = False
    for each in board.inputs:
        if each[0] == RELEASE:
            _release(board, keys, each[1])
        elif each[0] in (PRESS, HELD) and each[1] in board.actions and each[1] not in keys.held:
            keys.held.append(each[1])
            if each[0] == PRESS:
                _press(board, keys, each[1])
            else:
                early = True
    if early:
        _start_with_keys_down(board, keys)
    if keys.direction:
        _repeat_shift(board, keys)
    if keys.soft_armed or keys.soft_dropping:
        _repeat_soft_drop(board, keys)


def _press(board: Board, keys: Keys, action: str) -> None:
    board[Stats].presses += 1
    rules = board.rules.keys
    if action in DIRECTIONS:
        _face(board, keys, DIRECTIONS[action])
        if _shift_is_stopped(board, keys):
            return
    elif action == Action.SOFT_DROP:
        # The press moves one row itself, so this tick's share of the next is paid in advance.
        keys.soft_armed, keys.soft_progress = True, -min(TICK, _soft_row_cost(board))
        if rules.shift_stops_soft_drop and keys.direction:
            return
    elif action == Action.HARD_DROP and board.ticks <= keys.no_hard_drop_until:
        return
    if action in INTENTS:  # A mod reads its own keys.
        board[Intents].pending.append(INTENTS[action])


def _release(board: Board, keys: Keys, action: str) -> None:
    if action not in keys.held:
        return
    keys.held.remove(action)
    if action == Action.SOFT_DROP:
        keys.soft_armed, keys.soft_progress = False, 0
    elif DIRECTIONS.get(action) == keys.direction:
        _face(board, keys, _held_direction(keys))


def _held_direction(keys: Keys) -> int:
    """The direction pressed last, of those still down."""
    for action in reversed(keys.held):
        if action in DIRECTIONS:
            return DIRECTIONS[action]
    return 0


def _face(board: Board, keys: Keys, direction: int) -> None:
    """Follow a new direction, which charges afresh."""
    keys.direction = direction
    if _charges(board, keys) and (direction or board.rules.keys.charge_between_pieces):
        keys.charge_ticks = -1 if direction else 0  # This tick's own repeat step brings it to 0.


def _shift_is_stopped(board: Board, keys: Keys) -> bool:
    return board.rules.keys.soft_drop_stops_shift and Action.SOFT_DROP in keys.held


def _charges(board: Board, keys: Keys) -> bool:
    in_play = board.rules.keys.charge_between_pieces or bool(board.sight.falling)
    return in_play and not _shift_is_stopped(board, keys)


def _repeat_shift(board: Board, keys: Keys) -> None:
    if not _charges(board, keys):
        return
    das, arr = board.handling.das, board.handling.arr
    keys.charge_ticks = min(das, keys.charge_ticks + 1)
    if keys.charge_ticks < das or not board.sight.falling or board.ticks <= keys.no_repeat_until:
        return
    keys.charge_ticks = das - arr
    pending = board[Intents].pending
    if not arr:
        pending.append(Intent(Move.SHIFT, keys.direction * FAR, Source.REPEAT))
    elif das or Intent(Move.SHIFT, keys.direction, Source.PRESS) not in pending:
        pending.append(Intent(Move.SHIFT, keys.direction, Source.REPEAT))


def _soft_row_cost(board: Board) -> int:
    if every := board.rules.keys.soft_drop_ticks:
        return min(every * TICK, board.row_cost())
    factor = round(board.handling.soft_drop * 1000)
    return max(1, board.row_cost() * 1000 // factor) if factor else 1


def _repeat_soft_drop(board: Board, keys: Keys) -> None:
    stopped = board.rules.keys.shift_stops_soft_drop and keys.direction != 0
    keys.soft_dropping = keys.soft_armed and not stopped
    if keys.soft_dropping and board.sight.falling:
        rows, keys.soft_progress = divmod(keys.soft_progress + TICK, _soft_row_cost(board))
        if rows > 0:
            board[Intents].pending.append(Intent(Move.SOFT_DROP, min(rows, FAR), Source.REPEAT))


def _start_with_keys_down(board: Board, keys: Keys) -> None:
    """Keys held through the countdown act as if held through a delay between pieces."""
    keys.direction = _held_direction(keys)
    if keys.direction and board.rules.keys.charge_between_pieces:
        keys.charge_ticks = CHARGED
    keys.soft_armed = Action.SOFT_DROP in keys.held and not board.rules.keys.soft_drop_each_piece
    _buffer(board, keys)


def _buffer(board: Board, keys: Keys) -> None:
    """Apply a held hold key, then the turn key pressed last, before the piece first moves."""
    if board.handling.buffering:
        held = [INTENTS[action] for action in keys.held if action in INTENTS]
        holds = [intent for intent in held if intent.move is Move.HOLD]
        turns = [intent for intent in held if intent.move is Move.TURN]
        board[Intents].pending[:0] = holds + turns[-1:]


@mod.on(PieceSpawned)
def meet_piece(board: Board, event: PieceSpawned) -> None:
    keys, last = board[Keys], board[LastLock]
    if board.handling.das_cut:
        keys.no_repeat_until = board.ticks + board.handling.das_cut
    if board.rules.keys.soft_drop_each_piece:
        keys.soft_armed = False
    if not event.by_hold:
        if last.by_timer:
            keys.no_hard_drop_until = board.ticks + board.handling.drop_guard
        if last.tick < board.ticks:
            _buffer(board, keys)


@mod.on(MoveRefused)
def charge_at_wall(board: Board, event: MoveRefused) -> None:
    move, amount, source = event.intent
    if board.rules.keys.blocked_shift_charges and move is Move.SHIFT and source is not Source.MOD:
        keys = board[Keys]
        if amount * keys.direction > 0:
            keys.charge_ticks = CHARGED
