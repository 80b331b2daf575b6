// Rings that spread on the beat, and redden with danger.
// docs/reference/presentation.md lists what a backdrop is given.

// The colour at a place, which is measured in heights of the window from its bottom left.
vec3 paint(vec2 at) {
    float away = distance(at, vec2(wide() / 2.0, 0.5));
    float ring = smoothstep(0.6, 1.0, abs(2.0 * fract(4.0 * away - beat / 2.0) - 1.0));
    vec3 tint = mix(colors.accent, colors.danger, danger);
    return mix(colors.ground, tint, 0.6 * away * (0.3 + ring));
}
