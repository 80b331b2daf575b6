"""Spin: decides whether the piece that has just locked was turned into a tight place."""

from tetris_ecs.board.board import Board
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.scores import Spin

mod = Mod(name="spin")

CORNERS_NEEDED = 3


@mod.system(Phase.LOCK)
def judge(board: Board) -> None:
    last = board.last_lock
    if last.tick != board.ticks:
        return
    piece, form, rules = board.piece, board.form, board.rules.score
    if not piece.turn or not rules.spin:
        return
    front, back = (
        [board.at(piece.x + x, piece.y + y) is not None for x, y in corners[piece.rotation]]
        for corners in (form.front_corners, form.back_corners)
    )
    if sum(front + back) >= CORNERS_NEEDED:
        far_kick = piece.turn != 2 and piece.kick == rules.full_spin_kick
        last.spin = Spin.FULL if all(front) or far_kick else Spin.MINI
