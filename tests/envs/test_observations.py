"""Flat observations, chosen features and the opponent's board, wherever there is a seat."""

import pickle

import gymnasium
import numpy as np
import pytest

from tetris_ecs import Game, Match, TetrisError
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.envs import FEATURES, Policy, parallel_env

TICKS, PLACING = "tetris_ecs.envs:TetrisECS-v0", "tetris_ecs.envs:TetrisECSPlacement-v0"


def first_seen_by_a_policy(game, **options):
    seen = []

    class Noting(Policy):
        def act(self, observation, info):
            seen.append(observation)
            return 0

    Noting.options = options
    pilot = Pilot(game, (Noting(), None))
    while not seen:
        pilot.play()
    return seen[0]


@pytest.mark.parametrize("name", [TICKS, PLACING])
def test_a_flat_observation_is_gymnasiums_flattening_of_the_dictionary(name):
    flat, plain = (
        gymnasium.make(name, observe=["combo", "colors"], flat=each) for each in (True, False)
    )
    for env in (flat, plain):
        env.reset(seed=1)
    ours, parts = flat.step(5)[0], plain.step(5)[0]
    assert ours.dtype == np.float32 and ours in flat.observation_space
    assert np.array_equal(ours, gymnasium.spaces.flatten(plain.observation_space, parts))


def test_chosen_features_come_in_the_order_given():
    names = ["attack", "bumpiness", "landing_height"]
    env = gymnasium.make(PLACING, features=iter(names))
    every = gymnasium.make(PLACING, observe=["features"]).reset(seed=1)[0]["features"]
    shown = env.reset(seed=1)[0]
    assert shown in env.observation_space
    assert np.array_equal(shown["features"], every[:, [FEATURES.index(name) for name in names]])


def test_the_single_environment_pettingzoo_and_a_policy_see_alike():
    options = {"flat": True, "features": ["holes"], "observe": ["opponent", "incoming"]}
    single = gymnasium.make(PLACING, opponent="easy", **options).reset(seed=1)[0]
    assert np.array_equal(parallel_env(**options).reset(seed=1)[0]["player_1"], single)
    assert np.array_equal(first_seen_by_a_policy(Match(2, seed=1).games[1], **options), single)


def test_each_agent_sees_the_next_that_is_still_playing():
    env = parallel_env(players=3, observe=["opponent", "combo"], size=(10, 6), queue="O" * 20)
    env.reset(seed=1)

    def assert_sees(shown, pairs):
        for seat, other in pairs:
            for key in ("board", "pieces", "combo"):
                theirs = shown[f"player_{other}"][key]
                assert np.array_equal(shown[f"player_{seat}"][f"opponent_{key}"], theirs)

    shown = env.step({"player_0": 0, "player_1": 4, "player_2": 8})[0]
    assert_sees(shown, [(0, 1), (1, 2), (2, 0)])
    assert len({each["board"].tobytes() for each in shown.values()}) == 3
    env = pickle.loads(pickle.dumps(env))
    for column in (2, 6, 8):  # The second agent piles its pieces up, and is out.
        shown = env.step({"player_0": column, "player_1": 4, "player_2": 8 - column})[0]
    assert env.agents == ["player_0", "player_2"]
    assert_sees(shown, [(0, 2), (2, 0)])


def test_a_policy_that_plays_alone_sees_an_empty_opponent():
    shown = first_seen_by_a_policy(Game(seed=1), observe=["opponent"])
    assert shown["board"].any() and shown["opponent_board"].shape == shown["board"].shape
    assert not shown["opponent_board"].any() and not shown["opponent_pieces"].any()


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda: gymnasium.make(PLACING, features=["hole"]), "features cannot be 'hole'"),
        (lambda: gymnasium.make(PLACING, features=True), "features cannot be True"),
        (lambda: gymnasium.make(PLACING, features={"holes", "lines"}), "order matters"),
        (lambda: gymnasium.make(PLACING, features=[]), "Name one feature or more"),
        (lambda: gymnasium.make(PLACING, features=["holes"] * 2), "each once"),
        (lambda: gymnasium.make(PLACING, flat="no"), "Give True or False"),
        (lambda: gymnasium.make(PLACING, observe=["opponent"]), "no opponent to observe"),
        (lambda: gymnasium.make(TICKS, features=["holes"]), "no option 'features'"),
        (lambda: parallel_env(step="tick", features=["holes"]), "A step of a tick has none"),
    ],
)
def test_a_bad_option_is_refused(make, words):
    with pytest.raises(TetrisError, match=words):
        make()
