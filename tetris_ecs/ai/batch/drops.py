"""Placements that are turned, slid and dropped, as in `envs/choices.py` and `Reach.slides`.

An action is `way * width + column`. A way is a rotation, and four more with a hold.
"""

import numpy as np

from tetris_ecs.ai.batch.dealing import queued
from tetris_ecs.ai.batch.fitting import entry_of, find_kick, is_free, obstacles_of, turned
from tetris_ecs.ai.batch.records import (
    LEFT,
    NO_PIECE,
    RIGHT,
    TURN_CW,
    WAIT,
    Array,
    Board,
    Tables,
    signed,
    unsigned,
)
from tetris_ecs.ai.lab.compiling import inlined

HELD_WAYS = 4  # The first of the ways that begin with a hold.


@inlined
def way_count(board: Board, tables: Tables) -> int:
    """How many ways there are to choose from. There are none without a piece to place."""
    if board.over or board.pose == NO_PIECE:
        return 0
    return 2 * HELD_WAYS if tables.may_hold and not board.hold_used else HELD_WAYS


@inlined
def start_of(board: Board, tables: Tables, first_way: int) -> tuple[int, int, int]:
    """The pose, x and y of the piece in play, or of what hold would bring, or else `NO_PIECE`."""
    if first_way != HELD_WAYS:
        return board.pose, board.x, board.y
    pose = queued(board, 0) if board.held == NO_PIECE else board.held
    x, y, obstacles = entry_of(board, tables, pose)
    if tables.spawn_overlap and not is_free(obstacles, y):
        return NO_PIECE, x, y
    return pose, x, y


@inlined
def way_and_column(tables: Tables, action: int) -> tuple[int, int]:
    """The way and the column of a drop or a tuck. Dividing is quicker in 32 bits."""
    plain = np.uint32(action % tables.drop_count if action >= tables.drop_count else action)
    width = np.uint32(tables.width)
    return signed(np.uint32(plain // width)), signed(np.uint32(plain % width))


@inlined
def list_actions(board: Board, tables: Tables, mask: Array) -> None:
    """Allow the plain drops. With no piece to place, every action is allowed and does nothing."""
    ways = way_count(board, tables)
    for at in range(len(mask)):
        mask[at] = not ways
    for first_way in range(0, ways, HELD_WAYS):
        _list_drops(board, tables, first_way, mask)


@inlined
def _list_drops(board: Board, tables: Tables, first_way: int, mask: Array) -> None:
    """Allow each column that each rotation can slide to, and note the turns that make it.

    `way_turns` has two bits for each turn, the last one lowest: its key, counted from 1.
    """
    start, x, y = start_of(board, tables, first_way)
    if start == NO_PIECE:
        return
    way = first_way + (start & 3)
    board.way_turns[way], board.way_x[way], board.way_y[way] = 0, x, y
    # The rotations in the order of their finding, two bits to each.
    order, count, found, done = start & 3, 1, 1 << (start & 3), 0
    while done < count:
        rotation = order >> 2 * done & 3
        way, pose, done = first_way + rotation, start & ~3 | rotation, done + 1
        x, y = board.way_x[way], board.way_y[way]
        _allow_slides(board, tables, pose, x, y, mask[way * tables.width :])
        for key in range(TURN_CW, TURN_CW + 3 if count < 4 else 0):
            to = turned(pose, key) & 3
            if found >> to & 1 or not tables.keys >> key & 1:
                continue
            index = find_kick(board, tables, pose, x, y, key)
            if index >= 0:
                kick, new = tables.kicks[index], first_way + to
                board.way_turns[new] = board.way_turns[way] << 2 | key - TURN_CW + 1
                board.way_x[new], board.way_y[new] = x + kick.dx, y + kick.dy
                board.way_kick[new] = kick.number
                order, count, found = order | to << 2 * count, count + 1, found | 1 << to


@inlined
def _allow_slides(board: Board, tables: Tables, pose: int, x: int, y: int, mask: Array) -> None:
    left = 0 if tables.keys >> LEFT & 1 else x
    right = tables.width - tables.poses[pose & 255].width if tables.keys >> RIGHT & 1 else x
    if y < board.top:  # Otherwise only the walls are in the way.
        least, most, left, right = left, right, x, x
        while left > least and is_free(obstacles_of(board, tables, pose, left - 1), y):
            left -= 1
        while right < most and is_free(obstacles_of(board, tables, pose, right + 1), y):
            right += 1
    for column in range(tables.width):
        mask[unsigned(column)] = (left <= column) & (column <= right)


@inlined
def nearest_allowed(mask: Array, action: int) -> int:
    """The allowed action whose number is nearest, and of two the lower."""
    for distance in range(len(mask)):
        if action >= distance and mask[action - distance]:
            return action - distance
        if action + distance < len(mask) and mask[action + distance]:
            return action + distance
    return action


@inlined
def jump_to_drop(board: Board, tables: Tables, way: int, column: int) -> None:
    """Turn and slide in one go, before a hard drop. The timers that it skips end with the lock."""
    turns = board.way_turns[way]
    board.pose = board.pose & ~3 | way & 3
    board.turn_key = TURN_CW - 1 + (turns & 3) if turns and column == board.way_x[way] else WAIT
    board.x, board.y, board.kick = column, board.way_y[way], board.way_kick[way]
    board.obstacles = obstacles_of(board, tables, board.pose, column)


@inlined
def write_path(board: Board, way: int, column: int, path: Array) -> None:
    """Write into `path` the keys that turn and slide the piece, and then `WAIT`."""
    turns, x, count = board.way_turns[way], board.way_x[way], 0
    for shift in range(4, -1, -2):
        if turns >> shift:
            path[count] = TURN_CW - 1 + (turns >> shift & 3)
            count += 1
    for _ in range(abs(column - x)):
        path[count] = LEFT if column < x else RIGHT
        count += 1
    path[count] = WAIT
