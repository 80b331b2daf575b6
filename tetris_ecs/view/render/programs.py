"""Loads the game's own shader programs, from `resources/shaders`."""

import arcade.gl
import arcade.resources

from tetris_ecs.content.files.folders import resources

# A texture unit each, so that all stay bound.
STACK_UNIT, GLYPHS_UNIT, PICTURE_UNIT, TILES_UNIT, BACKDROP_UNIT = range(5)


def load_program(context: arcade.gl.Context, name: str, **defines: int) -> arcade.gl.Program:
    """Compile NAME.vert with NAME.frag. `defines` replace the values of their `#define`s."""
    assert isinstance(context, arcade.ArcadeContext)  # As every window's is.
    folder = resources() / "shaders"
    # An `#include` names its folder by this handle, since arcade would cut a path at a space.
    arcade.resources.add_resource_handle("tetris-ecs-shaders", folder)
    return context.load_program(
        vertex_shader=folder / f"{name}.vert",
        fragment_shader=folder / f"{name}.frag",
        defines={key: str(value) for key, value in defines.items()},
    )
