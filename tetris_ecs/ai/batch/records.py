"""The kernel's data: one record for each board, and one of tables for each set of options.

A column of the stack is one integer, with a bit for each row from the floor. A pose is a shape
one way up, numbered `4 * shape + rotation`. A piece's x and y are those of the bottom left of the
smallest box round it.

The records have fixed sizes, so the code is compiled once and serves every rule set.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from tetris_ecs.ai.lab.compiling import (
    CACHE_LINE,
    fields,
    in_cache_lines,
    inlined,
    prefetch,
    source_field,
)
from tetris_ecs.ai.lab.features import LANDINGS, MOST_LANDINGS, OUTLINE, SOURCES
from tetris_ecs.ai.lab.lanes import WORD_LANES
from tetris_ecs.rules.limits import MAX_LEVEL, MAX_QUEUE

Board = Any  # A record of `BOARD`. numba reads its fields as attributes.
Tables = Any  # One of `TABLES`.
Rivalry = Any  # One of `RIVALRY`.
Array = Any

# numba makes a float of a sum of signed and unsigned, so a small unsigned field is made `signed`.
signed = cast(Callable[[Any], int], np.int64)
# It skips its test for a negative index if that is `unsigned`, which is worth it on every step.
unsigned = cast(Callable[[Any], int], np.uint64)

MOST_WIDTH = 32
MOST_ROWS = 62  # Hidden ones included. With two more bits, a shift could reach the sign.
MOST_SHAPES = 64
MOST_CELLS = 32  # In one shape.
UNROLLED_CELLS = 4  # A smaller shape repeats a cell, so that no loop is needed for these.
MOST_CORNERS = 16
MOST_KICKS = 32_768  # For all poses together.
MOST_POOL = 240  # The sum of the shapes' weights.
MOST_COMBO = 256  # Entries in the table of attack.
QUEUE_SIZE = 256  # It holds the previews and a whole bag.
MOST_PRESSES = 512  # For one tuck.
MOST_ATTACKS = 64  # That wait for one board.
LANES = 16  # The hashes that are worked out side by side, one for each of a board's next games.
NO_PIECE = -1
NO_LIMIT = 1 << 62
SHOW, RESTART = 65_534, 65_535  # In place of an action. Only a reset gives these.

# The keys, numbered as the actions of `TetrisECS-v0`.
WAIT, LEFT, RIGHT, SOFT_DROP, FIRM_DROP, HARD_DROP, TURN_CW, TURN_CCW, TURN_180, HOLD = range(10)
NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)
BAG, UNIFORM, REROLL, BITWISE = range(4)
# Rows of `Board.columns`: every block, and the two kinds that the rules tell apart.
STACK, GARBAGE, BLOCKED = range(3)
# Values of `Board.undrawn`: what the picture of a stack lacks.
NOTHING, LAST_PIECE, EVERYTHING = range(3)


_SOURCES = [*sorted(Path(__file__).parent.glob("*.py")), *SOURCES]

# What every step reads comes first, so that a step touches few lines of the processor's cache.
BOARD = in_cache_lines(
    [
        *fields(np.int64, "ticks steps seed score earned"),
        # A bit for each row at which the piece would not fit, in its present column and pose.
        *fields(np.int64, "obstacles"),
        *fields(np.int64, "row_cost fall_progress no_hard_drop_until"),
        *fields(np.int32, "lines pieces attack hang_ticks lock_ticks lock_resets"),
        *fields(np.int16, "pose dealt_pose held kick queue_start queue_end"),
        *fields(np.uint16, "tables"),  # Which record of tables it plays by.
        *fields(np.int8, "x y lowest_row turn_key undrawn soft_rows"),
        *fields(np.bool_, "over outgrown is_due hold_used dropped stopped skips_gravity"),
        *fields(np.bool_, "has_new_piece"),  # Or has lost its piece, since it was last shown.
        *fields(np.bool_, "is_halted"),  # Its game is over, or has been cut short.
        *fields(np.int16, "locked_pose"),
        *fields(np.int64, "enters_on"),
        *fields(np.uint64, "deal_stream"),
        *fields(np.int32, "level clears_in_a_row difficult_in_a_row"),
        *fields(np.int16, "first_dealt"),
        *fields(np.int8, "locked_x locked_y top"),
        *fields(np.int8, "recent", 2),
        *fields(np.int64, "columns", 3, MOST_WIDTH),
        # For each way (hold or not, and rotation): the turns that make it, and where they end.
        *fields(np.int8, "way_turns way_x way_y", 8),
        *fields(np.int16, "way_kick", 8),
        *fields(np.uint8, "queue", QUEUE_SIZE),
        *fields(np.int32, "locks_at_spawn garbage_lines perfect_clears"),
        *fields(np.int32, "best_spin best_combo spins others_lines"),
        *fields(np.bool_, "won"),
        *fields(np.uint16, "next_tables last_tables"),
        # For replays: the step of the batch that began this game, and all about the one before.
        *fields(np.int64, "began next_seed last_began last_steps last_seed"),
        *fields(np.int64, "next_lane"),  # At 0, `deal_streams` is due to be filled.
        *fields(np.uint64, "deal_streams", LANES),
    ]
)

ATTACK = np.dtype([*fields(np.int64, "ready_on"), *fields(np.int32, "rows gap")], align=True)

# What a board has besides, when it plays a match.
RIVALRY = in_cache_lines(
    [
        # The messages of this tick, and those from the opponent that the next tick will read.
        *fields(np.int32, "sent_rows sent_lines unread_rows unread_lines"),
        *fields(np.int32, "first_attack attack_count"),  # In the ring of `attacks`.
        *fields(np.int32, "pieces_before"),  # The board's, when this step began.
        *fields(np.bool_, "holds steers drops"),  # The keys that are queued for the next tick.
        *fields(np.bool_, "counts_rows"),  # Whether soft drops are tapped for just the rows below.
        *fields(np.bool_, "has_gap_stream"),
        *fields(np.int64, "wakes_on waiting_rows"),
        *fields(np.int64, "incoming win"),  # As they were last shown.
        *fields(np.float64, "growth"),  # The rows that arrive for each that is sent.
        *fields(np.uint64, "gap_stream"),
        ("attacks", ATTACK, (MOST_ATTACKS,)),
    ]
)

POSE = np.dtype(
    [
        *fields(np.int8, "width height cell_count corner_count front_count outline"),
        *fields(np.int8, "spawn_x spawn_y"),
        # Those cells' places in an observation, at x and y of 0, and the highest y at which they
        # are all of the piece and all in sight.
        *fields(np.int16, "offsets", UNROLLED_CELLS),
        *fields(np.int8, "offsets_up_to"),
        *fields(np.uint8, "xs ys", MOST_CELLS),
        *fields(np.int32, "first_kick kick_count", 3),  # For each of the three turn keys.
        *fields(np.int8, "left bottom"),  # Of its place, in the box that it turns in.
        *fields(np.int8, "corner_xs corner_ys", MOST_CORNERS),  # Those in front come first.
        *fields(np.int8, "sides", MOST_CELLS),  # Each cell's side of the pivot: -1, 0 or 1.
    ],
    align=True,
)

# `number` counts from 1, as `Piece.kick` does. A sideways kick is tried only in its direction.
KICK = np.dtype([*fields(np.int8, "dx dy direction"), *fields(np.int16, "number")], align=True)

TABLES = np.dtype(
    [
        *fields(np.int64, "width height shown_rows shape_count keys previews reward most_steps"),
        *fields(np.int64, "lock_delay lock_resets hang_ticks drop_guard randomiser pool_size"),
        *fields(np.int64, "soft_drop_points hard_drop_points soft_drop_at_lock most_score"),
        *fields(np.int64, "combo_points full_spin_kick big_clear_rows times_level"),
        *fields(np.int64, "first_level last_level start_level first_up level_every"),
        *fields(np.int64, "clear_ticks clear_step_ticks most_locks_at_spawn too_high"),
        *fields(np.int64, "goal_lines goal_score goal_garbage goal_spin goal_spins goal_combo"),
        *fields(np.int64, "goal_spin_rows goal_pieces goal_ticks"),
        *fields(np.int64, "first_count garbage_rows junk_rows drawn_rows layers drop_count"),
        *fields(np.int64, "outline_count"),
        *fields(np.bool_, "step_down random_rotation soft_drop_locks"),
        *fields(np.bool_, "level_by_score spawn_overlap lock_overlap any_too_high no_loss"),
        *fields(np.bool_, "has_goal has_target goal_clear_board may_hold"),
        *fields(np.bool_, "goal_survive ranks_by_score shares_lines"),
        *fields(np.bool_, "cancels crossing_cancels rises_at_once sends_blocked"),
        *fields(np.int64, "ticks_a_piece wait_ticks most_rising_rows pushed_rows_over"),
        *fields(np.int64, "seconds_per_level top_level garbage_grows_after"),
        *fields(np.float64, "ticks_per_second"),
        *fields(np.int8, "pool", MOST_POOL),
        *fields(np.int16, "pool_places", MOST_SHAPES),  # Where each shape first is in the pool.
        ("poses", POSE, (4 * MOST_SHAPES,)),
        ("outlines", OUTLINE, (4 * MOST_SHAPES,)),
        ("kicks", KICK, (MOST_KICKS,)),
        *fields(np.int64, "row_costs", MAX_LEVEL + 1),
        *fields(np.int64, "entry_ticks", MOST_ROWS),
        # By rows, spin, back-to-back and perfect clear. A combo is added to either.
        *fields(np.int64, "points attack", MOST_ROWS + 1, 3, 2, 2),
        *fields(np.int64, "combo_attack", MOST_COMBO),
        *fields(np.int64, "drawn", 3, MOST_WIDTH),
        *fields(np.uint8, "first_pieces", MAX_QUEUE),
        *source_field(_SOURCES),
    ],
    align=True,
)

# The search for tucks reads and writes beyond the walls, so there column 0 is at this index.
MARGIN = MOST_WIDTH
_WITH_MARGINS = MARGIN + MOST_WIDTH + MARGIN + WORD_LANES

# Room for one thread to work in.
SCRATCH = in_cache_lines(
    [
        ("landings", LANDINGS, ()),
        # Sets of places, for the search for tucks. By rotation and column, a bit for each row.
        *fields(np.int64, "free reached", 4, _WITH_MARGINS),
        *fields(np.int64, "empty", _WITH_MARGINS),  # The cells, and not places.
        *fields(np.int64, "seen listed", 4, MOST_WIDTH),
        *fields(np.int64, "spun", 3, 4, MOST_WIDTH),
        *fields(np.int64, "layers", MOST_PRESSES, 4, MOST_WIDTH),  # By the presses that they take.
        *fields(np.int64, "words", 64),
        *fields(np.int64, "lane_actions lane_spins", MOST_LANDINGS),  # Of each of the landings.
        # The hash that a stream starts from.
        *fields(np.uint8, "text", 64),
        *fields(np.uint32, "hashed_words a_of e_of", 68 * LANES),
        *fields(np.uint64, "start_streams", LANES),
    ]
)


class Memory(NamedTuple):
    """The arrays that last from one step to the next. Most have a row for each board."""

    boards: Array
    rivalries: Array  # It is empty unless the boards play matches.
    tables: Array
    scratch: Array  # One for each thread.
    pictures: Array  # The stack as it was last shown, with a bit for each cell.
    pieces: Array  # The shapes in play, held and previewed, as they were last shown.
    masks: Array
    rests: Array  # For each action that is a tuck: `4 * y + spin`.
    paths: Array  # The keys of the placement that is about to be played, and then `WAIT`.


class Shown(NamedTuple):
    """The arrays that a step fills in for the caller."""

    cells: Array
    pieces: Array
    counts: Array
    flags: Array
    rewards: Array


@inlined
def share_of(memory: Memory, part: int) -> range:
    """The indexes of one thread's boards. The two boards of a match are never parted."""
    count, parts, seats = len(memory.boards), len(memory.scratch), 2 if len(memory.rivalries) else 1
    start, stop = count // seats * part // parts, count // seats * (part + 1) // parts
    return range(unsigned(seats * start), unsigned(seats * stop))


_BOARD_BYTES, _BOARDS_AHEAD = BOARD.itemsize, 4
_COLUMNS_AT, _QUEUE_AT, _RARELY_READ_AT = (
    cast(Any, BOARD.fields)[name][1] for name in ("columns", "queue", "locks_at_spawn")
)


@inlined
def fetch_ahead(memory: Memory, index: int) -> None:
    """Prefetch a later board. A step is so short that waiting for memory would be much of it."""
    start = (signed(index) + _BOARDS_AHEAD) * _BOARD_BYTES
    for at in range(0, _COLUMNS_AT + 8 * 10, CACHE_LINE):  # As far as ten columns of the stack.
        prefetch(memory.boards, start + at)
    prefetch(memory.boards, start + _QUEUE_AT)


@inlined
def fetch_for_next_game(memory: Memory, index: int) -> None:
    """Prefetch the parts of a board that only a new game reads."""
    for at in range(_RARELY_READ_AT, _BOARD_BYTES, CACHE_LINE):
        prefetch(memory.boards, signed(index) * _BOARD_BYTES + at)
