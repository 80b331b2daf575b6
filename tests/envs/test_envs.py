import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from tests.support import python, stack
from tetris_ecs import Game, Mod, Phase, TetrisError

TICKS, PLACING = "tetris_ecs.envs:TetrisECS-v0", "tetris_ecs.envs:TetrisECSPlacement-v0"
both = pytest.mark.parametrize("name", [TICKS, PLACING])


@both
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"rules": "nes", "shapes": "small", "mods": ["dynamite"]}])
def test_it_passes_gymnasiums_check(name, options):
    env = gymnasium.make(name, **options).unwrapped
    check_env(env, skip_render_check=True)
    assert env.game.width == 10


@both
def test_a_seed_gives_exactly_that_game_and_the_same_ones_after_it(name):
    def seeds():
        env = gymnasium.make(name)
        env.reset(seed=5)
        assert env.unwrapped.game.checksum() == Game(seed=5).checksum()
        return [env.reset() and env.unwrapped.game.seed for _ in range(3)]

    assert seeds() == seeds()
    assert len(set(seeds())) == 3


@both
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_episode_goes_on_the_same(name, clone):
    env = gymnasium.make(name, mods=["tide:seconds=1"])
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(5):
        env.step(env.action_space.sample())
    twin = clone(env)
    for _ in range(80):
        step = env.step(action := env.action_space.sample())
        assert data_equivalence(step, twin.step(action))
        if step[2]:
            assert data_equivalence(env.reset(), twin.reset())


@both
@pytest.mark.parametrize("options", [{}, {"opponent": "easy"}])
def test_an_episode_ends_once_and_a_further_step_is_refused(name, options):
    env = gymnasium.make(name, **options)
    env.reset(seed=1)
    while not env.step(5)[2]:
        pass
    with pytest.raises(TetrisError, match=r"has ended\. Call reset"):
        env.step(5)
    env.reset()
    assert env.step(5)[4]["pieces"] == 1


@pytest.mark.slow
def test_both_run_in_spawned_workers():
    for name in (TICKS, PLACING):
        options = {"vectorization_mode": "async", "vector_kwargs": {"context": "spawn"}}
        envs = gymnasium.make_vec(name, 2, mods=["wind"], **options)
        envs.reset(seed=1)
        envs.action_space.seed(1)
        ends = sum(envs.step(envs.action_space.sample())[2].sum() for _ in range(400))
        envs.close()
        assert ends > 0


@both
def test_a_loss_is_terminated_and_a_time_limit_is_truncated(name):
    for limit, wanted in ((3, (False, True)), (999, (True, False))):
        env, ends = gymnasium.make(name, max_episode_steps=limit), (False, False)
        env.reset(seed=1)
        while not any(ends):
            ends = env.step(5)[2:4]
        assert ends == wanted


def test_the_observation_and_the_reward():
    env = gymnasium.make(TICKS, queue="IT", board=["X.........", "XXX....XXX"])
    observation, _ = env.reset(seed=1)
    assert observation["board"][-2:].tolist() == [[1] + [0] * 9, [1, 1, 1, 0, 0, 0, 0, 1, 1, 1]]
    assert np.argwhere(observation["board"] == 2).tolist() == [[4, x] for x in (3, 4, 5, 6)]
    assert observation["pieces"][:3].tolist() == [1, 0, 3]
    assert env.step(env.unwrapped.actions.index("hard_drop"))[1] == 1


@pytest.mark.parametrize("rules", ["modern", "gameboy", "party"])
def test_each_allowed_placement_lands_in_its_column(rules):
    env = gymnasium.make(PLACING, rules=rules, hold=True, size=(6, 12), queue="LI").unwrapped
    mask = env.reset(seed=1)[1]["action_mask"]
    assert mask.tolist() == env.action_masks().tolist()
    assert mask.sum() == (18 if rules == "gameboy" else 36)
    for action in np.flatnonzero(mask):
        env.reset(seed=1)
        assert not env.step(action)[4]["masked"]
        columns = [x for row in stack(env.game) for x, mark in enumerate(row) if mark != "."]
        assert (min(columns), "I" in env.game.rows()[-1]) == (action % 6, action >= 24)


def test_a_masked_action_plays_the_nearest_and_a_false_one_is_refused():
    env = gymnasium.make(PLACING, queue="I").unwrapped
    env.reset(seed=1)
    assert env.step(7)[4]["masked"]
    assert stack(env.game) == ["......IIII"]
    with pytest.raises(TetrisError, match="0 to 39"):
        env.step(40)


@pytest.mark.slow
def test_text_and_pixels_need_no_display_and_no_arcade():
    code = f"""if True:
        import sys, gymnasium
        for mode in ("ansi", "rgb_array"):
            env = gymnasium.make({TICKS!r}, render_mode=mode, queue="O", board=["X"])
            env.reset(seed=1)
            shown = env.render()
            print(shown.split()[0] if mode == "ansi" else (shown.shape, shown[-4, 4].tolist()))
        print("arcade" in sys.modules)
    """
    lines = python("-c", code, DISPLAY=None).stdout.splitlines()
    assert lines == ["....@@....", "((320, 160, 3), [98, 104, 127])", "False"]


@pytest.mark.slow
@pytest.mark.window
def test_the_human_mode_draws_in_the_games_window(display):
    code = f"""if True:
        import arcade, gymnasium
        from gymnasium.utils.env_checker import check_env
        env = gymnasium.make({TICKS!r}, render_mode="human").unwrapped
        check_env(env)
        env.reset(seed=1)
        window = arcade.get_window()
        window.on_draw()
        print(window.caption, len(arcade.get_image().getcolors(99999)) > 500)
        env.close()
    """
    result = python("-c", code, DISPLAY=display, ARCADE_HEADLESS=None)
    assert result.stdout == "Tetris ECS True\n", result.stderr


def test_placing_goes_on_when_a_mod_starts_the_game_with_no_piece():
    mod = Mod(replaces="spawn")
    mod.system(Phase.SPAWN)(lambda board: board.falling or board.spawn_piece())
    env = gymnasium.make("tetris_ecs.envs:TetrisECSPlacement-v0", mods=[mod])
    env.reset(seed=1)
    assert [env.step(0)[4]["pieces"] for _ in range(3)] == [0, 1, 2]
