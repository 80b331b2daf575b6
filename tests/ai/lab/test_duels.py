"""The compiled duels play move for move as the bots do in a real match."""

import json
import random
import shutil

import numpy as np
import pytest

from tests.support import DATA
from tetris_ecs import Match
from tetris_ecs.ai.beam.bot import BeamBot
from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.ai.lab.duels.game import play, play_dealt
from tetris_ecs.ai.lab.duels.records import SHAPES
from tetris_ecs.ai.roster import Expert
from tetris_ecs.ai.view import view_of
from tetris_ecs.ai.weights import read_weights
from tetris_ecs.engine.board.state import Incoming

pytestmark = pytest.mark.slow  # It compiles the kernel.

TURNS, NODES = 60, 20


def place_by(bot, game):
    view = view_of(game)
    plan = [each for each in bot.think(view) if each][-1]
    wanted = plan.hold, view.moves.grid.cells(plan.rest.bits)
    [placement] = [each for each in game.placements() if (each.hold, each.cells) == wanted]
    game.tap(*placement.presses)


def real_duel(heuristics, queue, seed):
    """Play a real match in turns. Returns its games, and the gaps that each was dealt."""
    match = Match(2, seed=seed, queue=queue, fixed_level=True)
    bots, gaps = [BeamBot(each, NODES) for each in heuristics], [[], []]
    while not match.over and match.games[0].pieces < TURNS:
        for bot, game in zip(bots, match.games, strict=True):
            place_by(bot, game)
        match.tick(2)
        for game, own in zip(match.games, gaps, strict=True):
            attacks = game.board[Incoming].attacks
            own += [each.gap for each in attacks if each.ready_on > game.ticks + 10]
        match.tick(25)
    return match.games, np.array([own + [0] * (TURNS - len(own)) for own in gaps])


def columns_of(game):
    view = view_of(game)
    cells = view.moves.grid.cells(view.stack)
    return [sum(1 << y for x, y in cells if x == column) for column in range(10)]


@pytest.mark.parametrize("seed", range(8))
def test_the_kernel_plays_the_same_duel_as_the_bots_and_the_systems(seed):
    dice = random.Random(seed)
    queue = "".join("".join(dice.sample(SHAPES, 7)) for _ in range(12))
    # A wild player builds high and ragged, and so reaches the rare cases.
    wild = Heuristic(
        *(round(each * dice.uniform(0, 2)) + dice.randint(-20, 20) for each in Heuristic())
    )
    heuristics = (
        Expert().heuristic,
        wild._replace(over_half=0, over_quarter=0, middle_danger=0) if seed % 2 else wild,
    )
    games, gaps = real_duel(heuristics, queue, seed)
    players = play_dealt(heuristics, NODES, np.array([SHAPES.index(n) for n in queue]), gaps)
    assert [
        (p["pieces"], p["attack"], p["has_lost"], p["stack"][0, :10].tolist()) for p in players
    ] == [
        (game.pieces, game.attack, game.over and not game.won, columns_of(game)) for game in games
    ]
    assert players["next_attack"].sum() > 0  # Garbage was exchanged.


def test_tuning_mends_bad_weights_resumes_exactly_and_its_weights_play(cli, tmp_path, write):
    careless = write("careless.toml", "[search]\nrow_transition = 0.15")
    words = "lab", "tune", "--weights", careless, "--nodes", 5, "--trials", 40, "--out"
    cli(*words, tmp_path / "whole", "--generations", 5)
    cli(*words, tmp_path / "parts", "--generations", 2, "--jobs", 1)
    assert "Generation 3: 0." in cli(*words, tmp_path / "parts", "--generations", 5).out
    whole, parts = (read_weights(tmp_path / name / "weights.toml") for name in ("whole", "parts"))
    assert whole.search == parts.search
    rivals = whole.heuristic, read_weights(careless).heuristic
    losses = sum(play(rivals, 5, (9, seed), 500)["has_lost"] for seed in range(60))
    assert 2 * losses[0] < losses[1]
    bot = "--bot", tmp_path / "whole" / "weights.toml", "--games", 2, "--pieces", 3, "--jobs", 2
    assert [
        each["pieces"] for each in json.loads(cli("simulate", *bot, "--json").out)["games"]
    ] == [3, 3]


def test_each_command_refuses_the_others_weights_and_folder(cli, tmp_path):
    assert "no table [weights]" in cli("lab", "evaluate", "--weights", "expert", status=1).err
    assert "no table [search]" in cli("lab", "tune", "--weights", "dt10", status=1).err
    folder = shutil.copytree(DATA / "stored" / "training", tmp_path / "run")
    assert "a run of 'train'" in cli("lab", "tune", "--out", folder, status=1).err
