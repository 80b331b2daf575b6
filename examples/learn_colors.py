"""Learns to pop groups in Pairs, from the board's colours and the figure Popped.

    pip install '.[ai]'
    python examples/learn_colors.py

Each placement is described by what its two blocks would touch, and has a worth, which is the sum of
those numbers times their weights. The weights start at nothing, and are learnt by the cross-entropy
method: try many, and draw the next ones from near the best.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np

PIECES = 60  # In an episode, at most.
# For each rotation: the column of the block that lands first and of the other, from the action's,
# and which of the pair's two blocks lands first.
LANDINGS = [(0, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 0)]

env = gymnasium.make(
    "tetris_ecs.envs:TetrisECSPlacement-v0",
    mode="pairs",
    observe=["colors"],
    reward="Popped",
    max_episode_steps=PIECES,
)


def describe(stack: list[list[int]], pair: list[int], action: int) -> list[float]:
    """How many blocks of their own colour the two would touch, how many others, and how high."""
    rotation, left = divmod(action, len(stack))
    *offsets, first = LANDINGS[rotation]
    columns, alike, unlike, height = [list(column) for column in stack], 0, 0, 0.0
    for offset, color in zip(offsets, (pair[first], pair[1 - first]), strict=True):
        x = left + offset
        y = len(columns[x])
        beside = [columns[side][y : y + 1] for side in (x - 1, x + 1) if 0 <= side < len(stack)]
        touched = [each for cell in (columns[x][-1:], *beside) for each in cell]
        alike += touched.count(color)
        unlike += len(touched) - touched.count(color)
        height += y / 4
        columns[x].append(color)
    return [alike, unlike, height]


def best_action(weights: Any, observation: Any, allowed: Any) -> Any:
    settled = observation["colors"] * (observation["board"] == 1)
    stack = [column[column > 0].tolist() for column in settled[::-1].T]  # Each from the floor up.
    pair = observation["piece_colors"][0].tolist()
    return allowed[np.argmax([describe(stack, pair, action) for action in allowed] @ weights)]


def play(choose: Callable[[Any, Any], Any], seed: int) -> float:
    """The blocks that are popped in one episode."""
    observation, info = env.reset(seed=seed)
    popped, has_ended = 0.0, False
    while not has_ended:
        action = choose(observation, info["action_mask"].nonzero()[0])
        observation, reward, terminated, truncated, info = env.step(action)
        popped, has_ended = popped + float(reward), terminated or truncated
    return popped


def train(rounds: int = 5, tries: int = 16) -> Any:
    """Gives back the weights."""
    mean, spread, dice = np.zeros(3), np.ones(3), np.random.default_rng(1)
    for seed in range(1, rounds + 1):
        tried = dice.normal(mean, spread, (tries, 3))
        popped = [play(partial(best_action, weights), seed) for weights in tried]
        best = tried[np.argsort(popped)[-tries // 4 :]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
        print(f"Round {seed}: {np.mean(popped):.0f} popped in a game")
    return mean


def compare(weights: Any, games: int = 20) -> tuple[float, float]:
    """The blocks popped in a game by these weights and by chance, on seeds that are new to both."""
    seeds, dice = range(1000, 1000 + games), np.random.default_rng(1)
    learnt = [play(partial(best_action, weights), seed) for seed in seeds]
    chance = [play(lambda _, allowed: dice.choice(allowed), seed) for seed in seeds]
    return sum(learnt) / games, sum(chance) / games


if __name__ == "__main__":
    learnt, chance = compare(train())
    print(
        f"Popped, of {2 * PIECES} blocks: {learnt:.0f} as it has learnt, and {chance:.0f} at random"
    )
