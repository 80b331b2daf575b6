"""The records that the kernel works on, and the rules of `modern` put into one of them."""

import functools
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.ai.beam.tree import MOST_BRANCHES
from tetris_ecs.ai.lab.compiling import Field, fields, source_field
from tetris_ecs.ai.lab.duels.cells import LANES, ROWS, WIDTH
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.play.search.moves import Moves, moves_for
from tetris_ecs.rules.scores import Clear, Spin, attack_for

Record: TypeAlias = Any

HEIGHT, LOW_ROWS, BIG_CLEAR_ROWS = 20, 15, 4
MOST_TOP = 27  # A higher stack has lost, since a piece on it would not fit in a lane.
KNOWN_PIECES = 6  # The one in play, and the previews.
SHAPES = "IOTSZJL"
LONG, SPINNER, NO_PIECE = SHAPES.index("I"), SHAPES.index("T"), len(SHAPES)
SPINS = (Spin.NONE, Spin.MINI, Spin.FULL)
NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)
MOST_KICKS, MOST_COMBO, MOST_ATTACKS, MOST_WIDTH = 6, 16, 64, 256  # The last is of the beam.
_MOST_RESTS = 4 * WIDTH * ROWS
# For one piece of the search. Nodes have twice this room, for the parents and for their children.
LEVEL_NODES = max(2 * _MOST_RESTS, 4 * MOST_BRANCHES * MOST_WIDTH)


def _numbers(names: str, *shape: int) -> list[Field]:
    return fields(np.int64, names, *shape)


def _cells(names: str, count: int) -> list[Field]:
    return fields(np.int32, names, count, LANES)


WEIGHTS = np.dtype(_numbers(" ".join(Heuristic._fields)))

_HERE = Path(__file__).parent
_SOURCES = sorted(
    [*_HERE.glob("*.py"), *_HERE.parent.glob("*.py"), *_HERE.parents[1].glob("beam/*.py")]
)

# A pose is numbered `4 * shape + rotation`.
_POSES = 4 * len(SHAPES)
TABLES = np.dtype(
    _cells("pose_cells", _POSES)
    + _numbers("outline", _POSES)
    + _numbers("cell_x cell_y", _POSES, 4)
    + _numbers("corner_x corner_y", 4, 4)  # The T's, by rotation: the two front ones first.
    + _numbers("turn_to kick_count far_kick", _POSES, 3)
    + _numbers("kick_x kick_y", _POSES, 3, MOST_KICKS)
    + _numbers("entry_x", len(SHAPES))
    + _numbers("attack", 5, len(SPINS), 2, MOST_COMBO)  # By rows, spin, back-to-back and combo.
    + _numbers("perfect_clear most_rising")
    + source_field(_SOURCES)
)

_MOVE = _numbers("pose x y spin")
BRANCH = np.dtype(
    _cells("stack", 1) + _MOVE + _numbers("promise rows worth top middle_top slot_rows")
)
# As the search's `Node`. `pose`, `x`, `y`, `spin` and `hold` are of the first move towards it.
NODE = np.dtype(
    _cells("stack", 1)
    + _numbers("worth earned dealt held back_to_back combo waiting risen is_fatal hold")
    + _MOVE
)
SCRATCH = np.dtype(
    _cells("free reached unexplored tight pointed full_spins spins listed", 4)
    + _numbers("best_branches", _MOST_RESTS)
    + _numbers("beam", MOST_WIDTH)
)
PLAYER = np.dtype(
    _cells("stack", 1)
    + _numbers("dealt held back_to_back combo pieces attack has_lost")
    + _numbers("waiting first_attack next_attack")  # The attacks that wait are a ring buffer.
    + _numbers("attack_rows attack_gaps", MOST_ATTACKS)
)


class DuelMemory(NamedTuple):
    """The arrays that one game works in, so that the kernel makes none."""

    tables: Record
    scratch: Record
    branches: Record
    nodes: Record


def new_memory() -> DuelMemory:
    """DuelMemory for one thread's games."""
    sizes = (1, SCRATCH), (_MOST_RESTS, BRANCH), (2 * LEVEL_NODES, NODE)
    return DuelMemory(_tables(), *(np.zeros(count, kind) for count, kind in sizes))


def _moves() -> Moves:
    """The moves of the one game that the kernel plays."""
    return moves_for(load_rules("modern"), load_pack("tetrominoes"), WIDTH, HEIGHT)


@functools.cache
def _tables() -> Record:
    """The shapes, kicks and attacks of that game, as an array of one `TABLES`."""
    moves, array = _moves(), np.zeros(1, TABLES)
    tables, stride, attack = array[0], moves.grid.stride, moves.rules.attack

    def write(prefix: str, index: tuple[int, ...], offsets: tuple[int, ...]) -> None:
        for number, offset in enumerate(offsets):
            y, x = divmod(offset + stride // 2, stride)
            tables[f"{prefix}_x"][*index, number] = x - stride // 2
            tables[f"{prefix}_y"][*index, number] = y

    for shape, name in enumerate(SHAPES):
        tables["entry_x"][shape] = (moves.entry(0, name) or 0) % stride
        for rotation, pose in enumerate(moves.poses(name)):
            at = 4 * shape + rotation
            tables["outline"][at] = pose.outline
            write("cell", (at,), pose.offsets)
            write("corner", (rotation,), pose.front + pose.back)
            for x, y in moves.grid.cells(pose.bits):
                tables["pose_cells"][at, x] |= 1 << y
            for way, turn in enumerate(pose.turns):
                tables["turn_to"][at, way], tables["kick_count"][at, way] = turn.to, len(turn.kicks)
                tables["far_kick"][at, way] = max(turn.far_kicks, default=-1)
                write("kick", (at, way), turn.kicks)
    for rows, spin, run, combo in np.ndindex(tables["attack"].shape):
        clear = Clear(rows, SPINS[spin], run, combo)
        tables["attack"][rows, spin, run, combo] = attack_for(attack, clear)
    tables["perfect_clear"], tables["most_rising"] = attack.perfect_clear, attack.most_rows
    return array
