"""The part of `Board` that reads and changes the settled blocks."""

from collections.abc import Callable, Iterable, Sequence

from tetris_ecs.board.blocks import (
    BLOCKED_BLOCK,
    GARBAGE_BLOCK,
    WALL,
    Block,
    Falling,
    Neighbours,
    Position,
    Seen,
)
from tetris_ecs.board.events import BlocksCleared, GarbageRose, LinesCleared
from tetris_ecs.board.state import LastLock, Tally
from tetris_ecs.board.verbs.show import ShowVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import GARBAGE, Cell, moved
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.limits import MAX_SIDE
from tetris_ecs.rules.scores import Spin

_JOINS_FROM = 1_000_000  # Pieces have positive numbers, and a puzzle's blocks small negative ones.


class StackVerbs(ShowVerbs):
    """The stack. Whatever moves it into a piece in play lifts that piece."""

    @property
    def stack(self) -> list[Entity]:
        """Every settled block, row by row from the floor."""
        return [entity for y in range(self._sight.top()) for entity in self._sight.row(y)]

    def at(self, x: int, y: int) -> Seen:
        """The settled block in a cell, `WALL` outside the board, or `None`."""
        return self._sight.at(x, y)

    def group(self, block: Entity, where: Callable[[Entity], bool] | None = None) -> list[Entity]:
        """A block, and all that can be reached from it through neighbours that pass `where`."""
        found, known = [block], {block}
        for entity in found:
            for seen in self.get(entity, Neighbours).blocks:
                if seen not in known and (where is None or where(seen)):
                    found.append(seen)
                known.add(seen)
        return found

    def add_block(self, x: int, y: int, color: str | None = None) -> Entity:
        """Put a new settled block in a free cell."""
        self._check_free([(x, y)])
        block = (
            GARBAGE_BLOCK if color is None else GARBAGE_BLOCK._replace(color=checked_color(color))
        )
        entity = self._sight.add(x, y, block)
        self._pieces.lift()
        return entity

    def move_block(self, blocks: Entity | Iterable[Entity], dx: int, dy: int) -> None:
        """Move one settled block, or several as one, to cells that are free."""
        if not isinstance(dx, int) or not isinstance(dy, int):
            raise TetrisError(f"blocks move by whole cells, not by {quote((dx, dy))}")
        if isinstance(blocks, int) and (dx or dy):
            x, y = self._tables[self._settled(blocks)][Position]
            if y + dy >= self.height or self._sight.at(x + dx, y + dy) is not None:
                self._check_free([(x + dx, y + dy)])
            self._sight.step(blocks, x + dx, y + dy)
        else:
            group = self._all_settled(blocks)
            cells = [self._tables[entity][Position] for entity in group]
            # Each may take the cell that another leaves.
            self._check_free(sorted(set(moved(cells, dx, dy)).difference(cells)))
            self._sight.move(group, dx, dy)
        self._pieces.lift()

    def remove_block(self, entity: Entity) -> None:
        """Make a settled block vanish. Nothing falls."""
        self._sight.remove(self._settled(entity))

    def clear_blocks(
        self, blocks: Iterable[Entity], *, points: int = 0, lines: int = 0, attack: int = 0
    ) -> None:
        """Make a clear of your own: the blocks burst, nothing falls, and scoring and attack follow.

        `lines` count towards the level and the goal. `attack` is in rows of garbage.
        """
        for name, value in (("points", points), ("lines", lines), ("attack", attack)):
            if not isinstance(value, int) or not 0 <= value <= 10**12:
                raise TetrisError(f"{name} is a whole number of 0 or more, not {quote(value)}")
        group = self._all_settled(blocks)
        self.emit(BlocksCleared(self.describe(group), points, lines, attack))
        for block in group:
            self._sight.remove(block)

    def join(self, blocks: Entity | Iterable[Entity], number: int) -> None:
        """Draw settled blocks joined to any neighbour with this number. With 0 they stand apart."""
        if not isinstance(number, int) or not 0 <= number <= 10**9:
            raise TetrisError(f"join by a whole number of 0 or more, not {quote(number)}")
        piece = -_JOINS_FROM - number if number else 0
        for block in self._all_settled(blocks):
            self._engine.store.put(block, self.get(block, Block)._replace(piece=piece, cut=False))
            self._sight.restamp(self.get(block, Position).y)

    def recolor(self, entity: Entity, color: str) -> None:
        """Change the colour of a block, falling or settled."""
        self._engine.check_writable()
        self._engine.store.put(entity, self.get(entity, Block)._replace(color=checked_color(color)))
        self._sight.restamp(self.get(entity, Position).y)

    def push_row(self, gap: int | None = None, *, count: int = 1, blocked: bool = False) -> None:
        """Raise the stack on rows of garbage with a gap in this column, or on blocked rows."""
        self._engine.check_writable()
        if gap is not None and (not isinstance(gap, int) or not 0 <= gap < self.width):
            raise TetrisError(f"the gap {quote(gap)} is not a column from 0 to {self.width - 1}")
        if not isinstance(count, int) or not 1 <= count <= MAX_SIDE:
            raise TetrisError(f"count is {quote(count)}; push from 1 to {MAX_SIDE} rows at a time")
        block = BLOCKED_BLOCK if blocked else GARBAGE_BLOCK
        self._sight.push_rows([[None if x == gap else block for x in range(self.width)]] * count)
        self._pieces.lift()
        self.emit(GarbageRose(count))
        if self._sight.top() >= self.height + self.rules.loss.pushed_rows_over:
            self.top_out("Pushed over the top")

    def lay_rows(self, rows: Sequence[Sequence[Block | None]]) -> None:
        """Put rows under the stack, from the bottom up, with no event. They count as unchanged."""
        self._engine.check_writable()
        if self._sight.top() + len(rows) > self.height + MAX_SIDE:
            raise TetrisError(f"{len(rows):,} more rows are too many for this board")
        for row in rows:
            if len(row) != self.width or not all(isinstance(each, Block | None) for each in row):
                raise TetrisError(f"a row is {self.width} of Block or None, not {quote(row)}")
        for color in {each.color for row in rows for each in row if each is not None}:
            if checked_color(color) != color:
                raise TetrisError(f"write the colour {quote(color)} as {checked_color(color)!r}")
        if rows:
            self._sight.push_rows(rows)
            self._sight.touched.difference_update(range(len(rows)))
            self._pieces.lift()

    def take_changed_rows(self) -> list[int]:
        """The rows that a block has entered since this was last called, from the bottom up.

        The first lock changes every row, so that one which was laid full is cleared then.
        """
        sight = self._sight
        if not sight.touched:
            return []
        self._engine.check_writable()
        rows = sorted(sight.touched)
        sight.touched.clear()
        if self[Tally].pieces == 1 and self[LastLock].tick == self.ticks:
            return list(range(sight.top()))
        return rows

    def clear_rows(self, rows: Iterable[int]) -> None:
        """Remove rows, full or not. The rest come down, and the clear is told and scored."""
        self._engine.check_writable()
        sight, ys = self._sight, self._checked_rows(rows)
        if not ys:
            return
        vanished = self.describe(entity for y in ys for entity in sight.row(y))
        sight.remove_rows(ys)
        self._pieces.lift()
        for body in sight.bodies:  # One that is only waiting its turn to lock comes down too.
            if body.piece.dropped or body.piece.stopped:
                turn = body.piece.turn
                self._pieces.move(body, 0, -min(len(ys), sight.room_below(body.cells)))
                body.piece.turn = turn
        last, tick = self._engine.record_to_score(is_lock=False)
        if last.tick != tick:
            last.tick, last.locked, last.name, last.spin = tick, False, "", Spin.NONE
            last.rows = last.garbage_rows = 0
        last.rows += len(ys)
        last.garbage_rows += len({y for (_, y), block in vanished if block.symbol == GARBAGE})
        last.perfect = sight.count == 0
        self.emit(LinesCleared(tuple(ys), vanished))

    def _checked_rows(self, rows: Iterable[int]) -> list[int]:
        if not isinstance(rows, Iterable):
            raise TetrisError(f"give a list of rows, as in board.clear_rows([{quote(rows)}])")
        found, count = set(), max(self.height, self._sight.top())
        for y in rows:
            if not isinstance(y, int) or not 0 <= y < count:
                raise TetrisError(f"{quote(y)} is not a row from 0 to {count - 1}")
            found.add(y)
        return sorted(found)

    def _all_settled(self, blocks: Entity | Iterable[Entity]) -> list[Entity]:
        """One block or several, each once, oldest first."""
        if isinstance(blocks, int) or not isinstance(blocks, Iterable):
            return [self._settled(blocks)]
        return sorted({self._settled(entity) for entity in blocks})

    def _settled(self, entity: Entity) -> Entity:
        self._engine.check_writable()
        table = self._tables[self._checked(entity)]
        if Block not in table or Falling in table:
            raise TetrisError(f"entity {entity} is not a settled block")
        return entity

    def _check_free(self, cells: Iterable[Cell]) -> None:
        self._engine.check_writable()
        ceiling = self.height + MAX_SIDE
        for x, y in cells:
            whole = isinstance(x, int) and isinstance(y, int)
            if not whole or y >= ceiling or (seen := self._sight.at(x, y)) is WALL:
                size = f"{self.width}×{self.height}"
                raise TetrisError(f"{quote((x, y))} is not a cell of this {size} board")
            if seen is not None:
                raise TetrisError(f"the cell {(x, y)} already has a block. Ask board.at first")
