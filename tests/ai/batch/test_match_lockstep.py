"""The batch of matches is held to the PettingZoo environment, step for step."""

import random
from collections import Counter

import gymnasium
import numpy as np
import pytest

from tests.ai.batch.games import SEEDS, SHIPPED, WEIGHTS, random_match, spoil_tables
from tetris_ecs import AttackSent, GarbageRose, PieceLocked, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.envs import parallel_env
from tetris_ecs.envs.choices import Choices

pytestmark = pytest.mark.slow  # They need the kernel to be compiled.

VERSUS = "tetris_ecs.envs:TetrisECSVersusBatch-v0"
AGENTS = ("player_0", "player_1")
COUNTS = ["combo", "back_to_back", "incoming", "opponent"]


class Lockstep:
    """A batch, and a PettingZoo environment for each match. `seen` counts what has happened."""

    def __init__(self, matches, seed, autoreset="NextStep", threads=1, limit=None, **options):
        own = {"autoreset_mode": autoreset, "threads": threads, "max_episode_steps": limit}
        self.batch = gymnasium.make_vec(VERSUS, 2 * matches, **own, **options)
        self.envs = [parallel_env(max_cycles=limit, **options) for _ in range(matches)]
        self.autoreset, self.seen = autoreset, Counter()
        self.observations, self.infos = self.batch.reset(seed=seed)
        assert self.infos["seed"].tolist() == [seed + board // 2 for board in range(2 * matches)]
        for match in range(matches):
            self.restart(match)

    def restart(self, match):
        env = self.envs[match]
        self.compare(match, *env.reset(seed=self.infos["seed"][2 * match]))
        for game in env.match.games:
            world_of(game).event_listeners.append(self.count)

    def count(self, event):
        self.seen["rises"] += isinstance(event, GarbageRose)
        self.seen["locks"] += isinstance(event, PieceLocked)
        self.seen["attacks"] += isinstance(event, AttackSent)

    def step(self, actions):
        self.observations, *ours, self.infos = self.batch.step(np.array(actions))
        for match, env in enumerate(self.envs):
            pair = slice(2 * match, 2 * match + 2)
            if not env.agents:
                assert not np.any([each[pair] for each in ours])
                self.restart(match)
                continue
            observations, *theirs, infos = env.step(dict(zip(AGENTS, actions[pair], strict=True)))
            assert [each[pair].tolist() for each in ours] == [[*each.values()] for each in theirs]
            if not env.agents:
                self.seen[f"result {infos['player_0']['win']}"] += 1
                self.seen["cut"] += theirs[2]["player_0"]
            if env.agents or self.autoreset != "SameStep":
                self.compare(match, observations, infos)
                continue
            for board, agent in enumerate(AGENTS, 2 * match):
                assert_same(self.infos["final_obs"][board], observations[agent], ...)
                assert_same(self.infos["final_info"], infos[agent], board)
            self.restart(match)
        if self.autoreset == "Disabled" and (ended := ours[1] | ours[2]).any():
            self.observations, self.infos = self.batch.reset(options={"reset_mask": ended})
            for match in np.flatnonzero(ended[::2]):
                self.restart(match)

    def compare(self, match, observations, infos):
        for seat, game in enumerate(self.envs[match].match.games):
            index, observation = 2 * match + seat, observations[AGENTS[seat]]
            board = self.batch._boards.memory.boards[index]
            assert (board["ticks"], board["level"]) == (game.ticks, game.board[Tally].level)
            assert observation.keys() == self.observations.keys()
            assert_same(self.observations, observation, index)
            assert_same(self.infos, infos[AGENTS[seat]], index)
            self.seen["sat out"] += not observation["pieces"][0] and not game.over
            self.seen["waiting rows"] += observation["incoming"][0]


def assert_same(ours, theirs, index):
    for key, value in theirs.items():
        assert np.array_equal(ours[key][index], value), key


def play_placements(steps, seed, matches=2, **options):
    """Every board plays well, but tries tucks, and has slips and spells of carelessness."""
    observe = [*COUNTS, "features", "afterstates"]
    both, dice = Lockstep(matches, seed, observe=observe, **options), random.Random(seed)
    for step in range(steps):
        actions = []
        for mask, features in zip(
            both.infos["action_mask"], both.observations["features"], strict=True
        ):
            allowed, luck = np.flatnonzero(mask), dice.random()
            tucks = allowed[allowed >= len(mask) // 4] if options.get("tucks") else []
            if luck < (0.12 if step % 50 < 40 else 0.8):
                actions.append(dice.randrange(len(mask)))
            elif luck < 0.3 and len(tucks):
                actions.append(dice.choice(tucks))
            else:
                actions.append(np.where(mask, features @ WEIGHTS, -np.inf).argmax())
        both.step(actions)
    return both.seen


def play_ticks(steps, seed, **options):
    """Both boards tap the keys of good placements, at their own speeds, with some slips."""
    both, dice = Lockstep(1, seed, step="tick", observe=COUNTS, **options), random.Random(seed)
    keys, plans, pieces = both.envs[0].seat.actions, [[], []], [None, None]
    for _ in range(steps):
        for seat, game in enumerate(both.envs[0].match.games):
            if pieces[seat] != (now := (game, game.pieces, game.piece is None)):
                pieces[seat], plans[seat] = now, []
                if (choices := Choices(game, hold=False, tucks=False)).allowed:
                    worth = np.where(choices.mask(), choices.features() @ WEIGHTS, -np.inf)
                    plan = [keys.index(key) for key in choices.presses(int(worth.argmax()))]
                    plans[seat] = [dice.choice([0, 0, 0, 1, 6])] * dice.randrange(3) + plan
        both.step([plan.pop(0) if plan else dice.randrange(len(keys)) for plan in plans])
    return both.seen


@pytest.mark.parametrize("rules", SHIPPED)
def test_matches_under_each_rule_set(rules):
    seen = play_placements(60, 1, rules=rules, size=(4, 10), hold=True, tucks=True)
    assert seen["rises"], seen
    can_lose = rules != "master.arcade"  # Those rules leave the loss to their mod.
    assert bool(seen["result 1"] + seen["result -1"]) == can_lose, seen


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize("threads", [1, 2])
def test_matches_that_end_and_start_again(mode, threads):
    seen = play_placements(
        50, 2, 3, size=(4, 7), autoreset=mode, threads=threads, tucks=True, limit=11
    )
    assert all(seen[each] for each in ("rises", "result 1", "result -1", "cut")), seen


@pytest.mark.parametrize("pace", [0.1, 0.7, 7, 60])
@pytest.mark.parametrize("rules", ["modern", "nes"])
def test_each_pace(rules, pace):
    seen = play_placements(40, 3, rules=rules, size=(4, 12), pace=pace, reward="attack")
    assert seen["attacks"] and seen["waiting rows"], seen


def test_a_board_sits_out_while_its_rows_clear():
    assert play_placements(40, 4, rules="nes", size=(4, 12), start_level=18)["sat out"]


def test_a_seat_that_sits_out_is_not_told_that_its_action_was_masked():
    env, sat_out = parallel_env(rules="nes", size=(4, 12), queue="I" * 9, start_level=18), 0
    shown = env.reset(seed=1)[0]
    for _ in range(4):  # An I that lies flat fits only in column 0, and clears a row there.
        has_piece = bool(shown["player_0"]["pieces"][0])
        shown, *_, infos = env.step({"player_0": 1, "player_1": 4})
        assert infos["player_0"]["masked"] == has_piece
        sat_out += not has_piece
    assert sat_out


@pytest.mark.parametrize("rank_by", ["score", "time"])
def test_both_boards_reach_the_goal_together(rank_by, write):
    mode = write("mode.toml", f'rank_by = "{rank_by}"\n[goal]\npieces = 4\nsurvive = true\n')
    seen = play_placements(50, 6, mode=mode)
    assert seen["result 0"] and bool(seen["result 1"]) == (rank_by == "score"), seen


def test_a_duel_speeds_up_and_its_garbage_grows():
    both = Lockstep(1, 5, mode="duel", size=(6, 30), observe=[*COUNTS, "features"], pace=0.5)
    dice, most_growth = random.Random(5), 1
    for _ in range(220):
        worth = both.observations["features"] @ WEIGHTS + [
            [dice.random() for _ in range(24)] for _ in AGENTS
        ]
        both.step(np.where(both.infos["action_mask"], worth, -np.inf).argmax(axis=1))
        most_growth = max(most_growth, both.batch._boards.memory.rivalries["growth"][0])
    assert most_growth >= 2 and both.seen["rises"]


@pytest.mark.parametrize("seed", range(2 * len(SEEDS)))
def test_matches_that_are_drawn_at_random(seed, write):
    dice = random.Random(seed)
    options = random_match(dice, write) | {"reward": dice.choice(["win", "score", "attack"])}
    more = {"hold": dice.random() < 0.5, "tucks": dice.random() < 0.6}
    more["pace"] = dice.choice([0.5, 2, 9, 60])
    seen = play_placements(30, seed, **options, **more) + play_ticks(200, seed, **options)
    assert seen["locks"] >= 30, seen


@pytest.mark.parametrize(
    "table, value",
    [("wait_ticks", 40), ("most_rising_rows", 1), ("cancels", False), ("ticks_a_piece", 29)],
)
def test_a_kernel_that_is_slightly_wrong_is_caught(table, value, monkeypatch):
    spoil_tables(monkeypatch, table, value)
    with pytest.raises(AssertionError):
        play_placements(80, 1, size=(4, 10))
