"""The research game, compiled by numba. A column is an integer, with a bit for each row."""

import threading
from typing import Any

import numpy as np

from tetris_ecs.ai.lab.compiling import aligned_records, bit_length, entry, fields, inlined
from tetris_ecs.ai.lab.features import (
    LANDINGS,
    MOST_COLUMNS,
    MOST_LANDINGS,
    measure,
    note_height,
    outlines_of,
)
from tetris_ecs.ai.lab.research import distinct_poses, research_moves
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MIN_SIDE

MOST_SIDE = MOST_COLUMNS  # A row and a column must each fit in one integer.
_CHUNK = 100_000  # Pieces between chances to stop.
# A pose is a row of a table: its shape, width and height, then by column its foot and its cells.
_SHAPE, _WIDTH, _HEIGHT, _FEET, _CELLS = 0, 1, 2, 3, 7


# Room for one game to work in.
_WORK = np.dtype(
    [
        ("landings", LANDINGS, ()),
        *fields(np.float64, "worths", MOST_LANDINGS),
        *fields(np.int64, "poses xs ys", 4 * MOST_SIDE),  # Of each place that the piece fits in.
        *fields(np.int64, "tops best_columns", MOST_SIDE),
    ],
    align=True,
)


@inlined
def _list_places(work: Any, poses: Any, columns: Any, height: int, shape: int) -> int:
    """List where a shape can be dropped without sticking out of the top. Returns how many."""
    count, tops = 0, work.tops
    for x in range(len(columns)):
        tops[x] = bit_length(columns[x])
    for index in range(len(poses)):
        pose = poses[index]
        for x in range(len(columns) - pose[_WIDTH] + 1 if pose[_SHAPE] == shape else 0):
            y = 0
            for each in range(pose[_WIDTH]):
                y = max(y, tops[x + each] - pose[_FEET + each])
            work.poses[count], work.xs[count], work.ys[count] = index, x, y
            count += y + pose[_HEIGHT] <= height
    return count


@inlined
def _put_piece(work: Any, poses: Any, place: int, lane: int) -> None:
    pose, x, y = poses[work.poses[place]], work.xs[place], work.ys[place]
    for each in range(pose[_WIDTH]):
        work.landings.pieces[x + each, lane] = pose[_CELLS + each] << y
    note_height(work.landings, lane, y, pose[_HEIGHT])


@inlined
def _weigh(work: Any, weights: Any) -> None:
    """Write the worth of each landing. The terms are added in the order that `Weighted` uses."""
    worths, features = work.worths, work.landings.features
    for lane in range(MOST_LANDINGS):
        worths[lane] = 0
    for feature in range(len(weights)):
        weight = weights[feature]
        for lane in range(MOST_LANDINGS if weight else 0):
            worths[lane] += weight * features[feature, lane]


@entry
def _play(
    works: Any,
    weights: Any,
    poses: Any,
    outlines: Any,
    columns: Any,
    height: int,
    pieces: Any,
    moves: Any,
) -> tuple[int, int]:
    """Place these pieces, or as many as fit, and fill `moves`.

    Returns that number and the lines.
    """
    work, wanted, total = works[0], 0, 0
    landings = work.landings
    for feature in range(len(weights)):
        wanted |= (weights[feature] != 0) << feature
    for turn in range(len(pieces)):
        count = _list_places(work, poses, columns, height, pieces[turn])
        if not count:
            return turn, total
        best, most = -1, 0.0
        for first in range(0, count, MOST_LANDINGS):
            lanes = min(MOST_LANDINGS, count - first)
            for lane in range(lanes):
                _put_piece(work, poses, first + lane, lane)
            measure(landings, lanes, columns, 0, height, outlines, wanted)
            _weigh(work, weights)
            for lane in range(lanes):
                if best < 0 or work.worths[lane] > most:
                    best, most = first + lane, work.worths[lane]
            if best >= first:
                for x in range(len(columns)):
                    work.best_columns[x] = landings.columns[x, best - first]
                moves[turn, 2] = landings.lines[best - first]
        for x in range(len(columns)):
            columns[x] = work.best_columns[x]
        moves[turn, 0], moves[turn, 1] = work.poses[best], work.xs[best]
        total += moves[turn, 2]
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
        self._outlines = outlines_of(
            [moves.grid.cells(pose.bits) for pose in poses] for poses in distinct_poses(moves)
        )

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
        placed, cleared = _play(
            aligned_records(1, _WORK),
            vector,
            self.poses,
            self._outlines,
            columns,
            self.height,
            dealt,
            moves,
        )
        return int(placed), int(cleared), moves[:placed]
