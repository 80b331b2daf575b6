"""The part of `Board` that deals pieces, and brings them into play and out of it."""

from tetris_ecs.board.dealing import checked_shape, new_piece, top_up
from tetris_ecs.board.events import PieceHeld, PieceLocked, PieceSpawned
from tetris_ecs.board.piece import Held, InPlay, Locked, Queued
from tetris_ecs.board.state import Tally
from tetris_ecs.board.verbs.moves import MoveVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import Cell, corner, extent
from tetris_ecs.rules.limits import MAX_IN_PLAY, MAX_QUEUE
from tetris_ecs.rules.scores import Spin


class PieceVerbs(MoveVerbs):
    """A piece's life: queued, in play, perhaps held, and locked."""

    @property
    def next(self) -> tuple[Entity, ...]:
        """The previewed pieces, the soonest first."""
        return tuple(self._pieces.queue[: self.rules.deal.previews])

    @property
    def held(self) -> Entity | None:
        """The piece in the hold."""
        return self._pieces.held

    def piece_of(self, mover: Entity) -> Entity | None:
        """The piece in play that a player steers. For a piece in play, it is that piece."""
        if mover == self._engine.player:
            body = self._pieces.own
            return None if body is None else body.entity
        return mover if self.has(mover, InPlay) else None

    def player_of(self, piece: Entity) -> Entity | None:
        """The player who steers, holds or has locked a piece, if any has."""
        table = self._tables.get(piece, {})
        place: InPlay | Held | Locked | None = (
            table.get(InPlay) or table.get(Held) or table.get(Locked)
        )
        return None if place is None else place.player

    def deal(self, name: str, place: int = 0) -> Entity:
        """Put a new piece in the queue. At place 0 it comes next."""
        self._engine.check_writable()
        if len(self._pieces.queue) >= MAX_QUEUE:
            raise TetrisError(f"the queue is at its limit of {MAX_QUEUE:,} pieces")
        if not isinstance(place, int):
            raise TetrisError(f"a place in the queue is a whole number, not {quote(place)}")
        piece = new_piece(self._engine, checked_shape(self._engine, name))
        self._pieces.enqueue(piece, place)
        return piece

    def spawn_piece(
        self,
        name: str | Entity | None = None,
        *,
        x: int | None = None,
        player: Entity | None = None,
    ) -> Entity | None:
        """Put a piece in play: the next, a new one of this shape, or this queued or held one.

        Its leftmost block is in column `x`. Only `player` steers it. It gives back the piece, or
        None if it was to be the next and a puzzle has run out.
        """
        engine, pieces = self._engine, self._pieces
        engine.check_writable()
        player = self._steerer(player)
        if len(self._sight.bodies) >= MAX_IN_PLAY:
            raise TetrisError(
                f"{MAX_IN_PLAY} pieces are in play already, which is the limit. Remember that "
                "a PieceSpawned handler also hears of the pieces that it spawns"
            )
        if isinstance(name, str):
            place = self._entry(checked_shape(engine, name), 0, x)
            piece = new_piece(engine, name)
        else:
            if (waiting := self._next_piece() if name is None else name) is None:
                return None
            if not self.has(waiting, Queued) and not self.has(waiting, Held):
                raise TetrisError(f"{quote(name)} is not a shape's name, or a queued or held piece")
            piece, place = waiting, self._entry(*pieces.dealt(waiting), x)
            pieces.take_out(piece)
            top_up(engine)
        self._enter(piece, place, player, by_hold=False)
        return piece

    def hold_piece(self, piece: Entity) -> Entity | None:
        """Put a piece in the hold. The one from there, or else the next, enters and is given back.

        If there is neither, nothing happens, and it gives None.
        """
        self._engine.check_writable()
        pieces, body, player = self._pieces, self._in_play(piece), self.player_of(piece)
        other = self._next_piece() if pieces.held is None else pieces.held
        if other is not None:
            pieces.take_out(other)
            top_up(self._engine)
            pieces.withdraw(body)
            pieces.hold(piece)
            self.emit(PieceHeld(body.piece.name, piece))
            self._enter(other, self._entry(*pieces.dealt(other)), player, by_hold=True)
        return other

    def lock_piece(self, piece: Entity) -> None:
        """Settle a piece where it is, even in the air, and write `LastLock`."""
        engine = self._engine
        engine.check_writable()
        body = self._in_play(piece)
        state, blocks = body.piece, body.blocks
        at_spawn = (state.x, state.y) == self._entry(state.name, state.dealt_rotation)
        last, tick = engine.record_to_score(is_lock=True)
        self._pieces.settle(body, tick, at_spawn=at_spawn)
        self[Tally].pieces += 1
        if last.tick != tick:
            last.rows, last.garbage_rows = 0, 0
        last.tick, last.locked, last.by_timer, last.name = tick, True, not state.dropped, state.name
        last.lowest_row = min([y for _, y in body.cells])
        last.spin, last.perfect = Spin.NONE, False
        engine.has_new_lock = True
        engine.events.append(PieceLocked(state.name, blocks, body.cells, piece))

    def _next_piece(self) -> Entity | None:
        return self._pieces.queue[0] if self._pieces.queue else None

    def _steerer(self, player: Entity | None) -> Entity | None:
        engine, is_free = self._engine, self._pieces.own is None
        if player is None:
            # A mod that has taken over spawning must be serving the player.
            is_spawner = (
                engine.running.replaces == "spawn" or "spawn" in engine.running.replacements
            )
            return engine.player if is_spawner and is_free else None
        if player != engine.player:
            raise TetrisError(f"{quote(player)} is not a player. Find one with board.query(Keys)")
        if not is_free:
            raise TetrisError(
                "the player has a piece already, and steers only one. Leave out `player`, and "
                "steer a further piece with board.intend(move, piece=piece)"
            )
        return player

    def _entry(self, name: str, rotation: int, x: int | None = None) -> Cell:
        """Where the box of a new piece goes."""
        shapes = self._engine.shape_set
        usual = shapes.entry(name, rotation, self.width, self.height)
        if x is None:
            return usual
        cells = shapes.forms[name].states[rotation]
        most = self.width - extent(cells)[0]
        if not isinstance(x, int) or not 0 <= x <= most:
            raise TetrisError(f"x is {quote(x)}, but {name} enters in a column from 0 to {most}")
        return x - corner(cells)[0], usual[1]

    def _enter(self, piece: Entity, place: Cell, player: Entity | None, *, by_hold: bool) -> None:
        (name, rotation), (x, y) = self._pieces.dealt(piece), place
        cells = self._engine.shape_set.forms[name].states[rotation]
        fits = self._sight.fits(cells, x, y)
        if fits and self.rules.spawn.step_down and self._sight.fits(cells, x, y - 1):
            y -= 1
        body = self._pieces.enter(piece, x, y, player)
        self._engine.events.append(PieceSpawned(name, body.blocks, body.cells, by_hold, piece))
        if not fits and self.rules.loss.spawn_overlap:
            self.top_out("No room for the next piece")
