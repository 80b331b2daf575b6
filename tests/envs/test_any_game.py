"""Environments in a mod's own game: its figures, its keys and data, and its geometry."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

from tests.support import stack
from tetris_ecs import Block, Falling, Game, TetrisError
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.envs import Policy, parallel_env

TICKS, PLACING = "tetris_ecs.envs:TetrisECS-v0", "tetris_ecs.envs:TetrisECSPlacement-v0"
FIGURES = """
    mod.figure("Depth")(lambda board: 100 + board[Tally].pieces / 2)
    mod.figure("Left", rank="lowest")(lambda board: 9 - board[Tally].pieces)
    mod.figure("Score")(lambda board: 3 * board[Tally].pieces)
    mod.figure("attack")(lambda board: 4 * board[Tally].pieces)
    mod.figure("pieces")(lambda board: 5 * board[Tally].pieces)
"""
PICKING = """
    from tetris_ecs import Mod

    mod = Mod(replaces="spawn")
    onward, pick = mod.action("onward"), mod.action("pick")

    @mod.state
    class Cursor:
        x: int = 0
        name: str = "hand"
        is_full: bool = False

    @mod.component
    class Picked:
        x: float

    @mod.system(Phase.INPUT)
    def steer(board):
        cursor = board[Cursor]
        cursor.x += board.pressed(onward)
        if board.pressed(pick) and (block := board.at(cursor.x, 0)):
            board.remove_block(block)
            board.add(board.players[0], Picked(cursor.x))
            cursor.is_full = True

    mod.figure("Blocks", rank="lowest")(lambda board: len(board.stack))
"""


def made(name=PLACING, **options):
    env = gymnasium.make(name, **options).unwrapped
    return env, *env.reset(seed=1)


@pytest.mark.parametrize(
    "reward, each",
    [("Depth", 0.5), ("Left", 1), ("Score", 3), ("attack", 0), ("figure:attack", 4), ("pieces", 5)],
)
def test_the_reward_is_a_figures_growth_or_its_fall_if_the_lowest_is_best(mod_file, reward, each):
    options = {"mods": [mod_file(FIGURES)], "reward": reward}
    env, match = gymnasium.make(PLACING, **options), parallel_env(pace=60, **options)
    for _ in range(2):
        env.reset(seed=1)
        match.reset(seed=1)
        for _ in range(2):
            assert env.step(0)[1] == each
            assert set(match.step(dict.fromkeys(match.agents, 0))[1].values()) == {each}


def test_a_figure_that_the_game_lacks_is_refused_with_the_choices():
    choices = "Use one of: lines, score, attack, win, Best chain, Popped"
    with pytest.raises(TetrisError, match=f"reward cannot be 'popped'. {choices}"):
        gymnasium.make(TICKS, mode="pairs", reward="popped")
    with pytest.raises(TetrisError, match=choices):
        parallel_env(mode="pairs", reward=["Popped"])


def test_a_reset_without_the_mod_that_is_observed_or_pays_is_refused(mod_file):
    mods = [mod_file(FIGURES + "    @mod.state\n    class Air:\n        left: int = 3\n")]
    for options, words in ({"reward": "Depth"}, "be 'Depth'"), ({"observe": "Air"}, "no Air"):
        with pytest.raises(TetrisError, match=words):
            made(mods=mods, **options)[0].reset(options={"mods": []})


def test_a_game_that_is_put_in_the_environment_earns_from_where_its_figure_stands(mod_file):
    env, _, _ = made(mods=(mods := [mod_file(FIGURES)]), reward="Score")
    (game := Game(mods=mods)).tap("hard_drop")
    env.game = game
    assert env.step(0)[1] == 3


@pytest.mark.sampled(1)
@pytest.mark.parametrize("match", [{}, {"opponent": "still.py"}])
def test_a_whole_chain_is_the_reward_of_the_piece_that_set_it_off(mod_file, match):
    code = """
        from tetris_ecs.envs import Policy

        @mod.bot
        class Still(Policy):
            def act(self, observation, info):
                return info["pieces"] % 6
    """
    match = {key: str(mod_file(code, "still")) for key in match}
    board = ["Y.....", "R.....", "RY....", "RYY..."]
    env, _, _ = made(
        mode="pairs", reward="Popped", board=["G.....", *board], queue=["Red"], **match
    )
    # The mod paints whatever is dealt, so find a deal in which the one block is red.
    seed = next(n for n in range(99) if env.reset(seed=n) and "#ea5560" in falling_colors(env.game))
    env.reset(seed=seed)
    assert env.step(1)[1] == 8
    assert env.game.figures["Best chain"] == 2 and env.game.piece is not None


def falling_colors(game):
    return [block.color for _, (block, _) in game.query(Block, Falling)]


def test_a_game_with_no_pieces_is_played_by_its_own_keys_and_its_data_is_observed(mod_file):
    options = {"observe": ["colors", "Cursor", "Picked"], "reward": "Blocks"}
    env, first, _ = made(TICKS, mods=[mod_file(PICKING)], board=["..I......."], **options)
    steps = [env.step(env.actions.index(f"mine.{key}")) for key in ("onward", "onward", "pick")]
    assert [step[1] for step in steps] == [0, 0, 1]
    assert [step[0]["Cursor"].tolist() for step in steps] == [[1, 0], [2, 0], [2, 1]]
    assert [step[0]["Picked"].tolist() for step in steps] == [[0], [0], [2]]
    assert first["colors"].any() and not steps[-1][0]["colors"].any()
    assert all(step[0] in env.observation_space for step in steps)


def test_a_policy_plays_a_game_with_no_pieces(mod_file):
    class Picker(Policy):
        step, options = "tick", {"observe": ["Cursor"]}

        def act(self, observation, info):
            return 11 if observation["board"][-1, int(observation["Cursor"][0])] else 10

    game = Game(mods=[mod_file(PICKING)], board=["..I.I....."])
    pilot = Pilot(game, (Picker(), None))
    for _ in range(7):
        pilot.play()
        game.tick()
    assert game.figures == {"Blocks": 0}


def test_placing_is_refused_in_a_game_with_no_pieces(mod_file):
    mods, words = [mod_file(PICKING)], "game with mine has no pieces to place.*TetrisECS-v0"
    with pytest.raises(TetrisError, match=words):
        gymnasium.make(PLACING, mods=mods)
    with pytest.raises(TetrisError, match=words):
        parallel_env(mods=mods)
    with pytest.raises(TetrisError, match=words):
        Pilot(Game(mods=mods), (Policy(), None))


def ring(write, more=""):
    return write("ring.toml", f'extends = "modern"\n{more}\n[board]\nwrap = true\n')


def test_on_a_ring_every_column_is_an_action_and_a_piece_is_seen_across_the_seam(write):
    options = {"rules": ring(write), "size": (6, 8), "queue": "I"}
    env, _, info = made(**options)
    assert info["action_mask"].all()
    env.step(4)
    assert stack(env.game) == ["II..II"]
    env, _, _ = made(TICKS, observe=["colors"], **options)
    for _ in range(2):
        observation = env.step(env.actions.index("left"))[0]
    assert observation["board"].max(axis=0).tolist() == [2, 2, 2, 0, 0, 2]
    assert observation["colors"].max(axis=0).tolist() == [3, 3, 3, 0, 0, 3]


@pytest.mark.slow
@pytest.mark.parametrize(
    "board, keys",
    [
        ([".X....."] * 12, ""),  # The short way to the last columns is shut.
        ([".X.....", "X.....X", "XX.XXXX"], ""),
        ([".....XX", ".XXXX..", ".XXXXX."], ""),
        (["X......"], 'actions = ["left", "rotate_cw", "soft_drop", "hard_drop"]'),
    ],
)
@pytest.mark.parametrize("queue", ["T", "LI"])
def test_on_a_ring_each_action_leaves_its_afterstate_and_none_is_missing(write, queue, board, keys):
    options = {"rules": ring(write, keys), "size": (7, 8), "board": board, "queue": queue}
    env, before, info = made(hold=True, tucks=True, observe=["afterstates"], **options)
    start, reached = env.game, set()
    for action in np.flatnonzero(info["action_mask"]):
        env.game = start.copy()
        env.play(action)
        after = env.game.rows()
        assert np.array_equal(
            before["afterstates"][action][4:], np.array([*map(list, after)]) != "."
        )
        reached.add(after)
    for placement in start.placements():
        (twin := start.copy()).place(placement)
        assert twin.rows() in reached


def test_a_policy_places_across_the_seam(write):
    class Straddling(Policy):
        def act(self, observation, info):
            return 4

    pilot = Pilot(game := Game(ring(write), size=(6, 8), queue="I"), (Straddling(), None))
    for _ in range(40):
        pilot.play()
        game.tick()
    assert stack(game) == ["II..II"]


def test_features_are_refused_on_a_ring(write):
    with pytest.raises(TetrisError, match="features is for a board with walls"):
        made(rules=ring(write), observe=["features"])
    with pytest.raises(TetrisError, match="features is for a board with walls"):
        made(observe=["features"])[0].reset(options={"rules": ring(write)})


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_ring_passes_the_checks_of_gymnasium_and_pettingzoo(write):
    options = {"rules": ring(write), "observe": ["colors", "afterstates"], "tucks": True}
    check_env(made(**options)[0], skip_render_check=True)
    parallel_api_test(parallel_env(**options), num_cycles=30)


@pytest.mark.parametrize("floor, corner", [("left", (0, 0)), ("top", (0, -1)), ("right", (-1, -1))])
def test_the_floor_turns_the_pictures_and_nothing_else(write, floor, corner):
    options = {"board": ["X....."], "size": (6, 9), "observe": ["colors"]}
    rules = write("turned.toml", f'extends = "modern"\n[board]\nfloor = "{floor}"\n')
    env, *turned = made(rules=rules, render_mode="ansi", **options)
    np.testing.assert_equal(turned, made(**options)[1:])
    assert env.render().splitlines()[:-1][corner[0]][corner[1]] == "X"
    cells = made(rules=rules, render_mode="rgb_array", **options)[0].render()[8::16, 8::16]
    assert cells[corner].tolist() == [98, 104, 127]
    assert cells.shape == ((9, 6, 3) if floor == "top" else (6, 9, 3))


def test_a_match_is_rendered_when_a_mod_has_turned_only_one_board(mod_file):
    mods = [mod_file('mod.on(PieceHeld)(lambda board, event: setattr(board, "floor", "left"))')]
    shown = []
    for mode in ("rgb_array", "ansi"):
        env = parallel_env(mods=mods, step="tick", render_mode=mode)
        env.reset(seed=1)
        env.step({"player_0": made(TICKS)[0].actions.index("hold"), "player_1": 0})
        shown.append(env.render())
    assert shown[0].shape == (320, 320 + 8 + 160, 3) and len(shown[1].splitlines()) == 21
