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

// How free a pixel is to be bright: 0 up to a margin's edge, and nearly 1 well inside it. It rises
// as a lamp's light falls, with a long tail, and its sides are bowed, so that it draws no box.
float our_freedom_in(vec4 margin) {
    vec2 depth = min(our_spot - margin.xy, margin.zw - our_spot);
    depth.x -= 0.3 * (our_spot.y - 0.5) * (our_spot.y - 0.5);
    depth = max(depth, 0.0) / vec2(0.115, 0.1);
    vec2 rise = min(1.16 * depth * depth / (1.0 + depth * depth), 1.0);
    return rise.x * rise.y;
}

// The colour, made richer the more it must be darkened. Dark yellow would be olive, so it turns
// towards red, as cyan does towards blue. Grey stays grey.
vec3 our_deepened(vec3 wanted) {
    float luminance = dot(our_light_of(wanted), vec3(0.2126, 0.7152, 0.0722));
    float excess = luminance / (luminance + 1.5 * our_readable.y);
    vec3 shares = wanted / max(max(wanted.r, wanted.g), max(wanted.b, 0.001));
    vec3 deeper = mix(vec3(1.0), shares * shares, 0.45 * excess);
    deeper.g *= 1.0 - 0.55 * excess * shares.g * abs(shares.r - shares.b);
    return wanted * deeper;
}

void main() {
    vec3 wanted = clamp(paint(our_spot), 0.0, 1.0);
    vec3 readable = our_color_within(our_deepened(wanted), our_readable, 0.35);
    float freedom = max(our_freedom_in(our_left_margin), our_freedom_in(our_right_margin));
    // Under half a level of noise, without which a dark sky would show bands.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
    our_result = vec4(mix(readable, wanted, our_margins_count ? freedom : 0.0) + dither / 255.0, 1.0);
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
