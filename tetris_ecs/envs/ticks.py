"""`TetrisECS-v0`: one action a tick."""

from typing import Any

from gymnasium import spaces

from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.messages import PRESS, RELEASE
from tetris_ecs.envs.base import BoardEnv, Step
from tetris_ecs.play.runner import runner_of
from tetris_ecs.rules.action import Action


class TickEnv(BoardEnv):
    """Action 0 waits. The others tap a key: the nine of `Action`, and then any that mods add."""

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(render_mode, **options)
        names = [*(each.value for each in Action), *sorted(engine_of(self.game).schedule.actions)]
        self.actions = ("wait", *names)
        self._taps = [(), *(((PRESS, name), (RELEASE, name)) for name in names)]
        self.action_space = spaces.Discrete(len(self.actions))

    def step(self, action: Any) -> Step:
        runner_of(self.game).receive(*self._taps[self._checked(action)])
        self.game.tick()
        return self._report()
