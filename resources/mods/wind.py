"""Gusts push the falling piece sideways.

A lesson in intents. The wind only asks for a shift, and collision grants or refuses it, just as it
does the player's.
"""

from tetris_ecs import Board, Canvas, Mod, Move, Phase, PieceSpawned

mod = Mod()
gusts = mod.setting("gusts", 1.0, min=0.5, max=5, about="How many there are in a second.")


@mod.state
class Wind:
    direction: int = 0


@mod.on(PieceSpawned)
def veer(board: Board, event: PieceSpawned) -> None:
    board[Wind].direction = board.roll(3) - 1


@mod.system(Phase.GRAVITY)
def blow(board: Board) -> None:
    if board[Wind].direction and board.ticks % round(board.ticks_per_second / board[gusts]) == 0:
        board.intend(Move.SHIFT, board[Wind].direction)


@mod.draw
def vane(board: Board, canvas: Canvas) -> None:
    arrows = ("", "→ → →", "← ← ←")[board[Wind].direction]
    canvas.text(arrows, board.width / 2, board.height - 4, size=1.2, opacity=0.4)
