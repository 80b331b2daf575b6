"""The research game, compiled by numba. A column is an integer, with a bit for each row."""

import threading
from typing import Any

import numpy as np

from tetris_ecs.ai.lab.compiling import bit_count, bit_length, compiled
from tetris_ecs.ai.lab.research import distinct_poses, research_moves
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MIN_SIDE

MOST_SIDE = 56  # A row and a column must each fit in one integer.
_CHUNK = 100_000  # Pieces between chances to stop.
# A pose is a row of a table: its shape, width and height, then by column its foot and its cells.
_SHAPE, _WIDTH, _HEIGHT, _FEET, _CELLS = 0, 1, 2, 3, 7


@compiled
def stack_features(columns: Any, tops: Any, height: int, out: Any) -> None:
    """Write features 2 to 12 of a stack into `out`, in the order of `FEATURES`."""
    wall, width = (1 << height) - 1, len(columns)
    across = down = holes = wells = deep = depth = holed = seen = bumps = tall = highest = 0
    for x in range(width):
        column, left = columns[x], columns[x - 1] if x else wall
        top = tops[x] = bit_length(column)
        across += bit_count(column ^ left)
        down += bit_count(column ^ (column << 1 | 1))
        gaps = ((1 << top) - 1) ^ column  # numba cannot type a `:=` here.
        if gaps:
            holes, holed = holes + bit_count(gaps), holed | gaps
            depth += bit_count(column & -(gaps & -gaps))
        right = columns[x + 1] if x + 1 < width else wall
        sunk = lower = left & right & ~column
        while lower:
            wells, sunk = wells + bit_count(lower), sunk | lower
            lower = lower >> 1 & ~column
        while sunk:
            deep += bit_count(sunk)
            sunk = sunk >> 1 & ~column
        if x:
            step = top - tops[x - 1]
            bumps += abs(step)
            seen |= 1 << step + 2 if -2 <= step <= 2 else 0
        tall, highest = tall + top * (top + 1) // 2, max(highest, top)
    out[2], out[3], out[4] = across + bit_count(columns[width - 1] ^ wall), down, holes
    out[5], out[6], out[7], out[8], out[9] = wells, deep, depth, bit_count(holed), bit_count(seen)
    out[10], out[11], out[12] = highest, bumps, tall


@compiled
def _shape_features(poses: Any, tops: Any, height: int, masks: Any, out: Any) -> None:
    """Write the last three features, which count shapes that have no room, into `out`.

    Masks 0 to 4 are the columns with each step, and 5 to 9 those with each number of free rows.
    """
    masks[:] = 0
    for x in range(len(tops)):
        if x and -2 <= tops[x] - tops[x - 1] <= 2:
            masks[tops[x] - tops[x - 1] + 2] |= 1 << x - 1
        masks[5 + min(4, height - tops[x])] |= 1 << x
    for free in range(8, 4, -1):
        masks[free] |= masks[free + 1]
    fitting = flush = 0
    for index in range(len(poses)):
        shape = 1 << poses[index, _SHAPE]
        if flush & shape:
            continue
        places = level = -1
        for x in range(poses[index, _WIDTH]):
            foot = poses[index, _FEET + x]
            places &= masks[5 + poses[index, _HEIGHT] - foot] >> x
            if x:
                level &= masks[foot - poses[index, _FEET + x - 1] + 2] >> x - 1
        fitting |= shape if places else 0
        flush |= shape if places & level else 0
    out[13], out[15] = 7 - bit_count(flush), 7 - bit_count(fitting)
    out[14] = out[13] * out[10]


@compiled
def _land(columns: Any, after: Any, poses: Any, index: int, x: int, y: int) -> tuple[int, int]:
    """Put a piece in, and clear rows. Returns their number, and how many of its cells they had."""
    full = -1
    for each in range(len(columns)):
        inside = 0 <= each - x < poses[index, _WIDTH]
        after[each] = columns[each] | (poses[index, _CELLS + each - x] << y if inside else 0)
        full &= after[each]
    lines, eroded = bit_count(full), 0
    for each in range(poses[index, _WIDTH] if full else 0):
        eroded += bit_count(poses[index, _CELLS + each] << y & full)
    while full:
        below = (1 << bit_length(full) - 1) - 1
        full &= below
        for each in range(len(after)):
            after[each] = after[each] >> 1 & ~below | after[each] & below
    return lines, eroded


@compiled
def _play(weights: Any, poses: Any, columns: Any, height: int, pieces: Any, moves: Any) -> Any:
    """Place these pieces, or as many as fit, and fill `moves`.

    Returns that number and the lines.
    """
    after, tops, new_tops = columns.copy(), columns.copy(), columns.copy()
    features, masks, total = np.zeros(len(weights)), np.zeros(10, np.int64), 0
    by_shapes = weights[13] != 0 or weights[14] != 0 or weights[15] != 0
    for turn in range(len(pieces)):
        for x in range(len(columns)):
            tops[x] = bit_length(columns[x])
        best, best_x, best_y, most = -1, 0, 0, 0.0
        for index in range(len(poses)):
            if poses[index, _SHAPE] != pieces[turn]:
                continue
            for x in range(len(columns) - poses[index, _WIDTH] + 1):
                y = 0
                for each in range(poses[index, _WIDTH]):
                    y = max(y, tops[x + each] - poses[index, _FEET + each])
                if y + poses[index, _HEIGHT] > height:
                    continue
                lines, eroded = _land(columns, after, poses, index, x, y)
                features[0], features[1] = y + (poses[index, _HEIGHT] - 1) / 2, lines * eroded
                stack_features(after, new_tops, height, features)
                if by_shapes:
                    _shape_features(poses, new_tops, height, masks, features)
                worth = 0.0
                for each in range(len(weights)):
                    worth += weights[each] * features[each]
                if best < 0 or worth > most:
                    best, best_x, best_y, most = index, x, y, worth
        if best < 0:
            return turn, total
        lines, _ = _land(columns, columns, poses, best, best_x, best_y)
        moves[turn, 0], moves[turn, 1], moves[turn, 2], total = best, best_x, lines, total + lines
    return len(pieces), total


class Kernel:
    """The compiled research game for one size of board.

    Its games release the GIL, so threads can play them side by side.
    """

    def __init__(self, width: int, height: int) -> None:
        if not MIN_SIDE <= min(width, height) <= max(width, height) <= MOST_SIDE:
            raise TetrisError(f"The lab's board is {MIN_SIDE} to {MOST_SIDE} cells each way.")
        self.width, self.height = width, height
        self.stopped = threading.Event()
        moves, rows = research_moves(width, height), []
        for shape, poses in enumerate(distinct_poses(moves)):
            for pose in poses:
                cells = moves.grid.cells(pose.bits)
                columns = [sum(1 << y for x, y in cells if x == at) for at in range(4)]
                feet = [(bits & -bits).bit_length() - 1 for bits in columns]
                rows.append([shape, 4 - columns.count(0), pose.height, *feet, *columns])
        self.poses = np.array(rows, np.int64)

    def game(self, weights: dict[str, float], seed: Any, most_pieces: int = 0) -> tuple[int, int]:
        """Play one game by these weights. Returns the pieces placed and the lines cleared."""
        generator, columns = np.random.PCG64(seed), np.zeros(self.width, np.int64)
        pieces = lines = 0
        while not self.stopped.is_set():
            size = min(_CHUNK, max(512, pieces), most_pieces - pieces if most_pieces else _CHUNK)
            dealt = (generator.random_raw(size) % np.uint64(7)).astype(np.int64)
            placed, cleared, _ = self.run(weights, columns, dealt)
            pieces, lines = pieces + placed, lines + cleared
            if placed < size or pieces == most_pieces:
                break
        return pieces, lines

    def run(self, weights: dict[str, float], columns: Any, dealt: Any) -> tuple[int, int, Any]:
        """Play the `dealt` pieces on these columns. Returns the pieces, the lines and the moves.

        A move is the piece's row of `poses`, its column, and the rows that it cleared.
        """
        vector = np.array([weights.get(name, 0) for name in FEATURES], np.float64)
        moves = np.zeros((len(dealt), 3), np.int64)
        placed, cleared = _play(vector, self.poses, columns, self.height, dealt, moves)
        return int(placed), int(cleared), moves[:placed]
