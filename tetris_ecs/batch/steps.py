"""The kernel's entries, each of which steps a run of boards and shows them."""

from typing import NamedTuple

import numba
import numpy as np

from tetris_ecs.batch.drops import HELD_WAYS, let_fall, list_drops, steer_to_drop
from tetris_ecs.batch.records import HOLD, NO_PIECE, Array, Board, Tables, entry, inlined
from tetris_ecs.batch.showing import (
    MASKED,
    TERMINATED,
    TRUNCATED,
    show_cells,
    show_figures,
    show_pieces,
)
from tetris_ecs.batch.starting import start_game
from tetris_ecs.batch.ticks import end_tick, tap, tap_apart
from tetris_ecs.batch.tucks import list_tucks, steer_to_tuck
from tetris_ecs.lab.compiling import compiled, compiling, copy_bytes

SHOW, RESTART = 65_534, 65_535  # In place of an action. Only a reset gives these.


class Memory(NamedTuple):
    """What lasts from one step to the next. Most have a row for each board."""

    boards: Array
    tables: Array
    scratch: Array  # One for each thread.
    pictures: Array
    masks: Array
    rests: Array  # For each action that is a tuck.


class Shown(NamedTuple):
    """What a step fills in."""

    cells: Array
    pieces: Array
    counts: Array
    flags: Array
    rewards: Array
    masks: Array


@compiled
def keep_actions(actions: Array, count: int, kept: Array) -> bool:
    """Copy them, unless any is not an action."""
    is_sound = True
    for index in range(len(actions)):
        is_sound &= (actions[index] >= 0) & (actions[index] < count)
    for index in range(len(actions) if is_sound else 0):
        kept[index] = actions[index]
    return is_sound


@inlined
def _nearest_allowed(mask: Array, action: int) -> int:
    for distance in range(1, len(mask)):
        if action >= distance and mask[action - distance]:
            return action - distance
        if action + distance < len(mask) and mask[action + distance]:
            return action + distance
    return action


@inlined
def _place(board: Board, tables: Tables, scratch: Array, action: int, rests: Array) -> None:
    """Play an allowed placement, and run on to the next piece."""
    width, is_tuck = np.uint32(tables.width), action >= tables.drop_count
    drop = np.uint32(action % tables.drop_count if is_tuck else action)
    way, column = np.int64(np.uint32(drop // width)), np.int64(np.uint32(drop % width))
    board.ticks += 1
    row_cost, pieces = board.row_cost, board.pieces
    if way >= HELD_WAYS:
        tap_apart(board, tables, np.int64(HOLD))
    if is_tuck:
        steer_to_tuck(board, tables, scratch, way & 3, column, rests[action])
    else:
        steer_to_drop(board, tables, way, column)
    let_fall(board, tables, is_tuck)
    while True:
        end_tick(board, tables, row_cost)
        if board.over or (board.pieces != pieces and board.pose != NO_PIECE):
            return
        board.ticks += 1
        row_cost = board.row_cost


@inlined
def _list_choices(board: Board, tables: Tables, scratch: Array, mask: Array, rests: Array) -> None:
    """Once the game is over, every action is allowed."""
    for action in range(len(mask)):
        mask[action] = board.over
    if board.over:
        return
    for first_way in range(0, 8 if tables.may_hold else 4, HELD_WAYS):
        list_drops(board, tables, first_way, mask)
        if len(mask) > tables.drop_count:
            list_tucks(board, tables, scratch, first_way, mask, rests)


@inlined
def _is_played(memory: Memory, board: Board, action: int, part: int, clock: int) -> bool:
    """Whether the action is to be played. A board that is due a new game starts it instead."""
    if action == RESTART or (board.is_due and action != SHOW):
        start_game(board, memory.tables[board.next_tables], memory.scratch[part], clock)
        return False
    is_played = (action != SHOW) & (not board.over) & (not board.outgrown)
    board.steps += is_played
    return is_played


@inlined
def _show(memory: Memory, shown: Shown, index: np.uint64, restarts: bool) -> None:
    board = memory.boards[index]
    tables = memory.tables[board.tables]
    show_cells(board, tables, memory.pictures[index], shown.cells[index])
    show_pieces(board, tables, shown.pieces[index])
    shown.rewards[index] = show_figures(board, tables, shown.counts, shown.flags, index)
    board.is_due = restarts & (shown.flags[TERMINATED, index] | shown.flags[TRUNCATED, index])


@inlined
def share_of(count: int, part: int, parts: int) -> range:
    """The boards of one thread."""
    return range(np.uint64(count * part // parts), np.uint64(count * (part + 1) // parts))


@entry
def step_ticks(
    memory: Memory, shown: Shown, actions: Array, clock: int, restarts: bool, part: int
) -> None:
    """One tick of one thread's part of the boards. `clock` is the number of the next step."""
    for index in share_of(len(actions), part, len(memory.scratch)):
        board, action = memory.boards[index], np.int64(actions[index])
        if _is_played(memory, board, action, part, clock):
            tables, row_cost = memory.tables[board.tables], board.row_cost
            board.ticks += 1
            tap(board, tables, action)
            end_tick(board, tables, row_cost)
        _show(memory, shown, index, restarts)


@entry
def step_placements(
    memory: Memory, shown: Shown, actions: Array, clock: int, restarts: bool, part: int
) -> None:
    """The same for one piece."""
    scratch = memory.scratch[part]
    for index in share_of(len(actions), part, len(memory.scratch)):
        board, action = memory.boards[index], np.int64(actions[index])
        mask, rests = memory.masks[index], memory.rests[index]
        shown.flags[MASKED, index] = False
        if _is_played(memory, board, action, part, clock):
            if not mask[action]:
                shown.flags[MASKED, index], action = True, _nearest_allowed(mask, action)
            _place(board, memory.tables[board.tables], scratch, action, rests)
        _list_choices(board, memory.tables[board.tables], scratch, mask, rests)
        copy_bytes(shown.masks[index], mask)
        _show(memory, shown, index, restarts)


@compiling(cache=True, parallel=True)
def step_ticks_in_threads(
    memory: Memory, shown: Shown, actions: Array, clock: int, restarts: bool, parts: int
) -> None:
    """Every part at once."""
    for part in numba.prange(parts):  # type: ignore[no-untyped-call, attr-defined]
        step_ticks(memory, shown, actions, clock, restarts, np.int64(part))


@compiling(cache=True, parallel=True)
def step_placements_in_threads(
    memory: Memory, shown: Shown, actions: Array, clock: int, restarts: bool, parts: int
) -> None:
    """Every part at once."""
    for part in numba.prange(parts):  # type: ignore[no-untyped-call, attr-defined]
        step_placements(memory, shown, actions, clock, restarts, np.int64(part))
