"""The placements of a game's moment, with those that a mod's own keys make possible."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.placing import has_waiting_input, let_input_through, queue_taps
from tetris_ecs.play.search.moves import Moves
from tetris_ecs.play.search.placements import (
    Placement,
    PlayablePiece,
    moves_of,
    placement_at,
    starts_of,
)
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError

if TYPE_CHECKING:
    from tetris_ecs.play.game import Game

MOST_TAPS = 7  # Of one key, for one piece.
_form = operator.attrgetter("name", "rotation", "colors")
_result = operator.attrgetter("name", "cells", "colors", "hold", "spin")


def placements_of(game: "Game") -> tuple[Placement, ...]:
    """Every placement of the piece in play and of the one that hold brings, in all their forms."""
    tick = game.ticks
    if has_waiting_input(game) or game.question is not None:
        game = game.unrecorded_copy()
        let_input_through(game)
    if game.over:
        return ()
    moves = moves_of(game.board)
    stack, found = game.reader.read(moves.grid.stride)[0], []
    starts = starts_of(game.board, moves, stack)
    for start in starts + changed_pieces(game, starts, moves, type(game).unrecorded_copy):
        reach = Reach(moves, stack, *start[:3], colors=start.colors)
        found += [placement_at(start, reach, rest, tick) for rest in reach.rests()]
    return tuple(found)


def changed_pieces(
    game: "Game",
    starts: Sequence[PlayablePiece],
    moves: Moves,
    copy_of: Callable[["Game"], "Game"],
    player: int = 0,
) -> list[PlayablePiece]:
    """What each of these pieces becomes under the actions that are declared with `changes_piece`.

    Only the mod knows what its key does, so each is tapped on a copy until the piece repeats.
    """
    found = []
    for start in starts:
        seen = {_form(start)}
        for action in world_of(game).schedule.changing_piece:
            copy = copy_of(game)
            let_input_through(copy)
            if start.hold:
                _tap(copy, Action.HOLD, moves, player)
            for count in range(1, MOST_TAPS + 1):
                changed = _tap(copy, action, moves, player)
                if changed is None or _form(changed) in seen:
                    break
                seen.add(_form(changed))
                found.append(changed._replace(hold=start.hold, taps=(action,) * count))
    return found


def _tap(game: "Game", action: str, moves: Moves, player: int) -> PlayablePiece | None:
    """Tap a key for one tick, and return the player's piece, unless it has locked meanwhile."""
    pieces = game.pieces
    queue_taps(game, [action], player)
    game.tick()
    if game.over or game.question is not None or game.pieces != pieces:
        return None
    stack = game.reader.read(moves.grid.stride)[0]
    return next(iter(starts_of(game.board, moves, stack, hold=False, player=player)), None)


def presses_of(game: "Game", placement: Placement) -> tuple[str, ...]:
    """The presses that play a placement now.

    In a match, another seat's turn may have let the piece fall since the placement was listed.
    """
    if isinstance(placement, Placement) and not game.over:
        if placement._tick == game.ticks:
            return placement.presses
        for each in game.placements() if game.match is not None else ():
            if _result(each) == _result(placement):
                return each.presses
    raise TetrisError("That is not a placement of this moment. Ask placements() again.")
