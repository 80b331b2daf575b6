"""The ranges that depend on a game's rules and shapes, and so cannot be declared on a model."""

from tetris_ecs.rules.limits import MAX_SIDE, MIN_SIDE
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.speed import top_level


def board_sides(setup: Setup) -> range:
    """The widths and heights of board that have room for its shapes."""
    return range(max(MIN_SIDE, setup.shape_set.span), MAX_SIDE + 1)


def start_levels(setup: Setup) -> range:
    """The levels that a menu offers to start at, under its rules."""
    return range(setup.rules.level.first, top_level(setup.rules) + 1)
