// A backdrop's pixels. This may run for most of the window, so it does little. It is premultiplied.

// For `paint`, the pixel's place. Otherwise it is from the middle of a round quad, whose rim is at
// 1, and is 0 all over other quads.
in vec2 our_spot;
in vec4 our_color;
flat in float our_crisp;

out vec4 our_result;

#if PAINTS
vec3 paint(vec2 at);

#if OUR_SCENERY
uniform vec4 our_left_margin, our_right_margin;  // The left, bottom, right and top of each.
uniform bool our_margins_count;                  // Not for a player who needs high contrast.

// From 0 at a margin's edge to 1 well inside it.
float our_depth_in(vec4 margin) {
    vec2 inside = smoothstep(0.0, 0.16, min(our_spot - margin.xy, margin.zw - our_spot));
    return inside.x * inside.y;
}

void main() {
    float free = max(our_depth_in(our_left_margin), our_depth_in(our_right_margin));
    vec2 limits = mix(our_readable, vec2(0.0, 2.0), our_margins_count ? free * free : 0.0);
    // Under half a level of noise, without which a dark sky would show bands.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
    our_result = vec4(our_color_within(paint(our_spot), limits, 0.5) + dither / 255.0, 1.0);
}
#else
void main() {
    our_result = vec4(our_color_within(paint(our_spot), our_readable, 1.0), 1.0);
}
#endif
#else
void main() {
    float light = clamp((1.0 - dot(our_spot, our_spot)) * our_crisp, 0.0, 1.0);
    our_result = our_color * light * light;
}
#endif
