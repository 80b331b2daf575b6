"""The goal of the chain puzzles: pop every block.

A lesson in a mod that needs another, and in replacing a built-in with something simpler.
"""

from tetris_ecs import Board, Mod, Tally, tr

mod = Mod(needs=["pairs"])


@mod.replace("goal")
def check_goal(board: Board) -> None:
    """The built-in would end the game as its last pair lands, before the chain has run.

    This one only wins. The game is lost when the next pair is due, and the queue has none.
    """
    if board[Tally].pieces and not board.stack:
        board.end(tr("All clear"), won=True)
