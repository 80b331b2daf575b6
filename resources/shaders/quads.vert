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
    if (in_how.x == 0.0 && in_how.w > 0.0) {
        // One side of a large outline. Shading its hollow middle would only waste time.
        float edge = max(in_how.y, in_how.z) + 1.0;
        int side = int(in_how.w);
        if (side == 1) at.y = min(at.y, edge);
        else if (side == 2) at.y = max(at.y, size.y - edge);
        else at = vec2(side == 3 ? min(at.x, edge) : max(at.x, size.x - edge),
                       clamp(at.y, edge, size.y - edge));
    }
    color = in_color;
    how = in_how;
    gl_Position = vec4(((start + at) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
