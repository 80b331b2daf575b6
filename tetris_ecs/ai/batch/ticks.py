"""One tick, as in the systems `input`, `gravity`, `collision`, `hold` and `spawn`.

A tick is `board.ticks += 1`, any number of `tap`s, and then `end_tick`. No key is ever held, so
nothing repeats and nothing is buffered.

Where the processor would mispredict an `if`, the code multiplies by a bool, as 0 or 1, instead.
"""

from tetris_ecs.ai.batch.dealing import take_next
from tetris_ecs.ai.batch.fitting import (
    TOO_HIGH,
    entry_of,
    find_kick,
    has_landed,
    is_free,
    landing_row,
    obstacles_of,
    turned,
)
from tetris_ecs.ai.batch.locking import lock, top_out
from tetris_ecs.ai.batch.records import (
    HARD_DROP,
    HOLD,
    LEFT,
    MOST_ROWS,
    NO_PIECE,
    RIGHT,
    SOFT_DROP,
    WAIT,
    Array,
    Board,
    Tables,
    signed,
)
from tetris_ecs.ai.batch.scoring import award, check_goal
from tetris_ecs.ai.lab.compiling import inlined, inner, opaque
from tetris_ecs.rules.speed import TICK


@inlined
def tap(board: Board, tables: Tables, key: int) -> None:
    """Press and release a key. One that the rules lack does nothing."""
    if not tables.keys >> key & 1 or board.pose == NO_PIECE:
        return
    if key <= RIGHT:
        _shift(board, tables, -1 if key == LEFT else 1)
    elif key <= HARD_DROP:
        drop(board, tables, key)
    elif key == HOLD:
        hold(board, tables)
    else:
        _turn(board, tables, key)


@inner
def tap_path(board: Board, tables: Tables, path: Array) -> None:
    """Tap the keys of a path, which ends in `WAIT`."""
    press = 0
    while path[press] != WAIT:
        tap(board, tables, signed(path[press]))
        press += 1


@inner
def tap_drop(board: Board, tables: Tables, counts_rows: bool) -> None:
    """Tap a hard drop or, if the rules have none, soft drops: one for each row, or else plenty."""
    if tables.keys >> HARD_DROP & 1:
        drop(board, tables, HARD_DROP)
    elif tables.keys >> SOFT_DROP & 1:
        taps = board.y - landing_row(board.obstacles, board.y) + tables.soft_drop_locks
        for _ in range(taps if counts_rows or tables.soft_drop_locks else tables.height + 8):
            drop(board, tables, SOFT_DROP)


@inlined
def end_tick(board: Board, tables: Tables, row_cost: int) -> None:
    """Run gravity, the lock, the goal and the next spawn. `row_cost` is from before the taps."""
    fall_and_lock(board, tables, row_cost)
    if tables.has_goal:
        check_goal(board, tables)
    spawn(board, tables)


@inlined
def fall_and_lock(board: Board, tables: Tables, row_cost: int) -> None:
    """Run gravity, and lock the piece if it is due."""
    if board.pose != NO_PIECE and not board.over:
        if not board.dropped and not board.skips_gravity:
            _pull(board, tables, row_cost)
        if board.dropped or board.stopped or _has_rested(board, tables):
            lock(board, tables)
    board.skips_gravity, board.soft_rows = False, 0


@inlined
def spawn(board: Board, tables: Tables) -> None:
    """Bring in the next piece, if the wait for it is over."""
    if board.pose == NO_PIECE and board.ticks >= board.enters_on and not board.over:
        enter(board, tables, take_next(board, tables))
        board.hold_used = False


@inlined
def enter(board: Board, tables: Tables, pose: int) -> None:
    """Put a piece in play."""
    x, y, obstacles = entry_of(board, tables, pose)
    board.pose = board.dealt_pose = pose
    board.has_new_piece = True
    board.x, board.y, board.lowest_row, board.obstacles = x, y, y, obstacles
    board.fall_progress = board.hang_ticks = board.lock_ticks = board.lock_resets = 0
    board.turn_key, board.dropped, board.stopped = WAIT, False, False
    if tables.spawn_overlap and not is_free(obstacles, y):
        top_out(board, tables)


@inlined
def _move(board: Board, tables: Tables, x: int, y: int, obstacles: int) -> None:
    """Shift or lower the piece. A move to where it already is does nothing."""
    has_moved = (x != board.x) | (y != board.y)
    _restart_lock(board, tables, has_moved, y)
    board.x, board.y, board.obstacles = x, y, obstacles
    board.turn_key *= not has_moved


@inlined
def _restart_lock(board: Board, tables: Tables, has_moved: bool, y: int) -> None:
    """Restart the lock delay after a move on the ground. A new lowest row gives restarts back."""
    restarts = has_moved & has_landed(board.obstacles, board.y)
    restarts &= board.lock_resets < tables.lock_resets
    board.lock_ticks *= not restarts
    board.lock_resets = (board.lock_resets + restarts) * (y >= board.lowest_row)
    board.lowest_row = min(board.lowest_row, y)


@inlined
def _shift(board: Board, tables: Tables, step: int) -> None:
    obstacles = obstacles_of(board, tables, board.pose, board.x + step)
    if is_free(obstacles, board.y):
        _move(board, tables, board.x + step, board.y, obstacles)


@inlined
def _turn(board: Board, tables: Tables, key: int) -> None:
    index = find_kick(board, tables, board.pose, board.x, board.y, key)
    if index >= 0:
        kick, pose = tables.kicks[index], turned(board.pose, key)
        x, y = board.x + kick.dx, board.y + kick.dy
        _restart_lock(board, tables, True, y)
        board.x, board.y, board.obstacles = x, y, obstacles_of(board, tables, pose, x)
        board.pose, board.turn_key, board.kick = pose, key, kick.number
    elif index == TOO_HIGH:
        board.outgrown = True


@inlined
def _descend(board: Board, tables: Tables, most_rows: int) -> int:
    """Move the piece straight down, by at most `most_rows`. Returns how many rows it moved."""
    rows: int = min(most_rows, board.y - landing_row(board.obstacles, board.y))
    _move(board, tables, board.x, board.y - rows, board.obstacles)
    return rows


@inlined
def drop(board: Board, tables: Tables, key: int) -> None:
    """Make a soft drop of one row, a firm drop or a hard drop."""
    if opaque((key == HARD_DROP) * board.no_hard_drop_until) >= board.ticks:
        return
    is_soft, is_hard = key == SOFT_DROP, key == HARD_DROP
    rows = _descend(board, tables, 1 + opaque(key - SOFT_DROP) * MOST_ROWS)
    points = is_hard * tables.hard_drop_points + (not is_hard) * tables.soft_drop_points
    award(board, tables, rows * points)
    board.dropped = is_hard | (is_soft & (rows == 0) & tables.soft_drop_locks)
    board.soft_rows |= is_soft & (rows > 0)
    if opaque(board.hang_ticks * is_soft):
        board.hang_ticks, board.skips_gravity = 0, True


@inlined
def hold(board: Board, tables: Tables) -> None:
    """Swap the piece for the held one or the next, once for each that spawns."""
    if not board.hold_used:
        other = take_next(board, tables) if board.held == NO_PIECE else board.held
        board.held = board.dealt_pose
        enter(board, tables, other)
        board.hold_used = board.skips_gravity = True  # This tick's pull was on the other piece.


@inlined
def _pull(board: Board, tables: Tables, row_cost: int) -> None:
    if board.hang_ticks:
        board.hang_ticks -= 1
        board.fall_progress = 0 if board.hang_ticks else max(0, row_cost - TICK)
        return
    board.fall_progress += TICK
    if board.fall_progress >= row_cost:
        rows, board.fall_progress = board.fall_progress // row_cost, board.fall_progress % row_cost
        if _descend(board, tables, rows) < rows and not tables.lock_delay:
            board.stopped = True


@inlined
def _has_rested(board: Board, tables: Tables) -> bool:
    """Count a tick if the piece is on the ground. Returns whether its lock delay has run out."""
    has = has_landed(board.obstacles, board.y) & (tables.lock_delay > 0)
    board.lock_ticks += has
    return bool(opaque(has * board.lock_ticks) >= max(1, tables.lock_delay))
