"""Now and then a piece is molten. Each of its blocks runs down to the lowest gap in its column."""

from tetris_ecs import Board, Canvas, Look, Paint, PieceDealt, PieceLocked, PieceSpawned, Position

from ..trip import Departed, mod, way_of

PIECES_BETWEEN = {1: 4, 2: 6, 3: 8}  # By the way's stars.
WHITE_HOT, FLAME = "#fff6dc", "#ff9a3c"
GLOW_TICKS = 30
melt = mod.sound("melt.ogg")


@mod.component
class Lava:
    dealt: int = 0
    poured_on: int = 0
    runs: list[tuple[int, int, int]] = []  # The column of each block, and the rows it ran between.


@mod.component
class Molten:
    """Marks a piece, from its deal on. A component stays with it through the queue and the hold."""


@mod.on(PieceDealt)
def heat(board: Board, event: PieceDealt) -> None:
    for _, (lava,) in board.query(Lava):
        if lava.dealt % PIECES_BETWEEN[way_of(board).stars] == 0:
            board.add(event.piece, Molten())
            look = Look(WHITE_HOT, glyph="↓")  # So that it does not depend on colour.
            board.add(event.piece, Paint([look for _ in board.shape_of(event.piece).cells]))
        lava.dealt += 1


@mod.on(PieceSpawned)
def erupt(board: Board, event: PieceSpawned) -> None:
    if board.query(Lava):
        board.set_scenery(cue=float(board.has(event.piece, Molten)))


@mod.on(PieceLocked)
def pour(board: Board, event: PieceLocked) -> None:
    """This comes before the line clear, so the rows that it fills are scored with this lock."""
    for _, (lava,) in board.query(Lava) if board.has(event.piece, Molten) else ():
        lava.poured_on, lava.runs = board.ticks, []
        for block in [each for each in board.stack if each in event.blocks]:  # The lowest first.
            x, y = board.get(block, Position)
            gap = next((below for below in range(y) if board.at(x, below) is None), y)
            board.move_block(block, 0, gap - y)
            board.remove(block, Look)
            board.join(block, 0)
            lava.runs.append((x, y, gap))
        board.play(melt)


@mod.on(Departed)
def cool(board: Board, event: Departed) -> None:
    for piece, _ in board.query(Molten):
        board.remove(piece, Molten)
        board.remove(piece, Paint)


@mod.draw
def streaks(board: Board, canvas: Canvas) -> None:
    for _, (lava,) in board.query(Lava):
        if (left := 1 - (board.ticks - lava.poured_on) / GLOW_TICKS) > 0:
            for x, start, end in lava.runs:
                height = (start - end) * left + 1
                canvas.rect(x + 0.2, end, 0.6, height, color=FLAME, opacity=0.7 * left)
