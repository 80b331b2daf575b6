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

// The colour, darkened or lightened if lettering could not be read on it.
vec3 our_readable_color(vec3 wanted) {
    wanted = clamp(wanted, 0.0, 1.0);
    // sRGB's curve as a cubic, since software OpenGL is slow at powers.
    vec3 light = wanted * (wanted * (wanted * 0.305306 + 0.682171) + 0.012523);
    float luminance = dot(light, vec3(0.2126, 0.7152, 0.0722));
    if (luminance >= our_readable.x && luminance <= our_readable.y) return wanted;
    if (luminance > our_readable.y) light *= our_readable.y / luminance;
    else light = mix(light, vec3(1.0), (our_readable.x - luminance) / (1.0 - luminance));
    vec3 root = sqrt(light), fourth_root = sqrt(root);
    return max(0.662003 * root + 0.684122 * fourth_root - 0.323584 * sqrt(fourth_root) - 0.022541 * light, 0.0);
}
