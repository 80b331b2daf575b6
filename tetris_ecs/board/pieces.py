"""The one module that takes a piece from each stage of its life to the next.

It changes components and tells nobody. The caller has checked the change, and emits the event.
"""

from collections.abc import Sequence
from typing import Any

from tetris_ecs.board.blocks import Block, Position
from tetris_ecs.board.body import Body
from tetris_ecs.board.piece import Fall, Held, InPlay, Locked, LockTimer, Paint, Piece, Queued
from tetris_ecs.board.player import Intents
from tetris_ecs.board.sight import Sight
from tetris_ecs.board.state import Dealer, LastPiece
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.read_only import on_board, put_on_board
from tetris_ecs.ecs.store import Table
from tetris_ecs.ecs.world import NO_ENTITY, Entity
from tetris_ecs.rules.cells import moved
from tetris_ecs.rules.shape_set import ShapeSet

Dealt = tuple[str, int]  # A shape's name, and its rotation.


class Bodies(dict[Entity | None, Body]):
    """Each piece that is in play or has just locked. The key None gives that of `board[Piece]`."""

    def __missing__(self, piece: object) -> Body:
        raise not_in_play(piece)


def not_in_play(piece: object) -> TetrisError:
    """The error for a verb that was given something other than a piece in play."""
    return TetrisError(f"{quote(piece)} is not a piece in play. Ask board.has(piece, InPlay) first")


class Pieces:
    """Its attributes are indexes, which `rebuild` works out from the components alone."""

    def __init__(self, sight: Sight, shape_set: ShapeSet, states: Table, player: Entity) -> None:
        self.sight = sight
        self.store = sight.store
        self.tables = sight.tables
        self.shape_set = shape_set
        self.states = states
        self.player = player  # The first.
        self.queue: list[Entity] = []
        self.holds: dict[Entity, Entity] = {}  # The piece that each player has put aside.
        self.steered: dict[Entity | None, Body] = {}  # And the one that each steers.
        self.locked: list[Body] = []
        self.bodies = Bodies({None: self._last_body()})

    @property
    def own(self) -> Body | None:
        """The piece that the first player steers."""
        return self.steered.get(self.player)

    @property
    def held(self) -> Entity | None:
        """The piece in the first player's hold."""
        return self.holds.get(self.player)

    def colors(self, piece: Entity) -> list[str]:
        """The colour of each of its blocks, when they are made."""
        table = self.tables[piece]
        form = self.shape_set.forms[table[Piece].name]
        count, paint = len(form.states[0]), table.get(Paint)
        if paint is None or not paint.colors:
            return [form.shape.color] * count
        return [paint.colors[index % len(paint.colors)] for index in range(count)]

    def dealt(self, piece: Entity) -> Dealt:
        """What a piece in the queue or the hold will enter as."""
        state = self.tables[piece][Piece]
        return state.name, state.rotation

    def upcoming(self, count: int | None = None) -> list[Dealt]:
        """The same for the first pieces of the queue."""
        return [self.dealt(piece) for piece in self.queue[:count]]

    def in_hold(self) -> Dealt | None:
        """The same for the held piece."""
        return None if self.held is None else self.dealt(self.held)

    def create(self, name: str, rotation: int) -> Entity:
        """A piece that is nowhere yet."""
        piece = on_board(Piece, name=name, rotation=rotation, dealt_rotation=rotation)
        colors = self.shape_set.forms[name].shape.colors
        return self.store.create({Piece: piece, Paint: Paint(colors)} if colors else {Piece: piece})

    def enqueue(self, piece: Entity, place: int) -> None:
        """Put a piece in the queue, as `list.insert` would."""
        last = len(self.queue)
        self.queue.insert(place, piece)
        self.store.put(piece, on_board(Queued, place=last))
        if place < last:
            self._renumber()

    def take_out(self, piece: Entity) -> None:
        """Take a piece out of the queue or the hold."""
        if held := self.tables[piece].get(Held):
            self.store.take(piece, Held)
            del self.holds[held.player]
        else:
            self.store.take(piece, Queued)
            self.queue.remove(piece)
            self._renumber()

    def enter(self, piece: Entity, x: int, y: int, player: Entity | None) -> Body:
        """Put a piece that is nowhere into play, with its box at x and y, and make its blocks."""
        table, dealer = self.tables[piece], self.states[Dealer]
        dealer.entries += 1
        table[Piece].__dict__.update(serial=dealer.entries, x=x, y=y)
        body = Body(piece, table, self.shape_set.forms[table[Piece].name])
        symbol = body.form.shape.symbol
        colors = self.colors(piece)
        blocks = {color: Block(symbol, color, dealer.entries) for color in set(colors)}
        self.sight.add_body(body, [self.sight.add_falling(blocks[color]) for color in colors])
        self.store.put(piece, on_board(InPlay, player=player, blocks=body.blocks))
        for kind in (Fall, LockTimer):
            if kind not in table:  # A mod may have given it one while it waited.
                self.store.put(piece, kind())
        if player is None:
            self.store.put(piece, Intents())
        else:
            self.steered[player] = body
        self.bodies[piece] = body
        self._choose_first()
        return body

    def move(self, body: Body, dx: int, dy: int, turn: int = 0) -> None:
        """Move a piece in play, and turn it by so many quarters from 0 to 3."""
        fields = body.piece.__dict__
        fields["x"] += dx
        fields["y"] += dy
        fields["turn"] = turn
        if turn:
            fields["rotation"] = (fields["rotation"] + turn) % 4
            fields["kick"] = 1
        self.sight.follow(body)

    def lift(self) -> None:
        """Raise each piece in play until it is clear of a stack that has moved into it."""
        for body in self.sight.bodies:
            if body.piece.y + body.form.lowest >= self.sight.ceiling:
                continue
            rows = 0
            while not self.sight.fits(body.cells, 0, rows):
                rows += 1
            if rows:
                self.move(body, 0, rows)

    def withdraw(self, body: Body) -> None:
        """Take a piece off the board, so that it is nowhere, and as it was dealt."""
        self.sight.remove_body(body)
        self.steered.pop(body.table[InPlay].player, None)
        for kind in (InPlay, Fall, LockTimer, Intents):
            self.store.take(body.entity, kind)
        piece = body.piece
        vars(piece).update(vars(Piece(piece.name, 0, piece.dealt_rotation, piece.dealt_rotation)))
        del self.bodies[body.entity]

    def discard(self, piece: Entity) -> None:
        """Delete a piece that has not locked."""
        if InPlay in self.tables[piece]:
            self.withdraw(self.bodies[piece])
        else:
            self.take_out(piece)
        self.store.delete(piece)
        self._choose_first()

    def hold(self, piece: Entity, player: Entity | None = None) -> None:
        """Put a piece that is nowhere in the empty hold of this player, or of the first."""
        player = player or self.player
        self.store.put(piece, on_board(Held, player=player))
        self.holds[player] = piece

    def settle(self, body: Body, scored_on: int, *, at_spawn: bool) -> None:
        """Make a piece's blocks part of the stack."""
        player, overlapped = body.table[InPlay].player, not self.sight.fits(body.cells, 0, 0)
        locked = on_board(
            Locked, player=player, tick=scored_on, overlapped=overlapped, at_spawn=at_spawn
        )
        self.sight.settle_body(body)
        self.store.take(body.entity, InPlay)
        self.store.take(body.entity, Intents)
        self.store.put(body.entity, locked)
        self.locked.append(body)
        self.locked.sort(key=lambda each: each.entity)
        self.steered.pop(player, None)
        self.lift()
        self._choose_first()

    def delete_scored(self, tick: int) -> None:
        """The locked pieces that this tick has scored come to their end."""
        for body in [each for each in self.locked if each.table[Locked].tick <= tick]:
            last, table = self.states[LastPiece], body.table
            last.piece = body.piece
            last.fall, last.timer = table.get(Fall) or Fall(), table.get(LockTimer) or LockTimer()
            self.store.delete(body.entity)
            self.locked.remove(body)
            del self.bodies[body.entity]
        self._choose_first()

    def rebuild(self) -> None:
        """Index the pieces of a board whose components have just been restored."""
        found: Any = self.store.query
        for kind in (Piece, Queued, Held, InPlay, Locked):
            for _, (component,) in found((kind,)):
                put_on_board(component)
        queued = sorted(found((Queued,)), key=lambda each: each[1][0].place)
        self.queue = [piece for piece, _ in queued]
        self.holds = {held.player: piece for piece, (held,) in found((Held,))}
        for piece, (in_play,) in found((InPlay,)):
            body = self.bodies[piece] = self._body(piece, self.tables[piece])
            self.sight.add_body(body, in_play.blocks)
            if in_play.player is not None:
                self.steered[in_play.player] = body
        self.locked = [self._body(piece, self.tables[piece]) for piece, _ in found((Locked,))]
        self.bodies.update({body.entity: body for body in self.locked})
        self._choose_first()

    def _choose_first(self) -> None:
        """`board[Piece]` is the player's piece, or one just locked, or the oldest, or the last."""
        others: Sequence[Body] = self.locked[-1:] or self.sight.bodies
        self.bodies[None] = self.own or (others[0] if others else self._last_body())

    def _last_body(self) -> Body:
        last = self.states[LastPiece]
        put_on_board(last.piece)
        return self._body(NO_ENTITY, {Piece: last.piece, Fall: last.fall, LockTimer: last.timer})

    def _body(self, entity: Entity, table: Table) -> Body:
        piece, shapes = table[Piece], self.shape_set
        body = Body(entity, table, shapes.forms[piece.name or shapes.pool[0]])
        if piece.name:  # It has none before the first piece has entered.
            body.cells = tuple(map(Position._make, moved(body.shape_cells(), piece.x, piece.y)))
        return body

    def _renumber(self) -> None:
        for place, piece in enumerate(self.queue):
            self.tables[piece][Queued].__dict__["place"] = place
