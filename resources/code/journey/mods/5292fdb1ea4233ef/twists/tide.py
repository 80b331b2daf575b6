"""Rows of water rise under the stack, one to a bar, stay a while, and ebb."""

import math

from tetris_ecs import Board, Canvas, Look, Phase, Position, When

from ..rows import close_up, row
from ..trip import mod, way_of

# Counted in bars, round and round. The tune is a waltz, and one round long.
RISES_ON, EBBS_ON, ROUND = 4, 14, 24
BEATS_IN_A_BAR = 3
ROWS_A_STAR = 2
SEA, FOAM = "#2f7fd1", "#c9ecff"
flood, ebb = mod.sound("tide-in.ogg"), mod.sound("tide-out.ogg")


@mod.component
class Tide:
    pass


@mod.component
class Water:
    """Marks a block of the sea."""


def water_rows(board: Board) -> list[int]:
    """The rows that hold water. They are the lowest, unless an opponent's garbage lies under."""
    return sorted({cell.y for _, (_, cell) in board.query(Water, Position)})


@mod.system(Phase.SPAWN, when=When.any(Tide))
def turn(board: Board) -> None:
    if not board.on_beat(1 / BEATS_IN_A_BAR):
        return
    bar, rows = int(board.beat / BEATS_IN_A_BAR) % ROUND, water_rows(board)
    high_water = min(ROWS_A_STAR * way_of(board).stars, board.height // 3)
    if RISES_ON <= bar < EBBS_ON and len(rows) < high_water:
        board.push_row(blocked=True)
        for block in row(board, 0):
            board.add(block, Water())
            board.add(block, Look(opacity=0))  # `sea` draws it.
        board.play(flood)
    elif bar >= EBBS_ON and rows:
        for block in row(board, rows[-1]):
            board.remove_block(block)
        close_up(board, rows[-1])
        board.play(ebb)
    board.set_scenery(cue=len(water_rows(board)) / max(1, high_water))


@mod.draw
def sea(board: Board, canvas: Canvas) -> None:
    if rows := water_rows(board):
        for y in rows:
            canvas.rect(0, y, board.width, 1, color=SEA, opacity=0.75 - 0.08 * (rows[-1] - y))
        wave = [rows[-1] + 0.8 + 0.1 * math.sin(x + board.beat) for x in range(board.width + 1)]
        for x in range(board.width):
            canvas.line(x, wave[x], x + 1, wave[x + 1], width=0.08, color=FOAM)
