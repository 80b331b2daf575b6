"""Input: presses and held keys become an ordered list of intents."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import MoveRefused, PieceSpawned
from tetris_ecs.board.intents import FAR, Intent, Move, Source
from tetris_ecs.board.messages import HELD, PRESS, RELEASE, Input
from tetris_ecs.board.state import Keys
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
_SOFT_DROP, _HARD_DROP = Action.SOFT_DROP.value, Action.HARD_DROP.value  # Quicker than the enum.
_PLAIN = INTENTS.keys() - {_SOFT_DROP}
CHARGED = 1_000_000  # A wait longer than any handling asks for.


@mod.system(Phase.INPUT)
def read_keys(board: Board) -> None:
    keys, early, inputs = board.keys, False, board.inputs
    held = keys.held
    if not held and len(inputs) == 2 and _take_tap(board, keys, inputs[0], inputs[1]):
        inputs = ()
    for each in inputs:
        label = each[0]
        if label == RELEASE:
            if each[1] in held:
                _release(board, keys, each[1])
        elif (label == PRESS or label == HELD) and each[1] in board.actions and each[1] not in held:  # noqa: SIM109
            held.append(each[1])
            if label == PRESS:
                _press(board, keys, each[1])
            else:
                early = True
    if early:
        _start_with_keys_down(board, keys)
    if keys.direction:
        _repeat_shift(board, keys)
    if keys.soft_armed or keys.soft_dropping:
        _repeat_soft_drop(board, keys)


def _take_tap(board: Board, keys: Keys, first: Input, second: Input) -> bool:
    """A short cut through `_press` and `_release`, for the commonest input of programs."""
    if first[0] != PRESS or second[0] != RELEASE or (action := first[1]) != second[1]:
        return False
    if action not in _PLAIN or action not in board.actions or not board.sight.falling:
        return False
    if action in DIRECTIONS:
        keys.charge_ticks = 0 if board.rules.keys.charge_between_pieces else -1
    elif board.ticks <= keys.no_hard_drop_until:
        return False
    board.stats.presses += 1
    board.pending.append(INTENTS[action])
    return True


def _press(board: Board, keys: Keys, action: str) -> None:
    board.stats.presses += 1
    if action in DIRECTIONS:
        _face(board, keys, DIRECTIONS[action])
        if len(keys.held) > 1 and _shift_is_stopped(board, keys):
            return
    elif action == _SOFT_DROP:
        # The press moves one row itself, so this tick's share of the next is paid in advance.
        keys.soft_armed, keys.soft_progress = True, -min(TICK, _soft_row_cost(board))
        if board.rules.keys.shift_stops_soft_drop and keys.direction:
            return
    elif action == _HARD_DROP and board.ticks <= keys.no_hard_drop_until:
        return
    if action in INTENTS:  # A mod reads its own keys.
        board.pending.append(INTENTS[action])


def _release(board: Board, keys: Keys, action: str) -> None:
    keys.held.remove(action)
    if action == _SOFT_DROP:
        keys.soft_armed, keys.soft_progress = False, 0
    elif DIRECTIONS.get(action) == keys.direction:
        _face(board, keys, _held_direction(keys) if keys.held else 0)


def _held_direction(keys: Keys) -> int:
    """The direction pressed last, of those still down."""
    for action in reversed(keys.held):
        if action in DIRECTIONS:
            return DIRECTIONS[action]
    return 0


def _face(board: Board, keys: Keys, direction: int) -> None:
    """Follow a new direction, which charges afresh."""
    keys.direction = direction
    if (direction or board.rules.keys.charge_between_pieces) and _charges(board, keys):
        keys.charge_ticks = -1 if direction else 0  # This tick's own repeat step brings it to 0.


def _shift_is_stopped(board: Board, keys: Keys) -> bool:
    return _SOFT_DROP in keys.held and board.rules.keys.soft_drop_stops_shift


def _charges(board: Board, keys: Keys) -> bool:
    in_play = bool(board.sight.falling) or board.rules.keys.charge_between_pieces
    return in_play and not _shift_is_stopped(board, keys)


def _repeat_shift(board: Board, keys: Keys) -> None:
    if not _charges(board, keys):
        return
    das, arr = board.handling.das, board.handling.arr
    keys.charge_ticks = min(das, keys.charge_ticks + 1)
    if keys.charge_ticks < das or not board.sight.falling or board.ticks <= keys.no_repeat_until:
        return
    keys.charge_ticks = das - arr
    pending = board.pending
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
            board.pending.append(Intent(Move.SOFT_DROP, min(rows, FAR), Source.REPEAT))


def _start_with_keys_down(board: Board, keys: Keys) -> None:
    """Keys held through the countdown act as if held through a delay between pieces."""
    keys.direction = _held_direction(keys)
    if keys.direction and board.rules.keys.charge_between_pieces:
        keys.charge_ticks = CHARGED
    keys.soft_armed = _SOFT_DROP in keys.held and not board.rules.keys.soft_drop_each_piece
    _buffer(board, keys)


def _buffer(board: Board, keys: Keys) -> None:
    """Apply a held hold key, then the turn key pressed last, before the piece first moves."""
    if board.handling.buffering:
        held = [INTENTS[action] for action in keys.held if action in INTENTS]
        holds = [intent for intent in held if intent.move is Move.HOLD]
        turns = [intent for intent in held if intent.move is Move.TURN]
        board.pending[:0] = holds + turns[-1:]


@mod.on(PieceSpawned)
def meet_piece(board: Board, event: PieceSpawned) -> None:
    keys, last = board.keys, board.last_lock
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
        keys = board.keys
        if amount * keys.direction > 0:
            keys.charge_ticks = CHARGED
