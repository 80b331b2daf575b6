// A low sun over ridges of sand.
#define QUADS 265

const int RIDGES = 4, SLICES = 66;

float ridge(int number, float x) {
    float n = float(number), along = x + seconds * 0.002 * (n + 1.0);
    return 0.3 - 0.075 * n + 0.04 * sin(along * 3.1 + 2.3 * n) + 0.014 * sin(along * 7.3 + 4.1 * n);
}

// The sun, and then ridges from far to near. Each is drawn only down to those in front of it.
vec2 place(int n) {
    if (n == 0) {
        crisp = 0.04 * size.y;
        return glow(vec2(0.87 * wide(), 0.36), vec2(0.13), mix(colors.danger, colors.line, 0.25), 0.8);
    }
    int number = (n - 1) / SLICES;
    float x = (float((n - 1) % SLICES) + corner.x) / float(SLICES) * wide();
    float top = ridge(number, x), hidden = 0.0;
    for (int nearer = number + 1; nearer < RIDGES; nearer++) hidden = max(hidden, ridge(nearer, x));
    float y = corner.y > 0.0 ? top : min(top, hidden - 0.01);
    vec3 sand = mix(colors.line, colors.danger, 0.2 * float(number));
    color = vec4(mix(colors.ground, sand, clamp(0.4 + 0.18 * float(number) - 1.1 * (top - y), 0.0, 1.0)), 1.0);
    return vec2(x, y);
}
