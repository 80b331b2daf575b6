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

// How free a pixel is to be bright: 0 up to a margin's edge, and 1 well inside it. It rises as a
// lamp's light falls, with a long tail, and its sides are bowed, so that it draws no box.
float our_freedom_in(vec4 margin) {
    float width = min(margin.z, wide()) - max(margin.x, 0.0), off_middle = our_spot.y - 0.5;
    vec2 depth = min(our_spot - margin.xy, margin.zw - our_spot);
    depth /= vec2(clamp(0.29 * width, 0.05, 0.15), 0.1);
    depth = max(depth - vec2(2.5 * off_middle * off_middle, 0.0), 0.0);
    vec2 rise = min(1.18 * depth * depth / (1.0 + depth * depth), 1.0);
    return rise.x * rise.y;
}

// The colour at its full strength.
vec3 our_hue_of(vec3 tint) {
    return tint / max(max(tint.r, tint.g), max(tint.b, 0.001));
}

// The colour, dimmed for lettering to stand on. The higher the `squeeze`, the more the middle tones
// give way, so that a moon is still the brightest thing in its sky.
vec3 our_dimmed(vec3 wanted, float squeeze) {
    vec3 light = our_light_of(wanted);
    // A strong colour looks brighter than its luminance says, so its strongest part counts too.
    float strongest = max(max(light.r, light.g), light.b);
    float brightness = mix(dot(light, vec3(0.2126, 0.7152, 0.0722)), strongest, 0.12);
    float give = squeeze * our_readable.y;
    float kept = min(our_readable.y * (1.0 + give) / (brightness + give + 0.0001), 1.0);
    // Dark yellow would be olive, so it turns towards red, as cyan does towards blue.
    vec3 shares = our_hue_of(wanted);
    vec3 richer = mix(vec3(1.0), shares * shares, 0.35 * (1.0 - kept));
    richer.g *= 1.0 - 0.45 * (1.0 - kept) * shares.g * abs(shares.r - shares.b);
    // Dark white would be grey, so it takes the theme's hue. High contrast's yellow would be olive.
    float paleness = min(min(shares.r, shares.g), shares.b);
    vec3 hue = our_margins_count ? our_hue_of(colors.accent) : vec3(0.85, 0.85, 1.0);
    richer *= mix(vec3(1.0), 1.15 * hue * hue, 0.7 * (1.0 - kept) * paleness * paleness);
    return our_color_within(wanted * richer * pow(kept, 0.44), our_readable);
}

void main() {
    vec3 wanted = clamp(paint(our_spot), 0.0, 1.0);
    // With no margin in the window, the subjects must stand out in the dimmed picture itself.
    bool has_margins = our_margins_count && our_left_margin.z > 0.1;
    vec3 readable = our_dimmed(wanted, has_margins ? 0.35 : 1.7);
    float freedom = max(our_freedom_in(our_left_margin), our_freedom_in(our_right_margin));
    // Under half a level of noise, without which a dark sky would show bands.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
    our_result = vec4(mix(readable, wanted, has_margins ? freedom : 0.0) + dither / 255.0, 1.0);
}
#else
void main() {
    our_result = vec4(our_color_within(paint(our_spot), our_readable), 1.0);
}
#endif
#else
void main() {
    float light = clamp((1.0 - dot(our_spot, our_spot)) * our_crisp, 0.0, 1.0);
    our_result = our_color * light * light;
}
#endif
