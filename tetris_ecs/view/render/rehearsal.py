"""Runs a game's render systems off screen, for `check`."""

import arcade.gl

from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.themes import DEFAULT_THEME, load_theme
from tetris_ecs.play.autoplay import AutoPlayer
from tetris_ecs.play.game import game_from
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.components import ModProblem
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.skin import Skin

FRAMES, TICKS_A_FRAME = 40, 10
_PIXELS = 320, 240


def rehearse(context: arcade.gl.Context, recipe: Recipe) -> None:
    """Play and draw a short game, and raise if a render system fails or changes the game."""
    game, player = game_from(recipe), AutoPlayer()
    scene = Scene(Painter(context, Skin(load_theme(DEFAULT_THEME))))
    [entity] = scene.show(game.board)
    with context.framebuffer(color_attachments=[context.texture(_PIXELS)]).activate():
        for _ in range(FRAMES):
            before = game.checksum()
            scene.painter.begin(_PIXELS)
            scene.draw(TICKS_A_FRAME / 60)
            scene.painter.flush()
            if entity.has(ModProblem):
                raise TetrisError(entity.get(ModProblem).message)
            if game.checksum() != before:
                raise TetrisError(
                    f"A render system changes the board, on tick {game.ticks}. "
                    "Make changes in a system."
                )
            for _ in range(TICKS_A_FRAME):
                player.act(game)
                game.tick()
    scene.close()
