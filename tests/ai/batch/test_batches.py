"""The batch environments, as a researcher uses them."""

import copy
import os
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from tests.ai.batch.games import played
from tests.support import python
from tetris_ecs import Game, TetrisError

pytestmark = pytest.mark.slow  # They need the kernel to be compiled.

TICKS, PLACING = "tetris_ecs.envs:TetrisECSBatch-v0", "tetris_ecs.envs:TetrisECSPlacementBatch-v0"
SINGLE = {TICKS: "TetrisECS-v0", PLACING: "TetrisECSPlacement-v0"}
both = pytest.mark.parametrize("name", [TICKS, PLACING])


def started(name, count=3, seed=1, **options):
    envs = gymnasium.make_vec(name, count, **options)
    envs.reset(seed=seed)
    envs.action_space.seed(seed)
    return envs


@both
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_it_gives_what_gymnasiums_own_vector_of_single_environments_gives(name, mode):
    # A queue that outlasts a game makes later games alike too, whatever their seeds.
    options = {"queue": "ILOT" * 20, "size": (4, 6), "observe": ["combo"], "reward": "score"}
    options["max_episode_steps"] = 25 if name == TICKS else 4
    ours = gymnasium.make_vec(name, 3, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(SINGLE[name], 3, vector_kwargs={"autoreset_mode": mode}, **options)
    for space in ("observation_space", "action_space", "single_action_space"):
        assert getattr(ours, space) == getattr(theirs, space)
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]

    def check(got, wanted):
        assert data_equivalence(got[:-1], wanted[:-1], exact=True)
        assert got[0] in ours.observation_space
        check_info(got[-1], wanted[-1])

    def check_info(got, wanted):
        assert got.keys() - {"seed", "_seed"} == wanted.keys()
        for key in (key for key in wanted if key[0] != "_"):
            has = wanted[f"_{key}"]
            if key == "final_info":
                check_info(got[key], wanted[key])
            else:
                assert data_equivalence(got[key][has], wanted[key][has], exact=True), key

    check(ours.reset(seed=1), theirs.reset(seed=1))
    ours.action_space.seed(1)
    ends = np.zeros(2)
    for _ in range(80):
        step = ours.step(actions := ours.action_space.sample())
        check(step, theirs.step(actions))
        ends += step[2].sum(), step[3].sum()
        if mode == "Disabled" and (ended := step[2] | step[3]).any():
            check(*(each.reset(options={"reset_mask": ended}) for each in (ours, theirs)))
    assert ends.all()


@both
@pytest.mark.parametrize("limit", [None, 2], ids=["terminated", "truncated"])
def test_with_no_autoreset_an_ended_board_is_refused_until_it_is_reset(name, limit):
    envs = started(name, autoreset_mode="Disabled", size=(4, 6), max_episode_steps=limit)
    played(envs, 1)
    envs.reset(options={"reset_mask": np.array([True, False, True])})
    while not (ended := np.logical_or(*played(envs, 1)[0][2:4])).any():
        pass
    twin = copy.deepcopy(envs)
    with pytest.raises(TetrisError, match=f"board {ended.argmax()} has ended.*reset_mask"):
        envs.step([5, 5, 5])
    for each in (envs, twin):
        each.reset(options={"reset_mask": ~ended})
    with pytest.raises(TetrisError, match="has ended"):
        envs.step([5, 5, 5])
    for each in (envs, twin):
        each.reset(options={"reset_mask": ended})
    assert data_equivalence(envs.step([5, 5, 5]), twin.step([5, 5, 5]), exact=True)


def test_a_refused_step_moves_none_of_the_boards_that_are_still_playing():
    envs = started(TICKS, 2, autoreset_mode="Disabled", size=(4, 6))
    while not envs.step([5, 0])[2][0]:
        pass
    ticks = envs.game(1).ticks
    with pytest.raises(TetrisError, match="board 0 has ended"):
        envs.step([0, 5])
    envs.reset(options={"reset_mask": np.array([True, False])})
    assert envs.step([0, 0])[4]["pieces"][1] == 0
    assert envs.game(1).ticks == ticks + 1


@both
def test_board_i_plays_the_game_of_the_seed_plus_i_and_later_games_tell_their_seeds(name):
    envs = started(name, seed=40, size=(4, 6))
    assert [envs.game(i).checksum() for i in range(3)] == [
        Game(seed=40 + i, size=(4, 6)).checksum() for i in range(3)
    ]
    seeds = np.array([step[4]["seed"] for step in played(envs, 120)])
    assert [envs.game(i).seed for i in range(3)] == seeds[-1].tolist()
    columns = [set(column) for column in seeds.T.tolist()]
    assert min(map(len, columns)) > 2 and len(set.union(*columns)) == sum(map(len, columns))


def test_each_of_a_boards_many_games_is_dealt_by_its_seed_even_after_a_new_one_is_given():
    envs = gymnasium.make_vec(TICKS, 1, max_episode_steps=1, autoreset_mode="SameStep")
    seeds = []
    for first in (1, 2):
        shown, info = envs.reset(seed=first)
        for _ in range(40):
            seeds.append(int(info["seed"][0]))
            dealt = [envs.shapes[number - 1] for number in shown["pieces"][0, 2:]]
            assert dealt == list(Game(seed=seeds[-1]).next)
            shown, *_, info = envs.step([0])
    assert len(set(seeds)) == 80


@pytest.mark.parametrize(
    "given",
    [
        [1, 5, 2],
        np.array([1, 5, 2], np.uint8),
        np.array([1, 5, 2], ">i8"),
        np.array([2, 0, 5, 0, 1])[::-2],
        np.frombuffer(np.array([1, 5, 2]).tobytes(), int),  # It cannot be written to.
    ],
)
def test_actions_may_be_whole_numbers_of_any_kind(given):
    wanted = started(TICKS).step(np.array([1, 5, 2]))
    assert data_equivalence(started(TICKS).step(given), wanted, exact=True)


@both
def test_a_game_that_is_over_from_its_start_ends_on_its_first_step(name):
    options = {"rules": "ten-speed", "board": ["XXXXXXXXX."] * 19, "queue": "T"}
    ours, theirs = (started(each, 1, **options) for each in (name, SINGLE[name]))
    steps = [(ours.step([0]), theirs.step([0])) for _ in range(4)]
    assert [(one[2][0], other[2][0]) for one, other in steps] == [(1, 1), (0, 0)] * 2
    assert steps[0][0][4]["seed"] == [1] and ours.game(0, previous=True).over


def test_a_reported_seed_starts_a_single_environment_and_make_points_to_make_vec():
    seed = started(TICKS, seed=5).step([0] * 3)[4]["seed"][2]
    (single := gymnasium.make(SINGLE[TICKS])).reset(seed=seed)
    assert single.unwrapped.game.checksum() == Game(seed=7).checksum()
    with pytest.raises(TetrisError, match="make_vec"):
        gymnasium.make(TICKS)


def test_long_episodes_and_short_ones_are_kept_side_by_side():
    envs = started(TICKS, 2)
    for step in range(300):
        info = envs.step([1 + step % 2 if step % 40 else 5, 5])[4]
    slow, quick = envs.game(0), envs.game(1, previous=True)
    assert (slow.ticks, slow.pieces, slow.score) == (300, 8, info["score"][0])
    assert quick.over and quick.ticks == quick.pieces


def test_seeds_may_be_listed_or_given_at_the_making_or_left_out():
    def seeds(made={}, **given):  # noqa: B006
        return gymnasium.make_vec(TICKS, 2, **made).reset(**given)[1]["seed"].tolist()

    assert seeds(seed=[9, 2]) == seeds(seed=np.array([9, 2])) == [9, 2]
    assert seeds({"seed": 7}) == seeds(seed=np.int64(7)) == [7, 8]
    assert len({*seeds(), *seeds()}) == 4
    assert started(TICKS).reset()[1]["seed"].tolist() == started(TICKS).reset()[1]["seed"].tolist()


@both
def test_an_episode_is_saved_as_a_replay_while_it_runs_or_after_it(name, cli, tmp_path):
    envs = started(name, rules="nes", size=(4, 6), start_level=19, reward="score")
    while not (step := played(envs, 1)[0])[2][2]:
        envs.game(2)  # Asking on the way changes nothing.
    envs.save_replay(tmp_path / "ended.replay", 2)
    played(envs, 2)
    envs.save_replay(tmp_path / "earlier.replay", 2, previous=True)
    game = envs.game(2, previous=True)
    assert (game.over, game.pieces, game.seed) == (True, step[4]["pieces"][2], 3)
    assert not envs.game(2).over
    told = [cli("replay", tmp_path / f"{n}.replay", "--verify").out for n in ("ended", "earlier")]
    assert told[0].replace("ended", "earlier") == told[1]


def test_an_episode_whose_actions_are_gone_says_how_to_keep_them():
    envs = started(TICKS, kept_steps=5)
    played(envs, 5)
    assert envs.game(0).ticks == 5
    played(envs, 1)
    with pytest.raises(TetrisError, match=r"began 6 steps ago.*larger kept_steps"):
        envs.game(1)
    with pytest.raises(TetrisError, match="Board 0 has had no earlier episode"):
        envs.game(0, previous=True)
    with pytest.raises(TetrisError, match="boards are 0 to 2, not 3"):
        envs.game(3)


def test_options_of_a_reset_are_for_those_games_and_those_boards_alone():
    envs = started(PLACING, size=(4, 6))
    for level in range(2, 9):
        which = np.arange(3) == level % 3
        shown, _ = envs.reset(
            options={"reset_mask": which, "start_level": level, "board": ["X.XX"]}
        )
    assert shown["board"][:, -1].tolist() == [[1, 0, 1, 1]] * 3
    played(envs, 1)
    assert [envs.game(i).level for i in range(3)] == [6, 7, 8]
    assert [envs.game(i, previous=True).level for i in range(3)] == [3, 4, 5]
    played(envs, 30)
    assert [envs.game(i).level for i in range(3)] == [1, 1, 1]


@pytest.mark.parametrize(
    "name, more", [(TICKS, {}), (PLACING, {"tucks": True, "observe": "features"})]
)
def test_threads_change_no_result(name, more):
    alone, several = (started(name, 7, threads=count, size=(4, 6), **more) for count in (1, 3))
    assert data_equivalence(played(alone, 60), played(several, 60), exact=True)
    several.close()
    started(name, threads="all").close()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_steps_with_threads_of_its_own():
    code = f"""if True:
        import os, signal, gymnasium
        envs = gymnasium.make_vec({TICKS!r}, 4, threads=2)
        envs.reset(seed=1)
        if child := os.fork():
            os.waitpid(child, 0)
        signal.alarm(30)  # A child that hangs must not outlive the test.
        print(envs.step([5] * 4)[4]["pieces"], flush=True)
        envs.close()
    """
    assert python("-c", code).stdout == "[1 1 1 1]\n" * 2


@both
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_goes_on_the_same(name, clone):
    envs = started(name, threads=2, kept_steps=100)
    played(envs, 5)
    twin = clone(envs)
    assert data_equivalence(played(envs, 40), played(twin, 40), exact=True)
    assert envs.game(1).checksum() == twin.game(1).checksum()


def test_what_a_step_gave_is_not_changed_by_the_next():
    envs = started(PLACING, observe=["features", "combo"])
    [first] = played(envs, 1)
    kept = copy.deepcopy(first)
    played(envs, 3)
    assert data_equivalence(first, kept, exact=True)
    assert envs.action_masks().tolist() != first[4]["action_mask"].astype(bool).tolist()


def test_gymnasiums_wrappers_work_on_it():
    envs = DictInfoToList(RecordEpisodeStatistics(gymnasium.make_vec(PLACING, 2, reward="score")))
    envs.reset(seed=1)
    while "episode" not in (info := envs.step(np.array([3, 3]))[4][0]):
        pass
    assert (info["episode"]["r"], info["episode"]["l"]) == (info["score"], info["pieces"])


def test_each_board_is_rendered_as_the_single_environment_would():
    envs, single = (
        started(TICKS, render_mode="ansi"),
        gymnasium.make(SINGLE[TICKS], render_mode="ansi"),
    )
    single.reset(seed=2)
    for action in (1, 5, 6):
        envs.step([0, action, 0])
        single.step(action)
        assert envs.render()[1] == single.render()


def test_a_piece_that_is_kicked_out_of_the_kernels_rows_truncates_its_episode(write):
    shapes = write("up.toml", '[[shape]]\nname = "A"\ncells = "#"\nkicks = [[0, 9]]\n')
    envs = started(TICKS, 1, shapes=shapes)
    cut = [bool(envs.step([6])[3][0]) for _ in range(6)]
    assert cut == [False] * 4 + [True, False]


@both
@pytest.mark.parametrize(
    "options, named",
    [
        ({"mods": ["wind", "tide"]}, r"mods \(wind and tide\)"),
        ({"mode": "master"}, r"mods \(master"),
        ({"size": (33, 20)}, r"a board 33 wide \(its limit is 32\)"),
        ({"size": (10, 52)}, r"a board 52 high \(its limit is 51\)"),
        ({"rules": "sand.fine", "size": (20, 20)}, "a shape of 64 blocks"),
        ({"players": 2}, "a board that several players share"),
        ({"mode": "duel"}, "a mode whose level rises with the clock"),
        ({"opponent": "easy"}, "against an opponent"),
    ],
)
def test_what_it_cannot_play_is_refused_by_name(name, options, named):
    with pytest.raises(
        TetrisError, match=f"cannot play {named}.*use tetris_ecs.envs:{SINGLE[name]}"
    ):
        gymnasium.make_vec(name, 2, **options)


@pytest.mark.parametrize(
    "options, words",
    [
        ({"num_envs": 0}, "num_envs is 0"),
        ({"num_envs": 10**9}, "from 1 to 1,048,576"),
        ({"threads": 0}, "threads is 0"),
        ({"threads": "many"}, "threads cannot be 'many'"),
        ({"max_episode_steps": 1.5}, "max_episode_steps is 1.5"),
        ({"autoreset_mode": "never"}, "NextStep"),
        ({"thread": 2}, "Did you mean 'threads'"),
        ({"observe": ["features"]}, "observe cannot be 'features'"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(TetrisError, match=words):
        gymnasium.make_vec(TICKS, **options)


def test_a_bad_step_or_reset_is_refused_and_changes_nothing():
    envs, twin = gymnasium.make_vec(TICKS, 3), started(TICKS)
    with pytest.raises(TetrisError, match="Call reset first"):
        envs.step([0, 0, 0])
    envs.reset(seed=1)
    for actions, words in [
        ([5, 10, 5], "10, for board 1, is not an action. Use 0 to 9"),
        ([5, 5, -1], "-1, for board 2"),
        ([5, 65_541, 5], "65541, for board 1"),
        ([5, 5], r"shape \(2,\)"),
        ([5.0, 5.0, 5.0], "float64"),
        ([[5], 5, 5], "for each of the 3 boards"),
    ]:
        with pytest.raises(TetrisError, match=words):
            envs.step(actions)
    for given, words in [
        ({"seed": -1}, "cannot be -1"),
        ({"seed": 2**63 - 2}, "from 0 to 2"),
        ({"seed": [1, 2]}, "one for each of the 3 boards"),
        ({"options": {"size": (6, 6)}}, "change the board's size"),
        ({"options": {"mods": ["wind"]}}, "cannot play mods"),
        ({"options": {"reset_mask": [1, 0]}}, "reset_mask needs"),
    ]:
        with pytest.raises(TetrisError, match=words):
            envs.reset(**given)
    for kind in (np.int8, np.uint64, np.int32):
        assert data_equivalence(envs.step(np.full(6, 5, kind)[::2]), twin.step([5, 5, 5]))


def test_another_program_finds_the_kernel_compiled_and_needs_no_arcade():
    played(started(TICKS), 1)
    code = f"""if True:
        import sys, gymnasium
        gymnasium.make_vec({TICKS!r}, 2).reset()
        stats = sys.modules["tetris_ecs.ai.batch.steps"].step_ticks.stats
        print(len(stats.cache_hits), len(stats.cache_misses), "arcade" in sys.modules)
    """
    assert python("-c", code, DISPLAY=None).stdout == "1 0 False\n"


def test_the_kernels_are_compiled_where_no_folder_can_be_written_to():
    code = """if True:
        import tempfile, numpy as np

        def refuse(*given, **more):
            raise OSError(30, "Read-only file system")

        tempfile.TemporaryFile = refuse  # numba tries each folder by making one of these in it.
        import tetris_ecs.envs.batches, tetris_ecs.ai.lab.kernel
        from tetris_ecs.ai.batch.steps import record_actions
        kept = np.zeros(2, np.uint16)
        print(record_actions(np.array([3, 4]), 10, kept), kept, record_actions.stats.cache_path)
    """
    result = python("-c", code)
    assert result.stdout == "True [3 4] None\n", result.stderr
