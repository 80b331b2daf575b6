"""Checks that a board's entities still agree with its indexes.

The board's verbs refuse a write that would break it. esper's own functions cannot, so this looks
afterwards for any harm that a mod has done through them.
"""

import esper

from tetris_ecs.engine.board.blocks import BLOCK_KINDS, Block, Falling, Neighbours, Position
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import READ_ONLY_PIECE_KINDS, Held, InPlay, Locked, Piece, Queued
from tetris_ecs.engine.board.state import PLAYER_KINDS
from tetris_ecs.engine.board.world import BoardWorld, world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.read_only import is_on_board
from tetris_ecs.rules.cells import Cell


def flaw_in(board: Board) -> str:
    """A description of any inconsistency that direct writes have caused, or "" if there is none."""
    world = world_of(board)
    with world:
        return damage_to(board) or _false_sight(world) or _undeclared_kind(world)


def damage_to(board: Board) -> str:
    """A description of any flaw that makes the board unfit to play or draw, or ""."""
    world = world_of(board)
    with world:
        return _flaw_in_fixtures(world) or _flaw_in_pieces(world) or _flaw_in_blocks(world)


def _flaw_in_fixtures(world: BoardWorld) -> str:
    """Any state that is missing from the board, or component that is missing from a player."""
    wanted = {world.entity: [*world.schedule.states]} | dict.fromkeys(world.players, PLAYER_KINDS)
    for entity, kinds in wanted.items():
        for kind in kinds:
            if kind not in world.tables[entity] or not esper.entity_exists(entity):
                return f"{kind.__name__} was removed"
    return ""


def _flaw_in_pieces(world: BoardWorld) -> str:
    for kind in READ_ONLY_PIECE_KINDS:
        for piece, (component,) in world.queries[kind,]:
            if not is_on_board(component):
                return f"{kind.__name__} was added, which only the board may do"
            table = world.tables[piece]
            places = table.keys() & {Queued, Held, InPlay, Locked}
            if Piece not in table or len(places) != 1 or not esper.entity_exists(piece):
                return "a piece was deleted, or what the board keeps on it was changed"
    is_queue_whole = sorted(world.queue) == [piece for piece, _ in world.queries[Queued,]]
    if not is_queue_whole or not all(InPlay in world.tables[p] for p in world.steered.values()):
        return "a piece was deleted"
    return ""


def _cells_of_blocks(world: BoardWorld) -> tuple[dict[Entity, Cell], dict[Entity, Cell]]:
    """The cells of the settled blocks, by the index, and of the falling ones, by their pieces."""
    index = world.cells
    settled = {block: (x, y) for y in range(index.top()) for x, block in index.columns(y)}
    falling: dict[Entity, Cell] = {}
    for _, (state, in_play) in world.queries[Piece, InPlay]:
        shape = world.shape_set.forms[state.name].states[state.rotation]
        falling.update(zip(in_play.blocks, index.moved(shape, state.x, state.y), strict=True))
    return settled, falling


def _flaw_in_blocks(world: BoardWorld) -> str:
    settled, falling = _cells_of_blocks(world)
    cells = settled | falling
    for block, cell in cells.items():
        table = world.tables[block]
        if not table.keys() >= {Position, Block, Neighbours} or not esper.entity_exists(block):
            return f"the block at {cell} was deleted, or has lost a component"
        if table[Position] != cell:
            return f"the Position of the block at {cell} was changed"
        if (Falling in table) != (block in falling):
            return f"Falling was added to the block at {cell}, or taken off it"
    for kind in BLOCK_KINDS:
        if len(esper.get_component(kind)) > len(falling if kind is Falling else cells):
            return f"{kind.__name__} was put on an entity that is no block of the board's"
    return ""


def _false_sight(world: BoardWorld) -> str:
    (settled, falling), at = _cells_of_blocks(world), world.cells.at
    for block, (x, y) in (settled | falling).items():
        sees: Neighbours = world.tables[block][Neighbours]
        around = at(x - 1, y), at(x + 1, y), at(x, y + 1), at(x, y - 1)
        if (sees.left, sees.right, sees.up, sees.down) != around:
            return f"the Neighbours of the block at {(x, y)} were changed"
    return ""


def _undeclared_kind(world: BoardWorld) -> str:
    allowed = {*BLOCK_KINDS, *world.schedule.components}
    for entity in map(Entity, esper.get_entities()):
        for kind in world.tables[entity].keys() - allowed:
            if entity != world.entity or kind not in world.schedule.states:
                return f"{kind.__name__} was added, which is not declared with @mod.component"
    return ""
