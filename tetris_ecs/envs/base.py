"""What both environments share: options, seeding, observations and rendering."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.state import Tally
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.envs import pictures
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.runner import board_of, runner_of

Observation = dict[str, Any]
Step = tuple[Observation, float, bool, bool, dict[str, Any]]

FALLING = 2  # In an observation. A settled block is 1.
HIDDEN_ROWS = 4  # Observed above the visible ones, since a piece enters there.
_REWARDS = ("lines", "score", "attack")


class BoardEnv(gymnasium.Env[Observation, Any]):
    """It takes the options of `Game`. The reward is the growth of `lines`, `score` or `attack`."""

    metadata = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 60}  # noqa: RUF012
    action_space: spaces.Discrete[Any]

    def __init__(
        self, render_mode: str | None = None, reward: str = "lines", **options: Any
    ) -> None:
        for key, value, known in (
            ("render_mode", render_mode or "ansi", self.metadata["render_modes"]),
            ("reward", reward, _REWARDS),
        ):
            if value not in known:
                raise TetrisError(
                    f"{key} cannot be {quote(value)}. Use one of: {', '.join(known)}."
                )
        self.render_mode, self.reward = render_mode, reward
        self._first_seed = options.get("seed")
        self.game = Game(**options)
        board = board_of(self.game)
        self.shapes = tuple(
            engine_of(board).shape_set.forms
        )  # An observation's 1 is the first of these.
        self._numbers = {name: number for number, name in enumerate(self.shapes, 1)}
        self._size = board.height + HIDDEN_ROWS, board.width
        self._previews, kinds = board.rules.deal.previews, len(self.shapes) + 1
        self.observation_space = spaces.Dict(
            {
                "board": spaces.Box(0, FALLING, self._size, np.int8),
                "pieces": spaces.MultiDiscrete([kinds] * (2 + self._previews)),
            }
        )
        self._window: Any = None
        self._begin()

    def _begin(self) -> None:
        self._earned, self._revision = 0, -1
        self._rows: dict[int, bytes] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With a seed, the game is exactly `Game(seed=seed)`."""
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        super().reset(seed=seed)
        dealt = int(self.np_random.integers(1 << 62)) if seed is None else seed
        self.game = game_from(runner_of(self.game).recipe.seeded(dealt))
        self._begin()
        observation, _, _, _, info = self._report()
        return observation, info

    def _checked(self, action: Any) -> int:
        try:
            if 0 <= (number := action.__index__()) < self.action_space.n:
                return int(number)
        except (AttributeError, TypeError):
            pass
        raise TetrisError(f"{quote(action)} is not an action. Use 0 to {self.action_space.n - 1}.")

    def _report(self) -> Step:
        board = board_of(self.game)
        tally, numbers = board[Tally], self._numbers
        earned = getattr(tally, self.reward)
        reward, self._earned = float(earned - self._earned), earned
        dealt = engine_of(board).pieces
        own, held = dealt.own, dealt.in_hold()
        pieces = [numbers[own.piece.name] if own else 0, numbers[held[0]] if held else 0]
        pieces += [numbers[name] for name, _ in dealt.upcoming(self._previews)]
        pieces += [0] * (2 + self._previews - len(pieces))
        info = {"lines": tally.lines, "score": tally.score, "pieces": tally.pieces}
        if self.render_mode == "human":
            self.render()
        observation = {"board": self._cells(), "pieces": np.array(pieces, np.int64)}
        return observation, reward, board.over, False, info

    def _cells(self) -> NDArray[np.int8]:
        """Top row first. A row is read again only when it has changed."""
        board, (rows, width) = board_of(self.game), self._size
        sight = engine_of(board).sight
        if self._revision != sight.revision:
            known, stamps = self._rows, sight.stamps[:rows]
            self._rows = {
                stamp: known.get(stamp) or sight.filled(y) for y, stamp in enumerate(stamps)
            }
            stack = b"".join([self._rows[stamp] for stamp in reversed(stamps)])
            self._stack, self._revision = stack.rjust(rows * width, b"\0"), sight.revision
        cells = bytearray(self._stack)
        for x, y in [cell for body in sight.bodies for cell in body.cells]:
            if y < rows:
                cells[(rows - 1 - y) * width + x] = FALLING
        return np.ndarray(self._size, np.int8, cells)

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return pictures.as_text(self.game)
        if self.render_mode == "rgb_array":
            return pictures.as_pixels(self.game)
        if self.render_mode == "human":
            from tetris_ecs.envs.window import Monitor

            self._window = self._window or Monitor(self.metadata["render_fps"])
            self._window.show(self.game)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no window, and its board stamps its rows afresh."""
        return vars(self) | {"_window": None, "_revision": -1, "_rows": {}}
