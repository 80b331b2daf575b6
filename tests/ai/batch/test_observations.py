"""A batch's flat observations and chosen features."""

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import vector

from tetris_ecs.envs import FEATURES

pytestmark = pytest.mark.slow  # They need the kernel to be compiled.

TICKS, PLACING, VERSUS = (
    f"tetris_ecs.envs:TetrisECS{kind}Batch-v0" for kind in ("", "Placement", "Versus")
)
EVERYTHING = ["combo", "back_to_back", "incoming", "afterstates", "features"]


def played(envs, steps):
    envs.reset(seed=1)
    envs.action_space.seed(1)
    return [envs.step(envs.action_space.sample()) for _ in range(steps)]


@pytest.mark.parametrize(
    "name, observe",
    [(TICKS, []), (PLACING, EVERYTHING), (VERSUS, [*EVERYTHING, "opponent"])],
)
def test_flat_observations_are_what_gymnasiums_own_wrapper_makes(name, observe):
    options = {"observe": observe, "size": (4, 6), "autoreset_mode": "SameStep"}
    ours, plain = (gymnasium.make_vec(name, 4, flat=flat, **options) for flat in (True, False))
    parts, ends = plain.single_observation_space, 0
    for flat, step in zip(played(ours, 60), played(plain, 60), strict=True):
        assert flat[0].dtype == np.float32 and flat[0] in ours.observation_space
        for board in range(4):
            observation = {key: part[board] for key, part in step[0].items()}
            assert np.array_equal(flat[0][board], gymnasium.spaces.flatten(parts, observation))
        for board in np.flatnonzero(step[2]):
            wanted = gymnasium.spaces.flatten(parts, step[4]["final_obs"][board])
            assert np.array_equal(flat[4]["final_obs"][board], wanted)
            ends += 1
    assert ends


@pytest.mark.parametrize("name", [TICKS, PLACING, VERSUS])
def test_gymnasiums_vector_wrappers_take_flat_observations(name):
    envs = vector.RecordEpisodeStatistics(gymnasium.make_vec(name, 8, flat=True, size=(4, 6)))
    envs = vector.DtypeObservation(vector.NormalizeReward(vector.NormalizeObservation(envs)), float)
    steps = played(envs, 100)
    assert any("episode" in step[4] for step in steps)
    seen = np.concatenate([step[0] for step in steps[50:]])
    assert seen.min() < 0 and abs(seen.mean()) < 0.1


def test_chosen_features_are_those_columns_of_all_the_features():
    def features(**options):
        envs = gymnasium.make_vec(PLACING, 3, size=(5, 8), hold=True, tucks=True, **options)
        return np.array([step[0]["features"] for step in played(envs, 60)])

    every = features(observe=["features"])
    for names in [*([name] for name in FEATURES), ["attack", "wells", "landing_height"]]:
        wanted = every[..., [FEATURES.index(name) for name in names]]
        assert np.array_equal(features(features=names), wanted), names
    assert every[..., : FEATURES.index("spin")].any(axis=(0, 1, 2)).all()
