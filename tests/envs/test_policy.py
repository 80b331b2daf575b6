"""A policy that was trained in an environment plays as a bot, and is shown the same things."""

import runpy
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from PIL import Image

from tetris_ecs import Game
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.envs import FEATURES, Policy
from tetris_ecs.rules.errors import ModError

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_policy.py"
POLICY_MOD = """
from tetris_ecs import Mod
from tetris_ecs.envs import Policy

mod = Mod()

@mod.bot
class Mine(Policy):
    {line}
"""


class Noting(Policy):
    def __init__(self):
        self.seen = []

    def act(self, observation, info):
        self.seen.append((observation, info))
        return self.choose(observation, info)


class Flat(Noting):
    options = {"hold": True, "tucks": True, "observe": ["features", "afterstates", "combo"]}

    def choose(self, observation, info):
        costs = ["landing_height", "holes", "row_transitions", "column_transitions"]
        cost = observation["features"][:, [FEATURES.index(name) for name in costs]].sum(axis=1)
        return np.where(info["action_mask"], cost, np.inf).argmin()


class Fidget(Noting):
    step = "tick"
    options = {"observe": ["combo"]}

    def choose(self, observation, info):
        return (3 * len(self.seen) + observation["board"][-1].sum()) % 10


def seen_in(name, policy, steps):
    env = gymnasium.make(f"tetris_ecs.envs:{name}", **policy.options)
    observation, info = env.reset(seed=3)
    for _ in range(steps):
        observation, *_, info = env.step(policy.act(observation, info))
    return policy.seen


def seen_as_a_bot(policy, steps):
    game = Game(seed=3)
    pilot = Pilot(game, (policy, None))
    while len(policy.seen) < steps:
        pilot.play()
        game.tick()
    return policy.seen


def test_a_policy_that_places_sees_what_the_environment_showed_it():
    as_a_bot, trained = seen_as_a_bot(Flat(), 30), seen_in("TetrisECSPlacement-v0", Flat(), 30)
    for _, info in (*as_a_bot, *trained):
        del info["score"]  # A bot takes its time, so its hard drops are shorter.
    np.testing.assert_equal(as_a_bot, trained)
    assert trained[-1][1]["lines"] >= 8 and trained[-1][0]["pieces"][1]


def test_a_policy_that_taps_is_asked_on_every_tick():
    trained = seen_in("TetrisECS-v0", Fidget(), 60)
    np.testing.assert_equal(seen_as_a_bot(Fidget(), 60), trained)
    assert trained[-1][1]["pieces"] >= 2


@pytest.mark.parametrize(
    "line, words",
    [
        ("options = {'hodl': True}", "no option .hodl.. Did you mean .hold."),
        ("step = 'frame'", "step.*placement"),
        ("pass", "Mine needs a method `act"),
        ("def act(self, observation, info): return 99", "99 is not an action. Use 0 to 39"),
        ("step = 'tick'\n    def act(self, observation, info): return 1 / 0", "line 10.*zero"),
    ],
)
def test_a_policys_mistake_names_its_mod(write, line, words):
    path = write("mine.py", POLICY_MOD.format(line=line))
    with pytest.raises(ModError, match=f"mod mine failed.*{words}"):
        Pilot(Game(seed=1), str(path)).play()


@pytest.mark.slow
def test_the_example_learns_and_then_plays(tmp_path):
    path = shutil.copy(EXAMPLE, tmp_path)
    example = runpy.run_path(path)
    example["draw"](curve := example["train"](boards=64, updates=12))
    assert curve[-1] > curve[0] + 0.01 and Image.open(tmp_path / "curve.png").size == (900, 500)
    pilot = Pilot(game := Game(seed=1), path, pace=10)
    while game.pieces < 40 and not game.over:
        pilot.play()
        game.tick()
    assert game.lines >= 8
