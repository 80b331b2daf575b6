"""A new game, as in the system `start`."""

from tetris_ecs.ai.batch.dealing import take_next, top_up
from tetris_ecs.ai.batch.locking import empty_stack, measure_top
from tetris_ecs.ai.batch.records import GARBAGE, LANES, NO_PIECE, STACK, Array, Board, Tables
from tetris_ecs.ai.batch.streams import DEAL, START, first_states, roll, seed_after
from tetris_ecs.ai.batch.ticks import enter
from tetris_ecs.ai.lab.compiling import inner


@inner
def start_game(board: Board, tables: Tables, scratch: Array, clock: int) -> None:
    """Begin the game of `next_seed`, by `next_tables`. Its first step is that after `clock`."""
    board.last_seed, board.last_tables = board.seed, board.tables
    board.last_began, board.last_steps = board.began, board.steps
    board.seed, board.tables, board.began = board.next_seed, board.next_tables, clock
    board.next_seed, board.next_tables = seed_after(board.seed), 0

    board.ticks = board.steps = board.score = board.earned = board.no_hard_drop_until = 0
    board.lines = board.pieces = board.attack = board.garbage_lines = board.perfect_clears = 0
    board.clears_in_a_row = board.difficult_in_a_row = board.locks_at_spawn = 0
    board.best_spin = board.best_combo = board.spins = board.others_lines = 0
    board.over = board.won = board.outgrown = board.is_due = board.hold_used = False
    board.level, board.row_cost = tables.start_level, tables.row_costs[tables.start_level]

    empty_stack(board, tables)
    if tables.garbage_rows or tables.junk_rows or tables.drawn_rows:
        _lay_rows(board, tables, scratch)

    if not board.next_lane:
        first_states(board.seed, DEAL, scratch, board.deal_streams)
    board.deal_stream = board.deal_streams[board.next_lane]
    board.next_lane = (board.next_lane + 1) % LANES
    board.queue_start = board.queue_end = board.first_dealt = 0
    board.held = board.recent[0] = board.recent[1] = NO_PIECE
    top_up(board, tables)
    enter(board, tables, take_next(board, tables))
    board.hang_ticks = tables.hang_ticks


@inner
def _lay_rows(board: Board, tables: Tables, scratch: Array) -> None:
    """Lay the starting rows from the floor up: garbage, half-filled junk, and then those drawn."""
    first_states(board.seed, START, scratch, scratch.start_streams)
    stream, width, gap = scratch.start_streams[0], tables.width, 0
    stack, rolled_rows = board.columns[STACK], tables.garbage_rows + tables.junk_rows
    for y in range(tables.garbage_rows):
        stream, step = roll(stream, width - 1 if y else width)
        gap = (gap + 1 + step) % width
        for x in range(width):
            stack[x] |= 0 if x == gap else 1 << y
    for y in range(tables.garbage_rows, rolled_rows):
        for placed in range(width // 2):
            stream, _ = roll(stream, tables.shape_count)  # Its colour.
            stream, place = roll(stream, width - placed)
            for x in range(width):
                if not stack[x] >> y & 1:
                    stack[x] |= 0 if place else 1 << y
                    place -= 1
    for x in range(width):
        if tables.layers > 1:
            board.columns[GARBAGE, x] = stack[x]
        for layer in range(tables.layers):
            board.columns[layer, x] |= tables.drawn[layer, x] << rolled_rows
    measure_top(board, tables)
