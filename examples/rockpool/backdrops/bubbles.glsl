// Light from the surface, and bubbles that rise to it.
#define QUADS 50

vec2 place(int n) {
    vec3 water = mix(vec3(0.04, 0.3, 0.42), colors.danger, danger);
    if (n == 0) return glow(vec2(0.5 * wide(), 1.0), vec2(0.8 * wide(), 1.0), water, 0.8);
    float near = chance(n, 0);
    float y = fract(chance(n, 1) + seconds * (0.01 + 0.03 * near));
    float x = chance(n, 2) * wide() + 0.01 * sin(seconds + float(n));
    crisp = 6.0;
    // Each fades in as it rises, which leaves the names of the keys clear.
    return glow(vec2(x, 1.05 * y), vec2(0.004 + 0.012 * near), colors.accent, 0.6 * y);
}
