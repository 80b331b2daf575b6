"""Trains a policy on 1,024 boards at once, draws its learning curve, and plays it in the window.

    pip install '.[ai]'
    python examples/train_policy.py

The policy gives each placement a worth, which is the sum of its features times their weights, and
favours the best. It learns by the natural policy gradient. This file is a mod too, so afterwards
`tetris-ecs play --bots 1 --bot examples/train_policy.py` plays you against what it has learnt.
"""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from PIL import Image, ImageDraw

from tetris_ecs import Mod
from tetris_ecs.envs import FEATURES, Policy

OPTIONS: dict[str, Any] = {"hold": True, "observe": ["features"]}
WEIGHTS, CURVE = Path(__file__).with_name("weights.npy"), Path(__file__).with_name("curve.png")
PIECES = 40  # On each board, for each change of the weights.
DISCOUNT = 0.95
LOSS = -5  # A lost game, in rows of attack.

mod = Mod()


@mod.bot
class Trained(Policy):
    options = OPTIONS

    def act(self, observation: Any, info: Any) -> Any:
        worth = observation["features"] @ np.load(WEIGHTS)
        return np.where(info["action_mask"], worth, -np.inf).argmax()


def train(boards: int = 1024, updates: int = 50) -> list[float]:
    """Saves the weights. Gives back the rows of attack a piece, before each update."""
    name = "tetris_ecs.envs:TetrisECSPlacementBatch-v0"
    envs = gymnasium.make_vec(name, boards, reward="attack", threads="all", **OPTIONS)
    observation, info = envs.reset(seed=1)
    weights, dice, curve = np.zeros(len(FEATURES), np.float32), np.random.default_rng(1), []
    for update in range(1, updates + 1):
        steps = []
        for _ in range(PIECES):
            features = observation["features"]
            worth = np.where(info["action_mask"], features @ weights, -np.inf)
            chances = np.exp(worth - worth.max(axis=1, keepdims=True))
            chances /= chances.sum(axis=1, keepdims=True)
            actions = (worth + dice.gumbel(size=worth.shape)).argmax(axis=1)  # By those chances.
            # How the chosen placement differs from the usual one: the gradient of its log chance.
            gradient = features[range(boards), actions] - (chances[:, None] @ features)[:, 0]
            observation, attack, is_lost, _, info = envs.step(actions)
            steps.append((gradient, attack, is_lost))
        gradients, attacks, losses = map(np.array, zip(*steps, strict=True))
        returns = attacks + LOSS * losses
        for step in reversed(range(PIECES - 1)):
            returns[step] += DISCOUNT * returns[step + 1] * ~losses[step]
        advantages = returns - returns.mean(axis=1, keepdims=True)
        # The natural gradient is the least-squares fit of the advantages to the gradients.
        gradients = gradients.reshape(-1, len(FEATURES))
        change = np.linalg.lstsq(gradients, advantages.ravel(), rcond=1e-3)[0]
        weights += 0.5 * (1 - update / updates) * change / np.std(gradients @ change)
        curve.append(attacks.mean())
        print(f"Update {update}: {curve[-1]:.3f} rows of attack a piece, {losses.sum()} games lost")
    envs.close()
    np.save(WEIGHTS, weights)
    return curve


def draw(curve: list[float]) -> None:
    image = Image.new("RGB", (900, 500), "#0e1018")
    pen, tenths = ImageDraw.Draw(image), int(10 * max(curve)) + 1
    pen.text((70, 20), f"Rows of attack a piece, over {len(curve)} updates", font_size=20)
    for tenth in range(tenths + 1):
        y = 470 - 400 * tenth / tenths
        pen.line((70, y, 870, y), "#2a2f45")
        pen.text((60, y), f"{tenth / 10}", "#8a91ad", anchor="rm", font_size=15)
    for update in (1, *range(10, len(curve) + 1, 10)):
        x = 70 + 800 * (update - 1) / (len(curve) - 1)
        pen.text((x, 486), f"{update}", "#8a91ad", anchor="mm", font_size=15)
    xs = np.linspace(70, 870, len(curve))
    pen.line([*zip(xs, 470 - 4000 * np.array(curve) / tenths, strict=True)], "#5ad1e6", 3)
    image.save(CURVE)


if __name__ == "__main__":
    from tetris_ecs.cli import main

    draw(train())
    print(f"The learning curve is in {CURVE}")
    main(["play", "--players", "0", "--bots", "1", "--bot", __file__])
