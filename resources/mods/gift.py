"""Clearing four rows puts an awkward shape in your opponents' queues.

A lesson in shapes and messages. Boards never touch each other: one sends, and the others hear.
"""

from tetris_ecs import Board, LinesCleared, Mod

mod = Mod()
cross = mod.shape("Cross", [".#.", "###", ".#."], color="hotpink", weight=0)


@mod.message
class Gift:
    pass


@mod.on(LinesCleared)
def give(board: Board, event: LinesCleared) -> None:
    if event.count >= 4:
        board.send(Gift())


@mod.on(Gift)
def receive(board: Board, event: Gift) -> None:
    board.deal(cross, place=1)  # Not the very next, so that it can be seen coming.
