"""Environments for reinforcement learning. Importing this registers them with Gymnasium."""

from typing import Any, NoReturn

from tetris_ecs.rules.errors import TetrisError, missing_extra

try:
    import gymnasium

    from tetris_ecs.envs.choices import FEATURES
    from tetris_ecs.envs.policy import Policy
except ImportError as error:
    raise missing_extra(error) from None

__all__ = ["FEATURES", "Policy", "parallel_env"]

_TICKS, _PLACING = "tetris_ecs.envs.ticks:TickEnv", "tetris_ecs.envs.placing:PlacementEnv"
gymnasium.register("TetrisECS-v0", _TICKS)
gymnasium.register("TetrisECSPlacement-v0", _PLACING)
_NO_SINGLE, _BATCHES = "tetris_ecs.envs:_refuse_single", "tetris_ecs.envs.solo_batches"
gymnasium.register("TetrisECSBatch-v0", _NO_SINGLE, vector_entry_point=f"{_BATCHES}:TickBatch")
gymnasium.register(
    "TetrisECSPlacementBatch-v0", _NO_SINGLE, vector_entry_point=f"{_BATCHES}:PlacementBatch"
)
gymnasium.register(
    "TetrisECSVersusBatch-v0",
    _NO_SINGLE,
    vector_entry_point="tetris_ecs.envs.versus_batch:VersusBatch",
)


def _refuse_single(**options: Any) -> NoReturn:
    raise TetrisError(
        "This is a batch of boards. Make it with gymnasium.make_vec(id, num_envs=N), "
        "and leave out vectorization_mode."
    )


def parallel_env(**options: Any) -> Any:
    """A PettingZoo parallel environment, in which agents play a match against each other."""
    try:
        from tetris_ecs.envs.parallel import VersusEnv
    except ImportError as error:
        raise missing_extra(error) from None
    return VersusEnv(**options)
