"""Garbage in a match, as in the systems `attack`, `garbage` and `pressure`."""

from tetris_ecs.ai.batch.fitting import is_free, obstacles_of
from tetris_ecs.ai.batch.locking import top_out
from tetris_ecs.ai.batch.records import (
    BLOCKED,
    EVERYTHING,
    GARBAGE,
    MOST_ATTACKS,
    MOST_ROWS,
    NO_LIMIT,
    NO_PIECE,
    STACK,
    WAIT,
    Array,
    Board,
    Rivalry,
    Tables,
)
from tetris_ecs.ai.batch.streams import GAPS, first_states, roll
from tetris_ecs.ai.lab.compiling import inlined, inner
from tetris_ecs.engine.systems.pressure import GROWTH_A_MINUTE


@inlined
def start_rivalry(rivalry: Rivalry, tables: Tables) -> None:
    """Begin a match, with no garbage on its way."""
    rivalry.first_attack = rivalry.attack_count = rivalry.waiting_rows = 0
    rivalry.unread_rows = rivalry.unread_lines = 0
    rivalry.growth, rivalry.has_gap_stream = 1, False
    has_pressure = tables.seconds_per_level or tables.garbage_grows_after
    rivalry.wakes_on = round(tables.ticks_per_second) if has_pressure else NO_LIMIT


@inlined
def unread_garbage(rivalry: Rivalry) -> int:
    """The rows that will arrive at the start of the next tick."""
    return int(rivalry.unread_rows * rivalry.growth)


@inner
def receive(board: Board, rivalry: Rivalry, tables: Tables, scratch: Array) -> None:
    """Queue the rows that the opponent has sent, with a random gap and the rules' wait."""
    if rivalry.attack_count == MOST_ATTACKS:
        board.outgrown = True
        return
    if not rivalry.has_gap_stream:  # Its hash takes longer than a step, so it waits for a need.
        first_states(board.seed, GAPS, scratch, scratch.start_streams)
        rivalry.gap_stream, rivalry.has_gap_stream = scratch.start_streams[0], True
    attack = rivalry.attacks[(rivalry.first_attack + rivalry.attack_count) % MOST_ATTACKS]
    rivalry.gap_stream, attack.gap = roll(rivalry.gap_stream, tables.width)
    attack.rows, attack.ready_on = unread_garbage(rivalry), board.ticks + tables.wait_ticks
    rivalry.attack_count += 1
    rivalry.waiting_rows += attack.rows


@inlined
def _take_rows(rivalry: Rivalry, most: int) -> int:
    """Take up to `most` rows from the oldest attack. Returns how many."""
    attack = rivalry.attacks[rivalry.first_attack]
    rows: int = min(most, attack.rows)
    attack.rows -= rows
    rivalry.waiting_rows -= rows
    if not attack.rows:
        rivalry.first_attack = (rivalry.first_attack + 1) % MOST_ATTACKS
        rivalry.attack_count -= 1
    return rows


@inlined
def cancel(rivalry: Rivalry, tables: Tables, rows: int) -> int:
    """Cancel waiting rows with an attack. Returns what is left of it to send."""
    while tables.cancels and rows and rivalry.attack_count:
        rows -= _take_rows(rivalry, rows)
    return rows


@inner
def rise(board: Board, rivalry: Rivalry, tables: Tables) -> None:
    """Push up the rows that are ready."""
    room = tables.most_rising_rows
    while room and rivalry.attack_count:
        attack = rivalry.attacks[rivalry.first_attack]
        if attack.ready_on > board.ticks:
            return
        rows = _take_rows(rivalry, room)
        _push_rows(board, tables, rows, -1 if tables.sends_blocked else attack.gap)
        room -= rows


@inlined
def _push_rows(board: Board, tables: Tables, rows: int, gap: int) -> None:
    top, shift = board.top + rows, min(rows, MOST_ROWS)
    kind, inside = BLOCKED if tables.sends_blocked else GARBAGE, (1 << MOST_ROWS) - 1
    for layer in range(tables.layers):
        for x in range(tables.width):
            is_filled = x != gap and layer in (STACK, kind)
            board.columns[layer, x] = (
                board.columns[layer, x] << shift | is_filled * ((1 << shift) - 1)
            ) & inside
    board.top, board.undrawn, board.has_new_piece = min(top, MOST_ROWS), EVERYTHING, True
    has_room = board.pose == NO_PIECE or _lift_piece(board, tables)
    if top >= tables.height + tables.pushed_rows_over:
        top_out(board, tables)
    elif top > MOST_ROWS:
        has_room = False
    board.outgrown |= not has_room and not board.over


@inlined
def _lift_piece(board: Board, tables: Tables) -> bool:
    """Raise the piece until it is clear of the stack. Returns False if the rows run out first."""
    board.obstacles = obstacles_of(board, tables, board.pose, board.x)
    while not is_free(board.obstacles, board.y):
        if board.y + tables.poses[board.pose].height == MOST_ROWS:
            return False
        board.y, board.turn_key = board.y + 1, WAIT
    return True


@inner
def build_up(board: Board, rivalry: Rivalry, tables: Tables) -> None:
    """Once a second, bring the level and the garbage up to what the time calls for."""
    seconds = round(board.ticks / tables.ticks_per_second)
    rivalry.wakes_on = round((seconds + 1) * tables.ticks_per_second)
    if tables.seconds_per_level:
        level = min(tables.start_level + seconds // tables.seconds_per_level, tables.top_level)
        board.level = max(board.level, level)
        board.row_cost = tables.row_costs[board.level]
    late_seconds = seconds - tables.garbage_grows_after
    if tables.garbage_grows_after and late_seconds >= 0 and late_seconds % 60 == 0:
        rivalry.growth += GROWTH_A_MINUTE
