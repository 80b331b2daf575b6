"""Trains Stable-Baselines3's masked PPO on a batch, and compares it with random play.

    pip install '.[ai]' sb3-contrib
    python examples/train_sb3.py

It saves the model beside this file as it goes, so if you stop it, it goes on from there next time.
This file is a mod too: afterwards, `tetris-ecs play --bots 1 --bot examples/train_sb3.py`.
"""

# The project does not depend on these libraries, so its type check does not find them.
# mypy: disable-error-code="import-not-found, misc"

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

from tetris_ecs import Mod
from tetris_ecs.envs import Policy

NAME = "tetris_ecs.envs:TetrisECSPlacementBatch-v0"
FEATURES = ["landing_height", "lines", "holes", "row_transitions", "column_transitions", "wells"]
OPTIONS: dict[str, Any] = {"flat": True, "features": FEATURES}
MODEL = Path(__file__).with_name("sb3_model.zip")
CELLS, ACTIONS = 24 * 10, 4 * 10
MOST_PIECES = 500  # In one game.

mod = Mod()


class SB3Batch(VecEnv):
    """A batch with the interface that Stable-Baselines3 has in place of Gymnasium's."""

    def __init__(self, name: str, boards: int, **options: Any) -> None:
        self.envs = gymnasium.make_vec(name, boards, autoreset_mode="SameStep", **options)
        super().__init__(boards, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self) -> Any:
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in ended]
        for board in np.flatnonzero(ended):
            infos[board]["terminal_observation"] = info["final_obs"][board]
            infos[board]["TimeLimit.truncated"] = not terminated[board]
        return observations, rewards, ended, infos

    def env_method(self, method_name: str, *given: Any, indices: Any = None, **named: Any) -> Any:
        return getattr(self.envs, method_name)(*given, **named)  # Such as `action_masks`.

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.envs.close()


class Scorer(torch.nn.Module):
    """Networks that give each placement a worth by its features, and the position a value."""

    latent_dim_pi, latent_dim_vf = ACTIONS, 64

    def __init__(self, inputs: int) -> None:
        super().__init__()
        layers = torch.nn.Linear(len(FEATURES), 16), torch.nn.ReLU(), torch.nn.Linear(16, 1)
        self.worth, self.value = torch.nn.Sequential(*layers), torch.nn.Linear(inputs, 64)

    def forward_actor(self, flat: Any) -> Any:
        features = flat[:, CELLS : CELLS + ACTIONS * len(FEATURES)]  # They follow `board`.
        return self.worth(features.unflatten(1, (ACTIONS, -1)) / 10).squeeze(2)

    def forward_critic(self, flat: Any) -> Any:
        return self.value(flat / 10).relu()

    def forward(self, flat: Any) -> Any:
        return self.forward_actor(flat), self.forward_critic(flat)


class ScoringPolicy(MaskableActorCriticPolicy):
    """A policy with one small network for all placements. "MlpPolicy" must learn each apart."""

    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Scorer(self.features_dim)

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        self.action_net = torch.nn.Identity()  # The worths are the logits already.


def train(steps: int = 500_000, boards: int = 256) -> Any:
    """Train the saved model, or a new one, until it has had so many steps."""
    envs = VecMonitor(SB3Batch(NAME, boards, max_episode_steps=MOST_PIECES, **OPTIONS))
    if MODEL.exists():
        model = MaskablePPO.load(MODEL, envs)
    else:
        sizes = {"n_steps": 32, "batch_size": 512, "n_epochs": 3}
        model = MaskablePPO(ScoringPolicy, envs, 3e-3, gamma=0.95, gae_lambda=0.8, seed=1, **sizes)
    while model.num_timesteps < steps:
        model.learn(min(steps // 10, steps - model.num_timesteps), reset_num_timesteps=False)
        model.save(MODEL)
        lines = np.mean([game["r"] for game in model.ep_info_buffer])
        print(f"{model.num_timesteps:,} of {steps:,} steps: {lines:.1f} lines a game", flush=True)
    return model


def judge(name: str, choose: Callable[[Any, Any], Any], games: int = 1000) -> float:
    """Print and return the mean lines of some games, whose seeds training has not seen."""
    envs = gymnasium.make_vec(NAME, games, max_episode_steps=MOST_PIECES, **OPTIONS)
    observations, info = envs.reset(seed=1_000_000)
    lines, is_playing = np.zeros(games), np.ones(games, bool)
    while is_playing.any():
        actions = choose(observations, info["action_mask"])
        observations, rewards, terminated, truncated, info = envs.step(actions)
        lines += rewards * is_playing
        is_playing &= ~(terminated | truncated)
    print(f"{name}: {lines.mean():.2f} ± {1.96 * lines.std() / games**0.5:.2f} lines a game")
    return float(lines.mean())


@functools.cache
def saved_model() -> Any:
    return MaskablePPO.load(MODEL)


def best_actions(observations: Any, masks: Any) -> Any:
    return saved_model().predict(observations, action_masks=masks, deterministic=True)[0]


@mod.bot
class Trained(Policy):
    options = OPTIONS

    def act(self, observation: Any, info: Any) -> Any:
        return best_actions(observation, info["action_mask"])


if __name__ == "__main__":
    torch.set_num_threads(1)  # The network is too small to gain from more.
    train()
    dice = np.random.default_rng(1)
    judge("Random play", lambda _, masks: (masks * dice.random(masks.shape)).argmax(axis=1))
    judge("The model", best_actions)
