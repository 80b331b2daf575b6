#version 330
// A theme's backdrop: a few hundred quads over the ground, each placed by its number and the time.
// Software OpenGL pays for each pixel that is shaded, so most of the screen is left untouched.
// Places are in heights of the screen, from its bottom left. passes.py has each kind's count.

uniform vec2 screen;
uniform int kind;
uniform float seconds;
uniform vec3 ground;
// The theme's colours, weakened until lettering can be read on them. Only blends of them are drawn.
uniform vec3 line, accent, danger;

out vec2 spot;
out vec4 color;
flat out float crisp;

const int STARS = 0, SKYLINE = 1, DUNES = 2;
const float FOOT = 0.07;    // The keys are named down here in small type, so it has no detail.
const int CORNERS[6] = int[6](0, 1, 2, 2, 1, 3);

vec2 corner;    // Of this vertex in its quad, as 0 or 1 each way.
float wide;     // The width of the screen.

// From 0 to 1. Made of integers, so that every graphics card draws the same picture.
float chance(int number, int salt) {
    uint bits = uint(number) * 2654435761u + uint(salt) * 40503u + 977u;
    bits = (bits ^ (bits >> 15)) * 1935289751u;
    bits = (bits ^ (bits >> 13)) * 2891336453u;
    return float(bits >> 8) / 16777216.0;
}

// The x of something that drifts left, and comes round again once it is out of sight.
float drifting(float start, float speed, float margin) {
    return fract(start - seconds * speed / (wide + 2.0 * margin)) * (wide + 2.0 * margin) - margin;
}

vec2 box(vec2 start, vec2 size, vec3 paint, float opacity) {
    color = vec4(paint, 1.0) * opacity;
    return start + corner * size;
}

vec2 glow(vec2 middle, vec2 radius, vec3 paint, float opacity) {
    spot = 2.0 * corner - 1.0;
    return box(middle - radius, 2.0 * radius, paint, opacity);
}

// Three clouds of gas, and then stars. The nearer are larger, and pass more quickly.
vec2 stars(int n) {
    float sway = 0.03 * sin(seconds * 0.05 + 2.0 * float(n));
    if (n == 0) return glow(vec2(0.06 * wide + sway, 0.1), vec2(0.55, 0.4), mix(accent, line, 0.4), 0.7);
    if (n == 1) return glow(vec2(0.95 * wide, 0.9 + sway), vec2(0.5, 0.36), mix(danger, line, 0.3), 0.6);
    if (n == 2) return glow(vec2(0.99 * wide - sway, 0.62), vec2(0.26, 0.3), line, 0.5);
    float near = pow(chance(n, 0), 3.0);
    vec2 middle = vec2(drifting(chance(n, 1), 0.001 + 0.005 * near, 0.02), mix(FOOT, 1.0, chance(n, 2)));
    float radius = max(0.0018 + 0.0022 * near, 1.2 / screen.y);
    crisp = 1.6;
    float breath = 0.85 + 0.15 * sin(seconds * 0.5 + 40.0 * chance(n, 3));
    return glow(middle, vec2(radius), n % 5 == 0 ? danger : accent, breath);
}

const int BANDS = 6, SPECKS = 40, MOON = 18, TOWERS = 24, WINDOWS = 9;

// A town at night in large pixels: bands of dusk, stars, a moon, far towers, and near ones.
vec2 skyline(int n) {
    float dot_size = max(1.0, floor(screen.y / 180.0)) / screen.y;
    if (n < BANDS) {
        vec3 dusk = mix(ground, mix(danger, line, float(n) / 6.0), 0.7 - 0.12 * float(n));
        return box(vec2(0.0, FOOT + 0.06 * float(n)), vec2(wide, 0.06), dusk, 1.0);
    }
    n -= BANDS;
    if (n < SPECKS) {
        vec2 at = floor(vec2(chance(n, 4) * wide, 0.44 + 0.56 * chance(n, 5)) / dot_size);
        return box(at * dot_size, vec2(dot_size), line, 0.7 + 0.25 * sin(seconds * 0.4 + float(n)));
    }
    n -= SPECKS;
    if (n < MOON) {  // A crescent, row by row.
        float y = float(n - MOON / 2) + 0.5, reach = floor(sqrt(81.0 - y * y) + 0.5);
        vec2 middle = floor(vec2(wide - 0.1, 0.88) / dot_size);
        float bite = floor(sqrt(100.0 - y * y) - 6.0);
        vec2 start = middle + vec2(bite, floor(y));
        return box(start * dot_size, vec2(reach - bite, 1.0) * dot_size, line, 1.0);
    }
    n -= MOON;
    bool far = n < TOWERS;
    int part = far ? 0 : (n - TOWERS) % (WINDOWS + 1);
    int slot = far ? n : (n - TOWERS) / (WINDOWS + 1);
    // In dots. A screen too wide for the towers spreads them out.
    float pitch = max(far ? 15.0 : 22.0, ceil(wide / dot_size / float(TOWERS - 1)));
    float passed = seconds * (far ? 0.25 : 0.6) / pitch;
    int tower = slot + int(passed) + (far ? 5000 : 0);
    float left = (float(slot) - fract(passed)) * pitch;
    float tall = floor((far ? 0.11 + 0.13 * chance(tower, 6) : 0.05 + 0.11 * chance(tower, 6)) / dot_size);
    if (part == 0) {
        vec3 wall = far ? mix(ground, line, 0.16) : ground;
        return box(vec2(left * dot_size, FOOT), vec2(far ? pitch : 19.0, tall) * dot_size, wall, 1.0);
    }
    vec2 window = vec2(left + 3.0 + 5.0 * float((part - 1) % 3), tall - 6.0 - 6.0 * float((part - 1) / 3));
    bool lit = chance(tower, 10 + part) < 0.35;
    float opacity = window.y < 0.0 ? 0.0 : lit ? 0.7 : 0.22;
    return box(window * dot_size + vec2(0.0, FOOT), vec2(3.0, 2.0) * dot_size, lit ? accent : line, opacity);
}

const int RIDGES = 4, SLICES = 66;

float ridge(int number, float x) {
    float n = float(number), along = x + seconds * 0.002 * (n + 1.0);
    return 0.3 - 0.075 * n + 0.04 * sin(along * 3.1 + 2.3 * n) + 0.014 * sin(along * 7.3 + 4.1 * n);
}

// A low sun, and ridges from far to near. Each is drawn only down to those in front of it.
vec2 dunes(int n) {
    if (n == 0) {
        crisp = 0.04 * screen.y;
        return glow(vec2(0.87 * wide, 0.36), vec2(0.13), mix(danger, line, 0.25), 0.8);
    }
    int number = (n - 1) / SLICES;
    float x = (float((n - 1) % SLICES) + corner.x) / float(SLICES) * wide;
    float top = ridge(number, x), hidden = 0.0;
    for (int nearer = number + 1; nearer < RIDGES; nearer++) hidden = max(hidden, ridge(nearer, x));
    float y = corner.y > 0.0 ? top : min(top, hidden - 0.01);
    vec3 sand = mix(line, danger, 0.2 * float(number));
    color = vec4(mix(ground, sand, clamp(0.4 + 0.18 * float(number) - 1.1 * (top - y), 0.0, 1.0)), 1.0);
    return vec2(x, y);
}

void main() {
    int n = gl_VertexID / 6, which = CORNERS[gl_VertexID % 6];
    corner = vec2(which & 1, which >> 1);
    wide = screen.x / screen.y;
    spot = vec2(0.0);
    crisp = 1.0;
    vec2 at = kind == STARS ? stars(n) : kind == SKYLINE ? skyline(n) : dunes(n);
    gl_Position = vec4(2.0 * at / vec2(wide, 1.0) - 1.0, 0.0, 1.0);
}
