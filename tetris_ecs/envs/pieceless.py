"""Refuses a game that has no pieces, for an agent whose actions are placements."""

from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import game_from
from tetris_ecs.play.placing import pick_focus
from tetris_ecs.rules.errors import TetrisError

WAIT_SECONDS = 30  # Of play. A mod may hold the first piece back, as for a countdown.


def check_has_pieces(recipe: Recipe) -> None:
    """Refuse a game whose mods give the player no piece. Only playing it can tell."""
    if not recipe.mods or (game := game_from(recipe)).over:
        return
    for _ in range(round(WAIT_SECONDS * game.board.ticks_per_second)):
        if game.piece is not None or game.pieces:
            return
        if game.question is not None:
            pick_focus(game)
        game.tick()
    names = " and ".join(mod.name for mod, _ in recipe.mods)
    raise TetrisError(
        f"The game with {names} has no pieces to place. Press its keys instead, with "
        'tetris_ecs.envs:TetrisECS-v0 or step="tick".'
    )
