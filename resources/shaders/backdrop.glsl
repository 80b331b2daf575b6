// What every backdrop is given. docs/reference/presentation.md describes it.
// This goes before backdrop.vert and before backdrop.frag, and the backdrop's own file after one of
// them. Names that start with `our_` are not for that file.

struct Colors {
    vec3 ground, line, accent, danger;
};

uniform vec2 size;
uniform float seconds, beat, danger;
uniform bool calm;
uniform Colors colors;      // The theme's, weakened until lettering can be read on them.
uniform vec2 our_readable;  // The least and the most luminance on which it can be.

// The width of the window, in heights of it.
float wide() {
    return size.x / size.y;
}

// From 0 to 1. Made of integers, so that every graphics card draws the same picture.
float chance(int number, int salt) {
    uint bits = uint(number) * 2654435761u + uint(salt) * 40503u + 977u;
    bits = (bits ^ (bits >> 15)) * 1935289751u;
    bits = (bits ^ (bits >> 13)) * 2891336453u;
    return float(bits >> 8) / 16777216.0;
}

// sRGB's curve and its inverse, with no powers, since software OpenGL is slow at those.
vec3 our_light_of(vec3 color) {
    return color * (color * (color * 0.305306 + 0.682171) + 0.012523);
}

vec3 our_color_of(vec3 light) {
    vec3 root = sqrt(light), fourth_root = sqrt(root);
    return max(0.662003 * root + 0.684122 * fourth_root - 0.323584 * sqrt(fourth_root) - 0.022541 * light, 0.0);
}

// The colour, darkened or lightened until its luminance is within these limits.
vec3 our_color_within(vec3 wanted, vec2 limits) {
    wanted = clamp(wanted, 0.0, 1.0);
    vec3 light = our_light_of(wanted);
    float luminance = dot(light, vec3(0.2126, 0.7152, 0.0722));
    if (luminance >= limits.x && luminance <= limits.y) return wanted;
    if (luminance > limits.y) light *= limits.y / luminance;
    else light = mix(light, vec3(1.0), (limits.x - luminance) / (1.0 - luminance));
    return our_color_of(light);
}
