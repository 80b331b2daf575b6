"""What kind of game a set of mods makes, for the bots, the coach and the environments."""

from collections.abc import Iterable

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.game import game_from
from tetris_ecs.play.shown import has_its_own_clear, has_pieces


def mod_that_decides(mods: Iterable[Mod]) -> Mod | None:
    """The first mod that has its own idea of a good move, or None in a game of filling rows.

    Such a mod has a judge, or a clear of its own in place of the rows'.
    """
    for mod in mods:
        if mod.judges or mod.predictors or has_its_own_clear(mod):
            return mod
    return None


def deals_pieces(recipe: Recipe) -> bool:
    """Whether the game of a recipe has pieces, and so placements."""
    return not recipe.mods or has_pieces(game_from(recipe))
