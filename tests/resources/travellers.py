"""Ways to start Journey, and model players of three levels to send through it."""

import json
import random

from tetris_ecs import Bot, Game, Landing
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.roster import Normal
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.game import game_from

STROLL, HIKE, CLIMB = range(3)
NAMES = ["meadow", "dunes", "shore", "deep", "cave", "volcano", "city", "ring"]
PASSPORT = "journey.journey.Passport"


def journey(seed=1, **passport):
    saved = {PASSPORT: json.dumps(passport)}
    return game_from(recipe_for(mode="journey", seed=seed).changed(saved=saved))


def answer(game, *cards):
    for card in cards:
        game.choose(card)
        game.tick()
    return game


def at(place, way=HIKE, seed=1):
    """A game at this place, whose first piece has just entered."""
    game = answer(journey(seed, furthest=7), way, NAMES.index(place))
    while not game.board.falling:
        game.tick()
    return game


def own(game, name):
    """The mod's state of this name, or its component of this name on each entity that has one."""
    schedule = game._world.schedule
    [kind] = [each for each in (*schedule.states, *schedule.components) if each.__name__ == name]
    if kind in schedule.states:
        return game.board[kind]
    return [each for _, (each,) in game.board.query(kind)]


class Clumsy(Bot):
    """Sees a place that fits and never holds, but puts a share of its pieces anywhere at all."""

    holds = tucks = False

    def __init__(self, blunders, seed):
        self.blunders, self.dice, self.is_blundering = blunders, random.Random(seed), False

    def think(self, view):
        self.is_blundering = self.dice.random() < self.blunders
        return super().think(view)

    def judge(self, landing: Landing):
        if self.is_blundering:
            return self.dice.random()
        return landing.lines - landing.landing_height - 1.5 * landing.holes + self.dice.random()


def child(game: Game):
    """Takes four seconds over a piece, and throws away one in four."""
    return Pilot(game, (Clumsy(0.25, game.seed), None), 0.25)


def casual(game: Game):
    return Pilot(game, (Normal(), None), 0.5)


def keen(game: Game):
    return Pilot(game, (Normal(), None), 1.0)


def travel(game, pilot, until=lambda: False, minutes=60):
    while not (game.over or until()) and game.ticks < minutes * 3600:
        pilot.play()
        game.tick()
    return game
