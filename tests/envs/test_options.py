"""What can be asked of an environment: afterstates, tucks, further observations and resets."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tests.support import stack
from tetris_ecs import Game, LastLock, TetrisError
from tetris_ecs.envs import FEATURES

TICKS, PLACING = "tetris_ecs.envs:TetrisECS-v0", "tetris_ecs.envs:TetrisECSPlacement-v0"
COUNTS = ["combo", "back_to_back", "incoming"]
SLOT = ["XX....", "X...XX", "XX.XXX"]  # For a T-spin double.


def made(name=PLACING, **options):
    env = gymnasium.make(name, **options).unwrapped
    return env, *env.reset(seed=1)


@pytest.mark.filterwarnings("error")
def test_every_option_together_passes_gymnasiums_check():
    observe = [*COUNTS, "features", "afterstates"]
    env, _, _ = made(observe=observe, hold=True, tucks=True, opponent="normal", reward="win")
    check_env(env, skip_render_check=True)
    assert set(env.observation_space) == {"board", "pieces", *observe}


@pytest.mark.sampled(1)
@pytest.mark.parametrize("rules", ["modern", "nes", "party"])
def test_each_afterstate_is_what_its_action_then_leaves(rules):
    options = {"rules": rules, "size": (6, 8), "board": SLOT, "queue": "TLO", "hold": True}
    env, before, info = made(tucks=True, observe=["afterstates", "features"], **options)
    assert not before["afterstates"][info["action_mask"] == 0].any()
    for action in np.flatnonzero(info["action_mask"]):
        env.reset(seed=1)
        after, _, _, _, totals = env.step(action)
        told = dict(zip(FEATURES, before["features"][action], strict=True))
        assert np.array_equal(before["afterstates"][action], after["board"] == 1)
        assert (told["lines"], told["attack"]) == (totals["lines"], totals["attack"])
        assert ["", "mini", "full"][int(told["spin"])] == env.game[LastLock].spin
        assert told["max_height"] == len(stack(env.game))


def test_tucks_keep_the_numbers_of_the_drops_and_add_every_other_placement():
    options = {"size": (6, 8), "board": SLOT, "queue": "TJ"}
    plain = made(hold=True, **options)[2]["action_mask"]
    env, _, info = made(hold=True, tucks=True, **options)
    assert np.array_equal(info["action_mask"][:48], plain)
    reached = set()
    for action in np.flatnonzero(info["action_mask"]):
        env.reset(seed=1)
        env.step(action)
        reached.add((env.game.rows(), env.game[LastLock].spin))
    wanted = set()
    for placement in (game := Game(seed=1, **options)).placements():
        (twin := game.copy()).place(placement)
        wanted.add((twin.rows(), twin[LastLock].spin))
    assert wanted <= reached and any(spin == "full" for _, spin in wanted)


def test_combo_back_to_back_and_attack():
    env, shown, info = made(size=(4, 12), board=["XXX."] * 9, queue="III", observe=COUNTS)
    assert [shown[name].tolist() for name in COUNTS] == [[0]] * 3 and info["attack"] == 0
    env.step(7)
    shown, _, _, _, info = env.step(7)
    assert ([shown[name].tolist() for name in COUNTS], info["attack"]) == ([[2], [2], [0]], 9)


def test_a_fixed_level_never_rises():
    for is_fixed, level in ((False, 2), (True, 1)):
        env, _, _ = made(size=(4, 8), queue="I" * 12, fixed_level=is_fixed)
        for _ in range(11):
            env.step(0)
        assert env.game.level == level


@pytest.mark.parametrize("name", [TICKS, PLACING])
def test_options_of_a_reset_are_for_that_one_game(name):
    env, _, _ = made(name, start_level=3, mods=iter(["tide"]))
    env.reset(seed=4, options={"board": ["X.XXXXXXXX"], "queue": "O"})
    wanted = Game(seed=4, start_level=3, mods=["tide"], board=["X.XXXXXXXX"], queue="O")
    assert env.game.checksum() == wanted.checksum()
    env.reset(seed=4)
    assert env.game.checksum() == Game(seed=4, start_level=3, mods=["tide"]).checksum()


@pytest.mark.parametrize(
    "options, words",
    [
        ({"level": 3}, "reset has no option 'level'"),
        ({"seed": 3}, r"Use reset\(seed="),
        ({"size": (8, 20)}, "change the board's size"),
        ({"shapes": "small"}, "change the shapes"),
        ({"rules": "nes"}, "change the number of previews"),
        ({"mods": ["dynamite"]}, "change the keys that mods add"),
        ({"start_level": 0}, "no level 0"),
        ({"fixed_level": "yes"}, "True or False"),
        ("hard", "Give a dict"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused_and_the_game_is_kept(options, words):
    env, _, _ = made(TICKS)
    game = env.game
    with pytest.raises(TetrisError, match=words):
        env.reset(options=options)
    assert env.game is game


@pytest.mark.parametrize(
    "options, words",
    [
        ({"tuck": True}, "Did you mean 'tucks'"),
        ({"observe": ["b2b"]}, "observe cannot be 'b2b'"),
        ({"observe": 3}, "observe cannot be 3"),
        ({"reward": "win"}, "Give an opponent"),
        ({"pace": 2}, "Give an opponent"),
        ({"opponent": "hard", "pace": 0}, "from 0.1 to 60"),
        ({"opponent": "harder"}, "Did you mean 'hard'"),
        ({"opponent": 1}, "as text"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(TetrisError, match=words):
        gymnasium.make(PLACING, **options)


def test_soft_drops_that_one_piece_did_not_need_do_not_move_the_next(write):
    rules = write("quick.toml", "[keys]\nsoft_drop_locks = true\n")
    env, _, _ = made(rules=rules, queue="OOO", board=["XX........"] * 10)
    env.step(0)
    env.step(0)
    assert stack(env.game)[:5] == ["OO........"] * 4 + ["XX........"]


def test_a_game_that_is_put_in_the_environment_gives_later_episodes_their_rules():
    env = gymnasium.make("tetris_ecs.envs:TetrisECS-v0").unwrapped
    env.game = Game(start_level=7)
    env.reset(seed=1)
    assert env.game.checksum() == Game(start_level=7, seed=1).checksum()
