"""`Board`: what every system is given."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

import esper

from tetris_ecs.board.blocks import (
    BLOCKED_BLOCK,
    GARBAGE_BLOCK,
    WALL,
    Block,
    Falling,
    Look,
    Neighbours,
    Position,
    Seen,
)
from tetris_ecs.board.entities import Entities
from tetris_ecs.board.events import GameOver, GarbageRose, StackWiped, Vanished
from tetris_ecs.board.intents import FAR, Intent, Move
from tetris_ecs.board.messages import KEY_LABELS, PRESS, Input
from tetris_ecs.board.sight import Sight
from tetris_ecs.board.state import (
    Bombs,
    Fall,
    Hold,
    Incoming,
    Intents,
    Keys,
    LastLock,
    LockTimer,
    Piece,
    Queue,
    Result,
    Stats,
    Tally,
)
from tetris_ecs.ecs.errors import TetrisError, quote, suggest
from tetris_ecs.ecs.mod import ModAction
from tetris_ecs.ecs.schedule import Schedule
from tetris_ecs.ecs.setting import Setting
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cell, Cells, moved
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.limits import MAX_QUEUE, MAX_SIDE
from tetris_ecs.rules.setup import Setup

Audience = Literal["one", "all"]


class Board(Entities):
    """One esper world, which advances in whole ticks from its setup and its inputs alone."""

    def __init__(
        self, setup: Setup, schedule: Schedule, settings: Mapping[Setting[Any], Any]
    ) -> None:
        goal = setup.mode.goal
        self.goal = goal if goal.has_target or goal.seconds or goal.pieces else None
        idle = ["goal"] * (self.goal is None) + ["bomb"] * (not setup.rules.bomb.count)
        super().__init__(schedule, setup.seed, settings, idle)
        self.setup = setup
        self.rules = setup.rules
        self.shape_set = setup.shape_set
        self.actions = self.shape_set.actions | schedule.actions
        self._row_costs, self._first_level = self.shape_set.row_costs, self.rules.level.first
        if setup.speed != 1:
            self._row_costs = tuple(max(1, round(cost / setup.speed)) for cost in self._row_costs)
        self.handling = setup.played_handling()
        self.width, self.height = setup.width, setup.height
        self.ticks_per_second = setup.rules.ticks_per_second
        self.sight = Sight(setup.width)
        # The built-in states, which `board[Tally]` gives too. A tick reads them thirty times.
        self.keys, self.piece, self.fall = self[Keys], self[Piece], self[Fall]
        self.lock_timer, self.last_lock = self[LockTimer], self[LastLock]
        self.queue, self.hold, self.bombs = self[Queue], self[Hold], self[Bombs]
        self.tally, self.stats, self.result = self[Tally], self[Stats], self[Result]
        self.incoming, self.pending = self[Incoming], self[Intents].pending
        self.form = self.shape_set.forms[self.shape_set.pool[0]]  # Of the piece.
        self.inbox: list[Input] = []  # For the next tick.
        self.may_have_mail = False  # Keys alone can be put straight in the inbox.
        self.inputs: Sequence[Input] = ()  # Of this tick.
        self.outbox: list[tuple[Audience, Input]] | None = None  # Only a match gives it one.

    def tick(self) -> None:
        """Run every system once. The caller has selected the world."""
        self.ticks += 1
        if inputs := self.inbox:
            self.inputs, self.inbox = inputs, []
            if self.may_have_mail:
                self._open_mail()
        else:
            self.inputs = ()
        if self.timings is None:
            esper.process(self)
        else:
            self.process_timed(self.timings)

    def receive(self, inputs: Iterable[Input]) -> None:
        """For the next tick."""
        self.inbox += inputs
        self.may_have_mail = True

    def _open_mail(self) -> None:
        self.may_have_mail = False
        for label, *fields in self.inputs:
            if label not in KEY_LABELS:
                self.events.append(self.schedule.messages[label](*fields))
        self.deliver()

    # Keys, and the intents that they become.

    def pressed(self, action: Action | ModAction) -> bool:
        """Whether this key went down on this tick."""
        return (PRESS, _name_of(action)) in self.inputs

    def holding(self, action: Action | ModAction) -> bool:
        return _name_of(action) in self.keys.held

    @property
    def intents(self) -> tuple[Intent, ...]:
        """What is waiting for collision to grant or refuse it, in order."""
        return tuple(self.pending)

    def intend(self, move: Move, amount: int = 1) -> None:
        """Add an intent. One that is added after `Phase.GRAVITY` waits for the next tick."""
        self.check_writable()
        if not isinstance(move, Move):
            raise TetrisError(f"{quote(move)} is not a Move. Use one such as Move.SHIFT")
        if not isinstance(amount, int):
            raise TetrisError(f"the amount of a move is a whole number, not {quote(amount)}")
        self.pending.append(Intent(move, max(-FAR, min(FAR, amount))))

    def refuse(self, intent: Intent) -> None:
        """Take away one of `intents`."""
        self.check_writable()
        if intent not in self.pending:
            raise TetrisError(f"{quote(intent)} is not one of board.intents")
        self.pending.remove(intent)

    # The piece in play.

    @property
    def falling(self) -> tuple[Entity, ...]:
        """The blocks of the piece in play; empty between pieces."""
        return tuple(self.sight.falling)

    def piece_cells(self) -> Cells:
        """Of the piece in play, or else where the last one ended."""
        return self.sight.cells

    def piece_sees(self, side: str) -> bool:
        """Whether any block of the piece sees something on this side: "left", "right" or "down"."""
        for sees in self.sight.falling_sees:  # noqa: SIM110 (twice as fast as `any`)
            if getattr(sees, side) is not None:
                return True
        return False

    def has_landed(self) -> bool:
        """The same as `piece_sees("down")`, which is asked most."""
        for sees in self.sight.falling_sees:  # noqa: SIM110
            if sees.down is not None:
                return True
        return False

    def room_below(self) -> int:
        """How many rows the piece could drop: the distance to its ghost."""
        return self.sight.room_below() if self.sight.falling and not self.has_landed() else 0

    def row_cost(self) -> int:
        """Millionths of a tick that gravity takes over one row, at this level."""
        costs, index = self._row_costs, self.tally.level - self._first_level
        return costs[index if index < len(costs) else -1]

    def deal(self, name: str, place: int = 0) -> None:
        """Put a shape in the queue. At place 0 it comes next."""
        self.check_writable()
        upcoming = self.queue.upcoming
        if len(upcoming) >= MAX_QUEUE:
            raise TetrisError(f"the queue is at its limit of {MAX_QUEUE:,} pieces")
        upcoming.insert(place, (self.check_shape(name), 0))

    def check_shape(self, name: str) -> str:
        if not isinstance(name, str) or name not in self.shape_set.forms:
            raise TetrisError(
                f"there is no shape {quote(name)}. {suggest(name, self.shape_set.forms)}"
            )
        return name

    # The stack.

    @property
    def stack(self) -> list[Entity]:
        """Every settled block, row by row from the floor."""
        return [entity for y in range(self.sight.top()) for entity in self.sight.row(y)]

    def group(self, block: Entity, where: Callable[[Entity], bool] | None = None) -> list[Entity]:
        """A block, and all that can be reached from it through neighbours that pass `where`."""
        found, known = [block], {block}
        for entity in found:
            for seen in self.get(entity, Neighbours).blocks:
                if seen not in known and (where is None or where(seen)):
                    found.append(seen)
                known.add(seen)
        return found

    def add(self, entity: Entity, component: object) -> None:
        """Put a component on an entity, in place of any of the same kind."""
        super().add(entity, component)
        if isinstance(component, Look):
            self._redraw(entity)

    def remove(self, entity: Entity, kind: type) -> None:
        """Take a component off an entity, if it has one."""
        super().remove(entity, kind)
        if kind is Look:
            self._redraw(entity)

    def _redraw(self, entity: Entity) -> None:
        self.sight.restamp(self.get(entity, Position).y)

    def at(self, x: int, y: int) -> Seen:
        """The settled block in a cell, `WALL` outside the board, or `None`."""
        return self.sight.at(x, y)

    def add_block(self, x: int, y: int, color: str | None = None) -> Entity:
        """Put a new settled block in a free cell. It lifts the piece, if that is in the way."""
        self._check_free([(x, y)])
        block = (
            GARBAGE_BLOCK if color is None else GARBAGE_BLOCK._replace(color=checked_color(color))
        )
        entity = self.sight.add(x, y, block)
        self.lift_piece()
        return entity

    def move_block(self, blocks: Entity | Iterable[Entity], dx: int, dy: int) -> None:
        """Move one settled block, or several as one, to cells that are free."""
        if not isinstance(dx, int) or not isinstance(dy, int):
            raise TetrisError(f"blocks move by whole cells, not by {quote((dx, dy))}")
        given = blocks if isinstance(blocks, Iterable) else [blocks]
        group = sorted({self._settled(entity) for entity in given})
        cells = [self.get(entity, Position) for entity in group]
        self._check_free(sorted(set(moved(cells, dx, dy)).difference(cells)))
        self.sight.move(group, dx, dy)
        self.lift_piece()

    def remove_block(self, entity: Entity) -> None:
        """Make a settled block vanish. Nothing falls."""
        self.sight.remove(self._settled(entity))

    def recolor(self, entity: Entity, color: str) -> None:
        """Change the colour of a block, falling or settled."""
        self.check_writable()
        esper.add_component(entity, self.get(entity, Block)._replace(color=checked_color(color)))
        self._redraw(entity)

    def push_row(self, gap: int | None = None, *, count: int = 1, blocked: bool = False) -> None:
        """Raise the stack on rows of garbage with a gap in this column, or on blocked rows."""
        self.check_writable()
        if gap is not None and (not isinstance(gap, int) or not 0 <= gap < self.width):
            raise TetrisError(f"the gap {quote(gap)} is not a column from 0 to {self.width - 1}")
        if not isinstance(count, int) or not 1 <= count <= MAX_SIDE:
            raise TetrisError(f"count is {quote(count)}; push from 1 to {MAX_SIDE} rows at a time")
        block = BLOCKED_BLOCK if blocked else GARBAGE_BLOCK
        self.sight.push_rows([[None if x == gap else block for x in range(self.width)]] * count)
        self.lift_piece()
        self.emit(GarbageRose(count))
        if self.sight.top() >= self.height + self.rules.loss.pushed_rows_over:
            self.top_out("Pushed over the top")

    def lift_piece(self) -> None:
        """Raise the piece until it is clear of a stack that has moved into it."""
        if self.sight.falling:
            piece = self.piece
            cells, start = self.form.states[piece.rotation], piece.y
            while not self.sight.fits(cells, piece.x, piece.y):
                piece.y += 1
            if piece.y != start:
                piece.turn = 0
                self.sight.move_falling(cells, piece.x, piece.y)

    def describe(self, blocks: Iterable[Entity]) -> Vanished:
        """The places and looks of blocks that are about to vanish, for the event that tells."""
        component = esper.component_for_entity
        return tuple([(component(each, Position), component(each, Block)) for each in blocks])

    # The outcome, and other boards.

    def end(self, reason: str, *, won: bool = False) -> None:
        """End the game. The tick runs to its end, so that the last lock still scores."""
        self.check_writable()
        result = self.result
        if not result.over:
            result.over, result.won, result.reason = True, bool(won), str(reason)
            self.emit(GameOver(result.won, result.reason))

    def top_out(self, reason: str) -> None:
        """Lose because the stack is too high or, in a mode with no loss, start an empty one."""
        if not self.setup.mode.no_loss:
            self.end(reason)
        elif rows := range(self.sight.top()):
            self.emit(StackWiped(self.describe(e for y in rows for e in self.sight.row(y))))
            self.sight.remove_rows(rows)

    def send(self, message: Any, *, to: Audience = "all") -> None:
        """Deliver a message to the other boards of a match, or to one opponent, a tick later."""
        self.check_writable()
        if to not in ("one", "all"):
            raise TetrisError(f'send to "one" or "all", not {quote(to)}')
        plain = self.as_input(message)
        if self.outbox is not None:
            self.outbox.append((to, plain))

    def as_input(self, message: Any) -> Input:
        label = self.schedule.labels.get(type(message))
        if label is None:
            raise TetrisError(f"declare {type(message).__name__} with @mod.message to send it")
        values = [getattr(message, field.name) for field in dataclasses.fields(message)]
        if not all(value is None or isinstance(value, int | float | str) for value in values):
            raise TetrisError(f"the fields of {type(message).__name__} must be numbers or text")
        return (label, *values)

    def _settled(self, entity: Entity) -> Entity:
        self.check_writable()
        if not self.has(self.checked(entity), Block) or self.has(entity, Falling):
            raise TetrisError(f"entity {entity} is not a settled block")
        return entity

    def _check_free(self, cells: Iterable[Cell]) -> None:
        self.check_writable()
        ceiling = self.height + MAX_SIDE
        for x, y in cells:
            whole = isinstance(x, int) and isinstance(y, int)
            if not whole or y >= ceiling or self.at(x, y) is WALL:
                size = f"{self.width}×{self.height}"
                raise TetrisError(f"{quote((x, y))} is not a cell of this {size} board")
            if self.at(x, y) is not None:
                raise TetrisError(f"the cell {(x, y)} already has a block. Ask board.at first")


def _name_of(action: Action | ModAction) -> str:
    if not isinstance(action, Action | ModAction):
        raise TetrisError(f"{quote(action)} is not an Action, or what mod.action gave back")
    return action.name if isinstance(action, ModAction) else action.value
