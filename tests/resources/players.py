"""Players without skill and with it, who play a whole game from its start."""

import itertools
import random

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.play.score_records import ranked_figure

MOST_SECONDS = 1200  # Of the game's own time.


def _drop(game):
    """Master has no hard drop, so there it is Down, often enough to reach the floor."""
    return ["hard_drop"] if "hard_drop" in game.board.actions else ["soft_drop"] * 22


def only_drops(game, dice):
    return itertools.repeat(_drop(game))


def random_keys(game, dice):
    """A sideways key counts for a tenth of the board, which in Sand is four grains."""
    keys, stride = sorted(game.board.actions), max(1, game.width // 10)
    while True:
        key = dice.choice(keys)
        yield [key] * (stride if key in ("left", "right") else 1)


def wall_to_wall(game, dice):
    return itertools.cycle([side] * game.width + _drop(game) for side in ("left", "right"))


def random_places(game, dice):
    while True:
        steps = dice.randrange(game.width // game.players + 1) - game.width // game.players // 2
        turns = ["rotate_cw"] * dice.randrange(4)
        yield [*turns, *["right" if steps > 0 else "left"] * abs(steps), *_drop(game)]


MASHERS = [only_drops, random_keys, wall_to_wall, random_places]
PERIODS = [4, 15, 45]  # Ticks from one move to the next.


def mashed_to_the_end(game, masher, period):
    """Every seat mashes, and any card is taken at random."""
    dice = random.Random(game.seed)
    seats = [masher(game, dice) for _ in range(game.players)]
    while not game.over and game.ticks < MOST_SECONDS * 60:
        if game.question is not None:
            game.choose(dice.randrange(len(game.question.cards)))
        for player, moves in enumerate(seats):
            if game.board.piece_of(game.board.players[player]) is not None:
                for key in next(moves):
                    game.press(key, player=player)
                    game.release(key, player=player)
        game.tick(period)
    return game


def played_by(game, bot, until, pace=None):
    """A built-in bot takes every seat, until the game ends or `until(game)` is true."""
    pilots = [Pilot(game, bot, pace, player=seat) for seat in range(game.players)]
    while not (game.over or until(game)):
        for _ in range(60):
            for pilot in pilots:
                pilot.play()
            game.tick()
    return game


def medals_of(game):
    """Those that its result has reached. A game that has no rank has none."""
    reading, marks = ranked_figure(game), mode_offer(game.board.setup.game).medals
    return 0 if reading is None else sum(reading.value >= mark for mark in marks)
