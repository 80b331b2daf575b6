"""The batch of matches, as a researcher uses it. `test_match_lockstep.py` holds it to the rules."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from tests.ai.batch.games import played
from tetris_ecs import Match, TetrisError
from tetris_ecs.envs import FEATURES

pytestmark = pytest.mark.slow  # They need the kernel to be compiled.

VERSUS = "tetris_ecs.envs:TetrisECSVersusBatch-v0"


def started(count=4, seed=1, **options):
    envs = gymnasium.make_vec(VERSUS, count, **options)
    envs.reset(seed=seed)
    envs.action_space.seed(seed)
    return envs


def test_match_i_is_the_match_of_the_seed_plus_i_or_of_its_own_in_a_list():
    for seed, seeds in (40, [40, 41]), ([7, 3], [7, 3]):
        envs = gymnasium.make_vec(VERSUS, 4)
        envs.reset(seed=seed)
        wanted = [game.checksum() for each in seeds for game in Match(2, seed=each).games]
        assert [envs.game(board).checksum() for board in range(4)] == wanted
    seeds = gymnasium.make_vec(VERSUS, 4).reset()[1]["seed"]
    assert seeds[0] == seeds[1] != seeds[2] == seeds[3]


@pytest.mark.parametrize("step", ["placement", "tick"])
def test_a_match_is_played_again_as_games_or_as_a_replay(step, cli, tmp_path):
    envs = started(step=step, size=(4, 6), observe=["opponent"])
    while not ((last := played(envs, 1)[0])[2][3] and last[1][3]):
        envs.game(2)  # Asking on the way changes nothing.
    assert last[0] in envs.observation_space
    played(envs, 1)
    match, info = envs.match(3, previous=True), last[4]
    assert info["win"][2 + match.winner] == 1 == -info["win"][3 - match.winner]
    assert [game.score for game in match.games] == info["score"][2:].tolist()
    assert envs.game(3, previous=True).checksum() == match.games[1].checksum()
    envs.save_replay(tmp_path / "batch.replay", 3, previous=True)
    match.save_replay(tmp_path / "match.replay")
    told = [cli("replay", tmp_path / f"{n}.replay", "--verify").out for n in ("batch", "match")]
    assert told[0].replace("batch.replay", "match.replay") == told[1]


def test_each_board_is_rendered_beside_its_opponent():
    envs = started(2, render_mode="ansi", size=(4, 6), queue="OO")
    envs.step([0, 2])
    assert [each.splitlines()[5].split() for each in envs.render()] == [
        ["OO..", "..OO"],
        ["..OO", "OO.."],
    ]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_goes_on_the_same(clone):
    envs = started(
        threads=2, kept_steps=100, size=(4, 8), tucks=True, features=["holes"], flat=True
    )
    played(envs, 3)
    envs.game(1)
    twin = clone(envs)
    assert data_equivalence(played(envs, 40), played(twin, 40), exact=True)
    assert envs.game(1).checksum() == twin.game(1).checksum()


def test_options_of_a_reset_are_for_that_match_alone():
    envs = started(size=(4, 8), queue="II", observe=["incoming"])
    options = {"reset_mask": np.arange(4) > 1, "board": ["XXX."] * 4}
    envs.reset(options=options)
    shown = envs.step([7, 4, 7, 4])[0]  # The first of each pair stands its I at the right.
    assert shown["incoming"].ravel().tolist() == [0, 0, 0, 14]


def test_a_match_is_truncated_once_more_attacks_wait_than_the_kernel_holds(write):
    rules = 'extends = "modern"\n[attack]\nlines = [1]\ncancels = false\nwait_ticks = 3600\n'
    envs = started(2, rules=write("r.toml", rules), size=(4, 8), queue="I" * 99, pace=60)
    assert [envs.step([0, 0])[3].tolist() for _ in range(66)] == [[False] * 2] * 65 + [[True] * 2]


def test_a_match_is_truncated_if_garbage_pushes_a_stack_out_of_the_kernels_rows(write):
    rules = write(
        "r.toml",
        'extends = "party"\n[attack]\nlines = [70]\n[loss]\npushed_rows_over = 100\n',
    )
    envs = started(2, rules=rules, size=(4, 8), queue="III", features=FEATURES, tucks=True)
    steps = [envs.step([0, 4]) for _ in range(2)]
    assert [step[3].tolist() for step in steps] == [[False, False], [True, True]]


@pytest.mark.parametrize(
    "options, words",
    [
        ({"num_envs": 3}, "num_envs is 3. Give an even number"),
        ({"players": 3}, "cannot play a match of 3 players.*parallel_env"),
        ({"mods": ["wind"]}, r"cannot play mods \(wind\).*parallel_env"),
        ({"observe": ["colors"]}, "cannot play with observe"),
        ({"size": (33, 20)}, "a board 33 wide"),
        ({"opponent": "hard"}, "no option 'opponent'"),
        ({"max_cycles": 5}, "no option 'max_cycles'"),
        ({"pace": 0}, "pace is 0"),
        ({"step": "tick", "pace": 3}, "pace is for placements"),
    ],
)
def test_what_it_cannot_play_is_refused_by_name(options, words):
    with pytest.raises(TetrisError, match=words):
        gymnasium.make_vec(VERSUS, **{"num_envs": 2} | options)


def test_a_reset_cannot_part_the_boards_of_a_match():
    envs = started()
    with pytest.raises(TetrisError, match="only one of the boards 2 and 3"):
        envs.reset(options={"reset_mask": np.array([True, True, False, True])})
    with pytest.raises(TetrisError, match="one for each of the 2 matches"):
        envs.reset(seed=[1, 2, 3, 4])


@pytest.mark.parametrize("options", [{"pace": 2}, {"reward": "win"}, {"observe": "opponent"}])
def test_a_batch_of_lone_boards_points_to_this_one(options):
    with pytest.raises(TetrisError, match=VERSUS):
        gymnasium.make_vec("tetris_ecs.envs:TetrisECSPlacementBatch-v0", **options)
