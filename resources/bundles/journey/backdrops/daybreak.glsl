// Morning in the meadow, seen from the other side of its oak. Progress is the sunrise.
#define SCENERY

// A colour before the sunrise, and after it.
vec3 waking(int before, int after) {
    return mix(rgb(before), rgb(after), ramp(-0.15, 0.95, progress));
}

// The sky is gold only near the sun, and so the story has a deep blue behind it.
vec3 air(vec2 p, vec2 sun) {
    float up = (p.y - 0.44) * 1.4 + 0.6 * ramp(-0.25, 0.75, abs(p.x - sun.x)) - 0.07 * energy;
    vec3 sky = gradient(waking(0xff9058, 0xffcc68), waking(0xa85890, 0xf89890),
        waking(0x403890, 0x5868c4), waking(0x141c54, 0x2458a8), up);
    sky = lit(sky, waking(0x502048, 0x803c58) * bell(p.y - 0.44, 0.13) * 0.6);
    return lit(sky, rgb(0xffb860) * (0.35 + 0.5 * progress + 0.3 * energy)
        * halo(length(p - sun), 0.11));
}

vec3 sky(vec2 p, vec2 sun) {
    float away = length(p - sun);
    vec3 color = lit(air(p, sun), stars(p, 0.8 - 1.1 * progress) * ramp(0.55, 0.9, p.y));
    vec2 overhead = vec2(p.x * 3.4 - drift(0.012), -3.0 / (p.y - 0.1) - 0.8 * p.x);
    vec2 cloud = clouds(overhead * vec2(1.0, 2.0) + 60.0, vec2(-0.5, -0.9),
        0.52 - 0.7 * abs(p.y - 0.68));
    vec3 gilt = mix(waking(0x884888, 0xc8649c), waking(0xffa880, 0xfff0b8), bell(away, 0.3));
    color = mix(color, mix(mix(waking(0x2c2c6c, 0x484ca8), waking(0x884880, 0xe08890),
        bell(away, 0.35)), gilt, cloud.y), 0.85 * cloud.x);
    return mix(lit(color, rgb(0xffe8a0) * 0.95 * halo(away, 0.065)), rgb(0xfffff0),
        inside(away - 0.046));
}

vec3 lake(vec2 p, vec2 sun) {
    float ripple = noise(vec2(p.x * 26.0 - drift(0.2), p.y * 380.0));
    vec3 mirrored = air(vec2(p.x, 0.43 + 2.0 * (0.315 - p.y) + 0.08 * ripple), sun);
    float sparkle = ramp(0.3, 0.7, ripple) * bell(p.x - sun.x, 0.05) * (0.2 + progress);
    return lit(0.9 * mirrored, rgb(0xfff0c0) * sparkle);
}

// Ranges that stand in a sea of mist, each nearer and greener than the last.
vec3 valley(vec3 color, vec2 p, vec2 sun) {
    vec3 mist = mix(air(vec2(p.x, 0.47), sun), waking(0x484c98, 0x6878c8), 0.3);
    float wisps = mottle(vec2(p.x * 5.0 + drift(0.03), p.y * 30.0));
    for (int n = 0; n < times(5); n++) {
        float near = float(n) / 4.0, under = 0.39 - 0.21 * near - p.y;
        under += (0.14 - 0.07 * near) * ridge(p.x * (4.0 - 1.5 * near), n + 12, n < 2 ? 1.0 : 0.1);
        // A valley opens towards the sun, and shows the lake.
        under -= (n > 2 ? 0.06 : 0.02) * bell(p.x - sun.x, 0.2);
        float clearing = ramp(0.65, 0.3, noise(vec2(p.x * 6.0, 3 * n)));
        float shape = n < 2 ? -under
            : min(-under, firs(vec2(p.x, 0.065 * near * clearing - under), 0.065 * near));
        vec3 land = mix(waking(0x302c74, 0x3c409c), waking(0x0c1834, 0x0c3c48), near);
        land = mix(land, mist, (0.25 + 1.2 * ramp(0.0, 0.11, under) * wisps) * (1.0 - 0.75 * near));
        land = lit(land,
            rgb(0xffb060) * progress * bell(p.x - sun.x, 0.3) * 0.4
                * halo(shape, n < 2 ? 0.004 : 0.0008));
        if (n == 3) color = mix(color, lake(p, sun), inside(p.y - 0.315));
        color = mix(color, land, inside(shape));
    }
    return color;
}

float birds(vec2 p) {
    vec2 grid = vec2(p.x * 16.0 - drift(0.2), (p.y - 0.66 - 0.05 * sin(p.x * 4.0)) * 22.0);
    vec4 luck = dice(grid);
    vec2 q = (fract(grid) - 0.3 - 0.4 * luck.xy) / vec2(16.0, 22.0);
    float span = abs(q.x) / (0.007 + 0.006 * luck.w);
    float wing = 0.005 * span * (1.0 + 0.7 * sway(1.2, luck.x) - 0.9 * span);
    return inside(abs(q.y - wing) - 0.0013 * (1.0 - span)) * ramp(1.1, 0.9, span)
        * step(abs(grid.y), 2.0) * ramp(0.0, 0.1, 0.4 * progress - luck.z);
}

// Flowers, which open with the day.
vec3 flowers(vec3 color, vec2 grid, float count) {
    vec4 luck = dice(grid);
    vec2 q = (fract(grid) - 0.3 - 0.4 * luck.xy) * vec2(1.0, 1.3) + 0.0001;
    float petals = (0.1 + 0.1 * progress) * (0.6 + 0.6 * luck.w)
        * (0.8 + 0.2 * cos(6.0 * atan(q.y, q.x)));
    vec3 bloom = mix(luck.w > 0.5 ? rgb(0xfff4e8) : rgb(0xff8ca0), rgb(0xffc030),
        ramp(0.06, 0.04, length(q)));
    return mix(color, bloom * (0.5 + 0.5 * progress),
        inside((length(q) - petals) / count) * step(luck.z, 0.2));
}

vec3 paint(vec2 at) {
    vec2 p = centred(at);
    vec2 sun = vec2(-min(flank(), 0.5 * wide() - 0.12), 0.39 + 0.17 * progress);
    vec2 root = vec2(flank(), 0.19);
    vec3 color = p.y > 0.34 ? sky(p, sun) : vec3(0.0);
    color = mix(color, rgb(0x40305c), 0.85 * birds(p));
    if (p.y < 0.54) color = valley(color, p, sun);

    vec3 tree = oak((p - root) * vec2(-1.0, 1.0));
    vec3 leaves = gradient(waking(0x0c122c, 0x10282c), waking(0x1c2848, 0x2c5c3c),
        waking(0x484068, 0x88a444), waking(0xb07078, 0xffe488), tree.y + 0.14 * progress);
    vec3 bark = mix(waking(0x100c24, 0x281c2c), waking(0x784860, 0xf0a860), tree.y);
    color = mix(color, mix(bark, leaves, tree.z), tree.x);

    float breeze = clear_wave(abs(p.x) - 0.25, 0.45, 0.14);
    float lean = 0.1 * sway(7.0, 0.7 * p.x) + 0.35 * breeze * clamp(4.0 * p.x, -1.0, 1.0);
    float knoll = 0.14 + 0.06 * bell(p.x - root.x, 0.45);
    for (int n = 0; n < 3 && p.y < 0.28; n++) {
        float near = float(n) / 2.0, height = 0.03 + 0.13 * near, up = p.y - knoll * (1.0 - near);
        vec3 blades = mix(waking(0x0c1828, 0x0c3028), waking(0x244858, 0x58983c),
            ramp(-0.09 + 0.07 * near, 0.8 * height, up) * (1.0 - 0.3 * near));
        blades *= 0.7 + 0.5 * noise(vec2(p.x * 5.0, p.y * 30.0));
        color = mix(color, blades, grass(vec2(p.x - near, up), height, lean));
        float count = 56.0 - 52.0 * near;
        vec2 grid = vec2(p.x - 0.3 * height * lean, up - 0.3 * height) * count;
        if (abs(grid.y + 1.0) < 2.0 && n < 2) color = flowers(color, grid, count);
    }

    vec2 away = p - sun + 0.0001;
    float rays = ramp(0.3, 0.9, noise(normalize(away) * 6.0 + drift(0.04)))
        * bell(length(away), 0.3) * ramp(0.25, 0.5, p.y) * ramp(0.03, 0.12, length(away));
    float light = rays * (0.08 + 0.25 * progress + 0.2 * energy)
        + 0.5 * progress * halo(length(away), 0.07) + 0.2 * clear_wave(length(away), 0.5, 0.1);
    light += motes(p * 15.0 - vec2(drift(0.06), drift(0.04)), 0.2 + 0.5 * energy + breeze, 0.026)
        * ramp(0.7, 0.2, p.y);
    return endangered(lit(color, rgb(0xffe0a0) * light));
}
