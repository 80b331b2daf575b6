"""Whether a board's entities still agree with the index that keeps sight.

The board refuses most such writes where they are made. This finds the rest.
"""

from tetris_ecs.board.blocks import Neighbours, Position
from tetris_ecs.board.board import Board
from tetris_ecs.board.engine import BLOCK_KINDS, engine_of
from tetris_ecs.rules.cells import moved


def flaw_in(board: Board) -> str:
    """What has been done behind the board's back, or nothing."""
    engine = engine_of(board)
    at, tables = engine.sight.at, engine.store.tables
    cells = {
        entity: (x, y) for y in range(engine.sight.top()) for x, entity in engine.sight.columns(y)
    }
    for body in engine.sight.bodies:
        if body.cells != moved(body.shape_cells(), body.piece.x, body.piece.y):
            return "the place of the Piece was changed"
        cells.update(zip(body.blocks, body.cells, strict=True))
    for entity, (x, y) in cells.items():
        table = tables.get(entity, {})
        if Position not in table:
            return f"the block at {(x, y)} was deleted"
        if table[Position] != (x, y):
            return f"the Position of the block at {(x, y)} was changed"
        sees: Neighbours = table[Neighbours]
        around = at(x - 1, y), at(x + 1, y), at(x, y + 1), at(x, y - 1)
        if (sees.left, sees.right, sees.up, sees.down) != around:
            return f"the Neighbours of the block at {(x, y)} were changed"
    allowed = {*BLOCK_KINDS, *engine.schedule.components}
    for table in tables.values():
        for kind in table:
            is_state = table is engine.states and kind in engine.schedule.states
            if kind not in allowed and not is_state:
                return f"{kind.__name__} was added, which is not declared with @mod.component"
    return ""
