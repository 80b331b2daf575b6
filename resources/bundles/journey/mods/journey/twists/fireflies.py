"""A firefly waits at the lowest point of the stack, which is also the best place to build."""

import math

from tetris_ecs import Board, Canvas, LastLock, Phase, PieceLocked, Query, Tally, When, tr_context

from ..trip import go_on, mod, way_of

PIECES_BETWEEN = 4
POINTS = 200
chime = mod.sound("firefly.ogg")


@mod.component
class Fireflies:
    caught: int = 0
    comes_in: int = 1  # The pieces until the next one. At 0, it is waiting.
    x: int = 0
    y: int = 0


def surface(board: Board, x: int) -> int:
    """The row just above the highest block of a column."""
    return next((y for y in range(board.height, 0, -1) if board.at(x, y - 1) is not None), 0)


@mod.on(PieceLocked)
def catch(board: Board, event: PieceLocked) -> None:
    for _, (flies,) in board.query(Fireflies):
        if not flies.comes_in and (flies.x, flies.y) in event.cells:
            flies.caught += 1
            flies.comes_in = PIECES_BETWEEN + 1
            board[Tally].score += POINTS
            go_on(board, 1)
            board.play(chime)
            board.announce(tr_context("a firefly", "Caught"))
            board.set_scenery(cue=3 * flies.caught / way_of(board).lines)


@mod.system(Phase.SCORE, when=When.now(LastLock, "tick"))
def settle(board: Board, swarms: Query[Fireflies]) -> None:
    """Bring on the next firefly, and keep the one that is waiting on top of its column."""
    for _, (flies,) in swarms:
        if flies.comes_in == 1:
            heights = [surface(board, x) for x in range(board.width)]
            lowest = [x for x, height in enumerate(heights) if height == min(heights)]
            flies.x = lowest[board.roll(len(lowest))]
        flies.comes_in = max(0, flies.comes_in - 1)
        flies.y = surface(board, flies.x)


def draw_firefly(canvas: Canvas, x: float, y: float, size: float = 1) -> None:
    for radius, opacity in ((0.62, 0.08), (0.45, 0.14), (0.3, 0.3)):
        canvas.circle(x, y, radius * size, color="#e4ff6b", opacity=opacity)
    canvas.circle(x, y, 0.16 * size, color="#fbffd9")


@mod.draw
def hover(board: Board, canvas: Canvas) -> None:
    for _, (flies,) in board.query(Fireflies):
        if not flies.comes_in:
            angle = math.pi * board.beat / 2
            x, y = flies.x + 0.1 * math.sin(angle), flies.y + 0.08 * math.sin(2 * angle)
            draw_firefly(canvas, x + 0.5, y + 0.5)
