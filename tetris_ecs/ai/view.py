"""`View`: one player's moment in a game, as the bots search it."""

import math
from typing import NamedTuple

from tetris_ecs.ai.threat import Threat, meter_of, threat_of
from tetris_ecs.engine.board.pieces import dealt, upcoming
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.moves import Moves
from tetris_ecs.play.search.placements import PlayablePiece, moves_of, starts_of
from tetris_ecs.play.search.reach import Reach, Rest
from tetris_ecs.rules.speed import TICK

TUCK_TICKS = 4  # With no lock delay, a row must take this long for a tuck to be safe.


class View(NamedTuple):
    """What a player can see of a game, with the stack as a bitboard."""

    game: Game  # The real one, which knows the future. Look ahead only in a `fair_copy` of it.
    player: int
    moves: Moves
    stack: int
    blocked: int
    starts: list[PlayablePiece]  # The piece in play, and then what hold would bring.
    previews: list[tuple[str, int]]
    held: tuple[str, int] | None
    can_tuck: bool  # The game is slow enough to slide a piece under an overhang.
    sinks: bool  # Gravity is so fast that the piece lands after every move.
    threat: Threat
    difficult_in_a_row: int
    clears_in_a_row: int
    claimed: int  # The cells where the other players' pieces would land.
    has_partners: bool  # They share the board, and take some of the previews.

    def rests(
        self,
        stack: int,
        name: str,
        rotation: int,
        place: int,
        tucks: bool,
        colors: tuple[str, ...] = (),
    ) -> list[Rest]:
        """Where a piece can rest, in the time that gravity leaves, and out of a partner's way."""
        reach = Reach(self.moves, stack, name, rotation, place, sinks=self.sinks, colors=colors)
        rests = reach.rests() if self.sinks or (tucks and self.can_tuck) else reach.drops()
        if self.claimed and stack == self.stack:
            return [rest for rest in rests if not rest.bits & self.claimed] or rests
        return rests


def view_of(game: Game, player: int = 0, locks_on: float = math.inf) -> View:
    """The `View` that a bot gets of this game, if its piece is to lock on the tick `locks_on`."""
    board = game.board
    moves, world, tally = moves_of(board), world_of(board), board[Tally]
    stack, blocked, _ = game.reader.read(moves.grid.stride)
    cost, has_lock_delay = board.row_cost(), board.lock_delay() >= TUCK_TICKS
    starts = starts_of(board, moves, stack, player=player)
    previews = upcoming(world, board.rules.deal.previews)
    held = board.held_by(board.players[player])
    return View(
        game,
        player,
        moves,
        stack,
        blocked,
        starts if previews or held else starts[:1],
        previews,
        None if held is None else dealt(world, held),
        can_tuck=has_lock_delay or cost >= TUCK_TICKS * TICK,
        sinks=has_lock_delay and cost < TICK,
        threat=threat_of(meter_of(board), locks_on),
        difficult_in_a_row=tally.difficult_in_a_row,
        clears_in_a_row=tally.clears_in_a_row,
        claimed=claimed_cells(game, player, moves),
        has_partners=len(board.players) > 1,
    )


def claimed_cells(game: Game, player: int, moves: Moves) -> int:
    """A bitboard of the ghosts of the other players who share the board."""
    board, claimed = game.board, 0
    for number, other in enumerate(board.players):
        if number != player and (piece := board.piece_of(other)) is not None:
            drop = board.room_below(piece)
            claimed |= moves.grid.pack((x, y - drop) for x, y in board.piece_cells(piece))
    return claimed
