"""After a clear, loose groups of blocks fall, and may fill more rows.

A lesson in what blocks see. The game's own line clear looks at every row that a block moves into,
so chains need no code here.
"""

from tetris_ecs import Board, Entity, LinesCleared, Mod, Neighbours

mod = Mod()


def groups(board: Board) -> list[list[Entity]]:
    found, taken = [], set[Entity]()
    for block in board.stack:
        if block not in taken:
            found.append(board.group(block))
            taken.update(found[-1])
    return found


def is_loose(board: Board, group: list[Entity]) -> bool:
    """None of its blocks sees anything under it but another of them."""
    return {board.get(block, Neighbours).down for block in group} <= {None, *group}


@mod.on(LinesCleared)
def fall(board: Board, event: LinesCleared) -> None:
    parts = groups(board)
    while loose := [group for group in parts if is_loose(board, group)]:
        board.move_block([block for group in loose for block in group], 0, -1)
