"""The kernel's main entry points. Each steps one thread's share of the boards, and shows them.

The two loops end alike. With those lines in functions that both call, ticks were 5% slower.
"""

import numpy as np

from tetris_ecs.ai.batch.drops import (
    HELD_WAYS,
    jump_to_drop,
    list_drops,
    nearest_allowed,
    write_path,
)
from tetris_ecs.ai.batch.fitting import landing_row
from tetris_ecs.ai.batch.records import (
    HARD_DROP,
    NO_PIECE,
    RESTART,
    SHOW,
    SOFT_DROP,
    WAIT,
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
from tetris_ecs.ai.batch.ticks import drop, end_tick, hold, tap
from tetris_ecs.ai.lab.compiling import entry, inlined, inner, opaque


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
def _is_due(board: Board, action: int) -> bool:
    """Whether the board starts a new game, in place of playing this action."""
    return bool((action == RESTART) | (board.is_due & (action != SHOW)))


@inlined
def _is_played(board: Board, action: int) -> bool:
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
        if _is_played(board, action):
            tables, row_cost = memory.tables[board.tables], board.row_cost
            board.steps += 1
            board.ticks += 1
            tap(board, tables, action)
            end_tick(board, tables, row_cost)
        elif _is_due(board, action):
            start_game(board, memory.tables[board.next_tables], memory.scratch[part], clock)
        elif action != SHOW:
            board.steps = max(1, board.steps)
        tables = memory.tables[board.tables]
        show_board(board, tables, memory.pictures[index], memory.pieces[index], shown.cells[index])
        show_figures(board, tables, shown, index)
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
        if _is_played(board, action):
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
        elif _is_due(board, action):
            start_game(board, memory.tables[board.next_tables], memory.scratch[part], clock)
        elif action != SHOW:
            board.steps = max(1, board.steps)
        tables = memory.tables[board.tables]
        for at in range(len(mask)):
            mask[at] = board.over  # Once the game is over, every action is allowed.
        for first_way in range(0, 0 if board.over else 8 if tables.may_hold else 4, HELD_WAYS):
            list_drops(board, tables, first_way, mask)
        show_board(board, tables, memory.pictures[index], memory.pieces[index], shown.cells[index])
        show_figures(board, tables, shown, index)
        if board.is_halted:
            fetch_for_next_game(memory, index)
    show_pieces(memory, shown, part)


@inlined
def _steer(board: Board, tables: Tables, action: int, path: Array) -> None:
    """Make all the taps of an allowed placement. `plan_tucks` has written the path of a tuck."""
    is_tuck, has_hard_drop = action >= tables.drop_count, tables.keys >> HARD_DROP & 1
    plain, width = (
        np.uint32(action % tables.drop_count if is_tuck else action),
        np.uint32(tables.width),
    )
    way, column = signed(np.uint32(plain // width)), signed(np.uint32(plain % width))
    if way >= HELD_WAYS:
        hold(board, tables)
    if has_hard_drop and not is_tuck:
        jump_to_drop(board, tables, way, column)
    else:
        if not is_tuck:
            write_path(board, way, column, path)
        _tap_path(board, tables, path, is_tuck)
    if has_hard_drop:
        drop(board, tables, HARD_DROP)


@inner
def _tap_path(board: Board, tables: Tables, path: Array, is_tuck: bool) -> None:
    """Tap the keys of a path, and then soft drops if the rules have no hard drop."""
    press = 0
    while path[press] != WAIT:
        tap(board, tables, signed(path[press]))
        press += 1
    if tables.keys >> HARD_DROP & 1 or not tables.keys >> SOFT_DROP & 1:
        return
    taps = board.y - landing_row(board.obstacles, board.y) + tables.soft_drop_locks
    for _ in range(taps if is_tuck or tables.soft_drop_locks else tables.height + 8):
        drop(board, tables, SOFT_DROP)
