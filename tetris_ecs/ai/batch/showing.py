"""The output of a step: the observation, the reward and the figures of `info`."""

from tetris_ecs.ai.batch.dealing import queued
from tetris_ecs.ai.batch.records import (
    LAST_PIECE,
    NO_PIECE,
    NOTHING,
    STACK,
    UNROLLED_CELLS,
    Array,
    Board,
    Memory,
    Shown,
    Tables,
    share_of,
    signed,
    unsigned,
)
from tetris_ecs.ai.lab.compiling import bit_length, inlined, inner, spread_bits

FALLING = 2
_UNROLLED_WORDS = 3  # The whole words in the picture of the usual board.
# The rows of `counts` and of `flags`. A reward is the growth of one of the first three counts.
COUNTS = LINES, SCORE, ATTACK, PIECES, SEED = range(5)
WIN = len(COUNTS)  # The reward of a match, which is no count.
FLAGS = TERMINATED, TRUNCATED, MASKED = range(3)


@inlined
def show_board(board: Board, tables: Tables, picture: Array, pieces: Array, cells: Array) -> None:
    """Bring `picture` and `pieces` up to date, and make `cells` the picture and the piece."""
    if board.has_new_piece:
        if board.undrawn == LAST_PIECE:
            _draw_locked(board, tables, picture)
        elif board.undrawn != NOTHING:
            draw_stack(tables, picture, board.columns[STACK])
        # Shapes are numbered from 1, so `NO_PIECE` comes out as 0.
        pieces[0], pieces[1] = (board.pose >> 2) + 1, (board.held >> 2) + 1
        place = 2
        while place < len(pieces):
            pieces[unsigned(place)] = (queued(board, place - 2) >> 2) + 1
            place += 1
        board.undrawn, board.has_new_piece = NOTHING, False
    spread(picture, cells)
    if board.pose != NO_PIECE:
        _draw_falling(board, tables, cells)


@inlined
def spread(picture: Array, cells: Array) -> None:
    """Unpack a picture with a bit for each cell into `cells`, which has a byte for each."""
    words, rest = cells.size >> 6, cells.size & 63
    if not words:
        for at in range(rest):
            cells.flat[at] = picture[0] >> at & 1
        return
    for word in range(_UNROLLED_WORDS):
        if word < words:
            spread_bits(cells, 64 * word, picture[word])
    word = _UNROLLED_WORDS
    while word < words:
        spread_bits(cells, 64 * word, picture[unsigned(word)])
        word += 1
    # The last 64 cells, some of them for a second time.
    before, last = unsigned(picture[unsigned(words - 1)]), picture[unsigned(words)]
    spread_bits(cells, cells.size - 64, signed(before >> unsigned(rest)) | last << 1 << 63 - rest)


@inlined
def _set_bit(picture: Array, at: int) -> None:
    picture[unsigned(at >> 6)] |= 1 << (at & 63)


@inner
def draw_stack(tables: Tables, picture: Array, columns: Array) -> None:
    """Draw a stack into `picture`, with a bit for each cell, top row first."""
    for word in range(len(picture)):
        picture[word] = 0
    for x in range(tables.width):
        column = columns[x] & (1 << tables.shown_rows) - 1
        while column:
            _set_bit(picture, (tables.shown_rows - bit_length(column & -column)) * tables.width + x)
            column &= column - 1


@inlined
def _draw_locked(board: Board, tables: Tables, picture: Array) -> None:
    shape, x, y = tables.poses[board.locked_pose & 255], board.locked_x, board.locked_y
    if y <= shape.offsets_up_to:
        for cell in range(UNROLLED_CELLS):
            _set_bit(picture, x - y * tables.width + shape.offsets[cell])
    else:
        draw_stack(tables, picture, board.columns[STACK])


@inlined
def _draw_falling(board: Board, tables: Tables, cells: Array) -> None:
    shape, width, y = tables.poses[board.pose & 255], tables.width, board.y
    if y <= shape.offsets_up_to:
        corner = board.x - y * width
        for cell in range(UNROLLED_CELLS):
            cells.flat[unsigned(corner + shape.offsets[cell])] = FALLING
        return
    for cell in range(shape.cell_count):
        row = tables.shown_rows - 1 - y - shape.ys[cell]
        if row >= 0:
            cells.flat[row * width + board.x + shape.xs[cell]] = FALLING


@inlined
def show_pieces(memory: Memory, shown: Shown, part: int) -> None:
    """Copy the pieces out, in one sweep. They are stored as bytes, which take less of the cache."""
    share, each = share_of(memory, part), memory.pieces.shape[1]
    narrow, wide = memory.pieces.flat, shown.pieces.flat
    for at in range(share.start * unsigned(each), share.stop * unsigned(each)):
        wide[at] = narrow[at]


@inlined
def show_figures(board: Board, tables: Tables, shown: Shown, index: int, is_over: bool) -> None:
    """Write a board's counts, flags and reward.

    A game that is shown to have ended is due to be replaced, if its board is stepped again.
    """
    counts, is_cut = shown.counts, board.outgrown | (board.steps >= tables.most_steps)
    counts[LINES, index], counts[SCORE, index] = board.lines, board.score
    counts[ATTACK, index], counts[PIECES, index] = board.attack, board.pieces
    counts[SEED, index] = board.seed
    shown.flags[TERMINATED, index], shown.flags[TRUNCATED, index] = is_over, is_cut
    kind = tables.reward
    earned = board.score if kind == SCORE else board.lines if kind == LINES else board.attack
    shown.rewards[index], board.earned = earned - board.earned, earned
    board.is_halted = is_over | is_cut
    if board.is_halted:
        # A game that is over from its start ends on its first step, since a reset tells of no end.
        shown.flags[TERMINATED, index] &= board.steps > 0
        board.is_due = board.steps > 0
