"""The research game, in plain Python. The kernel is checked against this, move for move.

Pieces are uniform and independent, with no preview or hold. Each is dropped straight from above,
and the game ends when every way to drop one would stick out over the top, before rows clear.
"""

import functools
from collections.abc import Iterable, Iterator

from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.weights import Weighted
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.play.search.moves import Moves, Pose, moves_for
from tetris_ecs.play.search.reach import Rest
from tetris_ecs.rules.scores import Spin


@functools.cache
def research_moves(width: int, height: int) -> Moves:
    """The `Moves` of tetrominoes under the `minimal` rules, cached for each size."""
    return moves_for(load_rules("minimal"), load_pack("tetrominoes"), width, height)


def distinct_poses(moves: Moves) -> list[list[Pose]]:
    """The rotations of each of the seven shapes, leaving out those that look the same."""
    return [
        [pose for rotation, pose in enumerate(moves.poses(name)) if pose.outline == rotation]
        for name in moves.shape_set.pool
    ]


def play(
    weights: dict[str, float], width: int, height: int, pieces: Iterable[int]
) -> Iterator[tuple[int, int, int]]:
    """Play these pieces by these weights, and yield each one's rotation, column and lines."""
    moves, bot, stack = research_moves(width, height), Weighted(weights), 0
    grid, shapes = moves.grid, distinct_poses(moves)
    for piece in pieces:
        skyline, best, most = grid.under(stack), None, 0.0
        for way, pose in enumerate(shapes[piece]):
            for x in range(width - max(at % grid.stride for at in pose.offsets)):
                place = (height - pose.height) * grid.stride + x
                if skyline & pose.bits << place:
                    continue
                while place >= grid.stride and not skyline & pose.bits << place - grid.stride:
                    place -= grid.stride
                landing = Landing(moves, stack, 0, Rest(way, place, Spin.NONE, pose.bits << place))
                if (worth := bot.judge(landing)) > most or best is None:
                    best, most = (way, x, landing), worth
        if best is None:
            return
        stack = best[2]._stack
        yield best[0], best[1], best[2].lines
