"""Model players with one habit each, for testing what the coach makes of them."""

import itertools
import random

from tetris_ecs.play.coaching.stack_shape import stack_shape_of


def _places(game):
    return [each for each in game.placements() if not each.hold and "soft_drop" not in each.presses]


def _untidiness(stack, place):
    after = stack.with_piece(place.cells).cleared()
    heights = after.heights
    bumps = sum(abs(left - right) for left, right in itertools.pairwise(heights))
    return 9 * len(after.holes) + bumps + max(y for _, y in place.cells) + sum(heights)


def _tidiest(game, places):
    stack = stack_shape_of(game)
    return min(places, key=lambda place: _untidiness(stack, place))


def middle_dropper(game, dice):
    return ["hard_drop"]


def masher(game, dice):
    turns = ["rotate_cw"] * dice.randrange(4)
    return [*turns, *[dice.choice(["left", "right"])] * dice.randrange(6), "hard_drop"]


def sloppy_stacker(game, dice):
    """Puts each piece somewhere low, and never minds what is under it."""
    places = sorted(_places(game), key=lambda place: sum(y for _, y in place.cells))
    return dice.choice(places[:8]).presses


def row_hoarder(game, dice):
    """Keeps a tidy stack and a well, and never fills the well."""
    beside = [each for each in _places(game) if max(each.cells)[0] < game.width - 1]
    return _tidiest(game, beside).presses


def tidy_stacker(game, dice):
    return _tidiest(game, _places(game)).presses


def wasteful_presser(game, dice):
    """Stacks as well, but goes to and fro first."""
    return ["left", "right", *tidy_stacker(game, dice)]


def played_by(player, game, *, seconds_a_piece=2.0, lines=12, seed=0):
    """The game, played until it is over or has so many lines."""
    dice = random.Random(seed)
    if game.journal.entries is None:
        game.journal.entries = []
    while not game.over and game.lines < lines:
        if game.piece is not None:
            game.tap(*player(game, dice))
        game.tick(round(seconds_a_piece * 60))
    return game
