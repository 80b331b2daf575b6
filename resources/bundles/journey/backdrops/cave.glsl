// Crystals over a still pool. They grow with progress, and the cue sends an echo between them.
#define SCENERY

const float WATER = 0.29;
const vec3 AMETHYST = vec3(0.82, 0.32, 1.0), AQUA = vec3(0.16, 0.86, 1.0);
// The crystals of a cluster, from back to front: where each is rooted, its lean and its length.
const vec3 CRYSTALS[9] = vec3[9](
    vec3(-0.03, -0.33, 0.72), vec3(0.05, 0.2, 0.8), vec3(0.0, -0.06, 1.0), vec3(0.07, 0.55, 0.58),
    vec3(-0.06, -0.7, 0.5), vec3(0.02, 0.3, 0.48), vec3(-0.03, -0.28, 0.36), vec3(0.1, 0.95, 0.3),
    vec3(-0.1, -1.05, 0.25));

// How strongly each cluster shines: the left in x, and the right in y.
vec2 shine() {
    return 0.7 + 0.3 * energy + 0.25 * flourish() + cue * vec2(0.6, 0.2)
        + 0.05 * vec2(sway(7.0, 0.0), sway(7.0, 0.5));
}

vec3 light_at(vec2 p) {
    return AQUA * shine().x * halo(length(p - vec2(-flank(), 0.38)), 0.19)
        + AMETHYST * shine().y * halo(length(p - vec2(flank(), 0.42)), 0.24);
}

// A row of dripstones that point up from y = 0: the shape, and how far across its stone p is.
vec2 dripstones(vec2 p, float gap, float longest, int seed) {
    vec2 best = vec2(p.y, 0.0);
    for (int row = 0; row < 2; row++) {
        float apart = gap * (1.0 - 0.57 * float(row)), x = p.x / apart;
        vec4 luck = dice(vec2(x, 2 * seed + row));
        float left = 1.0
            - p.y / (longest * (0.2 + 0.8 * luck.x * luck.x) * (1.0 - 0.5 * float(row)));
        float girth = 0.5 * left * (0.4 + 0.6 * min(abs(left), 1.0)), across = fract(x) - 0.5;
        float shape = (abs(across) - girth) * apart;
        if (shape < best.x) best = vec2(shape, across / max(girth, 0.05));
    }
    return best;
}

// Six-sided crystals that fan out from 0. The tallest is `scale` high.
vec3 cluster(vec3 color, vec2 p, vec3 tint, float scale, float glow) {
    for (int n = 0; n < times(9); n++) {
        vec3 crystal = CRYSTALS[n];
        vec2 q = turned(p / scale - vec2(crystal.x * 2.0, -0.03), crystal.y);
        float girth = 0.025 + 0.075 * crystal.z;
        float across = q.x / (girth * (0.75 + 0.25 * max(q.y, 0.0) / crystal.z));
        float shoulder = crystal.z - 1.7 * girth, to_tip = (q.y - shoulder) / (1.7 * girth);
        float shape = scale * girth * (abs(across) - min(1.0, 1.0 - to_tip));
        if (shape > 0.002 || q.y < -0.05) continue;
        // Three faces show. They narrow to the tip, where each catches more light.
        float face = across / clamp(1.0 - to_tip, 0.01, 1.0), sharp = scale * girth;
        float tone = 0.75 - 0.3 * inside(sharp * (-0.4 - face))
            - 0.27 * inside(sharp * (0.45 - face));
        tone += 0.25 * inside(-sharp * to_tip) + 0.45 * ramp(0.7, 0.0, q.y / crystal.z) - 0.1;
        tone += 0.13 * (dice(vec2(q.y * 9.0 + 1.3 * abs(face - 0.3),
            face * 1.2 + float(n) + 5.0 * q.y)).x - 0.5);
        float edges = bell(face + 0.4, 0.05) + bell(face - 0.45, 0.04) + bell(to_tip, 0.03)
            + bell(shape, 0.0012);
        vec3 gem = gradient(0.12 * tint + rgb(0x0c0830), tint * tint * 0.7, tint, vec3(1.0),
            tone * (0.35 + 0.55 * glow) + 0.2 * edges);
        color = mix(color, gem, inside(shape));
    }
    return color;
}

// Threads of beads that hang from the roof.
float glow_worms(vec2 p) {
    vec4 luck = dice(vec2(p.x * 48.0, 1.0));
    float across = (fract(p.x * 48.0) - 0.5 - 0.2 * (luck.w - 0.5)) / 48.0;
    float end = 0.9 - 0.32 * luck.x * min(abs(p.x) + 0.2, 1.0);
    float bead = length(vec2(across, (fract((p.y - end) * 55.0 + 0.5) - 0.5) / 55.0));
    float thread = (0.1 * bell(across, 0.0007) + 0.6 * bell(bead, 0.0012))
        * ramp(-0.005, 0.0, p.y - end) * ramp(0.2, 0.0, p.y - end);
    float tip = length(vec2(across, p.y - end));
    float awake = ramp(0.0, 0.1, 0.3 + 0.3 * progress + 0.2 * energy - luck.y);
    awake *= 0.75 + 0.25 * sway(5.0, luck.z);
    return (thread + 1.3 * bell(tip, 0.002) + 0.3 * bell(tip, 0.005)) * awake;
}

// All that is above the water.
vec3 cavern(vec2 p) {
    vec3 light = light_at(p);
    vec3 haze = lit(mix(rgb(0x243c94), rgb(0x242478), ramp(0.3, 0.85, p.y)), 0.62 * light);
    vec3 color = haze;
    float ribs = noise(vec2(p.x * 25.0, p.y * 75.0)), flutes = noise(vec2(p.x * 130.0, p.y * 9.0));
    float walls = ramp(0.5, 1.45, abs(p.x) / flank());
    float towards = clamp(8.0 * (sign(p.x) * flank() - p.x), -1.0, 1.0);
    for (int n = 0; n < times(4); n++) {
        float near = float(n) / 3.0;
        float gap = 0.06 + 0.09 * near;
        float x = p.x + 0.0035 * ribs * (0.4 + near) + near;
        float roof = 0.72 + 0.33 * near - 0.09 * walls - 0.08 * ridge(p.x * 4.0, n, 0.4);
        vec2 stone = dripstones(vec2(x, roof - p.y), gap, 0.22 + 0.2 * near, n);
        if (n < 3) {
            vec2 rising = dripstones(vec2(x, p.y - WATER - 0.035 * (1.0 - near)), gap,
                0.2 + 0.12 * near, n + 4);
            if (rising.x < stone.x) stone = rising;
        }
        float facing = ramp(-0.3, 1.0, stone.y * towards) * ramp(-0.03, 0.0, stone.x);
        vec3 rock = mix(haze * 0.8, rgb(0x07061c), 0.12 + 0.86 * near);
        rock += (light + rgb(0x202858)) * near * (0.07 * flutes + (0.35 + 0.25 * ribs) * facing);
        color = mix(color, rock, inside(stone.x));
    }
    color = lit(color,
        rgb(0x80ffe8) * (glow_worms(p) + motes(p * 42.0, 0.35, 0.04) * ramp(0.72, 0.95, p.y)));

    // Moonlight slants in through a crack in the roof.
    float slant = (p.x - flank() - 0.2 * (p.y - 0.4)) / (1.25 - p.y);
    float rays = bell(slant, 0.13) * (0.4 + 0.8 * noise(vec2(slant * 30.0, drift(0.1))));
    color = lit(color, rgb(0x88a0ff) * rays * ramp(0.25, 1.0, p.y) * (0.42 + 0.2 * energy));

    bool is_left = p.x < 0.0;
    vec2 q = vec2(abs(p.x) - flank(), p.y - WATER - 0.015);
    vec3 tint = is_left ? AQUA : AMETHYST;
    float glow = is_left ? shine().x : shine().y;
    float scale = (is_left ? 0.24 : 0.32) * (0.85 + 0.3 * progress);
    if (abs(q.x) < 0.26 && q.y < 0.4) color = cluster(color, q, tint, scale, glow);
    vec4 boulder = tiles(p * vec2(34.0, 52.0));
    float island = q.y + 0.03 - 0.07 * bell(q.x, 0.19) + 0.03 * dot(boulder.xy, boulder.xy);
    color = mix(color, rgb(0x08061e) + tint * 0.3 * ramp(0.0, 0.5, boulder.y) * bell(q.x, 0.15),
        inside(0.7 * island));
    return lit(color, tint * 0.3 * glow * bell(length(q - vec2(0.0, 0.07)), 0.12));
}

// Rings that spread on the pool from a drip at `middle`, as it ages from 0 to 1.
float rings(vec2 p, vec2 middle, float age, float reach) {
    float away = length((p - middle) * vec2(1.0, 4.5)) - reach * age;
    return sin(away * 210.0) * bell(away + 0.02, 0.035) * (1.0 - age) * ramp(0.0, 0.08, age);
}

// The near bank, in the corners, where toadstools glow.
vec3 bank(vec3 color, vec2 p) {
    float stool = floor(p.x * 24.0), x = (stool + 0.5) / 24.0;
    vec4 luck = dice(vec2(stool, 6.0));
    float radius = 0.007 + 0.011 * luck.x, grows = step(0.3, luck.z) * step(0.9 * flank(), abs(x));
    vec2 q = p - vec2(x,
        0.17 * ramp(0.5, 1.3, abs(x) / flank()) + 0.012 + 2.2 * radius * (0.5 + luck.y));
    q = turned(q, 0.5 * (luck.w - 0.5));
    float cap = max(oval(q, radius * vec2(1.0, 0.75)),
        -q.y - 0.15 * sqrt(max(radius * radius - q.x * q.x, 0.0)));
    color = mix(color, mix(rgb(0x181838), rgb(0xffd8a0), bell(q.y, 2.0 * radius)),
        grows * inside(max(abs(q.x) - 0.13 * radius, q.y)));
    color = mix(color, mix(rgb(0xffe8a8), rgb(0xff7848), ramp(-0.2, 0.6, q.y / radius)),
        grows * inside(cap));
    color = lit(color, rgb(0xff8848) * 0.35 * grows * bell(length(q), 0.8 * radius));
    float shape = p.y - 0.17 * ramp(0.5, 1.3, abs(p.x) / flank())
        - 0.035 * ridge(p.x * 18.0, 3, 0.8) + 0.005;
    vec4 boulder = tiles(p * vec2(22.0, 36.0));
    shape += 0.02 * (dot(boulder.xy, boulder.xy) - 0.3);
    vec3 rock = rgb(0x060516)
        + (light_at(p) + rgb(0x101838)) * ramp(0.05, 0.5, boulder.y) * halo(shape, 0.04) * 0.6;
    return mix(color, rock, inside(0.7 * shape));
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), mirrored = vec2(abs(p.x), p.y);
    float depth = max(WATER - p.y, 0.0), ripple = 0.0, wet = inside(p.y - WATER);
    if (depth > 0.0) {
        ripple = rings(p, vec2(flank() - 0.05, 0.19), fract(drift(1.0 / 8.0)), 0.26);
        ripple += rings(p, vec2(0.04 - flank(), 0.2), fract(drift(1.0 / 8.0) + 0.4), 0.26);
        ripple += 1.5 * flourish() * rings(p, vec2(0.0, 0.16), min(since_clear / 4.0, 1.0), 2.0);
    }
    // The pool shows the cavern upside down, so one call paints both.
    float shiver = noise(vec2(p.x * 9.0, p.y * 150.0 + drift(0.6))) - 0.5;
    vec3 color = cavern(vec2(p.x + 0.07 * depth * shiver,
        WATER + abs(p.y - WATER) * (1.0 + 0.25 * wet) + 0.012 * ripple));
    color = mix(color, color * vec3(0.62, 0.74, 0.88) + rgb(0x020818), wet);
    color = lit(color,
        (light_at(p) + 0.1) * (0.4 * max(ripple, 0.0) + 0.25 * bell(p.y - WATER, 0.0012)));
    if (p.y < 0.28) color = bank(color, p);

    float from_crystals = length(mirrored - vec2(flank(), 0.4));
    float echo = cue * bell(fract(from_crystals * 7.0 - drift(0.6)) - 0.5, 0.07)
        * bell(from_crystals, 0.36);
    float wave = clear_wave(from_crystals, 0.3, 0.04);
    float dust = motes(p * 16.0 - vec2(0.0, drift(0.05)), 0.2 + 0.5 * energy, 0.025);
    return endangered(lit(color, (p.x < 0.0 ? AQUA : AMETHYST) * (0.35 * echo + 0.25 * wave)
        + (2.0 * light_at(p) + 0.2) * dust));
}
