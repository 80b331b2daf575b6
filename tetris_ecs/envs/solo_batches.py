"""`TetrisECSBatch-v0` and `TetrisECSPlacementBatch-v0`: many boards that each play alone."""

from typing import Any

from tetris_ecs.envs.base import BoardEnv
from tetris_ecs.envs.batches import Batch
from tetris_ecs.envs.options import as_list
from tetris_ecs.envs.placing import PlacementEnv
from tetris_ecs.envs.ticks import TickEnv
from tetris_ecs.rules.errors import TetrisError

_REMEDY = "The single one can: use tetris_ecs.envs:{}, with gymnasium.make or make_vec."


class SoloBatch(Batch):
    """A batch whose reference is a single environment."""

    single: type[BoardEnv]

    def _make_reference(self, options: dict[str, Any]) -> BoardEnv:
        if options.get("opponent") is not None:
            raise self._refusal("against an opponent")
        sees_opponent = "opponent" in as_list(options.get("observe"))
        if options.get("pace") is not None or options.get("reward") == "win" or sees_opponent:
            raise TetrisError(
                "This batch cannot play a match, which pace, reward='win' and observe=['opponent'] "
                "are for. Use tetris_ecs.envs:TetrisECSVersusBatch-v0."
            )
        return self.single(**options)


class TickBatch(SoloBatch):
    """`TetrisECS-v0` on each board."""

    single, reference_options = TickEnv, TickEnv.own_options
    remedy = _REMEDY.format("TetrisECS-v0")
    _reference: TickEnv

    @property
    def actions(self) -> tuple[str, ...]:
        """The key that each action taps."""
        return self._reference.actions


class PlacementBatch(SoloBatch):
    """`TetrisECSPlacement-v0` on each board."""

    single, reference_options = PlacementEnv, PlacementEnv.own_options
    remedy = _REMEDY.format("TetrisECSPlacement-v0")
