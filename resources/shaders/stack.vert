#version 330
// One quad over the whole stack.

#include :tetris-ecs-shaders:place.glsl
#include :tetris-ecs-shaders:turn.glsl

uniform vec4 rect;      // In whole pixels from the top left.
uniform vec2 cells;     // Columns and rows inside it.
uniform int turns;      // Quarters clockwise, for a floor on another side.

out vec2 cell;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    cell = corner * cells;
    gl_Position = place(rect.xy + turned(corner, turns) * rect.zw);
}
