"""Every few pieces the stack moves one column to the right, as if the board were a ring."""

from tetris_ecs import Board, Canvas, LastLock, Look, Phase, Position, Query, When

from ..rows import top_of
from ..trip import mod, way_of

PIECES_BETWEEN = {1: 8, 2: 5, 3: 3}  # By the way's stars.
SLIDE_TICKS = 8
revolve = mod.sound("revolve.ogg")


@mod.component
class Ring:
    pieces: int = 0  # Since it last turned.


@mod.component
class Sliding:
    ticks_left: int = SLIDE_TICKS


@mod.system(Phase.SCORE, when=When.now(LastLock, "tick"))
def turn(board: Board, rings: Query[Ring]) -> None:
    for _, (ring,) in rings:
        ring.pieces = (ring.pieces + 1) % PIECES_BETWEEN[way_of(board).stars]
        if not ring.pieces and board.stack:
            last, lift = board.width - 1, top_of(board)
            edge = [block for block in board.stack if board.get(block, Position).x == last]
            rest = [block for block in board.stack if block not in edge]
            board.move_block(edge, 0, lift)  # Out of the way, and then down on the other side.
            board.move_block(rest, 1, 0)
            board.move_block(edge, -last, -lift)
            board.create(Sliding())
            board.play(revolve)


@mod.system(Phase.SCORE, when=When.any(Sliding))
def slide(board: Board, slides: Query[Sliding]) -> None:
    """Draw the stack on its way. For the rules, it has arrived already."""
    for entity, (sliding,) in slides:
        sliding.ticks_left -= 1
        look = Look(offset=(-sliding.ticks_left / SLIDE_TICKS, 0))
        for block in board.stack:
            if sliding.ticks_left:
                board.add(block, look)
            elif board.has(block, Look):
                board.remove(block, Look)
        if not sliding.ticks_left:
            board.delete(entity)
        board.delay_spawn()


@mod.draw
def count_down(board: Board, canvas: Canvas) -> None:
    """A lamp lights for each piece. The stack turns when the last does."""
    for _, (ring,) in board.query(Ring):
        lamps, y = PIECES_BETWEEN[way_of(board).stars], board.height * 0.8
        left = board.width / 2 - 0.3 * lamps
        for lamp in range(lamps):
            canvas.circle(left + 0.6 * lamp, y, 0.14, opacity=0.9 if lamp < ring.pieces else 0.25)
        is_next = ring.pieces == lamps - 1
        canvas.text("→", left + 0.6 * lamps + 0.1, y, size=0.9, opacity=0.9 if is_next else 0.25)
