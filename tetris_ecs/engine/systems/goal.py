"""Goal: ends the game when its mode's targets are met, or its time or pieces are used up."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Stats, Tally
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.translatable import tr

mod = Mod(name="goal")


@mod.system(Phase.SCORE)
def check_goal(board: Board) -> None:
    """End the game if it has met its targets, or reached its limit of time or of pieces.

    A goal of `survive` is won only at its limit. An endless game has no target and no limit.
    """
    goal = board.setup.mode.goal
    if goal.has_target and not goal.survive and _targets_are_met(board):
        board.end(tr("Goal reached"), won=True)
    elif goal.seconds and board.ticks >= round(goal.seconds * board.ticks_per_second):
        board.end(tr("Time is up"), won=goal.survive and _targets_are_met(board))
    elif goal.pieces and board[Tally].pieces >= goal.pieces:
        board.end(tr("No pieces left"), won=goal.survive and _targets_are_met(board))


def _targets_are_met(board: Board) -> bool:
    goal, tally, stats = board.setup.mode.goal, board[Tally], board[Stats]
    return (
        tally.lines >= goal.lines
        and tally.score >= goal.score
        and tally.garbage_lines >= goal.garbage
        and tally.best_spin >= goal.spin  # Rows cleared by one spin.
        and stats.spins(goal.spin_rows) >= goal.spins
        and stats.best_combo >= goal.combo
        and (tally.perfect_clears > 0 or not goal.clear_board)
    )
