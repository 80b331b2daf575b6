"""The part of `Board` that deals pieces, and brings them into play and out of it."""

from tetris_ecs.board.dealing import checked_shape, new_piece, top_up
from tetris_ecs.board.events import PieceHeld, PieceLocked, PieceSpawned
from tetris_ecs.board.piece import Held, InPlay, Locked, Piece, Queued
from tetris_ecs.board.state import Tally
from tetris_ecs.board.timing import MOST_TICKS, SpawnDelay
from tetris_ecs.board.verbs.moves import MoveVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import Cell, corner, extent
from tetris_ecs.rules.limits import MAX_IN_PLAY, MAX_QUEUE
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.shape import Shape


class PieceVerbs(MoveVerbs):
    """A piece's life: queued, in play, perhaps held, and locked."""

    @property
    def next(self) -> tuple[Entity, ...]:
        """The previewed pieces, the soonest first."""
        return tuple(self._pieces.queue[: self.rules.deal.previews])

    @property
    def held(self) -> Entity | None:
        """The piece in the hold: on a shared board, in the first player's."""
        return self._pieces.held

    @property
    def players(self) -> tuple[Entity, ...]:
        """The one player, or all who share this board, from left to right."""
        return self._engine.players

    def held_by(self, player: Entity) -> Entity | None:
        """The piece in a player's hold."""
        return self._pieces.holds.get(player)

    def shape_of(self, piece: Entity) -> Shape:
        """The shape of a piece, wherever that is. `Paint` follows the order of its `cells`."""
        return self._engine.shape_set.forms[self.get(piece, Piece).name].shape

    def piece_of(self, mover: Entity) -> Entity | None:
        """The piece in play that a player steers. For a piece in play, it is that piece."""
        if (body := self._pieces.steered.get(mover)) is not None:
            return body.entity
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

    def delay_spawn(self, ticks: int = 1) -> None:
        """Keep the next piece out for so many ticks. To wait for a chain, call it on each tick."""
        engine, delay = self._engine, self[SpawnDelay]
        engine.check_writable()
        if not isinstance(ticks, int) or not 0 <= ticks <= MOST_TICKS:
            raise TetrisError(f"delay by 0 to {MOST_TICKS:,} whole ticks, not {quote(ticks)}")
        first = self.ticks + 1 if engine.has_spawn_had_its_turn() else self.ticks
        delay.until = max(delay.until, first + ticks)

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
            place = self._entry(checked_shape(engine, name), 0, player, x)
            piece = new_piece(engine, name)
        else:
            if (waiting := self._next_piece() if name is None else name) is None:
                return None
            if not self.has(waiting, Queued) and not self.has(waiting, Held):
                raise TetrisError(f"{quote(name)} is not a shape's name, or a queued or held piece")
            piece, place = waiting, self._entry(*pieces.dealt(waiting), player, x)
            pieces.take_out(piece)
            top_up(self)
        self._enter(piece, place, player, by_hold=False)
        return piece

    def hold_piece(self, piece: Entity) -> Entity | None:
        """Put a piece in the hold. The one from there, or else the next, enters and is given back.

        If there is neither, nothing happens, and it gives None.
        """
        self._engine.check_writable()
        pieces, body, player = self._pieces, self._in_play(piece), self.player_of(piece)
        other = self.held_by(player or pieces.player) or self._next_piece()
        if other is not None:
            pieces.take_out(other)
            top_up(self)
            pieces.withdraw(body)
            pieces.hold(piece, player)
            self.emit(PieceHeld(body.piece.name, piece))
            self._enter(other, self._entry(*pieces.dealt(other), player), player, by_hold=True)
        return other

    def discard_piece(self, piece: Entity) -> None:
        """Throw away a piece that is queued, held or in play. Its player gets the next."""
        self._engine.check_writable()
        if not any(self.has(piece, place) for place in (Queued, Held, InPlay)):
            raise TetrisError(f"{quote(piece)} is not a queued or held piece, or one in play")
        self._pieces.discard(piece)
        top_up(self)

    def lock_piece(self, piece: Entity) -> None:
        """Settle a piece where it is, even in the air, and write `LastLock`."""
        engine = self._engine
        engine.check_writable()
        body = self._in_play(piece)
        state, blocks = body.piece, body.blocks
        entry = self._entry(state.name, state.dealt_rotation, self.player_of(piece))
        at_spawn = (state.x, state.y) == entry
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
        engine, steered = self._engine, self._pieces.steered
        if player is None:
            # A mod that has taken over spawning must be serving a player.
            is_spawner = (
                engine.running.replaces == "spawn" or "spawn" in engine.running.replacements
            )
            free = (each for each in engine.players if each not in steered)
            return next(free, None) if is_spawner else None
        if player not in engine.players:
            raise TetrisError(f"{quote(player)} is not a player. Find one in board.players")
        if player in steered:
            raise TetrisError(
                "the player has a piece already, and steers only one. Leave out `player`, and "
                "steer a further piece with board.intend(move, piece=piece)"
            )
        return player

    def _entry(self, name: str, rotation: int, player: Entity | None, x: int | None = None) -> Cell:
        """Where the box of a new piece goes. On a shared board, each player has a lane."""
        shapes, players = self._engine.shape_set, self._engine.players
        usual = shapes.entry(name, rotation, self.width, self.height)
        if x is None and (player is None or len(players) == 1):
            return usual
        cells = shapes.forms[name].states[rotation]
        most = self.width - extent(cells)[0]
        if x is None:
            middle = (players.index(player) + 0.5) * self.width / len(players)
            x = max(0, min(most, int(middle - extent(cells)[0] / 2)))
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
