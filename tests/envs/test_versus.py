"""Agents against a bot, and against each other."""

import copy
import gc
import json
import pickle

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from tests.ai.fakes import wait_until
from tetris_ecs import Match, Pressure, TetrisError
from tetris_ecs.envs import FEATURES, parallel_env

TICKS, PLACING = "tetris_ecs.envs:TetrisECS-v0", "tetris_ecs.envs:TetrisECSPlacement-v0"
WELL = {"size": (4, 12), "board": ["XXX."] * 8, "queue": "IIOOOOOO"}
UPRIGHT_AT_RIGHT = 7


def test_garbage_that_has_grown_is_seen_at_its_full_size_from_the_first():
    env = parallel_env(mode="duel", observe=["incoming"], **WELL)
    env.reset(seed=5)
    env.match.games[1].board[Pressure].garbage = 2
    shown = env.step({"player_0": UPRIGHT_AT_RIGHT, "player_1": 0})[0]
    assert shown["player_1"]["incoming"] == 8


def test_a_bots_attack_is_seen_coming_and_its_win_is_the_agents_loss(cli, tmp_path):
    env = gymnasium.make(TICKS, opponent="normal", pace=6, reward="win", observe="incoming", **WELL)
    env.reset(seed=1)
    steps = [env.step(0)]
    while not steps[-1][0]["incoming"]:
        steps.append(env.step(0))
    assert steps[-1][0]["incoming"] == 4
    while not steps[-1][2]:
        steps.append(env.step(5))
    assert [step[1] for step in steps] == [0] * (len(steps) - 1) + [-1]
    assert steps[-1][4]["win"] == -1
    with pytest.raises(TetrisError, match="has ended"):
        env.step(5)
    env.unwrapped.save_replay(tmp_path / "lost.replay")
    cli("replay", tmp_path / "lost.replay", "--verify")


@pytest.mark.parametrize("pace, ticks", [(None, 50), (3, 20)])
def test_an_agent_that_places_keeps_to_the_bots_pace(pace, ticks):
    env = gymnasium.make(PLACING, opponent="normal", pace=pace).unwrapped
    env.reset(seed=1)
    for column in (0, 3, 6, 0, 3, 6):
        env.step(column)
    assert [(game.ticks, game.pieces) for game in env.match.games] == [(6 * ticks, 6)] * 2


@pytest.mark.parametrize("options", [{"start_level": 20}, {"rules": "nes", "start_level": 29}])
def test_waiting_for_the_pace_never_costs_the_agent_a_piece_or_a_column(options):
    env = gymnasium.make(PLACING, opponent="easy", queue="O" * 9, **options).unwrapped
    env.reset(seed=1)
    for count, column in enumerate((0, 8, 0, 8), 1):
        info = env.step(column)[4]
        assert (info["pieces"], info["action_mask"][:10].sum()) == (count, 9)


def tidy(observation, info):
    cost = observation["features"][:, [FEATURES.index("landing_height"), FEATURES.index("holes")]]
    return np.where(info["action_mask"], cost @ [1, 4], np.inf).argmin()


@pytest.mark.parametrize(
    "options",
    [{"start_level": 15}, {"start_level": 20}, {"rules": "nes"}, {"pace": 60}, {"tucks": True}],
)
def test_the_agent_gets_no_more_pieces_than_the_bot_and_they_rest_where_it_chose(options):
    options = {"pace": np.int64(2), "observe": ["features", "afterstates"]} | options
    env = gymnasium.make(PLACING, opponent="normal", **options).unwrapped
    observation, info = env.reset(seed=1)
    for count in range(1, 6):  # After these, the bot's garbage changes the stack.
        action = tidy(observation, info)
        chosen = observation["afterstates"][action]
        observation, *_, info = env.step(action)
        assert ((observation["board"] == 1) == chosen).all()
        assert info["pieces"] == count <= env.match.games[1].pieces + 1


@pytest.mark.parametrize("rules, level", [("gameboy", 9), ("nes", 29), ("nes", 19)])
def test_one_agents_clear_costs_the_other_no_piece(rules, level):
    board = {"board": ["XXXXXXXX.."] * 12, "queue": "O" * 9}
    env = parallel_env(rules=rules, start_level=level, **board)
    observations, infos = env.reset(seed=1)
    asked, sat_out = dict.fromkeys(env.agents, 0), 0
    for column in (0, 2, 4, 6):
        for agent in asked:
            asked[agent] += observations[agent]["pieces"][0] > 0
        sat_out += not observations["player_0"]["pieces"][0]
        observations, *_, infos = env.step({"player_0": 8, "player_1": column})
        assert {agent: infos[agent]["pieces"] for agent in asked} == asked
    assert sat_out and infos["player_0"]["lines"] >= 2


@pytest.mark.parametrize(
    "options, words",
    [
        ({"step": "tick", "pace": 30}, "pace is for placements"),
        ({"observe": None}, "observe cannot be None"),
        ({"hold": "no"}, "hold is 'no'. Give True or False"),
    ],
)
def test_an_option_that_would_do_nothing_or_the_opposite_is_refused(options, words):
    with pytest.raises(TetrisError, match=words):
        parallel_env(**options)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_has_a_bot_and_boards_of_its_own(clone):
    env = gymnasium.make(PLACING, opponent="normal", render_mode="rgb_array").unwrapped
    env.reset(seed=1)
    env.step(0)
    twin = clone(env)
    for _ in range(3):
        twin.step(4)
    assert [game.pieces for game in env.match.games] == [1, 1]
    assert min(game.pieces for game in twin.match.games) >= 3
    assert twin.render().shape == (320, 328, 3)


def against(opponent, **options):
    env = gymnasium.make(PLACING, opponent=opponent, pace=10, reward="win", **options).unwrapped
    env.reset(seed=1)
    return env


def test_an_outside_bot_from_the_settings_wins_and_its_program_ends(fakes, cli, write, tmp_path):
    write("home/settings.toml", f"[outside_bots]\nrival = {json.dumps(fakes.command())}")
    env = against("rival")
    while not (step := env.step(4))[2]:
        pass
    assert (step[1], "forfeit" in step[4]) == (-1, False)
    assert len(fakes.heard("play")) >= env.match.games[1].pieces >= env.game.pieces - 1 > 5
    assert env.match.bot_title == "Fake [2J Bot"
    wait_until(lambda: not fakes.running)
    env.save_replay(tmp_path / "lost.replay")
    cli("replay", tmp_path / "lost.replay", "--verify")
    assert len(fakes.started) == 1


@pytest.mark.parametrize("ending", ["reset", "close", "collection"])
def test_an_outside_bots_program_runs_from_the_first_step_until(fakes, ending):
    env = against(fakes.command())
    assert not fakes.started
    env.step(0)
    assert len(fakes.running) == 1
    if ending == "collection":
        del env
        gc.collect()
    else:
        match = env.match  # While it is held, the collector cannot be what ends the program.
        getattr(env, ending)()
        assert not match.over
    wait_until(lambda: not fakes.running)
    assert len(fakes.started) == 1


def test_an_outside_bots_forfeit_is_a_win_and_says_why(fakes):
    env = against(fakes.command("float", "2"))
    while not (step := env.step(env.game.pieces * 3 % 9))[2]:
        assert "forfeit" not in step[4]
    assert (step[1], step[4]["win"]) == (1, 1)
    assert step[4]["forfeit"].startswith("its move is impossible")
    assert "forfeit" not in env.reset()[1]


def test_a_copy_has_an_outside_bot_of_its_own(fakes):
    env = against(fakes.command())
    env.step(0)
    twin = copy.deepcopy(env)
    env.close()
    assert [twin.step(column)[4]["win"] for column in (3, 6)] == [0, 0]
    assert twin.match.games[1].pieces > env.match.games[1].pieces
    assert len(fakes.started) == 2
    twin.close()


def test_an_outside_bot_that_cannot_play_is_refused(fakes):
    with pytest.raises(TetrisError, match="It needs: a board of 10×20"):
        gymnasium.make(TICKS, opponent=fakes.command(), size=(6, 20))
    with pytest.raises(TetrisError, match="There is no program"):
        gymnasium.make(TICKS, opponent="tbp:./no-such-bot")
    with pytest.raises(TetrisError, match="reset has no option 'opponent'"):
        against("normal").reset(options={"opponent": fakes.command()})
    assert not fakes.started
    with pytest.raises(TetrisError, match="cannot play by these rules"):
        against(fakes.command("refuse")).step(0)
    wait_until(lambda: not fakes.running)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"hold": True, "tucks": True, "observe": ["features"], "pace": 30},
        {"step": "tick", "players": 3, "observe": ["incoming"], "mods": ["wind"]},
    ],
)
def test_the_parallel_environment_passes_pettingzoos_tests(options):
    parallel_api_test(parallel_env(size=(6, 8), **options), num_cycles=300)
    parallel_seed_test(lambda: parallel_env(size=(6, 8), **options), num_cycles=20)


def test_agents_place_together_attack_each_other_and_leave_as_they_lose(cli, tmp_path):
    env = parallel_env(players=3, observe=["incoming"], render_mode="ansi", **WELL)
    env.reset(seed=5)
    assert [game.checksum() for game in env.match.games] == [
        game.checksum() for game in Match(3, seed=5, **WELL).games
    ]
    shown = env.step({"player_0": UPRIGHT_AT_RIGHT, "player_1": 0, "player_2": 0})[0]
    assert [each["incoming"][0] for each in shown.values()] == [0, 4, 0]
    assert env.render().count("score") == 3
    totals, left = dict.fromkeys(env.agents, 0), []
    while env.agents:
        column = env.match.games[0].pieces % 2 * 2  # The first goes from side to side, and lasts.
        actions = {"player_0": column, "player_1": 1, "player_2": 0}
        _, rewards, ended, _, _ = env.step(actions)
        totals = {agent: total + rewards.get(agent, 0) for agent, total in totals.items()}
        left += [agent for agent in ended if ended[agent]]
        assert len({game.ticks for game in env.match.games if not game.over}) <= 1
    assert totals == {"player_0": 1, "player_1": -1, "player_2": -1}
    assert left == ["player_1", "player_0", "player_2"]
    env.save_replay(tmp_path / "match.replay")
    cli("replay", tmp_path / "match.replay", "--verify")


def test_a_match_is_cut_short_at_max_cycles_and_bad_input_changes_nothing():
    env = parallel_env(max_cycles=2)
    with pytest.raises(TetrisError, match="Call reset first"):
        env.step({})
    env.reset(seed=1, options={"start_level": 4})
    for actions, words in [
        ({"player_0": 0}, "no action for player_1"),
        ({"player_0": 0, "player_1": 99}, "99"),
    ]:
        with pytest.raises(TetrisError, match=words):
            env.step(actions)
    with pytest.raises(TetrisError, match="reset has no option 'speed'"):
        env.reset(options={"speed": 1})
    assert [(game.ticks, game.level) for game in env.match.games] == [(0, 4)] * 2
    cuts = [env.step(dict.fromkeys(env.agents, np.int64(0)))[3]["player_1"] for _ in range(2)]
    assert (cuts, env.agents) == ([False, True], [])
