#version 330
// One quad over the whole stack.

uniform vec2 screen;
uniform vec4 rect;      // In whole pixels from the top left.
uniform vec2 cells;     // Columns and rows inside it.

out vec2 cell;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    cell = corner * cells;
    gl_Position = vec4(((rect.xy + corner * rect.zw) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
