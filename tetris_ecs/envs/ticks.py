"""`TetrisECS-v0`: one action a tick."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from tetris_ecs.envs.base import BoardEnv
from tetris_ecs.envs.seats import TickSeat
from tetris_ecs.envs.turns import play_tick


class TickEnv(BoardEnv):
    """The environment in which each step is one tick.

    Action 0 waits. The others tap a key: the nine of `Action`, and then any that mods add.
    """

    seat: TickSeat

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        observe: Iterable[str] = (),
        flat: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(
            render_mode, seat_for=partial(TickSeat, observe=observe, flat=flat), **options
        )
        self.actions = self.seat.actions

    def play(self, action: Any) -> None:
        play_tick({self.seat: action})
