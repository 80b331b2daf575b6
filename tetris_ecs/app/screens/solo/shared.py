"""The screen of a co-op game."""

from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.content.setups import Recipe


def screen_class_for(recipe: Recipe) -> type[PlayScreen]:
    """The screen for one board, whether one person plays it or several."""
    return SharedScreen if recipe.setup.partners else PlayScreen


class SharedScreen(PlayScreen):
    """A game that several people play on one board."""
