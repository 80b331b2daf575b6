// A backdrop's pixels. This may run for most of the window, so it does little. It is premultiplied.

// For `paint`, the pixel's place. Otherwise it is from the middle of a round quad, whose rim is at
// 1, and is 0 all over other quads.
in vec2 our_spot;
in vec4 our_color;
flat in float our_crisp;

out vec4 our_result;

#if PAINTS
vec3 paint(vec2 at);

void main() {
    our_result = vec4(our_readable_color(paint(our_spot)), 1.0);
}
#else
void main() {
    float light = clamp((1.0 - dot(our_spot, our_spot)) * our_crisp, 0.0, 1.0);
    our_result = our_color * light * light;
}
#endif
