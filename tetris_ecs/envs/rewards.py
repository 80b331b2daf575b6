"""The reward: the growth of one of a game's totals, or of a figure that a mod shows."""

from collections.abc import Mapping
from typing import Any

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.figure import Figure
from tetris_ecs.envs.options import one_of
from tetris_ecs.play.game import Game

TOTALS = ("lines", "score", "attack", "win")  # Each is a key of `info`.


def rewarding_figures(recipe: Recipe) -> dict[str, Figure]:
    """A game's figures by label. One with the name of a total goes by "figure:label"."""
    figures = [figure for mod, _ in recipe.mods for figure in mod.figures]
    return {
        f"figure:{each.label}" if each.label in TOTALS else each.label: each for each in figures
    }


class Reward:
    """Pays one agent for each step: by how much its total has grown since the step before."""

    def __init__(self, name: str, recipe: Recipe) -> None:
        figures = rewarding_figures(recipe)
        self.name = one_of("reward", name, [*TOTALS, *figures])
        self._label, self._sign = "", 1
        if figure := figures.get(self.name):
            # A learner seeks the most reward, so where the lowest is best it is paid for a fall.
            self._label, self._sign = figure.label, -1 if figure.rank == "lowest" else 1
        self._paid: float = 0

    def begin(self, game: Game) -> None:
        """Begin an episode. What a figure starts at has not been earned."""
        self._paid = self._figure(game) if self._label else 0

    def pay(self, game: Game, info: Mapping[str, Any]) -> float:
        """The reward for all that has happened since the last call."""
        before, self._paid = self._paid, self._figure(game) if self._label else info[self.name]
        return float(self._paid - before)

    def _figure(self, game: Game) -> float:
        return self._sign * game.figures[self._label]

    def check(self, recipe: Recipe) -> None:
        """Refuse a game that lacks the figure."""
        one_of("reward", self.name, [*TOTALS, *rewarding_figures(recipe)])
