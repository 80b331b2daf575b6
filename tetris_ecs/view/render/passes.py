"""The few draw calls that every picture is made of, through `arcade.gl`.

A call to OpenGL costs far more than a comparison, so what has not changed is not sent again.
"""

import contextlib
from collections.abc import Iterator
from typing import ClassVar

import arcade.gl
from pyglet.math import Mat4

from tetris_ecs.view.render.backdrop import BackdropPass
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.programs import (
    GLYPHS_UNIT,
    PICTURE_UNIT,
    STACK_UNIT,
    TILES_UNIT,
    load_program,
)
from tetris_ecs.view.render.skin import Skin

QUAD_BYTES = 48  # A rectangle, a colour, and four numbers on how to fill it: see quads.vert.
_CORNERS = 4
AT_REST = 1.0, 0.0, 0.0, 0.0  # No swing: see place.glsl.
UNCLIPPED = -1e6, -1e6, 1e6, 1e6


class Passes:
    """The shader programs and the buffer of one `Painter`. Each frame starts with `clear`."""

    # Painters may share a context, as the window's and an export's do, and so its bound textures.
    _last_to_draw: ClassVar[object] = None

    def __init__(self, context: arcade.gl.Context, glyphs: arcade.gl.Texture2D) -> None:
        self.context, self._glyphs = context, glyphs
        self._programs: dict[tuple[object, ...], arcade.gl.Program] = {}
        # Those that every program is given, whenever it takes over from another.
        self._uniforms: dict[str, object] = {
            "stack": STACK_UNIT,
            "glyphs": GLYPHS_UNIT,
            "picture": PICTURE_UNIT,
            "tiles": TILES_UNIT,
            "swing": AT_REST,
            "clip": UNCLIPPED,
        }
        self._style = 0
        self._quad_program = self._program("quads", STYLE=0, TILES=0)
        self._stack_program = self._program("stack", STYLE=0, GRID=0)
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

    def _program(self, name: str, **defines: int) -> arcade.gl.Program:
        """A program with its uniforms up to date. Each variant is compiled when it is first met."""
        key = name, *defines.values()
        if key not in self._programs:
            self._programs[key] = load_program(self.context, name, **defines)
        for uniform, value in self._uniforms.items():
            self._programs[key].set_uniform_safe(uniform, value)  # It may have no use for one.
        self._in_use = None
        return self._programs[key]

    def _choose_quad_program(self) -> None:
        self._quad_program = self._program(
            "quads", STYLE=self._style, TILES=int(self.tiles is not None)
        )

    def prepare(self, pixels: tuple[int, int], skin: Skin) -> None:
        self._uniforms |= {"screen": pixels, "grid": skin.grid_color, "edge_ink": skin.edge[:3]}
        self._uniforms |= {"ink": skin.text[:3], "paper": skin.well[:3]}
        self._style = skin.style
        self._choose_quad_program()
        self._stack_program = self._program("stack", STYLE=skin.style, GRID=skin.grid_style)
        self._stack_pixels = self._stack_uniforms = None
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
        self._glyphs.use(GLYPHS_UNIT)
        self.picture.use(PICTURE_UNIT)
        if self.tiles is not None:
            self.tiles.use(TILES_UNIT)

    def show(self, picture: arcade.gl.Texture2D) -> None:
        self.picture = picture
        picture.use(PICTURE_UNIT)

    def show_tiles(self, tiles: arcade.gl.Texture2D | None) -> None:
        """Draw blocks' pictures from this atlas, or with None go back to the quicker program."""
        self.tiles = tiles
        if tiles is not None:
            tiles.use(TILES_UNIT)
        self._choose_quad_program()

    def swing(self, swing: tuple[float, ...]) -> None:
        """Turn, scale and move all that is drawn from now on."""
        self._uniforms["swing"] = swing
        self._quad_program["swing"] = self._stack_program["swing"] = swing
        self._in_use = None

    def clip(self, edges: tuple[float, ...]) -> None:
        """Draw no part of a quad beyond this left, top, right and bottom."""
        self._uniforms["clip"] = self._quad_program["clip"] = edges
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

    def clear(self, skin: Skin, moment: Moment, lingering: float) -> None:
        self.context.active_framebuffer.clear(color_normalized=skin.ground)
        self._in_use = None  # Before OpenGL 4.1, setting any program's uniform selects it.
        if Passes._last_to_draw is not self._token:
            self._reset_state()
        self.backdrop(moment, lingering)

    def backdrop(self, moment: Moment, lingering: float = 0) -> None:
        self.backdrop_pass.draw(moment, lingering)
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
            texture.use(STACK_UNIT)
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
