"""Five touching blocks of one colour vanish.

A lesson in following neighbours, and in scoring.
"""

from tetris_ecs import Block, Board, Entity, Mod, PieceLocked, Tally

mod = Mod()
needed = mod.setting("blocks", 5, min=2, max=20, about="How many must touch.")


def same_color(board: Board, block: Entity) -> list[Entity]:
    color = board.get(block, Block).color
    return board.group(block, where=lambda other: board.get(other, Block).color == color)


@mod.on(PieceLocked)
def vanish(board: Board, event: PieceLocked) -> None:
    for block in event.blocks:
        if not board.has(block, Block):  # It has gone already.
            continue
        group = same_color(board, block)
        if len(group) >= board[needed]:
            board[Tally].score += 20 * len(group)
            for each in group:
                board.remove_block(each)
