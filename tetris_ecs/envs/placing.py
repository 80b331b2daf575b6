"""`TetrisECSPlacement-v0`: one piece a step."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tetris_ecs.content.setups import Recipe
from tetris_ecs.envs.base import OWN_OPTIONS, BoardEnv
from tetris_ecs.envs.seats import PLACEMENT_OPTIONS, PlacementSeat
from tetris_ecs.envs.turns import play_pieces
from tetris_ecs.play.placing import pass_questions


class PlacementEnv(BoardEnv):
    """The environment in which each step places one piece.

    An action is `(hold * 4 + rotation) * width + column`, where the column is that of the piece's
    leftmost block. The piece is turned, slid and dropped, and `tucks` adds actions after those. In
    place of a masked action the nearest allowed one is played, and `info["masked"]` is true.
    """

    metadata = BoardEnv.metadata | {"render_fps": 6}
    own_options = tuple(dict.fromkeys([*OWN_OPTIONS, *PLACEMENT_OPTIONS]))
    seat: PlacementSeat

    def __init__(
        self,
        render_mode: str | None = None,
        hold: bool = False,
        *,
        tucks: bool = False,
        observe: Iterable[str] = (),
        features: Iterable[str] | None = None,
        flat: bool = False,
        **options: Any,
    ) -> None:
        seat_for = partial(
            PlacementSeat, observe=observe, hold=hold, tucks=tucks, features=features, flat=flat
        )
        super().__init__(render_mode, seat_for=seat_for, **options)

    def _begin(self, recipe: Recipe) -> None:
        super()._begin(recipe)
        pass_questions(self.game)

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask: True for each allowed action. Once the game is over, all are allowed."""
        return self.seat.choices.mask()

    def play(self, action: Any) -> None:
        if (match := self.match) is None:
            play_pieces({self.seat: action}, None)
            return
        agent, bot = match.games
        pace = self._pace or match.pilot.bot.pieces_per_second
        play_pieces({self.seat: action}, pace, lambda: agent.pieces > bot.pieces)
