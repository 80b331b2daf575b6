"""Environments for reinforcement learning. Importing this registers them with Gymnasium."""

from typing import Any

from tetris_ecs.ecs.errors import missing_extra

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
gymnasium.register("TetrisECSBatch-v0", vector_entry_point="tetris_ecs.envs.batches:TickBatch")
gymnasium.register(
    "TetrisECSPlacementBatch-v0", vector_entry_point="tetris_ecs.envs.batches:PlacementBatch"
)


def parallel_env(**options: Any) -> Any:
    """A PettingZoo parallel environment, in which agents play a match against each other."""
    try:
        from tetris_ecs.envs.parallel import VersusEnv
    except ImportError as error:
        raise missing_extra(error) from None
    return VersusEnv(**options)
