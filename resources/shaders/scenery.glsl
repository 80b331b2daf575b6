// What a backdrop is also given if it has the line `#define SCENERY`. It must ask, so that these
// names cannot clash with its own. docs/reference/scenery.md describes them.

uniform float energy, since_clear, progress, cue;

const float TAU = 6.2831853;

// The count, hidden from the compiler. It then leaves a loop as it is, and does not write out every
// turn, which would take it much longer.
int times(int count) {
    return count + min(int(size.y), 0);
}

// ---- Places and shapes. A shape is a distance from its edge, which is negative inside it.

// The place, with x counted from the middle of the window.
vec2 centred(vec2 at) {
    return vec2(at.x - 0.5 * wide(), at.y);
}

// How far from the middle a subject should stand, to be clear of the board.
float flank() {
    return max(0.39 * wide(), clamp(0.5 * wide() - 0.11, 0.3, 0.57));
}

vec2 turned(vec2 p, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * p.x - s * p.y, s * p.x + c * p.y);
}

// How much of this pixel a shape covers, which gives it a smooth edge at any size.
float inside(float shape) {
    return clamp(0.5 - 0.8 * shape * size.y, 0.0, 1.0);
}

float oval(vec2 p, vec2 radii) {
    return (length(p / radii) - 1.0) * min(radii.x, radii.y);
}

float rectangle(vec2 p, vec2 reach) {
    vec2 past = abs(p) - reach;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// A line with round ends. The z of each end is its radius.
float stroke(vec2 p, vec3 start, vec3 end) {
    vec2 along = end.xy - start.xy;
    vec3 nearest = mix(start, end, clamp(dot(p - start.xy, along) / dot(along, along), 0.0, 1.0));
    return length(p - nearest.xy) - nearest.z;
}

// ---- Colour and light.

vec3 rgb(int hex) {
    return vec3(hex >> 16, (hex >> 8) & 255, hex & 255) / 255.0;
}

// As smoothstep, but `start` may be the greater.
float ramp(float start, float end, float x) {
    return smoothstep(0.0, 1.0, (x - start) / (end - start));
}

// Four colours in turn, as `share` goes from 0 to 1.
vec3 gradient(vec3 a, vec3 b, vec3 c, vec3 d, float share) {
    vec3 shares = smoothstep(vec3(-0.1, 0.2, 0.5), vec3(0.42, 0.76, 1.05), vec3(share));
    return mix(mix(mix(a, b, shares.x), c, shares.y), d, shares.z);
}

// Both are 1 where `away` is 0. A bell has soon faded, and a halo reaches far.
float bell(float away, float radius) {
    return exp(-away * away / (radius * radius));
}

float halo(float away, float radius) {
    return radius * radius / (radius * radius + away * away);
}

// The colour with a light added. It nears white gently, where a sum would clip.
vec3 lit(vec3 paper, vec3 light) {
    return paper + max(1.0 - paper, 0.0) * min(light, 1.0);
}

// ---- Time and play. Under Calm effects, these all stand still.

// How far something has gone at this speed. It starts again at 256, as the noise does, so it is
// as exact after hours as at first.
float drift(float speed) {
    return mod(seconds * speed, 256.0);
}

// Swings from -1 to 1 and back in `period` seconds. `phase` is in whole swings.
float sway(float period, float phase) {
    return sin(TAU * fract(fract(seconds / period) + phase));
}

// 1 on every so many beats, and 0 half way between.
float pulse(float beats, float phase) {
    return calm ? 0.0 : 0.5 + 0.5 * cos(TAU * fract(beat / beats + phase));
}

// Rises to 1 just after a clear, and has gone in three seconds.
float flourish() {
    return calm ? 0.0 : ramp(0.0, 0.3, since_clear) * ramp(3.0, 0.5, since_clear);
}

// A band that leaves `away` = 0 at each clear, at this speed.
float clear_wave(float away, float speed, float width) {
    return flourish() * bell(away - speed * since_clear, width);
}

// The finished colour, darker and redder as the stack nears the top.
vec3 endangered(vec3 paper) {
    float grey = dot(paper, vec3(0.3, 0.5, 0.2));
    return mix(paper, 0.3 * paper + grey * vec3(0.42, 0.13, 0.17), 0.85 * danger);
}

// ---- Chance. Each gives numbers from 0 to 1, and repeats after 256.

uvec4 our_scrambled(uvec4 x, uvec4 y) {
    uvec4 bits = (x & 255u) * 1935289751u + (y & 255u) * 2891336453u + 977u;
    return (bits ^ (bits >> 15)) * 2654435761u;
}

vec4 our_shares(ivec4 x, ivec4 y) {
    return vec4(our_scrambled(uvec4(x), uvec4(y)) >> 16) / 65535.0;
}

// Four numbers that are the same all over one square of a grid.
vec4 dice(vec2 p) {
    ivec2 square = ivec2(floor(p));
    uint bits = our_scrambled(uvec4(square.x), uvec4(square.y)).x;
    bits = (bits ^ (bits >> 13)) * 1935289751u;
    return vec4((uvec4(bits ^ (bits >> 16)) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0;
}

// Smooth bumps, about 1 apart.
float noise(vec2 p) {
    ivec2 square = ivec2(floor(p));
    vec4 corners = our_shares(square.x + ivec4(0, 1, 0, 1), square.y + ivec4(0, 0, 1, 1));
    vec2 across = smoothstep(0.0, 1.0, fract(p));
    vec2 sides = mix(corners.xz, corners.yw, across.x);
    return mix(sides.x, sides.y, across.y);
}

// Noise with finer noise on it. Each layer is turned, by whole numbers so that it still repeats.
float mottle(vec2 p) {
    const mat2 FINER = mat2(2, 1, -1, 2);
    vec2 second = FINER * p, third = FINER * second;
    return 0.53 * noise(p) + 0.27 * noise(second) + 0.13 * noise(third)
        + 0.07 * noise(FINER * third);
}

// The height of a skyline: rolling hills at a `roughness` of 0, and crags at 1.
float ridge(float x, int seed, float roughness) {
    vec4 xs = x * vec4(1.0, 2.0, 5.0, 13.0) + vec4(0.0, 0.3, 0.6, 0.8);
    ivec4 left = ivec4(floor(xs)), rows = 4 * seed + ivec4(0, 1, 2, 3);
    vec4 across = mix(smoothstep(0.0, 1.0, fract(xs)), fract(xs), roughness);
    vec4 weights = mix(vec4(0.72, 0.25, 0.03, 0.0), vec4(0.52, 0.28, 0.14, 0.06), roughness);
    return dot(mix(our_shares(left, rows), our_shares(left + 1, rows), across), weights);
}

// Tiles like cracked mud. xy is the place from its tile's middle, z is 0 on a crack, and w is the
// tile's own number.
vec4 tiles(vec2 p) {
    vec4 best = vec4(0.0, 0.0, 9.0, 0.0);
    float second = 9.0;
    for (int n = 0; n < 4; n++) {
        vec2 square = floor(p - 0.5) + vec2(n & 1, n >> 1);
        vec4 luck = dice(square);
        vec2 away = p - square - 0.2 - 0.6 * luck.xy;
        float gap = length(away);
        second = min(second, max(gap, best.z));
        if (gap < best.z) best = vec4(away, gap, luck.z);
    }
    return vec4(best.xy, second - best.z, best.w);
}

// Round lumps with smaller lumps on them, as on a cloud. It is least in the middle of each.
float billows(vec2 p) {
    vec2 large = tiles(p).xy, small = tiles(mat2(2, 2, -2, 2) * p).xy;
    return 1.3 * dot(large, large) + 0.45 * dot(small, small);
}

// ---- Things that many scenes have.

// The light of twinkling stars. `share`, from 0 to 1, is how many have come out.
vec3 stars(vec2 p, float share) {
    vec3 light = vec3(0.0);
    for (int layer = 0; layer < 2; layer++) {
        float count = layer == 0 ? 17.0 : 61.0, radius = layer == 0 ? 0.0011 : 0.0006;
        vec4 luck = dice(p * count);
        float away = length(fract(p * count) - 0.15 - 0.7 * luck.xy) / count;
        float drawn = max(radius * (0.6 + luck.w), 0.6 / size.y);  // No thinner than a pixel.
        float twinkle = 0.8 + 0.2 * sway(3.0, 9.0 * luck.x);
        light += mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.8), luck.y) * bell(away, drawn) * twinkle
            * radius / drawn * (0.25 + 1.8 * luck.w * luck.w)
                * ramp(0.0, 0.1, 0.6 * share - luck.z);
    }
    return light;
}

// The light of wandering specks, in this `share` of the squares of a grid. `radius` is in squares.
float motes(vec2 p, float share, float radius) {
    vec4 luck = dice(p);
    vec2 middle = 0.5 + 0.24 * (luck.xy - 0.5) + 0.14 * vec2(sway(9.0, luck.x), sway(7.0, luck.y));
    float away = length(fract(p) - middle), core = radius * (0.6 + 0.6 * luck.w);
    float light = bell(away, core) + 0.4 * halo(away, 1.8 * core) * ramp(0.24, 0.05, away);
    return light * ramp(0.0, 0.1, 1.1 * share - luck.z) * (0.7 + 0.3 * sway(4.0, 5.0 * luck.w));
}

// A cloud's opacity, and how brightly it is lit from the direction `to_light`.
vec2 clouds(vec2 p, vec2 to_light, float cover) {
    float here = mottle(p), thick = here + cover - 1.0;
    float light = 0.4 + 4.0 * (here - mottle(p + 0.16 * to_light)) - 1.6 * thick;
    return vec2(ramp(0.0, 0.07, thick), clamp(light, 0.0, 1.0));
}

// A shape: a row of firs that stand on y = 0.
float firs(vec2 p, float height) {
    float shape = p.y;
    for (int row = 0; row < 2; row++) {
        float x = p.x / (0.5 * height) + 0.5 * float(row);
        float top = height * (0.45 + 0.55 * dice(vec2(x, row)).x), under = top - p.y;
        float boughs = 0.16 + 0.1 * fract(under / height * 7.0);
        shape = min(shape, abs(fract(x) - 0.5) * 0.5 * height - under * boughs);
    }
    return shape;
}

// How much of a pixel is covered by grass that stands on y = 0, and is bent by `lean`.
float grass(vec2 p, float height, float lean) {
    float cover = inside(p.y), up = max(p.y, 0.0) / height, gap = 0.075 * height;
    for (int row = 0; row < times(4); row++) {
        float x = (p.x - height * up * up * (lean + 0.19 * (float(row) - 1.5))) / gap;
        vec4 luck = dice(vec2(x, row));
        float width = 0.26 * (1.0 - up / (0.3 + 0.7 * luck.x * luck.x));
        float blade = (abs(fract(x) - 0.3 - 0.4 * luck.y) - width) * gap;
        cover = max(cover, inside(blade) * ramp(0.0, 0.05, width));
    }
    return cover;
}

// An oak, 0.64 high, with its root at 0. It gives how much of the pixel it covers, how well that is
// lit from the right, and how much of it is leaf.
vec3 oak(vec2 p) {
    p /= 0.9;
    if (abs(p.x) > 0.48 || p.y > 0.78) return vec3(0.0);
    vec2 bent = vec2(noise(p * 17.0), noise(p * 15.0 + 9.0)) - 0.5, q = p + 0.018 * bent;
    float girth = 0.028 + 0.055 * exp(-22.0 * max(q.y, 0.0));
    float across = q.x - 0.012 * sin(q.y * 16.0), wood = max(abs(across) - girth, q.y - 0.2);
    // Each leaf pushes the edge of its clump outwards, and catches its own share of the light.
    vec4 leaf = tiles(turned(p, 0.6) * vec2(85.0, 150.0) + 4.0 * bent + 0.2 * sway(5.0, p.x));
    float ragged = 0.024 * length(leaf.xy) + 0.065 * (noise(p * 28.0) - 0.7);
    vec2 crown = vec2(0.0);
    for (int n = 0; n < times(18); n++) {
        float angle = 0.12 + 2.9 * fract(float(n) * 0.618), reach = 1.0 - 0.036 * float(n);
        vec2 middle = 0.33 * (vec2(0.0, 1.0) + reach * vec2(cos(angle), sin(angle)));
        if (n < 9) {
            float limb = floor(middle.x * 5.5 + 0.5);  // Neighbouring clumps share one.
            vec3 fork = vec3(0.085 * limb + 0.01, 0.34 - 0.035 * abs(limb) + 0.012 * limb, 0.009);
            wood = min(wood, stroke(q, vec3(0.005 * limb, 0.18, 0.021), fork));
            wood = min(wood, stroke(q, fork, vec3(middle, 0.002)));
        }
        vec2 away = (p - middle) / vec2(0.098, 0.058);
        float light = dot(away, vec2(0.55, 0.65)) + 0.6 * (leaf.w - 0.5) - 5.0 * ragged;
        float clump = inside(0.5 * ((length(away) - 1.0) * 0.06 + ragged));
        crown = mix(crown, vec2(1.0, ramp(-0.4, 1.6, light) * (0.6 + 1.1 * middle.x)), clump);
    }
    float bark = 0.25 + 0.6 * noise(vec2(across * 260.0, q.y * 22.0));
    float rim = ramp(-0.4, 1.2, across / girth) * ramp(0.24, 0.1, p.y) * bark;
    float cover = mix(inside(wood), 1.0, crown.x);
    return vec3(cover, vec2(rim * (cover - crown.x) + crown.y, crown.x) / max(cover, 0.001));
}
