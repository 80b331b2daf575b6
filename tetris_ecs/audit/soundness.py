"""Whether a board's entities still agree with the index that keeps sight."""

import esper

from tetris_ecs.board.blocks import Block, Falling, Neighbours, Position
from tetris_ecs.board.board import Board
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import moved

_OF_A_BLOCK = (Position, Block, Neighbours)


def flaw_in(board: Board) -> str:
    """What has been done behind the board's back, or nothing."""
    with board.world:
        at, stack = board.sight.at, board.stack
        piece = board.piece
        if board.falling and board.piece_cells() != moved(
            board.form.states[piece.rotation % 4], piece.x, piece.y
        ):
            return "the place of the Piece was changed"
        cells = dict(zip(board.falling, board.piece_cells(), strict=False))
        cells |= {
            seen: (x, y)
            for y in range(board.sight.top())
            for x in range(board.width)
            if isinstance(seen := at(x, y), int)
        }
        for entity, (x, y) in cells.items():
            found = esper.entity_exists(entity) and esper.try_components(entity, *_OF_A_BLOCK)
            if not found:
                return f"the block at {(x, y)} was deleted, or lost its Position or Block"
            if found[0] != (x, y):
                return f"the Position of the block at {(x, y)} was changed"
            if found[2] != Neighbours(at(x - 1, y), at(x + 1, y), at(x, y + 1), at(x, y - 1)):
                return f"the Neighbours of the block at {(x, y)} were changed"
        if len(esper.get_component(Falling)) != len(cells) - len(stack):
            return "Falling was added or removed"
        allowed = {Falling, *_OF_A_BLOCK, *board.schedule.components, *board.schedule.states}
        for entity in map(Entity, esper.get_entities()):
            components: tuple[object, ...] = esper.components_for_entity(entity)
            for kind in map(type, components):
                if kind in _OF_A_BLOCK and entity not in cells:
                    return f"a block was made with esper, by giving an entity a {kind.__name__}"
                if kind not in allowed:
                    return f"{kind.__name__} was added, which is not declared with @mod.component"
    return ""
