"""Goal: ends the game when its mode's targets are met, or its time or pieces are used up."""

from tetris_ecs.board.board import Board
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase

mod = Mod(name="goal")


@mod.system(Phase.SCORE)
def check_goal(board: Board) -> None:
    if (goal := board.goal) is None:
        return
    tally = board.tally
    met = (
        tally.lines >= goal.lines
        and tally.score >= goal.score
        and tally.garbage_lines >= goal.garbage
        and tally.best_spin >= goal.spin
        and (tally.perfect_clears > 0 or not goal.clear_board)
    )
    if met and goal.has_target and not goal.survive:
        board.end("Goal reached", won=True)
    elif goal.seconds and board.ticks >= round(goal.seconds * board.ticks_per_second):
        board.end("Time is up", won=met and goal.survive)
    elif goal.pieces and tally.pieces >= goal.pieces:
        board.end("No pieces left", won=met and goal.survive)
    if board.events:
        board.deliver()
