"""The few draw calls that every picture is made of, through `arcade.gl`.

A call to OpenGL costs far more than a comparison, so what has not changed is not sent again.
"""

import contextlib
import functools
from collections.abc import Iterator
from typing import ClassVar

import arcade.gl
import arcade.resources
from pyglet.math import Mat4

from tetris_ecs.content.files.folders import resources
from tetris_ecs.view.render.backdrop import BackdropPass, Moment
from tetris_ecs.view.render.skin import Skin

QUAD_BYTES = 48  # A rectangle, a colour, and four numbers on how to fill it: see quads.vert.
_CORNERS = 4
# A texture unit each, so that all stay bound.
_STACK_UNIT, _GLYPHS_UNIT, _PICTURE_UNIT, _TILES_UNIT = range(4)
_QUAD_UNIFORMS = "glyphs", "picture", "screen", "style", "ink", "paper", "edge_ink", "swing", "clip"
AT_REST = 1.0, 0.0, 0.0, 0.0  # No swing: see place.glsl.
UNCLIPPED = -1e6, -1e6, 1e6, 1e6


def _load_program(context: arcade.gl.Context, name: str, **defines: str) -> arcade.gl.Program:
    assert isinstance(context, arcade.ArcadeContext)  # As every window's is.
    folder = resources() / "shaders"
    # An `#include` names its folder by this handle, since arcade would cut a path at a space.
    arcade.resources.add_resource_handle("tetris-ecs-shaders", folder)
    return context.load_program(
        vertex_shader=folder / f"{name}.vert",
        fragment_shader=folder / f"{name}.frag",
        defines=defines,
    )


class Passes:
    """The shader programs and the buffer of one `Painter`. Each frame starts with `clear`."""

    # Painters may share a context, as the window's and an export's do, and so its bound textures.
    _last_to_draw: ClassVar[object] = None

    def __init__(self, context: arcade.gl.Context, glyphs: arcade.gl.Texture2D) -> None:
        self.context, self._glyphs = context, glyphs
        self._quad_program = _load_program(context, "quads")
        self._stack_programs: dict[int, arcade.gl.Program] = {}  # By style of grid.
        self._stack_program = self._stack_program_for(0)
        self._quad_program["glyphs"], self._quad_program["picture"] = _GLYPHS_UNIT, _PICTURE_UNIT
        self._plain_quad_program = self._quad_program
        self._quad_program["swing"], self._quad_program["clip"] = AT_REST, UNCLIPPED
        self.picture = glyphs  # The texture that image quads show.
        self.tiles: arcade.gl.Texture2D | None = None  # The atlas of blocks' pictures.
        self._buffer = context.buffer(reserve=QUAD_BYTES, usage="stream")
        names = ["in_rect", "in_color", "in_how"]
        layout = arcade.gl.BufferDescription(self._buffer, "4f 4f 4f", names, instanced=True)
        # The stack's program reads no attributes, so it can use this array too. Rendering the
        # array and not its `Geometry` saves choosing the program again for each board.
        self._array = context.geometry([layout]).instance(self._quad_program)
        self._token = object()  # Stands for `self` in `_last_to_draw`, without keeping it alive.
        self._in_use: arcade.gl.Program | None = None
        self._stack_texture: arcade.gl.Texture2D | None = None
        self._uploaded = b""
        self._stack_pixels: object = None
        self._stack_uniforms: object = None
        self.backdrop_pass = BackdropPass(context)

    def _stack_program_for(self, grid_style: int) -> arcade.gl.Program:
        if grid_style not in self._stack_programs:
            program = _load_program(self.context, "stack", GRID=str(grid_style))
            program["stack"], program["swing"] = _STACK_UNIT, AT_REST
            self._stack_programs[grid_style] = program
        return self._stack_programs[grid_style]

    def prepare(self, pixels: tuple[int, int], skin: Skin) -> None:
        self._stack_program = self._stack_program_for(skin.grid_style)
        self._stack_pixels = self._stack_uniforms = None
        for program in (self._quad_program, self._stack_program):
            program["screen"], program["style"] = pixels, skin.style
            program["ink"], program["paper"] = skin.text[:3], skin.well[:3]
            program["edge_ink"] = skin.edge[:3]
        self._stack_program["grid"] = skin.grid_color
        self.backdrop_pass.prepare(pixels, skin)
        # Or arcade would also clear a window's depth buffer, which nothing reads.
        self.context.active_framebuffer.depth_mask = False
        self._reset_state()

    def _reset_state(self) -> None:
        """Set OpenGL's state and bind our textures again, since something else may have drawn."""
        Passes._last_to_draw = self._token
        self.context.enable_only(self.context.BLEND)
        self.context.blend_func = self.context.ONE, self.context.ONE_MINUS_SRC_ALPHA
        self._stack_texture = self._in_use = None
        self._glyphs.use(_GLYPHS_UNIT)
        self.picture.use(_PICTURE_UNIT)
        if self.tiles is not None:
            self.tiles.use(_TILES_UNIT)

    def show(self, picture: arcade.gl.Texture2D) -> None:
        self.picture = picture
        picture.use(_PICTURE_UNIT)

    @functools.cached_property
    def _tile_program(self) -> arcade.gl.Program:
        """The program for quads that can also draw blocks' pictures, compiled when one is met."""
        program = _load_program(self.context, "quads", TILES="1")
        program["tiles"] = _TILES_UNIT
        return program

    def show_tiles(self, tiles: arcade.gl.Texture2D | None) -> None:
        """Draw blocks' pictures from this atlas, or with None go back to the quicker program."""
        self.tiles, program = tiles, self._plain_quad_program
        if tiles is not None:
            program = self._tile_program
            tiles.use(_TILES_UNIT)
        if program is not self._quad_program:
            for name in _QUAD_UNIFORMS:
                program[name] = self._quad_program[name]
            self._quad_program, self._in_use = program, None

    def swing(self, swing: tuple[float, ...]) -> None:
        """Turn, scale and move all that is drawn from now on."""
        self._quad_program["swing"] = self._stack_program["swing"] = swing
        self._in_use = None

    def clip(self, edges: tuple[float, ...]) -> None:
        """Draw no part of a quad beyond this left, top, right and bottom."""
        self._quad_program["clip"] = edges
        self._in_use = None

    @contextlib.contextmanager
    def arcade_drawing(self, pixels: tuple[int, int]) -> Iterator[None]:
        """Set OpenGL up as arcade's own calls expect, and afterwards undo whatever was changed."""
        context, target = self.context, self.context.active_framebuffer
        assert isinstance(context, arcade.ArcadeContext)
        viewport, camera = target.viewport, context.current_camera
        context.blend_func = context.BLEND_DEFAULT
        context.view_matrix = Mat4()
        context.projection_matrix = Mat4.orthogonal_projection(
            0, pixels[0], 0, pixels[1], -100, 100
        )
        try:
            yield
        finally:
            target.use(force=True)
            if target.viewport != viewport:
                target.viewport = viewport
            if target.scissor is not None:
                target.scissor = None
            if context.wireframe:
                context.wireframe = False
            context.current_camera = camera
            self._reset_state()

    def clear(self, skin: Skin, moment: Moment) -> None:
        self.context.active_framebuffer.clear(color_normalized=skin.ground)
        self._in_use = None  # Before OpenGL 4.1, setting any program's uniform selects it.
        if Passes._last_to_draw is not self._token:
            self._reset_state()
        self.backdrop(moment)

    def backdrop(self, moment: Moment) -> None:
        self.backdrop_pass.draw(moment)
        self._in_use = None

    def quads(self, data: bytes) -> None:
        if data != self._uploaded:
            self._uploaded = data
            self._buffer.orphan(len(data))  # Or the write would wait for draws of the old data.
            self._buffer.write(data)
        self._draw(self._quad_program, len(data) // QUAD_BYTES)

    def stack(
        self,
        texture: arcade.gl.Texture2D,
        pixels: tuple[int, ...],
        visible_rows: int,
        grey: float,
        on_paper: bool,
        turns: int,
    ) -> None:
        program, pixel = self._stack_program, texture.width // 2 / max(1, pixels[2 + turns % 2])
        uniforms = texture.size, visible_rows, grey, on_paper, turns, pixel
        if texture is not self._stack_texture:
            self._stack_texture = texture
            texture.use(_STACK_UNIT)
        if pixels != self._stack_pixels:
            program["rect"] = self._stack_pixels = pixels
        if uniforms != self._stack_uniforms:
            self._stack_uniforms = uniforms
            program["cells"] = texture.width // 2, texture.height
            program["visible_rows"], program["faded"] = visible_rows, grey
            program["on_paper"], program["turns"], program["pixel"] = on_paper, turns, pixel
        self._draw(program, 1)

    def _draw(self, program: arcade.gl.Program, count: int) -> None:
        if program is not self._in_use:
            self._in_use = program
            program.use()  # type: ignore[no-untyped-call]
        self._array.render(arcade.gl.TRIANGLE_STRIP, 0, _CORNERS, count)
