// How one block is shaded, for the stack and for loose blocks alike. Colours out are premultiplied.

// Set as it is compiled, since software OpenGL would work out every style for each pixel.
#define STYLE 0

uniform vec3 ink;       // The theme's text colour, for outlines.
uniform vec3 edge_ink;  // Round pixel blocks.
uniform vec3 paper;     // The theme's well colour.

#define SMOOTH 0
#define PIXEL 1
#define PATTERN 2
#define LANTERN 3
#define STONE 4
#define PEARL 5
#define GLASS 6
#define GEM 7
#define EMBER 8
#define NEON 9
#define STAR 10

const int NO_GHOST = 0, OUTLINE_GHOST = 1, SOLID_GHOST = 2;

// A mask has a bit for each side and each corner on which the same piece goes on.
const int LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8;
const int UP_LEFT = 16, UP_RIGHT = 32, DOWN_LEFT = 64, DOWN_RIGHT = 128;
const int GARBAGE_PATTERN = 254, BLOCKED_PATTERN = 255;
const int DRAWN_PATTERNS = 18;

// How far inside the piece's outline a point of the cell is (z), and which way is out (xy).
// p runs from 0 to 1 across the cell, with y down.
vec3 outline(vec2 p, int mask, float gap, float radius) {
    bool right = p.x > 0.5, low = p.y > 0.5;
    vec2 outward = vec2(right ? 1.0 : -1.0, low ? 1.0 : -1.0);
    vec2 q = 0.5 - abs(p - 0.5);
    bool across = (mask & (right ? RIGHT : LEFT)) != 0;
    bool along = (mask & (low ? DOWN : UP)) != 0;
    int corner = low ? (right ? DOWN_RIGHT : DOWN_LEFT) : (right ? UP_RIGHT : UP_LEFT);
    if (across && along) {
        if ((mask & corner) != 0) return vec3(0.0, 0.0, 1.0);
        return vec3(outward * normalize(q + 1e-5), (radius > 0.0 ? length(q) : max(q.x, q.y)) - gap);
    }
    vec2 c = gap + radius - q;
    if (!across && !along && c.x > 0.0 && c.y > 0.0) {
        return vec3(outward * normalize(c), radius - length(c));
    }
    if (along || (!across && q.x < q.y)) return vec3(outward.x, 0.0, q.x - gap);
    return vec3(0.0, outward.y, q.y - gap);
}

// How far inside the mark that tells this shape from the others in greyscale. c is from the middle.
float mark(vec2 c, int pattern) {
    vec2 a = abs(c);
    float box = max(a.x, a.y);
    if (pattern == GARBAGE_PATTERN) return min(0.3 - box, 0.05 - abs(fract((c.x + c.y) * 3.0 + 0.5) - 0.5) / 3.0);
    if (pattern == BLOCKED_PATTERN) return min(0.34 - box, 0.08 - abs(a.x - a.y));
    if (pattern >= DRAWN_PATTERNS) {
        // Past those that are drawn, a square of dots spells out the number, a bit to each.
        vec2 dot_at = clamp(floor(c / 0.2 + 0.5), -1.0, 1.0);
        int bit = int(dot_at.x + 3.0 * dot_at.y + 4.0);
        return ((pattern | 256) >> bit & 1) == 1 ? 0.075 - length(c - 0.2 * dot_at) : -1.0;
    }
    switch (pattern) {
        case 0: return min(0.26 - a.x, 0.07 - a.y);
        case 1: return 0.19 - box;
        case 2: return min(0.18 - c.y, (c.y + 0.24) * 0.5 - a.x * 0.87);
        case 3: return 0.05 - abs(length(c) - 0.19);
        case 4: return min(0.25 - box, 0.06 - min(a.x, a.y));
        case 5: return (0.27 - a.x - a.y) * 0.7;
        case 6: return 0.085 - length(a - 0.15);
        case 7: return min(0.25 - a.y, 0.05 - abs(a.x - 0.13));
        case 8: return 0.045 - abs(box - 0.2);
        case 9: return min(0.26 - a.y, 0.07 - a.x);
        case 10: return min(0.24 - box, 0.06 - abs(c.x + c.y) * 0.7);
        case 11: return min(0.18 + c.y, (0.24 - c.y) * 0.5 - a.x * 0.87);
        case 12: return 0.1 - length(c);
        case 13: return min(0.25 - a.x, 0.05 - abs(a.y - 0.13));
        case 14: return min(0.24 - box, 0.06 - abs(c.x - c.y) * 0.7);
        case 15: return min(0.24 - box, max(-0.11 - c.x, c.y - 0.11));
        case 16: return min(0.24 - box, (a.y - a.x) * 0.7);
        default: return min(0.25 - box, sign(c.x * c.y) * min(a.x, a.y));
    }
}

vec4 finished_block(vec2 p, int mask, vec3 fill, float pixel);   // In finishes.glsl.

// pixel is the size of one screen pixel, in cells.
vec4 shade_block(vec2 p, int mask, int pattern, vec4 color, float pixel, int ghost) {
    vec3 fill = color.rgb;
    if (STYLE == PIXEL && pixel < 0.125) {
        p = (floor(p * 8.0) + 0.5) / 8.0;
        bool edge = outline(p, mask, 0.0, 0.0).z < 0.125;
        if (ghost == SOLID_GHOST) return vec4(fill, 1.0) * color.a;
        if (ghost == OUTLINE_GHOST) return vec4(ink, 1.0) * color.a * float(edge && mod(floor(p.x * 8.0) + floor(p.y * 8.0), 2.0) < 1.0);
        vec3 spot = distance(fill, ink) < distance(fill, paper) ? paper : ink;
        fill = edge ? edge_ink : mark((p - 0.5) * 1.1, pattern) > -0.012 ? spot : fill;
        return vec4(fill, 1.0) * color.a;
    }
    // Small cells give up their gaps and then their detail, which would only shimmer.
    float detail = 1.0 - smoothstep(0.1, 0.3, pixel);
    vec3 edge = outline(p, mask, 0.042 * detail, 0.17 * detail);
    float cover = mix(1.0, clamp(edge.z / pixel + 0.5, 0.0, 1.0), detail) * color.a;
    if (ghost == SOLID_GHOST) return vec4(fill, 1.0) * cover;
    if (ghost == OUTLINE_GHOST) {
        float rim = clamp((max(0.07, pixel) - edge.z) / pixel + 0.5, 0.0, 1.0);
        return vec4(STYLE == PATTERN ? ink : fill, 1.0) * cover * mix(STYLE == PATTERN ? 0.0 : 0.13, 0.95, rim);
    }
    if (STYLE == PATTERN) {
        vec3 spot = dot(fill, vec3(0.3, 0.59, 0.11)) > 0.42 ? vec3(0.0) : vec3(1.0);
        fill = mix(fill, spot, clamp(mark(p - 0.5, pattern) / pixel + 0.5, 0.0, 1.0) * detail);
        return vec4(fill, 1.0) * cover;
    }
    if (STYLE > PATTERN && detail == 1.0 && pattern != BLOCKED_PATTERN) {
        return finished_block(p, mask, fill, pixel) * color.a;
    }
    float bevel = (1.0 - smoothstep(0.05, 0.11, edge.z)) * detail;
    float light = dot(edge.xy, vec2(-0.45, -0.89));
    fill = mix(fill, light > 0.0 ? vec3(1.0) : vec3(0.0), bevel * abs(light) * (light > 0.0 ? 0.42 : 0.3));
    float stud = 0.08 - length(max(abs(p - 0.5) - 0.13, 0.0));
    if (pattern == BLOCKED_PATTERN) stud = mark((p - 0.5) * 1.3, pattern);
    fill = mix(fill, vec3(1.0), 0.11 * detail * clamp(stud / pixel + 0.5, 0.0, 1.0));
    return vec4(fill, 1.0) * cover;
}
