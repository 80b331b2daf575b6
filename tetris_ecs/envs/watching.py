"""`BoardWatcher`: what anyone can see of a board, be it the agent's own or its opponent's."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.pieces import in_hold, own_piece, upcoming
from tetris_ecs.engine.board.state import Incoming, Pressure, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.envs.mod_data import MOST_VALUE
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match

FALLING = 2  # In an observation. A settled block is 1.
HIDDEN_ROWS = 4  # Observed above the visible ones, since a piece enters there.
COUNTS = ("combo", "back_to_back", "incoming")


class BoardWatcher:
    """Reads `board`, `pieces` and the `COUNTS` that are observed, from games like the first."""

    def __init__(self, game: Game, observed: Iterable[str]) -> None:
        board = game.board
        self.shapes = tuple(world_of(board).shape_set.forms)  # An observation's 1 is the first.
        self.size = board.height + HIDDEN_ROWS, board.width
        self._numbers = {name: number for number, name in enumerate(self.shapes, 1)}
        self._previews = board.rules.deal.previews
        self._counts = [name for name in observed if name in COUNTS]
        self.spaces: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, FALLING, self.size, np.int8),
            "pieces": spaces.MultiDiscrete([len(self.shapes) + 1] * (2 + self._previews)),
            **{name: spaces.Box(0, MOST_VALUE, (1,), np.int64) for name in self._counts},
        }
        self._game: Game | None = None  # The one whose rows are cached.

    def read(self, game: Game | None) -> dict[str, Any]:
        """The arrays of `spaces` for a game as it stands. With no game, they are all 0."""
        if game is None:
            return {
                name: np.zeros(each.shape or (), each.dtype) for name, each in self.spaces.items()
            }
        world, numbers = world_of(game), self._numbers
        own, held = own_piece(world), in_hold(world)
        pieces = [numbers[own.name] if own else 0, numbers[held[0]] if held else 0]
        pieces += [numbers[name] for name, _ in upcoming(world, self._previews)]
        pieces += [0] * (2 + self._previews - len(pieces))
        shown = {"board": self._cells(game), "pieces": np.array(pieces, np.int64)}
        for name in self._counts:
            shown[name] = np.array([min(_count(game, name), MOST_VALUE)], np.int64)
        return shown

    def forget(self) -> None:
        """Drop the cached rows."""
        self._game = None

    def _cells(self, game: Game) -> NDArray[Any]:
        """The board's cells, top row first. A row is read again only when it has changed."""
        (rows, width), index = self.size, world_of(game).cells
        if game is not self._game:
            self._game, self._revision = game, -1
            self._rows: dict[int, bytes] = {}
        if self._revision != index.revision:
            known, stamps = self._rows, index.stamps[:rows]
            self._rows = {
                stamp: known.get(stamp) or index.filled(y) for y, stamp in enumerate(stamps)
            }
            stack = b"".join([self._rows[stamp] for stamp in reversed(stamps)])
            self._stack, self._revision = stack.rjust(rows * width, b"\0"), index.revision
        cells, board = bytearray(self._stack), game.board
        for x, y in [cell for piece, _ in board.query(InPlay) for cell in board.piece_cells(piece)]:
            if y < rows:
                cells[(rows - 1 - y) * width + x] = FALLING
        return np.ndarray(self.size, np.int8, cells)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the cached rows out of a copy, whose board stamps its rows afresh."""
        return vars(self) | {"_game": None}


def _count(game: Game, name: str) -> int:
    board = game.board
    if name != "incoming":
        return board[Tally].clears_in_a_row if name == "combo" else board[Tally].difficult_in_a_row
    # An attack from the last tick is still in the inbox, and may rise after the next lock.
    inbox, grown = world_of(board).inbox, board[Pressure].grown
    unread = sum(grown(each[1]) for each in inbox if each[0] == GarbageArrived.label)
    return unread + sum(attack.rows for attack in board[Incoming].attacks)


def opponent_of(game: Game) -> Game | None:
    """The next game round a match's table that is not over, or else just the next, if any."""
    games = game.match.games if isinstance(game.match, Match) else ()
    if len(games) < 2:
        return None
    seat = games.index(game)
    others = games[seat + 1 :] + games[:seat]
    return next((each for each in others if not each.over), others[0])
