"""Mods' pictures as textures. Each file is read when it is first drawn."""

import arcade.gl

from tetris_ecs.engine.modding.assets import Image

MOST_PICTURES = 256
PIXEL_ART_SIDE = 32  # A picture no larger keeps its edges sharp when it is enlarged.


class Pictures(dict[str, arcade.gl.Texture2D]):
    """A cache of textures by path. A picture that cannot be read raises a `TetrisError`."""

    def __init__(self, context: arcade.gl.Context) -> None:
        self._context = context

    def __missing__(self, path: str) -> arcade.gl.Texture2D:
        if len(self) >= MOST_PICTURES:
            self.clear()
        size, pixels = Image(path).pixels()
        edge = arcade.gl.CLAMP_TO_EDGE
        texture = self[path] = self._context.texture(size, data=pixels, wrap_x=edge, wrap_y=edge)
        texture.build_mipmaps()
        enlarged = arcade.gl.NEAREST if max(size) <= PIXEL_ART_SIDE else arcade.gl.LINEAR
        texture.filter = arcade.gl.LINEAR_MIPMAP_LINEAR, enlarged
        return texture
