"""The two draw calls that every picture is made of.

arcade makes the programs, buffers and textures. The calls that come with every frame go straight to
OpenGL, because arcade's wrappers round them were a third of a frame's time.
"""

from typing import Any

import arcade.gl
from pyglet import gl

from tetris_ecs.files.places import resources
from tetris_ecs.render.skin import Skin, faded

QUAD_BYTES = 48  # A rectangle, a colour, and four numbers on how to fill it: see quads.vert.


def _program(context: arcade.gl.Context, name: str) -> Any:
    def source(file: str) -> str:
        return (resources() / "shaders" / file).read_text("utf-8")

    fragment = source(f"{name}.frag").replace("#include block.glsl", source("block.glsl"))
    return context.program(vertex_shader=source(f"{name}.vert"), fragment_shader=fragment)


class Passes:
    def __init__(self, context: arcade.gl.Context, glyphs: Any) -> None:
        self.context, self._glyphs = context, glyphs
        self._quad_program, self._stack_program = (
            _program(context, "quads"),
            _program(context, "stack"),
        )
        self._buffer: Any = context.buffer(reserve=QUAD_BYTES, usage="stream")
        names = ["in_rect", "in_color", "in_how"]
        layout = arcade.gl.BufferDescription(self._buffer, "4f 4f 4f", names, instanced=True)
        self._array: Any = context.geometry([layout]).instance(self._quad_program)
        self._stack_pixels: object = None
        self._stack_uniforms: object = None

    def prepare(self, pixels: tuple[int, int], skin: Skin) -> None:
        for program in (self._quad_program, self._stack_program):
            program["screen"], program["style"] = pixels, skin.style
            program["ink"], program["paper"] = skin.text[:3], skin.well[:3]
        self._stack_program["grid"] = faded(skin.line, 0.42)
        self.context.enable(self.context.BLEND)
        self.context.blend_func = self.context.ONE, self.context.ONE_MINUS_SRC_ALPHA

    def clear(self, skin: Skin) -> None:
        gl.glClearColor(*skin.ground)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glBindVertexArray(self._array.glo)

    def quads(self, data: bytes) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer.glo)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        self._draw(self._quad_program, self._glyphs, len(data) // QUAD_BYTES)

    def stack(self, texture: Any, pixels: tuple[int, ...], visible_rows: int, grey: float) -> None:
        program, uniforms = self._stack_program, (texture.size, visible_rows, grey)
        if pixels != self._stack_pixels:
            program["rect"] = self._stack_pixels = pixels
        if uniforms != self._stack_uniforms:
            self._stack_uniforms = uniforms
            program["cells"] = texture.width // 2, texture.height
            program["visible_rows"], program["faded"] = visible_rows, grey
        self._draw(program, texture, 1)

    def _draw(self, program: Any, texture: Any, count: int) -> None:
        program.use()
        texture.use(0)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)
