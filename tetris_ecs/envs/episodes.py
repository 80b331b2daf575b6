"""Plays an episode of a batch again on the engine, from its seed and its actions."""

import copy
from typing import TYPE_CHECKING, Any

from tetris_ecs.ai.batch.boards import Boards, Episode
from tetris_ecs.envs.base import BoardEnv
from tetris_ecs.play.game import Game
from tetris_ecs.rules.errors import TetrisError, quote

if TYPE_CHECKING:
    from tetris_ecs.envs.parallel import VersusEnv


class Episodes:
    """Rebuilds a batch's episodes as real games.

    Each board or match that is asked for gets a copy of the `reference` environment, which catches
    up at each request.
    """

    def __init__(self, boards: Boards, reference: "BoardEnv | VersusEnv", seats: int) -> None:
        self._boards, self._reference, self._seats = boards, reference, seats
        self._options: dict[int, Any] = {}  # The reset's options, for each record of tables.
        self._replays: dict[int, tuple[BoardEnv | VersusEnv, Episode]] = {}  # By first board.

    def note_options(self, tables: int, options: Any) -> None:
        """Record the options of a reset that has made these tables.

        Its games may share a seed and a step with older ones, so those are forgotten.
        """
        self._options[tables] = copy.deepcopy(options)
        self._replays = {
            index: (env, episode)
            for index, (env, episode) in self._replays.items()
            if episode.began < self._boards.clock
        }

    def game(self, index: Any, *, previous: bool = False) -> Game:
        """The `Game` of a board's episode. It is no copy, and moves on at the next call for it."""
        boards = self._boards
        if not hasattr(index, "__index__") or not 0 <= index < boards.count:
            raise TetrisError(f"The boards are 0 to {boards.count - 1}, not {quote(index)}.")
        if (wanted := boards.episode(index := int(index), previous=previous)) is None:
            raise TetrisError(f"Board {index} has had no {'earlier ' * previous}episode yet.")
        first = index - index % self._seats
        env, known = self._replays.get(first, (None, None))
        played = known.steps if known and known[:3] == wanted[:3] else 0
        if (steps := boards.actions_of(slice(first, first + self._seats), wanted, played)) is None:
            raise TetrisError(
                f"That episode began {boards.clock - wanted.began:,} steps ago, and its first "
                "actions are no longer kept. Make the environment with a larger kept_steps."
            )
        if env is None:
            env = copy.deepcopy(self._reference)
        if not played:
            env.reset(seed=wanted.seed, options=self._options.get(wanted.tables))
        for actions in steps:
            agents = None if isinstance(env, BoardEnv) else env.possible_agents
            given: Any = actions[0] if agents is None else dict(zip(agents, actions, strict=True))
            env.play(given)
        self._replays[first] = env, wanted
        return env.game if isinstance(env, BoardEnv) else env.match.games[index - first]
