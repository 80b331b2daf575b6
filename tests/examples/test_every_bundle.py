"""What holds for all three example bundles."""

import json
import random

import pytest

from tests.engine.systems.test_no_private_door import assert_uses_only_public_names
from tests.support import ROOT, replayed
from tetris_ecs import Block, Match, Position

EXAMPLES = ["rockpool", "lighthouse", "ringfall"]


def colors(game):
    return {cell: block.color for _, (cell, block) in game.query(Position, Block)}


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_it_passes_the_check(name, cli, context):
    assert "went the same way" in cli("check", name).out


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_is_short_and_uses_only_public_names(name):
    text = (ROOT / "examples" / name / "mods" / f"{name}.py").read_text("utf-8")
    assert text.count("\n") <= 100
    assert_uses_only_public_names(text)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_match_of_two_replays(name, tmp_path):
    match, dice = Match(2, mode=name, seed=2), random.Random(1)
    for _ in range(120):
        for game in match.games:
            if name == "rockpool":
                game.point(dice.randrange(game.width), dice.randrange(4))
            game.press(action := dice.choice(sorted(game.board.actions)))
            game.release(action)
        match.tick(2)
    again = replayed(match, tmp_path / "a.replay").games
    one, other = map(colors, match.games)
    assert [*map(colors, again)] == [one, other]
    assert one != other


@pytest.mark.slow
@pytest.mark.parametrize(("name", "least"), [("lighthouse", 20), ("ringfall", 7)])
def test_a_bot_plays_those_with_pieces(name, least, cli):
    options = "--games", 1, "--pieces", 60, "--pace", 2, "--seed", 1, "--json"
    [game] = json.loads(cli("simulate", "--mode", name, "--bot", "hard", *options).out)["games"]
    assert game["pieces"] == 60
    assert game["lines"] >= least


def test_a_bot_refuses_the_one_without(cli):
    assert "no pieces" in cli("simulate", "--mode", "rockpool", "--bot", "hard", status=1).err
