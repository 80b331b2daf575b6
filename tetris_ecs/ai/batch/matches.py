"""Matches of two boards, as in `play/match.py`, `envs/turns.py` and `play/placing.py`.

Boards 2i and 2i + 1 play each other. `first` is the index of the even one.
"""

from tetris_ecs.ai.batch.drops import (
    HELD_WAYS,
    list_actions,
    nearest_allowed,
    way_and_column,
    write_path,
)
from tetris_ecs.ai.batch.fitting import has_landed
from tetris_ecs.ai.batch.garbage import (
    build_up,
    cancel,
    receive,
    rise,
    start_rivalry,
    unread_garbage,
)
from tetris_ecs.ai.batch.records import (
    NO_PIECE,
    SHOW,
    WAIT,
    Array,
    Board,
    Memory,
    Rivalry,
    Shown,
    Tables,
    share_of,
    signed,
)
from tetris_ecs.ai.batch.scoring import advance_level, check_goal
from tetris_ecs.ai.batch.showing import MASKED, WIN, show_board, show_figures, show_pieces
from tetris_ecs.ai.batch.starting import start_game
from tetris_ecs.ai.batch.steps import is_due, is_played
from tetris_ecs.ai.batch.ticks import fall_and_lock, hold, spawn, tap_drop, tap_path
from tetris_ecs.ai.lab.compiling import entry, inlined, inner, pasted
from tetris_ecs.rules.speed import TICK

Side = tuple[Board, Rivalry, Array]  # One board of a match, and the path of its queued keys.

_SITS_OUT = -1  # As `Rivalry.pieces_before`: the board has had no piece to place.


@entry
def step_matches(memory: Memory, shown: Shown, actions: Array, clock: int, part: int) -> None:
    """Play a step of each of a thread's matches. Otherwise it is like `step_ticks`."""
    share, scratch = share_of(memory, part), memory.scratch[part]
    for first in range(signed(share.start), signed(share.stop), 2):
        board, action = memory.boards[first], signed(actions[first])
        shown.flags[MASKED, first] = shown.flags[MASKED, first + 1] = False
        if is_played(board, action):
            for index in range(first, first + 2):
                shown.flags[MASKED, index] = _choose(memory, index, signed(actions[index]))
            sides, tables = _sides_of(memory, first), memory.tables[board.tables]
            if memory.masks.size:
                _place_pieces(sides, tables, scratch)
            else:
                _tick(sides, tables, scratch)
        elif is_due(board, action):
            tables = memory.tables[board.next_tables]
            for index in range(first, first + 2):
                start_game(memory.boards[index], tables, scratch, clock)
                start_rivalry(memory.rivalries[index], tables)
        elif action != SHOW:
            board.steps = memory.boards[first + 1].steps = max(1, board.steps)
        for index in range(first, first + 2):
            _show(memory, shown, index)
    show_pieces(memory, shown, part)


@inlined
def _choose(memory: Memory, index: int, action: int) -> bool:
    """Queue an action's keys for the next tick, without any drop. Returns whether it was masked."""
    board, rivalry, path = memory.boards[index], memory.rivalries[index], memory.paths[index]
    board.steps += 1
    if not memory.masks.size:
        path[0], path[1], rivalry.steers = action, WAIT, True
        return False
    if board.pose == NO_PIECE:
        rivalry.pieces_before = _SITS_OUT
        return False
    tables, allowed = memory.tables[board.tables], nearest_allowed(memory.masks[index], action)
    way, column = way_and_column(tables, allowed)
    rivalry.pieces_before, rivalry.steers, rivalry.holds = board.pieces, True, way >= HELD_WAYS
    rivalry.counts_rows = allowed >= tables.drop_count
    if allowed < tables.drop_count:  # `plan_tucks` has written the path of a tuck.
        write_path(board, way, column, path)
    return allowed != action


@inlined
def _sides_of(memory: Memory, first: int) -> tuple[Side, Side]:
    boards, rivalries, paths = memory.boards, memory.rivalries, memory.paths
    return (
        (boards[first], rivalries[first], paths[first]),
        (boards[first + 1], rivalries[first + 1], paths[first + 1]),
    )


@pasted
def _place_pieces(sides: tuple[Side, Side], tables: Tables, scratch: Array) -> None:
    """Steer both pieces at once, drop them when they are due, and run on to the next two."""
    (one, ones, _), (other, others, _) = sides
    drops_after = one.ticks + tables.ticks_a_piece - 1
    while one.ticks < drops_after:
        if _cuts_the_wait_short(one, ones) or _cuts_the_wait_short(other, others):
            break
        if not _skip_idle_ticks(sides, tables, drops_after - one.ticks):
            _tick(sides, tables, scratch)
    if one.over or other.over:
        return
    for board, rivalry, _ in sides:
        rivalry.drops = board.pieces == rivalry.pieces_before
        rivalry.counts_rows |= not rivalry.steers
    while not (one.over or other.over):
        have_locked = one.pieces != ones.pieces_before and other.pieces != others.pieces_before
        have_pieces = one.pose != NO_PIECE and other.pose != NO_PIECE
        if have_locked and (have_pieces or not (_can_wait(one) and _can_wait(other))):
            return
        _tick(sides, tables, scratch)


@inlined
def _skip_idle_ticks(sides: tuple[Side, Side], tables: Tables, most: int) -> bool:
    """Pass up to `most` ticks at once, in which gravity only counts. Returns whether there are any.

    Most ticks of a step are such, while the pieces wait for their time.
    """
    for board, rivalry, _ in sides:
        has_input = rivalry.steers or rivalry.unread_rows or rivalry.unread_lines
        is_falling = board.pose != NO_PIECE and not has_landed(board.obstacles, board.y)
        if has_input or not is_falling or board.hang_ticks:
            return False
        next_event = min(rivalry.wakes_on, tables.goal_ticks)
        if tables.rises_at_once and rivalry.attack_count:
            next_event = min(next_event, rivalry.attacks[rivalry.first_attack].ready_on)
        until_fall = (board.row_cost - board.fall_progress - 1) // TICK
        most = min(most, next_event - board.ticks - 1, until_fall)
    for board, _, _ in sides:
        board.ticks += max(0, most)
        board.fall_progress += max(0, most) * TICK
    return most > 0


@inlined
def _cuts_the_wait_short(board: Board, rivalry: Rivalry) -> bool:
    """Whether a board has lost, has locked its piece, or is about to lose a move."""
    if rivalry.pieces_before == _SITS_OUT:
        return bool(board.over or not _can_wait(board))
    return bool(board.over or board.pieces != rivalry.pieces_before)


@inlined
def _can_wait(board: Board) -> bool:
    """Whether the piece, if there is one, can go to the same places after one more tick."""
    if board.pose == NO_PIECE:
        return True
    rows = (board.fall_progress + TICK) // board.row_cost
    return not has_landed(board.obstacles, board.y) and (not rows or board.y - rows > board.top)


@inner
def _tick(sides: tuple[Side, Side], tables: Tables, scratch: Array) -> None:
    """Tick both boards, and then carry their messages for the next tick."""
    for board, rivalry, path in sides:
        _tick_board(board, rivalry, tables, scratch, path)
    (one, ones, _), (other, others, _) = sides
    # A board that is out is sent nothing.
    to_other, to_one = ones.sent_rows * (not other.over), others.sent_rows * (not one.over)
    crossing = min(to_one, to_other) * tables.crossing_cancels
    ones.unread_rows, others.unread_rows = to_one - crossing, to_other - crossing
    if tables.shares_lines:
        ones.unread_lines, others.unread_lines = others.sent_lines, ones.sent_lines


@pasted
def _tick_board(
    board: Board, rivalry: Rivalry, tables: Tables, scratch: Array, path: Array
) -> None:
    board.ticks += 1
    if rivalry.unread_rows:
        receive(board, rivalry, tables, scratch)
    if rivalry.unread_lines:
        board.others_lines += rivalry.unread_lines
        advance_level(board, tables)
    row_cost, pieces, lines, attack = board.row_cost, board.pieces, board.lines, board.attack
    if rivalry.holds:
        hold(board, tables)
    if rivalry.steers:
        tap_path(board, tables, path)
    if rivalry.drops:
        tap_drop(board, tables, rivalry.counts_rows)
    rivalry.holds = rivalry.steers = rivalry.drops = False
    fall_and_lock(board, tables, row_cost)
    rivalry.sent_lines = board.lines - lines
    rivalry.sent_rows = cancel(rivalry, tables, board.attack - attack)
    if board.ticks == rivalry.wakes_on:
        build_up(board, rivalry, tables)
    if tables.has_goal:
        check_goal(board, tables)
    may_rise = tables.rises_at_once or (board.pieces != pieces and not rivalry.sent_lines)
    if rivalry.attack_count and may_rise and not board.over:
        rise(board, rivalry, tables)
    spawn(board, tables)


@pasted
def _show(memory: Memory, shown: Shown, index: int) -> None:
    board, rival = memory.boards[index], memory.boards[index ^ 1]
    tables, rivalry = memory.tables[board.tables], memory.rivalries[index]
    if memory.masks.size:
        list_actions(board, tables, memory.masks[index])
    show_board(board, tables, memory.pictures[index], memory.pieces[index], shown.cells[index])
    board.outgrown |= rival.outgrown
    show_figures(board, tables, shown, index, board.over or rival.over)
    rivalry.incoming = rivalry.waiting_rows + unread_garbage(rivalry)
    rivalry.win = _result(board, rival, tables)
    if tables.reward == WIN:
        shown.rewards[index] = rivalry.win


@inlined
def _result(board: Board, rival: Board, tables: Tables) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or while the match goes on."""
    if board.won and rival.won and tables.ranks_by_score:
        return signed(board.score > rival.score) - signed(board.score < rival.score)
    if board.won or rival.won:
        return signed(board.won) - signed(rival.won)
    return signed(rival.over) - signed(board.over)
