"""A lock and what follows it, as in the systems `lock`, `top_out`, `spin` and `line_clear`."""

from tetris_ecs.ai.batch.fitting import is_free, spin_of
from tetris_ecs.ai.batch.records import (
    BLOCKED,
    EVERYTHING,
    GARBAGE,
    LAST_PIECE,
    NO_PIECE,
    NO_SPIN,
    STACK,
    UNROLLED_CELLS,
    Array,
    Board,
    Tables,
    unsigned,
)
from tetris_ecs.ai.batch.scoring import award, score_clear
from tetris_ecs.ai.lab.compiling import bit_count, bit_length, inlined, inner


@inlined
def lock(board: Board, tables: Tables) -> None:
    """Settle the piece, clear rows, score, and start the wait for the next piece."""
    pose, x, y = board.pose, board.x, board.y
    shape = tables.poses[pose & 255]
    put_cells(board.columns[STACK], shape, x, y)
    if tables.layers > 1:
        _replace_older_blocks(board, tables)
    board.top = max(board.top, y + shape.height)
    board.pieces += 1
    board.undrawn += LAST_PIECE
    board.locked_pose, board.locked_x, board.locked_y = pose, x, y
    if _loses(board, tables):
        top_out(board, tables)
    board.pose, board.has_new_piece = NO_PIECE, True

    spin = NO_SPIN
    if shape.corner_count and board.turn_key:
        spin = spin_of(board, tables, pose, x, y, board.turn_key, board.kick)
    full = full_rows(board.columns[STACK], tables.width)
    rows = _clear(board, tables, full) if full else 0

    if board.soft_rows and board.dropped:
        award(board, tables, board.soft_rows * tables.soft_drop_at_lock)
    if rows or spin != NO_SPIN:
        score_clear(board, tables, rows, spin, 1 if rows and not board.top else 0)
    board.enters_on = board.ticks + tables.entry_ticks[y]
    if not rows:
        board.clears_in_a_row = 0
    elif tables.clear_ticks:
        board.enters_on += tables.clear_ticks - board.ticks % tables.clear_step_ticks
    if not board.dropped:  # A hard drop that comes just too late would throw the next piece away.
        board.no_hard_drop_until = board.enters_on + tables.drop_guard


@inlined
def put_cells(columns: Array, shape: Array, x: int, y: int) -> None:
    """Fill a pose's cells."""
    for cell in range(UNROLLED_CELLS):
        columns[unsigned(x + shape.xs[cell])] |= 1 << y + shape.ys[cell]
    cell = UNROLLED_CELLS
    while cell < shape.cell_count:
        columns[unsigned(x + shape.xs[cell])] |= 1 << y + shape.ys[cell]
        cell += 1


@inner
def _replace_older_blocks(board: Board, tables: Tables) -> None:
    """Erase the kinds of the blocks that a piece has locked on top of, as some rules allow."""
    shape = tables.poses[board.pose]
    for layer in range(GARBAGE, tables.layers):
        for cell in range(shape.cell_count):
            board.columns[layer, board.x + shape.xs[cell]] &= ~(1 << board.y + shape.ys[cell])


@inlined
def _loses(board: Board, tables: Tables) -> bool:
    shape = tables.poses[board.pose & 255]
    if tables.lock_overlap and not is_free(board.obstacles, board.y):
        return True
    if is_too_high(tables, shape, board.y):
        return True
    if tables.most_locks_at_spawn:
        dealt = tables.poses[board.dealt_pose]
        is_same_column = board.x - shape.left == dealt.spawn_x - dealt.left
        if is_same_column and board.y - shape.bottom == dealt.spawn_y - dealt.bottom:
            board.locks_at_spawn += 1
            if board.locks_at_spawn >= tables.most_locks_at_spawn:
                board.locks_at_spawn = 0
                return True
    return False


@inlined
def is_too_high(tables: Tables, shape: Array, y: int) -> bool:
    """Whether a lock at this row loses the game."""
    return bool((y + shape.height - 1 if tables.any_too_high else y) >= tables.too_high)


@inner
def top_out(board: Board, tables: Tables) -> None:
    """Lose or, in a mode with no loss, start an empty stack."""
    if tables.no_loss:
        empty_stack(board, tables)
    else:
        board.over = True


@inlined
def empty_stack(board: Board, tables: Tables) -> None:
    """Take away every block."""
    for layer in range(tables.layers):
        for x in range(tables.width):
            board.columns[layer, x] = 0
    board.top, board.obstacles, board.undrawn = 0, 0, EVERYTHING


@inlined
def full_rows(columns: Array, width: int) -> int:
    """A bit for each row that is filled from wall to wall."""
    full = -1
    for x in range(width):
        full &= columns[x]
    return full


@inlined
def rows_with(board: Board, tables: Tables, layer: int) -> int:
    """A bit for each row with a block of this kind, where the game tells them apart."""
    rows = 0
    for x in range(tables.width if tables.layers > 1 else 0):
        rows |= board.columns[layer, x]
    return rows


@inlined
def remove_rows(columns: Array, width: int, rows: int) -> None:
    """Remove these rows, and bring down those above."""
    while rows:
        below = (1 << bit_length(rows) - 1) - 1
        rows &= below
        for x in range(width):
            columns[x] = columns[x] >> 1 & ~below | columns[x] & below


@inner
def _clear(board: Board, tables: Tables, full: int) -> int:
    full &= ~rows_with(board, tables, BLOCKED)
    board.garbage_lines += bit_count(full & rows_with(board, tables, GARBAGE))
    for layer in range(tables.layers):
        remove_rows(board.columns[layer], tables.width, full)
    measure_top(board, tables)
    board.undrawn = EVERYTHING
    return bit_count(full)


@inlined
def measure_top(board: Board, tables: Tables) -> None:
    """Set `top` to one more than the highest row with a block."""
    filled = 0
    for x in range(tables.width):
        filled |= board.columns[STACK, x]
    board.top = bit_length(filled)
