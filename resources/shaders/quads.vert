#version 330
// One instance for each quad. Rectangles are in pixels from the top left, and snap to whole ones.

uniform vec2 screen;

in vec4 in_rect;
in vec4 in_color;
in vec4 in_how;     // The kind of quad, and three numbers for that kind.

out vec2 at;
flat out vec2 size;
flat out vec4 color;
flat out vec4 how;

void main() {
    vec2 start = floor(in_rect.xy + 0.5);
    size = max(floor(in_rect.xy + in_rect.zw + 0.5) - start, 1.0);
    at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * size;
    color = in_color;
    how = in_how;
    gl_Position = vec4(((start + at) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
