"""Gymnasium environments on the real engine. Importing this registers them."""

from tetris_ecs.ecs.errors import missing_extra

try:
    import gymnasium
except ImportError as error:
    raise missing_extra(error) from None

gymnasium.register("TetrisECS-v0", "tetris_ecs.envs.ticks:TickEnv")
gymnasium.register("TetrisECSPlacement-v0", "tetris_ecs.envs.placing:PlacementEnv")
