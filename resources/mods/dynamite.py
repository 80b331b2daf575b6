"""Some blocks are dynamite. One key blows them up, with their neighbours.

A lesson in a new kind of block: a component, a look and a key.
"""

from tetris_ecs import Board, Falling, Look, Mod, Neighbours, Phase, PieceSpawned, Query, When

mod = Mod()
one_in = mod.setting("one_in", 3, min=1, max=20, about="One piece in so many has a stick.")
detonate = mod.action("detonate", key="e")


@mod.component
class Dynamite:
    pass


@mod.on(PieceSpawned)
def plant(board: Board, event: PieceSpawned) -> None:
    # It may have been held already, and then its blocks have gone.
    if board.has(event.blocks[0], Falling) and board.roll(board[one_in]) == 0:
        block = event.blocks[board.roll(len(event.blocks))]
        board.add(block, Dynamite())
        board.add(block, Look(color="#ff3b30", glyph="!"))


@mod.system(Phase.CLEAR, when=When.any(Dynamite))
def explode(board: Board, sticks: Query[Dynamite, Neighbours]) -> None:
    if board.pressed(detonate):
        blasted = []
        for block, (_, sees) in sticks:
            if not board.has(block, Falling):
                blasted += [block, *sees.blocks]
        for block in sorted(set(blasted)):
            board.remove_block(block)
