"""A render system: drifting mist behind the blocks, in a new colour for each stage."""

import colorsys
from typing import Any

import esper

from tetris_ecs import Board, RenderView, Tally

from .run import mod

VERTEX_SHADER = """#version 330
uniform vec4 well;  // Its bottom left and top right, from 0 to 1 across the picture.
out vec2 place;
void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(mix(well.xy, well.zw, place) * 2.0 - 1.0, 0.0, 1.0);
}
"""
FRAGMENT_SHADER = """#version 330
uniform float time;
uniform vec3 tint;
uniform vec3 background;
in vec2 place;
out vec4 color;
void main() {
    vec2 p = place * vec2(3.0, 6.0);
    float mist = sin(p.x * 1.7 + time * 0.31 + sin(p.y * 1.3 - time * 0.4) * 1.6)
               + sin(p.y * 1.1 - time * 0.23 + sin(p.x * 2.1 + time * 0.17));
    float strength = (0.1 + 0.05 * mist) * (1.7 - 1.3 * place.y);
    color = vec4(mix(background, tint, strength), 1.0);
}
"""


@mod.render(under=True)
class Sky(esper.Processor):
    """Each board on screen has one of these, so it can keep its shader."""

    program: Any = None

    def process(self, board: Board, view: RenderView) -> None:
        if self.program is None:
            self.program = view.context.program(
                vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER
            )
            self.quad = view.context.geometry(mode=view.context.TRIANGLE_STRIP)
        (left, bottom), (right, top) = view.pixel(0, 0), view.pixel(board.width, board.height)
        width, height = view.size
        self.program["well"] = left / width, bottom / height, right / width, top / height
        self.program["time"] = 0 if view.calm else view.seconds
        self.program["tint"] = colorsys.hsv_to_rgb((0.45 + 0.11 * board[Tally].level) % 1, 0.7, 1)
        self.program["background"] = view.background
        self.quad.render(self.program, vertices=4)
