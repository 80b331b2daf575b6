"""The observations `colors` and `piece_colors`, and the numbers that they give to colours."""

import copy
import pickle
import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from tests.support import ROOT, python
from tetris_ecs import Block, Game, Paint, Position, TetrisError
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.envs import Policy, parallel_env

TICKS, PLACING = "tetris_ecs.envs:TetrisECS-v0", "tetris_ecs.envs:TetrisECSPlacement-v0"
RED, BLUE = "#ff0000", "#0000ff"
DOMINO = """
[[shape]]
name = "D"
cells = "rb"
legend = { r = "red", b = "blue" }
"""


def made(name=PLACING, seed=1, **options):
    env = gymnasium.make(name, observe=["colors"], **options).unwrapped
    return env, *env.reset(seed=seed)


def blocks_in(env, observation):
    """The colour that the observation gives to each filled cell, by its x and y."""
    cells = observation["colors"][::-1]
    return {(x, y): env.colors[cells[y, x]] for y, x in np.argwhere(cells).tolist()}


def blocks_of(game):
    found = game.query(Position, Block)
    return {tuple(cell): block.color for _, (cell, block) in found if cell.y < game.height + 4}


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "name, options",
    [
        (PLACING, {"mode": "pairs"}),
        (TICKS, {"mode": "co-op", "players": 3}),
        (TICKS, {"mode": "pairs"}),
        (PLACING, {"mode": "sand"}),
        (PLACING, {"rules": "party", "mods": ["gift", "tide:seconds=1"], "hold": True}),
        (PLACING, {"size": (4, 12), "board": ["q=X.", "XIX."], "legend": {"q": "pink"}}),
    ],
)
def test_every_cell_has_the_number_of_its_blocks_colour(name, options):
    env, observation, _ = made(name, **options)
    env.action_space.seed(1)
    for _ in range(8 if options.get("mode") == "sand" else 30):
        assert blocks_in(env, observation) == blocks_of(env.game)
        assert np.array_equal(observation["colors"] > 0, observation["board"] > 0)
        assert observation in env.observation_space
        observation, _, is_over, _, _ = env.step(env.action_space.sample())
        if is_over:
            observation, _ = env.reset()


def test_the_piece_the_hold_and_the_previews_have_a_number_for_each_block(mod_file):
    code = """
        @mod.on(PieceDealt)
        def paint(board, event):
            cells = board.shape_of(event.piece).cells
            board.add(event.piece, Paint(["red", "blue", "tan"][board.roll(3)] for _ in cells))
    """
    env, first, _ = made(TICKS, shapes="small", mods=[mod_file(code)])
    board = env.game.board
    pieces = [board.piece_of(board.players[0]), None, *board.next]
    assert [tuple(env.colors[n] for n in row if n) for row in first["piece_colors"]] == [
        () if piece is None else board.get(piece, Paint).colors for piece in pieces
    ]
    held = env.step(env.actions.index("hold"))[0]["piece_colors"]
    assert np.array_equal(held[:3], first["piece_colors"][[2, 0, 3]])


def test_an_ordinary_game_numbers_garbage_then_its_shapes_then_its_legend():
    env, observation, _ = made(board=["X=Iq......"], legend={"q": "red"})
    assert observation["colors"][-1, :5].tolist() == [1, 2, 3, 10, 0]
    assert env.colors[10:] == (RED,) and env.observation_space["colors"].high.max() == 10
    assert set(gymnasium.make(PLACING).observation_space) == {"board", "pieces"}


def test_a_colour_that_a_mod_works_out_has_the_number_of_the_nearest_web_safe_one(mod_file):
    code = """
        @mod.system(Phase.SPAWN)
        def repaint(board):
            board.recolor(board.stack[0], [50 * board.ticks, 0, 250])
    """
    env, _, _ = made(TICKS, board=["X........."], mods=[mod_file(code)])
    seen = [env.step(0)[0] for _ in range(3)]
    assert all(each in env.observation_space for each in seen)
    colors = [env.colors[each["colors"][-1, 0]] for each in seen]
    assert colors == ["#3300ff", "#6600ff", "#9900ff"]


def test_a_colour_that_is_written_through_esper_is_seen(mod_file):
    code = """
        import esper

        @mod.system(Phase.SPAWN)
        def repaint(board):
            if board.ticks == 2:
                esper.add_component(board.stack[0], Block("X", "#ff0000"))
    """
    env, _, _ = made(TICKS, board=["X........."], mods=[mod_file(code)])
    assert [env.colors[env.step(0)[0]["colors"][-1, 0]] for _ in range(3)][::2] == ["#62687f", RED]


def test_another_mod_or_setting_moves_no_number_of_a_games_own():
    plain = made(mode="sand")[0].colors
    more = made(mode="sand", seed=2, mods=["dynamite", "sand:colors=2"])[0].colors
    last = plain.index("#9b57d1")
    assert more[: last + 1] == plain[: last + 1] and plain[last - 1] == "#b572e8"


@pytest.mark.slow
def test_the_numbers_are_the_same_in_another_process():
    code = f"""if True:
        import gymnasium
        print(gymnasium.make({PLACING!r}, mode="sand", observe="colors").unwrapped.colors)
    """
    assert python("-c", code, PYTHONHASHSEED="7").stdout == f"{made(mode='sand')[0].colors}\n"


def test_a_reset_that_would_change_the_numbers_is_refused():
    env, _, _ = made(legend={"q": "red"})
    assert env.reset(options={"board": ["q........."]})[0]["colors"][-1, 0] == 10
    with pytest.raises(TetrisError, match="other colours"):
        env.reset(options={"legend": {"q": "blue"}})
    with pytest.raises(TetrisError, match="other colours"):
        parallel_env(observe="colors").reset(options={"legend": {"q": "blue"}})


@pytest.mark.sampled(1)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_episode_sees_and_earns_the_same(clone):
    env, _, _ = made(mode="pairs", reward="Popped", mods=["pairs:colors=3"])
    for action in range(8):
        env.step(action)
    twin, steps = clone(env), []
    for action in range(8):
        steps.append(env.step(action))
        assert data_equivalence(steps[-1], twin.step(action))
    assert any(step[1] for step in steps)


def test_each_way_round_of_a_domino_is_an_action_even_in_a_tuck(write):
    board = ["XX..", "...."]
    options = {"shapes": write("domino.toml", DOMINO), "size": (4, 6), "board": board}
    env, _, info = made(tucks=True, **options)
    reached, wanted = set(), set()
    for action in np.flatnonzero(info["action_mask"]):
        env.reset(seed=1)
        env.step(action)
        reached.add(frozenset(blocks_of(env.game).items()))
    for placement in (game := Game(seed=1, **options)).placements():
        if not placement.hold:
            (twin := game.copy()).place(placement)
            wanted.add(frozenset(blocks_of(twin).items()))
    assert reached == wanted
    assert {dict(each).get((0, 0)) for each in reached} == {None, RED, BLUE}


class Turning(Policy):
    options = {"observe": ["colors"]}

    def __init__(self):
        self.seen = []

    def act(self, observation, info):
        self.seen.append(observation)
        return 7 * len(self.seen) % 23


def test_a_policy_sees_the_same_numbers_and_its_pairs_land_the_same_way_round():
    trained, seated = Turning(), Turning()
    env, observation, info = made(mode="pairs", seed=3)
    for _ in range(12):
        observation, *_, info = env.step(trained.act(observation, info))
    pilot = Pilot(game := Game(mode="pairs", seed=3), (seated, None))
    while len(seated.seen) < 12:
        pilot.play()
        game.tick()
    np.testing.assert_equal(seated.seen, trained.seen)
    assert seated.colors == env.colors


def test_every_seat_of_a_match_has_the_same_numbers():
    env = parallel_env(mode="pairs", observe=["colors"])
    env.reset(seed=1)
    observations = env.step({"player_0": 0, "player_1": 15})[0]
    for observation, game in zip(observations.values(), env.match.games, strict=True):
        assert blocks_in(env, observation) == blocks_of(game)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name, step", [(TICKS, "tick"), (PLACING, "placement")])
def test_it_passes_the_checks_of_gymnasium_and_pettingzoo(name, step):
    options = {"mode": "pairs", "observe": ["colors", "Chain"], "reward": "Popped"}
    check_env(gymnasium.make(name, **options).unwrapped, skip_render_check=True)
    parallel_api_test(parallel_env(step=step, **options), num_cycles=100)
    parallel_seed_test(lambda: parallel_env(step=step, **options), num_cycles=30)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["TetrisECSBatch-v0", "TetrisECSPlacementBatch-v0"])
def test_a_batch_refuses_colours_and_figures(name):
    with pytest.raises(TetrisError, match=r"cannot play with observe=\['colors'\]\. The single"):
        gymnasium.make_vec(f"tetris_ecs.envs:{name}", 2, observe=["colors"])
    with pytest.raises(TetrisError, match=r"cannot play mods \(pairs\.pairs\)"):
        gymnasium.make_vec(f"tetris_ecs.envs:{name}", 2, mode="pairs", reward="Popped")


@pytest.mark.slow
def test_the_example_learns_to_pop_far_more_than_chance_does():
    example = runpy.run_path(ROOT / "examples" / "learn_colors.py")
    learnt, chance = example["compare"](example["train"](rounds=2, tries=8), games=4)
    assert learnt > 2 * chance > 0
