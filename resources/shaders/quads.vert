#version 330
// One instance for each quad. Rectangles are in pixels from the top left, and snap to whole ones.

#include :tetris-ecs-shaders:place.glsl
#include :tetris-ecs-shaders:turn.glsl

uniform vec4 clip;  // The left, top, right and bottom, outside which nothing is drawn.

// Their places are fixed, since two programs are compiled from this, and share one array.
layout(location = 0) in vec4 in_rect;
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec4 in_how;  // The kind of quad, and three numbers for that kind.

out vec2 at;
flat out vec2 size;
flat out vec4 color;
flat out vec4 how;

const int FADE = 4, IMAGE = 6;  // As in quads.frag. The last number of each is its turn.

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
    vec2 corner = clamp(start + at, clip.xy, clip.zw);
    at = corner - start;
    if (int(in_how.x) == FADE || int(in_how.x) == IMAGE) at = turned(at / size, 4 - int(in_how.w)) * size;
    color = in_color;
    how = in_how;
    gl_Position = place(corner);
}
