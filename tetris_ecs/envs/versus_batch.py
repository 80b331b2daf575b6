"""`TetrisECSVersusBatch-v0`: many matches a step, in the kernel."""

from typing import Any

from tetris_ecs.ai.batch.records import Array, Shown
from tetris_ecs.ai.batch.tables import Task
from tetris_ecs.envs.batches import Batch
from tetris_ecs.envs.seats import OPPONENT, Info, Observation
from tetris_ecs.play.match import Match
from tetris_ecs.rules.errors import TetrisError, missing_extra, quote

try:
    from tetris_ecs.envs.parallel import MATCH_OPTIONS, VersusEnv
except ImportError as error:
    raise missing_extra(error) from None


class VersusBatch(Batch):
    """The PettingZoo environment on each pair of boards: 2i and 2i + 1 play match i."""

    reference_options, seats = MATCH_OPTIONS, 2
    remedy = "The PettingZoo one can: use tetris_ecs.envs.parallel_env."
    _reference: VersusEnv

    def __init__(self, num_envs: int = 2, **options: Any) -> None:
        if (players := options.pop("players", 2)) != 2:
            raise self._refusal(f"a match of {quote(players)} players")
        super().__init__(num_envs, **options)

    def _make_reference(self, options: dict[str, Any]) -> VersusEnv:
        if self.num_envs % 2:
            raise TetrisError(
                f"num_envs is {self.num_envs}. Give an even number, since a match has two boards."
            )
        return VersusEnv(**options)

    def _task_for(self, max_episode_steps: int | None) -> Task:
        return super()._task_for(max_episode_steps)._replace(pace=self._reference.pace)

    def _observations(self, shown: Shown) -> Observation:
        found = super()._observations(shown)
        if "opponent" in self._seat.observed:
            for name in self._seat.watcher.spaces:
                pairs = found[name].reshape(-1, 2, *found[name].shape[1:])
                found[OPPONENT + name] = pairs[:, ::-1].copy().reshape(found[name].shape)
        return found

    def _incoming(self) -> Array:
        return self._boards.memory.rivalries["incoming"].copy()

    def _infos(self, shown: Shown) -> Info:
        wins = self._boards.memory.rivalries["win"].copy()
        return super()._infos(shown) | {"win": wins, "_win": self._everyone}

    def match(self, board: int = 0, *, previous: bool = False) -> Match:
        """The match that a board is in so far, or the one before it, played again on the engine."""
        match = self._episodes.game(board, previous=previous).match
        assert isinstance(match, Match)
        return match.copy()
