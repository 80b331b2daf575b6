"""Some blocks are dynamite. One key blows them up, with their neighbours.

A lesson in a new kind of block: a component, a look and a key.
"""

from tetris_ecs import Board, Falling, Look, Mod, Neighbours, Phase, PieceSpawned

mod = Mod()
one_in = mod.setting("one_in", 3, min=1, max=20, about="One piece in so many has a stick.")
detonate = mod.action("detonate", key="e")


@mod.component
class Dynamite:
    pass


@mod.on(PieceSpawned)
def plant(board: Board, event: PieceSpawned) -> None:
    if board.falling and board.roll(board[one_in]) == 0:
        block = board.falling[board.roll(len(board.falling))]
        board.add(block, Dynamite())
        board.add(block, Look(color="#ff3b30", glyph="!"))


@mod.system(Phase.CLEAR)
def explode(board: Board) -> None:
    if board.pressed(detonate):
        doomed = []
        for block, (_, sees) in board.query(Dynamite, Neighbours):
            if not board.has(block, Falling):
                doomed += [block, *sees.blocks]
        for block in sorted(set(doomed)):
            board.remove_block(block)
