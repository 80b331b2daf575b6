"""What a step gives back: the observation, the reward and the figures of `info`."""

import numpy as np

from tetris_ecs.batch.dealing import queued
from tetris_ecs.batch.fitting import UNROLLED_CELLS
from tetris_ecs.batch.records import (
    LAST_PIECE,
    NO_PIECE,
    NOTHING,
    STACK,
    Array,
    Board,
    Shown,
    Tables,
    inlined,
    inner,
)
from tetris_ecs.lab.compiling import bit_length, copy_bytes

SETTLED, FALLING = 1, 2
# The rows of `counts` and of `flags`. A reward is the growth of one of the first three counts.
COUNTS = LINES, SCORE, ATTACK, PIECES, SEED = range(5)
FLAGS = TERMINATED, TRUNCATED, MASKED = range(3)


@inlined
def show_cells(board: Board, tables: Tables, picture: Array, cells: Array) -> None:
    """`picture` is the stack as it was last shown, which a step seldom changes much."""
    if board.undrawn == LAST_PIECE:
        _draw_piece(tables, picture, board.locked_pose, board.locked_x, board.locked_y, SETTLED)
    elif board.undrawn != NOTHING:
        draw_stack(tables, picture, board.columns[STACK])
    board.undrawn = NOTHING
    copy_bytes(cells, picture)
    if board.pose != NO_PIECE:
        _draw_piece(tables, cells, board.pose, board.x, board.y, FALLING)


@inner
def draw_stack(tables: Tables, cells: Array, columns: Array) -> None:
    """Top row first."""
    for at in range(len(cells)):
        cells[at] = 0
    for x in range(tables.width):
        column = columns[x] & (1 << tables.shown_rows) - 1
        while column:
            cells[(tables.shown_rows - bit_length(column & -column)) * tables.width + x] = SETTLED
            column &= column - 1


@inlined
def _draw_piece(tables: Tables, cells: Array, pose: int, x: int, y: int, mark: int) -> None:
    shape, width = tables.poses[pose & 255], tables.width
    corner = (tables.shown_rows - 1 - y) * width + x
    if y + shape.height <= tables.shown_rows and shape.cell_count <= UNROLLED_CELLS:
        for cell in range(UNROLLED_CELLS):
            cells[np.uint64(corner + shape.xs[cell] - shape.ys[cell] * width)] = mark
        return
    for cell in range(shape.cell_count):
        if y + shape.ys[cell] < tables.shown_rows:
            cells[corner + shape.xs[cell] - shape.ys[cell] * width] = mark


@inlined
def show_pieces(board: Board, tables: Tables, pieces: Array) -> None:
    """The shapes in play, held and previewed, from 1. `NO_PIECE` comes out as 0."""
    pieces[0], pieces[1] = (board.pose >> 2) + 1, (board.held >> 2) + 1
    for place in range(tables.previews):
        pieces[np.uint64(2 + place)] = (queued(board, place) >> 2) + 1


@inlined
def show_figures(
    board: Board, tables: Tables, shown: Shown, index: np.uint64, restarts: bool
) -> None:
    """With `restarts`, a game that is shown to have ended is due to be replaced."""
    counts, is_cut = shown.counts, board.outgrown | (board.steps >= tables.most_steps)
    counts[LINES, index], counts[SCORE, index] = board.lines, board.score
    counts[ATTACK, index], counts[PIECES, index] = board.attack, board.pieces
    counts[SEED, index] = board.seed
    shown.flags[TERMINATED, index], shown.flags[TRUNCATED, index] = board.over, is_cut
    earned = counts[np.uint64(tables.reward), index]
    shown.rewards[index], board.earned = earned - board.earned, earned
    board.is_due = restarts & (board.over | is_cut)
