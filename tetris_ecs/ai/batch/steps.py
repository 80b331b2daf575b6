"""The kernel's main entry points. Each steps one thread's share of the boards, and shows them.

The two loops end alike. With those lines in functions that both call, ticks were 5% slower.
"""

from tetris_ecs.ai.batch.drops import (
    HELD_WAYS,
    jump_to_drop,
    list_actions,
    nearest_allowed,
    way_and_column,
    write_path,
)
from tetris_ecs.ai.batch.records import (
    HARD_DROP,
    NO_PIECE,
    RESTART,
    SHOW,
    Array,
    Board,
    Memory,
    Shown,
    Tables,
    fetch_ahead,
    fetch_for_next_game,
    share_of,
    signed,
)
from tetris_ecs.ai.batch.showing import MASKED, show_board, show_figures, show_pieces
from tetris_ecs.ai.batch.starting import start_game
from tetris_ecs.ai.batch.ticks import drop, end_tick, hold, tap, tap_drop, tap_path
from tetris_ecs.ai.lab.compiling import entry, inlined, opaque


@entry
def record_actions(actions: Array, count: int, kept: Array) -> bool:
    """Copy the actions into `kept`, and return True. If any is out of range, copy none."""
    are_valid = True
    for index in range(len(actions)):
        are_valid &= (actions[index] >= 0) & (actions[index] < count)
    for index in range(len(actions) if are_valid else 0):
        kept[index] = actions[index]
    return are_valid


@inlined
def is_due(board: Board, action: int) -> bool:
    """Whether the board starts a new game, in place of playing this action."""
    return bool((action == RESTART) | (board.is_due & (action != SHOW)))


@inlined
def is_played(board: Board, action: int) -> bool:
    """Whether the board plays this action, which it does unless its game has ended."""
    return (action < SHOW) & (not board.is_halted)


@entry
def step_ticks(memory: Memory, shown: Shown, actions: Array, clock: int, part: int) -> None:
    """Play one tick on each of a thread's boards, and start a new game where one has ended.

    `clock` is the number of the next step.
    """
    for each in share_of(memory, part):
        index = opaque(each)
        fetch_ahead(memory, index)
        board, action = memory.boards[index], signed(actions[index])
        if is_played(board, action):
            tables, row_cost = memory.tables[board.tables], board.row_cost
            board.steps += 1
            board.ticks += 1
            tap(board, tables, action)
            end_tick(board, tables, row_cost)
        elif is_due(board, action):
            start_game(board, memory.tables[board.next_tables], memory.scratch[part], clock)
        elif action != SHOW:
            board.steps = max(1, board.steps)
        tables = memory.tables[board.tables]
        show_board(board, tables, memory.pictures[index], memory.pieces[index], shown.cells[index])
        show_figures(board, tables, shown, index, board.over)
        if board.is_halted:
            fetch_for_next_game(memory, index)
    show_pieces(memory, shown, part)


@entry
def step_placements(memory: Memory, shown: Shown, actions: Array, clock: int, part: int) -> None:
    """Place one piece on each of a thread's boards. Otherwise it is like `step_ticks`."""
    for each in share_of(memory, part):
        index = opaque(each)
        fetch_ahead(memory, index)
        board, action, mask = memory.boards[index], signed(actions[index]), memory.masks[index]
        shown.flags[MASKED, index] = False
        if is_played(board, action):
            tables, row_cost, pieces = memory.tables[board.tables], board.row_cost, board.pieces
            if not mask[action]:
                shown.flags[MASKED, index], action = True, nearest_allowed(mask, action)
            board.steps += 1
            board.ticks += 1
            _steer(board, tables, action, memory.paths[index])
            while True:
                end_tick(board, tables, row_cost)
                if board.over or (board.pieces != pieces and board.pose != NO_PIECE):
                    break
                board.ticks += 1
                row_cost = board.row_cost
        elif is_due(board, action):
            start_game(board, memory.tables[board.next_tables], memory.scratch[part], clock)
        elif action != SHOW:
            board.steps = max(1, board.steps)
        tables = memory.tables[board.tables]
        list_actions(board, tables, mask)
        show_board(board, tables, memory.pictures[index], memory.pieces[index], shown.cells[index])
        show_figures(board, tables, shown, index, board.over)
        if board.is_halted:
            fetch_for_next_game(memory, index)
    show_pieces(memory, shown, part)


@inlined
def _steer(board: Board, tables: Tables, action: int, path: Array) -> None:
    """Make all the taps of an allowed placement. `plan_tucks` has written the path of a tuck."""
    way, column = way_and_column(tables, action)
    is_tuck = action >= tables.drop_count
    if way >= HELD_WAYS:
        hold(board, tables)
    if tables.keys >> HARD_DROP & 1 and not is_tuck:
        jump_to_drop(board, tables, way, column)
        drop(board, tables, HARD_DROP)
        return
    if not is_tuck:
        write_path(board, way, column, path)
    tap_path(board, tables, path)
    tap_drop(board, tables, is_tuck)
