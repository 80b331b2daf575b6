"""`TetrisECSPlacement-v0`: one piece a step."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_ecs.envs.base import BoardEnv, Step
from tetris_ecs.play.runner import board_of, runner_of
from tetris_ecs.rules.action import Action
from tetris_ecs.search.placements import moves_of, starts_of
from tetris_ecs.search.reach import Reach


class PlacementEnv(BoardEnv):
    """An action is `(hold * 4 + rotation) * width + column`, of the piece's leftmost block.

    The piece is turned, slid and dropped. In place of a masked action the nearest allowed one is
    played, and `info["masked"]` is true.
    """

    metadata = BoardEnv.metadata | {"render_fps": 6}

    def __init__(self, render_mode: str | None = None, hold: bool = False, **options: Any) -> None:
        self.hold = hold
        super().__init__(render_mode, **options)
        self.action_space = spaces.Discrete((8 if hold else 4) * self.game.width)

    def _begin(self) -> None:
        super()._begin()
        self._masked = False
        self._look()

    def _look(self) -> None:
        """Find the allowed actions, as bits, and how each rotation is reached."""
        game, width = self.game, self.game.width
        runner_of(game).pass_questions()
        moves = moves_of(board_of(game))
        stack, stride = runner_of(game).reader.read(moves.grid.stride)[0], moves.grid.stride
        self._allowed = 0
        self._ways: dict[int, tuple[list[Action], int]] = {}
        starts = [] if game.over else starts_of(board_of(game), moves, stack, hold=self.hold)
        for name, rotation, place, hold in starts:
            reach = Reach(moves, stack, name, rotation, place)
            for turned, (path, at, slid) in reach.slides().items():
                row, x = divmod(at.bit_length() - 1, stride)
                way = 4 + turned if hold else turned
                self._ways[way] = ([Action.HOLD, *path] if hold else list(path)), x
                self._allowed |= slid >> row * stride << way * width

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each allowed action. Once the game is over, all are allowed and do nothing."""
        count = int(self.action_space.n)
        packed = (self._allowed or (1 << count) - 1).to_bytes(count // 8 + 1, "little")
        return np.unpackbits(np.frombuffer(packed, np.uint8), count=count, bitorder="little").view(
            bool
        )

    def step(self, action: Any) -> Step:
        number, game, allowed = self._checked(action), self.game, self._allowed
        if allowed:
            self._masked = not allowed >> number & 1
            if self._masked:
                near = (number + step * way for step in range(1, 9 * game.width) for way in (-1, 1))
                number = next(each for each in near if each >= 0 and allowed >> each & 1)
            way, column = divmod(number, game.width)
            path, x = self._ways[way]
            slide = [Action.RIGHT if column > x else Action.LEFT] * abs(column - x)
            hard = Action.HARD_DROP in board_of(game).actions
            drop = [Action.HARD_DROP] if hard else [Action.SOFT_DROP] * (game.height + 8)
            runner_of(game).play(path + slide + drop)
            self._look()
        elif not game.over:  # A mod has kept the first piece back.
            game.tick()
            self._look()
        return self._report()

    def _report(self) -> Step:
        step = super()._report()
        # As int8, which is what `action_space.sample(mask=...)` takes.
        step[4].update(action_mask=self.action_masks().view(np.int8), masked=self._masked)
        return step
