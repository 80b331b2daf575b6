"""The part of `Board` that looks round a piece in play, and moves it."""

from tetris_ecs.board.body import Body
from tetris_ecs.board.events import PieceMoved
from tetris_ecs.board.intents import Intent, Move
from tetris_ecs.board.pieces import not_in_play
from tetris_ecs.board.verbs.stack import StackVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import Cells, moved
from tetris_ecs.rules.limits import MAX_SIDE
from tetris_ecs.rules.rotation import IN_PLACE, sideways_kicks

_STEPS = {(-1, 0): "left", (1, 0): "right", (0, -1): "down"}  # Decided by what the blocks see.


class MoveVerbs(StackVerbs):
    """Where `piece` may be left out, it is the one that `board[Piece]` gives."""

    @property
    def falling(self) -> tuple[Entity, ...]:
        """The blocks of the first piece in play; empty between pieces."""
        return self._bodies[None].blocks

    def piece_cells(self, piece: Entity | None = None, turn: int = 0) -> Cells:
        """The cells of a piece in play, or where it locked, or where a `turn` would put it."""
        body = self._bodies[piece]
        return moved(body.shape_cells(turn), body.piece.x, body.piece.y) if turn else body.cells

    def piece_sees(self, side: str, piece: Entity | None = None) -> bool:
        """Whether any block of a piece has a neighbour on this side: "left", "right" or "down"."""
        if side not in ("left", "right", "down", "up"):
            raise TetrisError(f'{quote(side)} is not "left", "right", "up" or "down"')
        for sees in self._bodies[piece].sights:  # noqa: SIM110 (a third of the cost of `any`)
            if getattr(sees, side) is not None:
                return True
        return False

    def has_landed(self, piece: Entity | None = None) -> bool:
        """Whether a piece rests on the stack or the floor."""
        for sees in self._bodies[piece].sights:  # noqa: SIM110
            if sees.down is not None:
                return True
        return False

    def room_below(self, piece: Entity | None = None) -> int:
        """How many rows a piece could drop: the distance to its ghost."""
        body = self._bodies[piece]
        if not body.blocks or self.has_landed(piece):
            return 0
        return max(1, self._sight.room_below(body.cells))  # The first row goes by what it sees.

    def fits(self, piece: Entity, dx: int = 0, dy: int = 0, turn: int = 0) -> bool:
        """Whether a piece would be clear of the walls and the stack, after this move.

        `turn` counts quarters clockwise. Other pieces in play are never in the way.
        """
        return self._fits(self._in_play(piece), dx, dy, turn)

    def move_piece(
        self,
        piece: Entity,
        dx: int = 0,
        dy: int = 0,
        turn: int = 0,
        *,
        intent: Intent | None = None,
    ) -> None:
        """Put a piece somewhere that it `fits`, and tell `PieceMoved` that `intent` caused it."""
        self._engine.check_writable()
        body = self._in_play(piece)
        if not self._fits(body, dx, dy, turn):
            move = f"dx={quote(dx)}, dy={quote(dy)}, turn={quote(turn)}"
            raise TetrisError(f"the piece does not fit at {move}. Ask board.fits first")
        turn %= 4
        if dy > 0 and body.piece.y + dy > self.height + 4 * MAX_SIDE:
            raise TetrisError(f"dy={quote(dy)} is too far above the board")
        if intent is None:
            intent = _intent_for(dx, dy, turn)
        from_ground = self.has_landed(piece)
        self._pieces.move(body, dx, dy, turn)
        event = PieceMoved(body.piece.name, intent, dx, dy, body.cells, from_ground, piece)
        self._engine.events.append(event)

    def kicks(self, piece: Entity, turn: int) -> Cells:
        """The offsets `(dx, dy)` that the rules try for this turn, in order."""
        body, style = self._in_play(piece), self.rules.rotation.kicks
        state = body.piece
        if style == "shape" and turn % 4:
            return body.form.kicks[state.rotation, (state.rotation + turn) % 4]
        if style == "sideways":
            cells = body.shape_cells(turn)
            if hit := [(x, y) for x, y in cells if self.at(state.x + x, state.y + y) is not None]:
                return IN_PLACE + sideways_kicks(body.form, hit)
        return IN_PLACE

    def spin_corners(self, piece: Entity) -> tuple[Cells, Cells]:
        """The cells at a piece's front corners, and at its back. Most shapes have none."""
        body = self._bodies[piece]
        x, y, rotation = body.piece.x, body.piece.y, body.piece.rotation
        front, back = body.form.front_corners[rotation], body.form.back_corners[rotation]
        return moved(front, x, y), moved(back, x, y)

    def _fits(self, body: Body, dx: int, dy: int, turn: int) -> bool:
        if not (isinstance(dx, int) and isinstance(dy, int) and isinstance(turn, int)):
            raise TetrisError(f"a piece moves by whole numbers, not by {quote((dx, dy, turn))}")
        if not turn and (dx, dy) in _STEPS:
            return not self.piece_sees(_STEPS[dx, dy], body.entity)
        state = body.piece
        cells = body.form.states[(state.rotation + turn) % 4]
        return self._sight.fits(cells, state.x + dx, state.y + dy)

    def _in_play(self, piece: Entity) -> Body:
        body = self._bodies[piece]
        if piece is None or not body.blocks:
            raise not_in_play(piece)
        return body


def _intent_for(dx: int, dy: int, turn: int) -> Intent:
    """What a mod's own move is told as."""
    if turn:
        return Intent(Move.TURN, turn)
    return Intent(Move.FALL, -dy) if dy else Intent(Move.SHIFT, dx)
