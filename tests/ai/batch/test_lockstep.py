"""The kernel is held to the engine, step for step.

LOCKSTEP_SEEDS lengthens the test of rule sets that are drawn at random.
"""

import random
from collections import Counter, defaultdict

import gymnasium
import numpy as np
import pytest
from pydantic import BaseModel

from tests.ai.batch.games import SEEDS, SHIPPED, WEIGHTS, random_game, random_match, spoil_tables
from tetris_ecs import LastLock, PieceLocked, Scored, Tally, TetrisError
from tetris_ecs.content.files.places import RULES
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.envs.choices import Choices

SINGLE = {"tick": "TetrisECS-v0", "placement": "TetrisECSPlacement-v0"}
BATCH = {"tick": "TetrisECSBatch-v0", "placement": "TetrisECSPlacementBatch-v0"}


class Lockstep:
    """A batch, and a single environment for each of its boards. `seen` counts what has happened."""

    def __init__(self, step, count, seed, **options):
        self.batch = gymnasium.make_vec(f"tetris_ecs.envs:{BATCH[step]}", count, **options)
        make = gymnasium.make
        self.singles = [make(SINGLE[step], **options).unwrapped for _ in range(count)]
        self.seen, self.ended = Counter(), [False] * count
        self.observations, self.infos = self.batch.reset(seed=seed)
        assert self.infos["seed"].tolist() == list(range(seed, seed + count))
        for index in range(count):
            self.compare(index, *self.restart(index))

    def restart(self, index):
        shown = self.singles[index].reset(seed=int(self.infos["seed"][index]))
        game = self.singles[index].game
        world_of(game).event_listeners.append(lambda event: self.count(game, event))
        return shown

    def count(self, game, event):
        if isinstance(event, Scored):
            self.seen["lines"] += event.rows
            self.seen[f"{event.spin} spins"] += 1
            self.seen["back to back"] += event.back_to_back > 0
            self.seen["combos"] += event.combo > 0
            self.seen["perfect clears"] += event.perfect
        if isinstance(event, PieceLocked):
            self.seen["locks"] += 1
            self.seen["high locks"] += max(y for _, y in event.cells) >= game.height - 2
            self.seen["locks by timer"] += game[LastLock].by_timer

    def step(self, actions):
        self.observations, rewards, terminated, truncated, self.infos = self.batch.step(actions)
        assert not truncated.any()
        for index, single in enumerate(self.singles):
            if self.ended[index]:
                (observation, info), reward, is_over = self.restart(index), 0, False
                self.seen["later games"] += 1
            else:
                observation, reward, is_over, _, info = single.step(actions[index])
            self.compare(index, observation, info)
            assert (rewards[index], terminated[index]) == (reward, is_over)
            self.ended[index] = is_over

    def compare(self, index, observation, info):
        game = self.singles[index].game
        assert observation.keys() == self.observations.keys()
        for ours, theirs in ((self.observations, observation), (self.infos, info)):
            for key, value in theirs.items():
                assert np.array_equal(ours[key][index], value), (key, game, game.seed)
        board = self.batch._boards.memory.boards[index]
        assert (board["ticks"], board["level"]) == (game.ticks, game.board[Tally].level)


def play_placements(steps, seed, count=2, **options):
    """The first board plays well. The others have spells of carelessness, and try any tuck."""
    observe = ["features", "afterstates", "combo", "back_to_back", "incoming"]
    both, dice = Lockstep("placement", count, seed, observe=observe, **options), random.Random(seed)
    for step in range(steps):
        actions = []
        for index, mask in enumerate(both.infos["action_mask"]):
            worth = both.observations["features"][index] @ WEIGHTS
            if index and step // 12 % 2 == 0 and dice.random() < 0.8:
                allowed = np.flatnonzero(mask)
                tucks = allowed[allowed >= len(mask) // 4] if options.get("tucks") else []
                actions.append(dice.choice(tucks) if len(tucks) else dice.randrange(len(mask)))
            else:
                actions.append(np.where(mask, worth, -np.inf).argmax())
        both.step(np.array(actions))
        both.seen["masked"] += both.infos["masked"].sum()
    return both.seen


def play_ticks(steps, seed, count=2, **options):
    """The first board plays well. The others often stray, wait, and fidget on the ground."""
    both, dice = Lockstep("tick", count, seed, observe=["combo"], **options), random.Random(seed)
    keys, plans = both.batch.actions, [[] for _ in range(count)]
    pieces = [None] * count
    for _ in range(steps):
        actions = []
        for index, single in enumerate(both.singles):
            game = single.game
            if pieces[index] != (now := (game, game.pieces, game.piece is None)):
                pieces[index], plans[index] = now, []
                if game.piece and not game.over:
                    plans[index] = plan_keys(game, keys, dice, strays=index > 0)
            actions.append(plans[index].pop(0) if plans[index] else dice.randrange(len(keys)))
        both.step(np.array(actions))
    return both.seen


def plan_keys(game, keys, dice, strays):
    choices = Choices(game, hold=True, tucks=True)
    worth = np.where(choices.mask(), choices.features() @ WEIGHTS, -np.inf)
    plan = [keys.index(key) for key in choices.presses(int(worth.argmax()))]
    if strays and game.pieces % 16 >= 8:  # It piles them up where they enter.
        return [keys.index("soft_drop")] * game.height
    if strays and dice.random() < 0.6:
        no_drop = [number for number, key in enumerate(keys) if key != "hard_drop"]
        fidgets = dice.choices(no_drop, k=dice.choice([3, 10, 40]))
        return plan[: dice.randrange(len(plan))] + fidgets + [0] * dice.choice([0, 0, 30])
    return plan + [keys.index("soft_drop")] * 4


@pytest.mark.slow
def test_each_shipped_rule_set_is_either_compared_below_or_refused_by_the_kernel():
    assert {"modern", "nes", "party", "gameboy-1989", "ten-speed"} < set(SHIPPED)
    for name in RULES.names().keys() - SHIPPED:
        with pytest.raises(TetrisError, match="its limit is"):
            gymnasium.make_vec(f"tetris_ecs.envs:{BATCH['tick']}", rules=name, size=(20, 20))


@pytest.mark.slow
@pytest.mark.parametrize("rules", SHIPPED)
def test_placements_under_each_rule_set(rules):
    seen = play_placements(50, 1, rules=rules, size=(6, 10), hold=True, tucks=True, reward="score")
    assert seen["lines"] > 10 and seen["high locks"] and seen["masked"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", SHIPPED)
def test_ticks_under_each_rule_set(rules):
    level = {"nes": 18, "gameboy": 15, "gameboy-1989": 9, "ten-speed": 9}.get(rules, 11)
    seen = play_ticks(400, 1, rules=rules, size=(5, 7), start_level=level, reward="score")
    assert seen["lines"] > 2 and seen["high locks"]


# A T-spin triple, which takes the longest kick, over a T-spin double.
SLOTS = {
    "board": ["XX...", "X....", "X.XXX", "X..XX", "X.XXX", "X..XX", "X...X", "XX.XX"],
    "size": (5, 11),
    "queue": "TTSZ" * 5,
}


@pytest.mark.slow
@pytest.mark.parametrize("play, steps", [(play_placements, 60), (play_ticks, 700)])
def test_play_that_spins_and_lives_in_the_top_rows(play, steps):
    more = {"hold": True, "tucks": True} if play is play_placements else {}
    seen = play(steps, 2, 3, **SLOTS, reward="attack", **more)
    wanted = ("full spins", "mini spins", "back to back", "combos", "high locks", "later games")
    assert all(seen[each] for each in wanted), seen


GAMES = [
    {},
    {"rules": "party"},
    {"shapes": "pentominoes", "size": (32, 12)},
    {"shapes": "small", "size": (4, 40), "mode": "sprint:lines=6"},
    {"mode": "dig:rows=3", "size": (4, 12)},
    {"mode": "b-type", "rules": "nes", "start_level": 19},
    {"mode": "zen", "size": (4, 6)},
    {"mode": "marathon:score=150", "size": (4, 12)},
    {"mode": "ultra:seconds=0.3", "fixed_level": True},
    {"mode": "puzzle", "size": (4, 8), "queue": "IOO"},
    {"board": ["XXXXXXXXXX", "====..====", "XXXX..XXXX"], "queue": "OO", "start_level": 20},
]


@pytest.mark.slow
@pytest.mark.parametrize("options", GAMES, ids=str)
def test_modes_shapes_sizes_and_starting_boards(options):
    seen = play_placements(25, 3, **options) + play_ticks(150, 3, **options)
    assert seen["lines"] or seen["later games"] or seen["high locks"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_rule_sets_that_are_drawn_at_random(seed, write):
    dice = random.Random(seed)
    options = random_game(dice, write) | {"reward": dice.choice(["lines", "score", "attack"])}
    more = {"hold": dice.random() < 0.5, "tucks": dice.random() < 0.7}
    seen = play_placements(25, seed, **options, **more) + play_ticks(200, seed, **options)
    assert seen["locks"] >= 25 and (seen["lines"] or seen["later games"] or seen["high locks"])


# The keys that the games above need not vary, since a batch refuses them or cannot reach them.
BEYOND_THE_KERNEL = {
    "rules.bomb.reach",  # A batch has no action that sets off a bomb.
    "rules.board.wrap",  # A ring is refused.
    "rules.board.floor",  # It turns only the picture and the keys.
    "mode.how_to_play",  # Only words.
    "mode.hide",  # Only the screens read it.
    "mode.tune",  # Likewise.
    "mode.backdrop",
    "mode.tempo",  # Only mods follow the beat.
    "mode.round",  # A drill is refused.
}


def values_in(model, path):
    for key, value in model:
        if isinstance(value, BaseModel):
            yield from values_in(value, f"{path}.{key}")
        else:
            yield f"{path}.{key}", repr(value)


def test_every_key_of_the_rules_and_the_mode_takes_several_values_in_lockstep(write):
    """So a new key fails here, until it is played in step with the kernel or listed above."""
    recipes = [recipe_for(name) for name in SHIPPED] + [recipe_for(**each) for each in GAMES]
    recipes += [recipe_for(**random_game(random.Random(seed), write)) for seed in range(8)]
    recipes += [recipe_for(**random_match(random.Random(seed), write)) for seed in range(8)]
    values = defaultdict(set)
    for setup in (recipe.setup for recipe in recipes):
        for key, value in [*values_in(setup.rules, "rules"), *values_in(setup.mode, "mode")]:
            values[key].add(value)
    assert {key for key, taken in values.items() if len(taken) == 1} == BEYOND_THE_KERNEL


@pytest.mark.slow
@pytest.mark.parametrize(
    "table, value",
    [("lock_resets", 14), ("hard_drop_points", 1), ("combo_points", 49), ("full_spin_kick", 1)],
)
def test_a_kernel_that_is_slightly_wrong_is_caught(table, value, monkeypatch):
    spoil_tables(monkeypatch, table, value)
    with pytest.raises(AssertionError):
        if table == "full_spin_kick":  # Only the play of tucks meets a spin that it decides.
            play_placements(60, 2, 3, **SLOTS, hold=True, tucks=True, reward="attack")
        else:
            play_ticks(900, 2, 3, **SLOTS, start_level=12)
