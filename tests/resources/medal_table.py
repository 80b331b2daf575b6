"""Prints the table of mashers and bots in docs/players/games.md. It takes about five minutes.

Run it as `python -m tests.resources.medal_table`, with the names of any games to limit it to.
"""

import itertools
import sys

from tests.resources.players import MASHERS, PERIODS, mashed_to_the_end, medals_of, played_by
from tetris_ecs import Game
from tetris_ecs.engine.board.watching import read_figures

SEEDS = {"master": 10, "pairs": 30, "sand": 5, "rogue": 10, "co-op": 10}  # Of the mashers.
BOTS = ["easy", "hard"]
MOST_PIECES = 1000


def best_of(games):
    """The best result among some games, and how many of them earned each number of medals."""
    results = [(read_figures(game.board)[0], medals_of(game)) for game in games]
    best = max((reading for reading, _ in results), key=lambda reading: reading.value)
    return f"{best.merit}, and {[[won for _, won in results].count(n) for n in range(4)]}"


def is_done(game):
    return medals_of(game) == 3 or game.pieces >= MOST_PIECES


if __name__ == "__main__":
    print("The best result, and the games that earned [no medal, bronze, silver, gold]")
    for name in sys.argv[1:] or SEEDS:
        tries = itertools.product(range(SEEDS[name]), MASHERS, PERIODS)
        mashed = (mashed_to_the_end(Game(mode=name, seed=seed), *how) for seed, *how in tries)
        print(name, "mashers:", best_of(mashed), flush=True)
        for bot in BOTS:
            played = (played_by(Game(mode=name, seed=seed), bot, is_done) for seed in (1, 2, 3))
            print(name, f"{bot}:", best_of(played), flush=True)
