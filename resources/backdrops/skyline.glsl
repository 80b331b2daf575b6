// A town at night, in large pixels.
#define QUADS 328

const float FOOT = 0.07;    // The keys are named down here in small type, so it has no detail.
const int BANDS = 6, SPECKS = 40, MOON = 18, TOWERS = 24, WINDOWS = 9;

// Bands of dusk, stars, a moon, far towers, and near ones.
vec2 place(int n) {
    float dot_size = max(1.0, floor(size.y / 180.0)) / size.y;
    if (n < BANDS) {
        vec3 dusk = mix(colors.ground, mix(colors.danger, colors.line, float(n) / 6.0), 0.7 - 0.12 * float(n));
        return box(vec2(0.0, FOOT + 0.06 * float(n)), vec2(wide(), 0.06), dusk, 1.0);
    }
    n -= BANDS;
    if (n < SPECKS) {
        vec2 at = floor(vec2(chance(n, 4) * wide(), 0.44 + 0.56 * chance(n, 5)) / dot_size);
        return box(at * dot_size, vec2(dot_size), colors.line, 0.7 + 0.25 * sin(seconds * 0.4 + float(n)));
    }
    n -= SPECKS;
    if (n < MOON) {  // A crescent, row by row.
        float y = float(n - MOON / 2) + 0.5, reach = floor(sqrt(81.0 - y * y) + 0.5);
        vec2 middle = floor(vec2(wide() - 0.1, 0.88) / dot_size);
        float bite = floor(sqrt(100.0 - y * y) - 6.0);
        vec2 start = middle + vec2(bite, floor(y));
        return box(start * dot_size, vec2(reach - bite, 1.0) * dot_size, colors.line, 1.0);
    }
    n -= MOON;
    bool far = n < TOWERS;
    int part = far ? 0 : (n - TOWERS) % (WINDOWS + 1);
    int slot = far ? n : (n - TOWERS) / (WINDOWS + 1);
    // In dots. A screen too wide for the towers spreads them out.
    float pitch = max(far ? 15.0 : 22.0, ceil(wide() / dot_size / float(TOWERS - 1)));
    float passed = seconds * (far ? 0.25 : 0.6) / pitch;
    int tower = slot + int(passed) + (far ? 5000 : 0);
    float left = (float(slot) - fract(passed)) * pitch;
    float tall = floor((far ? 0.11 + 0.13 * chance(tower, 6) : 0.05 + 0.11 * chance(tower, 6)) / dot_size);
    if (part == 0) {
        vec3 wall = far ? mix(colors.ground, colors.line, 0.16) : colors.ground;
        return box(vec2(left * dot_size, FOOT), vec2(far ? pitch : 19.0, tall) * dot_size, wall, 1.0);
    }
    vec2 window = vec2(left + 3.0 + 5.0 * float((part - 1) % 3), tall - 6.0 - 6.0 * float((part - 1) / 3));
    bool lit = chance(tower, 10 + part) < 0.35;
    float opacity = window.y < 0.0 ? 0.0 : lit ? 0.7 : 0.22;
    return box(window * dot_size + vec2(0.0, FOOT), vec2(3.0, 2.0) * dot_size, lit ? colors.accent : colors.line, opacity);
}
