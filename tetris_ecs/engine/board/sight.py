"""The one module that adds, moves and removes blocks, and so keeps `Neighbours` up to date.

`Neighbours` is updated at the moment of each change, never in a sweep, so an idle tick costs the
same on any board. The caller must have selected the board's world, and checked its cells.

On a board that wraps, the blocks at the two ends of a row see each other, and not `WALL`. That is
all that makes it a ring to the systems.
"""

from collections.abc import Iterable, Mapping, Sequence

from tetris_ecs.engine.board.blocks import WALL, Block, Falling, Neighbours, Position, Seen
from tetris_ecs.engine.board.piece import InPlay, Piece
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.cells import Cell, Cells

_FALLING = Falling()

# The steps that all the rest are made of.


def _look(world: BoardWorld, sights: Iterable[Neighbours], cells: Iterable[Cell]) -> None:
    """Fill in the `Neighbours` of some blocks from what is round their cells."""
    rows, to_right = world.cells.rows, world.cells.to_right
    for sees, (x, y) in zip(sights, cells):
        row = rows[y]
        sees.left = row[x - 1]
        sees.right = row[x + to_right]
        sees.up = rows[y + 1][x]
        sees.down = rows[y - 1][x] if y else WALL


def _put(world: BoardWorld, block: Entity, x: int, y: int) -> None:
    """Put a block in a cell of the stack, so that it and the blocks round it see each other."""
    index, sees = world.cells, world.tables[block][Neighbours]
    sees.left, sees.right, sees.up, sees.down = _show(world, block, x, y)
    index.count += 1
    index.touched.add(y)
    if y >= index.ceiling:
        index.ceiling = y + 1


def _show(world: BoardWorld, block: Entity | None, x: int, y: int) -> tuple[Seen, Seen, Seen, Seen]:
    """Write a cell of the index, and update the blocks round it. Returns what is on each side."""
    index, tables = world.cells, world.tables
    rows = index.rows
    row = rows[y]
    row[x] = block
    index.stamps[y] = index.revision = index.revision + 1
    if (left := row[x - 1]) is not None and left is not WALL:
        tables[left][Neighbours].right = block
    if (right := row[x + index.to_right]) is not None and right is not WALL:
        tables[right][Neighbours].left = block
    if (up := rows[y + 1][x]) is not None and up is not WALL:
        tables[up][Neighbours].down = block
    if (down := rows[y - 1][x] if y else WALL) is not None and down is not WALL:
        tables[down][Neighbours].up = block
    return left, right, up, down


# The blocks of pieces in play. They see the stack, and it does not see them.


def cells_of(world: BoardWorld, state: Piece) -> tuple[Position, ...]:
    """The cells of a piece that is on the board, in the order of its blocks."""
    form = world.shape_set.forms[state.name]
    return world.cells.positions(form, state.rotation, state.x, state.y)


def create_falling(world: BoardWorld, block: Block, position: Position) -> Entity:
    """Make one block of a piece. It sees nothing until `follow` is called."""
    return world.create(block, Neighbours(), _FALLING, position)


def follow(world: BoardWorld, piece: Entity, blocks: Sequence[Entity], cells: Cells) -> None:
    """Start to maintain the `Neighbours` of the blocks of a piece that has come into play."""
    sights = world.sights[piece] = [world.tables[block][Neighbours] for block in blocks]
    _look(world, sights, cells)


def move_falling(world: BoardWorld, piece: Entity, dx: int, dy: int, turn: int = 0) -> Cells:
    """Move a piece in play and its blocks, turning it by 0 to 3 quarters. Returns its cells."""
    table = world.tables[piece]
    state = table[Piece]
    fields = state.__dict__  # Any other write to a Piece is refused.
    if dx:
        fields["x"] = world.cells.column(state.x + dx)
    fields["y"] += dy
    fields["turn"] = turn
    if turn:
        fields["rotation"] = (state.rotation + turn) % 4
        fields["kick"] = 1
    cells = cells_of(world, state)
    world.add_each(zip(table[InPlay].blocks, cells))
    _look(world, world.sights[piece], cells)
    return cells


def lift_falling(world: BoardWorld) -> None:
    """Raise each piece in play until it is clear of a stack that has moved into it."""
    for piece, (state, _) in world.queries[Piece, InPlay]:
        form, rows = world.shape_set.forms[state.name], 0
        if state.y + form.lowest < world.cells.ceiling:
            while not world.cells.fits(form.states[state.rotation], state.x, state.y + rows):
                rows += 1
        if rows:
            move_falling(world, piece, 0, rows)


def refresh_falling(world: BoardWorld, highest: int | None = None) -> None:
    """Update the `Neighbours` of the pieces in play, after the stack has changed.

    A piece that is well above `highest`, the top row of the change, is skipped.
    """
    for piece, (state, _) in world.queries[Piece, InPlay]:
        if highest is None or state.y + world.shape_set.forms[state.name].lowest <= highest + 1:
            _look(world, world.sights[piece], cells_of(world, state))


def settle(world: BoardWorld, blocks: Sequence[Entity]) -> None:
    """Make falling blocks part of the stack. One that overlaps an older block replaces it."""
    for block in blocks:
        x, y = world.tables[block][Position]
        world.remove(block, Falling)
        if (older := world.cells.rows[y][x]) is not None and older is not WALL:
            remove_settled(world, older)
        _put(world, block, x, y)
    refresh_falling(world)


# Single settled blocks.


def create_settled(world: BoardWorld, x: int, y: int, block: Block) -> Entity:
    """Make a settled block in a free cell."""
    position = world.cells.position(x, y)
    entity = world.create(block, Neighbours(), position)
    _put(world, entity, position.x, y)
    refresh_falling(world, y)
    return entity


def remove_settled(world: BoardWorld, block: Entity) -> None:
    """Delete a settled block."""
    x, y = world.tables[block][Position]
    _show(world, None, x, y)
    world.cells.count -= 1
    world.delete(block)
    refresh_falling(world, y)


def move_settled(world: BoardWorld, targets: Mapping[Entity, Position]) -> None:
    """Move blocks as one, so that each may take the cell that another leaves."""
    highest = 0
    for block in targets:
        x, y = world.tables[block][Position]
        _show(world, None, x, y)
        highest = y if y > highest else highest
    for block, (x, y) in targets.items():
        _put(world, block, x, y)
        highest = y if y > highest else highest
    world.cells.count -= len(targets)  # `_put` has counted each again.
    world.add_each(targets.items())
    refresh_falling(world, highest)


# Whole rows. Those that move together keep their `Neighbours`, so only the seams are updated.


def remove_rows(world: BoardWorld, ys: Sequence[int]) -> None:
    """Delete rows, given from the bottom up, and bring down the rest."""
    index = world.cells
    index.reach(ys[-1] + len(ys))
    for y in reversed(ys):
        for block in index.row(y):
            world.delete(block)
            index.count -= 1
        del index.rows[y], index.stamps[y]
        index.ceiling -= y < index.ceiling
    index.touched = {y - sum(gone < y for gone in ys) for y in index.touched.difference(ys)}
    _renumber(world, ys[0])
    for seam in sorted({y - place for place, y in enumerate(ys)}):
        _mend_seam(world, seam)
        _cut_seam(world, seam)
    refresh_falling(world)


def push_rows(world: BoardWorld, rows: Sequence[Sequence[Block | None]]) -> None:
    """Raise the stack, and put these rows, given from the bottom up, under it."""
    index = world.cells
    index.ceiling += len(rows)
    index.rows[:0] = [index.empty_row.copy() for _ in rows]
    index.stamps[:0] = [0] * len(rows)
    index.touched = {y + len(rows) for y in index.touched}
    # Only `reach` adds to the top, as it also makes the Positions of those rows.
    del index.rows[index.ceiling :], index.stamps[index.ceiling :]
    index.reach(index.ceiling)
    _renumber(world, len(rows))
    _mend_seam(world, len(rows))
    for y, row in enumerate(rows):
        for x, block in enumerate(row):
            if block is not None:
                create_settled(world, x, y, block)
    refresh_falling(world)


def _renumber(world: BoardWorld, lowest: int) -> None:
    """Give the blocks of each row from this one up the positions that they have in the index."""
    for y in range(lowest, world.cells.top()):
        world.add_each(world.cells.placed_in_row(y))


def _mend_seam(world: BoardWorld, y: int) -> None:
    """Let row y and the one under it see each other."""
    rows, tables = world.cells.rows, world.tables
    under: Iterable[Seen] = rows[y - 1] if y else [WALL] * len(rows[y])
    for below, above in zip(under, rows[y], strict=True):
        if above is not None and above is not WALL:
            tables[above][Neighbours].down = below
        if below is not None and below is not WALL:
            tables[below][Neighbours].up = above
    world.cells.restamp(y)


def _cut_seam(world: BoardWorld, y: int) -> None:
    for entity in world.cells.row(y):
        block = world.tables[entity][Block]
        if block.piece and not block.cut:
            world.add(entity, block._replace(cut=True))
