// A backdrop's quads: a few hundred that its `place` puts, or one over the window for its `paint`.
// Software OpenGL pays for each pixel that is shaded, so ours leave most of the window untouched.
// Places are in heights of the window, from its bottom left.

out vec2 our_spot;
out vec4 our_color;
flat out float our_crisp;

vec2 corner;    // Of this vertex in its quad, as 0 or 1 each way.
vec4 color;     // Of this vertex, with its opacity.
float crisp;    // 1 for a glow, and far more for a disc.

vec2 box(vec2 start, vec2 sides, vec3 tint, float opacity) {
    color = vec4(tint, opacity);
    return start + corner * sides;
}

vec2 glow(vec2 middle, vec2 radius, vec3 tint, float opacity) {
    our_spot = 2.0 * corner - 1.0;
    return box(middle - radius, 2.0 * radius, tint, opacity);
}

#if PAINTS
vec2 place(int n) {
    our_spot = corner * vec2(wide(), 1.0);
    return our_spot;
}
#else
vec2 place(int n);
#endif

void main() {
    const int CORNERS[6] = int[6](0, 1, 2, 2, 1, 3);
    int which = CORNERS[gl_VertexID % 6];
    corner = vec2(which & 1, which >> 1);
    color = vec4(0.0);
    crisp = 1.0;
    our_spot = vec2(0.0);
    vec2 at = place(gl_VertexID / 6);
    our_color = vec4(our_color_within(color.rgb, our_readable), 1.0) * clamp(color.a, 0.0, 1.0);
    our_crisp = crisp;
    gl_Position = vec4(2.0 * at / vec2(wide(), 1.0) - 1.0, 0.0, 1.0);
}
