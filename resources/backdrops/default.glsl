// Northern lights over mountains.
// They swell with play, fade with danger, and turn from green to rose as the game gets on.
// It is made of quads, so that even software OpenGL draws it quickly.
#define SCENERY
#define QUADS 511

const int STARS = 70, CURTAINS = 2, RAYS = 56, RANGES = 3, SLICES = 72;

// The height of a range of mountains, which are sharper and higher towards the window's sides.
float skyline(int range, float x) {
    float n = float(range), height = 0.0, side = abs(2.0 * x / wide() - 1.0);
    for (float scale = 1.0; scale < 6.0; scale *= 2.3) {
        height += abs(fract(x * (1.5 + 0.4 * n) * scale + 0.37 * n + 0.6 * scale) - 0.5) / scale;
    }
    return 0.17 - 0.06 * n + (0.26 - 0.07 * n) * height * (0.35 + side * side);
}

vec2 afterglow() {
    vec3 tint = mix(vec3(0.1, 0.2, 0.5), vec3(0.42, 0.16, 0.42), progress);
    return box(vec2(0.0, 0.17), vec2(wide(), 0.42), mix(tint, vec3(0.26, 0.04, 0.07), danger), 1.0 - corner.y);
}

vec2 twinkle(int n) {
    float near = chance(n, 0) * chance(n, 0), breath = 0.8 + 0.2 * sin(0.6 * seconds + float(n));
    vec2 middle = vec2(chance(n, 1) * wide(), mix(0.3, 1.0, chance(n, 2)));
    crisp = 1.6;
    return glow(middle, vec2(max(0.0016 + 0.002 * near, 1.2 / size.y)), vec3(0.8, 0.85, 1.0), breath);
}

// Each ray is two quads: a short one that fades downwards from its hem, and a tall one above.
vec2 ray(int n) {
    float curtain = float(n / (2 * RAYS)), along = (float(n / 2 % RAYS) + corner.x) / float(RAYS);
    float x = along * wide(), drift = 0.06 * seconds + 2.0 * curtain;
    float hem = 0.44 + 0.2 * curtain + 0.09 * sin(2.6 * x + drift) + 0.035 * sin(6.1 * x - 1.7 * drift);
    float folds = 0.72 + 0.18 * sin(17.0 * x + 3.0 * sin(5.0 * x + 2.0 * drift)) + 0.1 * sin(41.0 * x - 4.0 * drift);
    float wave = 1.0 - smoothstep(0.0, 0.25, abs(abs(along - 0.5) + 0.2 - 0.4 * since_clear));
    float strength = folds * (0.7 + 0.4 * energy + 0.3 * wave) * (1.0 - 0.7 * danger) * (1.0 - 0.25 * curtain);
    float hue = 2.0 * progress * (0.7 + 0.3 * curtain);   // By way of blue, since green and rose make grey.
    vec3 low = mix(mix(vec3(0.0, 0.75, 0.5), vec3(0.0, 0.4, 1.0), min(hue, 1.0)), vec3(0.9, 0.1, 0.6), max(hue - 1.0, 0.0));
    float reach = n % 2 == 0 ? -0.03 : folds * (0.24 + 0.2 * energy + 0.1 * wave);
    color = vec4(mix(low, vec3(0.25, 0.15, 0.9), corner.y), strength * (1.0 - corner.y));
    return vec2(x, hem + corner.y * reach);
}

// Each range is drawn only down to those in front of it, and has mist at its foot.
vec2 slope(int n) {
    int range = n / SLICES;
    float x = (float(n % SLICES) + corner.x) / float(SLICES) * wide(), top = skyline(range, x), hidden = 0.0;
    for (int nearer = range + 1; nearer < RANGES; nearer++) hidden = max(hidden, skyline(nearer, x));
    float y = corner.y > 0.0 ? top : min(top, hidden - 0.01), far = 1.0 - float(range) / float(RANGES - 1);
    color = vec4(mix(vec3(0.03, 0.035, 0.07), vec3(0.11, 0.14, 0.3), far * (1.35 - 2.6 * y) * (1.0 - 0.5 * danger)), 1.0);
    return vec2(x, y);
}

vec2 place(int n) {
    if (n == 0) return afterglow();
    if (n <= STARS) return twinkle(n);
    n -= 1 + STARS;
    return n < 2 * CURTAINS * RAYS ? ray(n) : slope(n - 2 * CURTAINS * RAYS);
}
