#version 330
// Kept to a few operations, since it may run for most of the screen. Output is premultiplied.

in vec2 spot;       // From the middle of a round quad, whose rim is at 1. It is 0 all over others.
in vec4 color;
flat in float crisp;    // 1 for a glow, and far more for a disc.

out vec4 result;

void main() {
    float light = clamp((1.0 - dot(spot, spot)) * crisp, 0.0, 1.0);
    result = color * light * light;
}
