"""The medals of the five games take skill. `medal_table.py` plays many more games."""

import pytest

from tests.resources.players import MASHERS, PERIODS, mashed_to_the_end, medals_of, played_by
from tetris_ecs import Game

GAMES = ["master", "pairs", "rogue", "co-op", "sand"]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("masher", MASHERS)
@pytest.mark.parametrize("name", GAMES)
def test_mashing_earns_no_medal(name, masher):
    periods = PERIODS[:1] if name == "sand" else PERIODS  # A game of Sand takes a second.
    for seed, period in enumerate(periods):
        game = mashed_to_the_end(Game(mode=name, seed=seed), masher, period)
        assert (game.over, medals_of(game)) == (True, 0)


def test_a_chain_of_five_by_luck_earns_none():
    game = mashed_to_the_end(Game(mode="pairs", seed=6), MASHERS[1], 4)
    assert (game.figures["Best chain"], medals_of(game)) == (5, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bot", "medals"),
    [
        ("master", "normal", 1),
        ("pairs", "easy", 2),
        ("rogue", "normal", 3),
        ("co-op", "normal", 2),
        ("sand", "normal", 1),
    ],
)
def test_skill_earns_them(name, bot, medals):
    game = played_by(Game(mode=name, seed=2), bot, until=lambda game: medals_of(game) >= medals)
    assert medals_of(game) >= medals
