"""Spin: decides whether a piece that has just locked was turned into a tight place."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import PieceLocked
from tetris_ecs.engine.board.piece import Locked, Piece
from tetris_ecs.engine.board.state import LastLock
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query, When
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.scores import Spin

mod = Mod(name="spin")

CORNERS_NEEDED = 3


@mod.system(Phase.LOCK, when=When.any(Locked), again_after=PieceLocked)
def judge(board: Board, pieces: Query[Piece, Locked], last: LastLock) -> None:
    """Record a spin if the piece's last move was a turn and three of its corners are blocked.

    It is a full spin if both front corners are among them, and otherwise a mini.
    """
    for piece, (state, locked) in pieces:
        rules = board.rules.score
        if locked.tick != board.ticks or not state.turn or not rules.spin:
            continue
        front_cells, back_cells = board.spin_corners(piece)
        front = [board.at(x, y) is not None for x, y in front_cells]
        back = [board.at(x, y) is not None for x, y in back_cells]
        if sum(front + back) >= CORNERS_NEEDED:
            # A quarter turn by the rules' longest kick is a full spin too.
            is_far_kick = state.turn != 2 and state.kick == rules.full_spin_kick
            last.spin = Spin.FULL if all(front) or is_far_kick else Spin.MINI
