// Under the sea. With progress the water darkens, and a whale swims across.
#define SCENERY

// Each has its place, with x in flanks, and its radius.
const vec3 JELLYFISH[5] = vec3[5](vec3(0.8, 0.36, 0.02), vec3(1.2, 0.8, 0.022), vec3(-0.86, 0.4, 0.03),
    vec3(1.17, 0.43, 0.036), vec3(0.97, 0.64, 0.07));

vec3 water(vec2 p) {
    float down = 1.0 - p.y + 0.13 * abs(p.x - 0.8 * flank()) + 0.22 * progress - 0.1 * energy;
    return gradient(rgb(0x28b0bc), rgb(0x0a6490), rgb(0x083468), rgb(0x041638), down);
}

// Shafts fan out from a sun that is above the window.
float shafts(vec2 p) {
    float angle = (p.x - 0.9 * flank()) / (1.9 - p.y);
    float rays = noise(vec2(angle * 14.0, drift(0.1))) * (0.5 + noise(vec2(angle * 47.0, drift(0.17))));
    return ramp(0.25, 1.0, rays) * ramp(0.05, 1.1, p.y) * (0.42 - 0.2 * progress + 0.3 * energy);
}

// A humpback, from its tail at x = -1 to its nose at 1.
vec3 whale(vec3 color, vec2 q, float scale, vec3 haze) {
    q.y -= 0.07 * sway(9.0, 0.3 * q.x) * (0.9 - q.x) * (0.9 - q.x) * 0.4 - 0.08 * q.x * q.x;
    float along = clamp(0.5 + 0.5 * q.x, 0.0, 1.0), bulk = (0.1 + 0.9 * ramp(0.0, 0.66, along)) * sqrt(1.0 - ramp(0.58, 1.42, along) * 2.0 * step(along, 1.0) + 0.0001);
    float back = 0.17 * bulk, belly = -0.26 * bulk;
    float body = max(max(q.y - back, belly - q.y), abs(q.x) - 1.0);
    body = min(body, stroke(q, vec3(-0.24, 0.08, 0.05), vec3(-0.37, 0.165, 0.006)));
    vec2 tail = vec2(q.x + 0.99 + 1.6 * q.y * q.y, abs(q.y));
    body = min(body, oval(turned(tail - vec2(-0.06, 0.08), -0.55), vec2(0.05, 0.13)));
    float mouth = q.y + 0.075 - 0.1 * ramp(0.5, 0.85, q.x) + 0.04 * ramp(0.85, 1.0, q.x), up = (q.y - belly) / (back - belly + 0.001);
    vec3 hide = mix(rgb(0x06204c), rgb(0x2c80b0), ramp(0.55, 1.1, up) * (0.7 + 0.5 * noise(q * vec2(26.0, 40.0))));
    vec3 throat = rgb(0x4c90b8) * (0.8 + 0.14 * sin(up * 75.0)) * (0.55 + up);
    hide = mix(hide, throat, ramp(0.004, -0.004, mouth + 0.45 * max(0.5 - q.x, 0.0) * max(0.5 - q.x, 0.0) + 0.01));
    hide = mix(hide, rgb(0x03102c), max(bell(mouth, 0.007) * ramp(0.48, 0.54, q.x), bell(length(q - vec2(0.48, -0.035)), 0.016)));
    color = mix(color, mix(hide, haze, 0.25), inside(body * scale));
    vec2 fin = turned(q - vec2(0.3, -0.12), 0.75 + 0.15 * sway(9.0, 0.2));
    fin.x += 0.5 * fin.y * fin.y;
    vec3 flipper = mix(rgb(0x082858), rgb(0x5098c0), ramp(-0.02, 0.07, fin.x - 0.06 * fin.y));
    return mix(color, mix(flipper, haze, 0.25), inside(scale * oval(fin + vec2(0.0, 0.21), vec2(0.055, 0.26))));
}

// The light of a jellyfish, whose bell has a radius of 1. It is see-through, so its edges are brightest.
vec3 jellyfish(vec2 q, float phase, float scale) {
    float squeeze = pulse(4.0, phase), fine = 0.8 / (size.y * scale);
    q.y -= 0.1 * pulse(4.0, phase - 0.2);
    vec2 dome = q / vec2(1.04 - 0.14 * squeeze, 0.74 + 0.14 * squeeze);
    float round_it = dome.x / sqrt(max(1.05 - dome.y * dome.y, 0.05)), away = length(dome);
    float hem = dome.y + 0.2 * sqrt(max(1.0 - dome.x * dome.x, 0.0)) + 0.05 * abs(sin(dome.x * 11.0));
    float flesh = 0.25 + 0.6 * ramp(0.6, 1.05, away) + 0.7 * bell(hem, 0.07) + 0.16 * bell(sin(round_it * 9.0), 0.25);
    float heart = bell(length((dome - vec2(0.0, 0.36)) * vec2(0.7, 1.4)), 0.36);
    vec3 light = (mix(rgb(0xff70d0), rgb(0xb8c8ff), ramp(0.1, 1.0, dome.y)) * flesh + rgb(0xffc090) * heart)
        * inside(scale * 0.8 * max(away - 1.0, -hem));
    float down = max(-q.y, 0.0), x = dome.x - 0.1 * down * sway(6.0, phase - 0.2 * down);
    for (int n = 0; n < 2; n++) {
        float spaced = (x + 0.05 * min(down, 1.0) * sway(4.0, 0.5 * float(n) - 0.4 * down)) / (1.0 - 0.06 * down);
        float strand = spaced * 2.5 + 0.5 * float(n), reach = 2.6 + 2.2 * dice(vec2(strand, n)).x;
        light += rgb(0xc8a8ff) * 0.6 * bell((fract(strand) - 0.5) / 2.5, max(0.014, fine))
            * ramp(1.0, 0.9, abs(spaced)) * ramp(reach, 0.5, down) * ramp(0.0, -0.1, hem);
        float frill = x + (0.3 * float(n) - 0.15) + 0.07 * sin(down * 9.0 + 2.0 * float(n)) + 0.03 * sin(down * 25.0);
        float width = 0.16 * ramp(3.6, 0.3, down) + 0.001;
        light += rgb(0xff88c8) * inside(scale * (abs(frill) - width)) * (0.25 + 0.4 * ramp(0.3, 1.0, abs(frill) / width))
            * ramp(0.1, -0.2, q.y) * ramp(3.4, 2.0, down);
    }
    return light + rgb(0xc050e0) * 0.4 * bell(length(q), 1.3) * ramp(2.0, 1.2, abs(q.x));
}

// A row of kelp: how much of the pixel it covers, and how near that is to the lit edge of a blade.
vec2 kelp(vec2 p, float gap, float tallest, float surge) {
    float x = (p.x - p.y * (0.035 * sway(11.0, 0.8 * p.x - 1.1 * p.y) + surge)) / gap;
    vec4 luck = dice(vec2(x, 7.0));
    float across = (fract(x) - 0.5) * gap - 0.06 * gap * sin(p.y * 15.0 + 9.0 * luck.y), top = tallest * (0.55 + 0.45 * luck.x);
    // The blades sweep upwards from the stalk, on each side in turn.
    float out_along = abs(across) / (0.42 * gap), rise = p.y - gap * (0.75 * out_along - 0.25 * out_along * out_along);
    float rung = rise / (0.48 * gap) + 0.5 * step(across, 0.0) + luck.z, reach = 0.65 + 0.35 * dice(vec2(x, rung)).x;
    float blade = abs(fract(rung) - 0.5) - 1.4 * out_along / reach * (1.0 - out_along / reach);
    float leafy = max(0.25 * gap * blade, (floor(rung) - luck.z) * 0.48 * gap - top);
    return vec2(inside(min(leafy, max(abs(across) - 0.012 * gap, p.y - top))), fract(rung));
}

float shoal(vec2 p) {
    float lane = p.y - 0.07 * sin(p.x * 5.0) - 0.3;
    vec2 grid = vec2(p.x * 30.0 + drift(0.5), lane * 70.0);
    grid.x += 5.0 * dice(vec2(3.0, grid.y)).x;
    vec2 q = (fract(grid) - 0.5) / vec2(30.0, 70.0);
    float fish = min(oval(q, vec2(0.008, 0.0026)), max(abs(q.y) - 0.7 * (q.x - 0.007), q.x - 0.012));
    return inside(fish) * step(dice(grid).x, 0.65 * bell(floor(grid.y) + 0.5, 3.0));
}

float bubbles(vec2 p, float share) {
    vec4 luck = dice(p);
    vec2 q = fract(p) - 0.5 - 0.2 * vec2(sway(4.0, luck.x), 2.0 * luck.y - 1.0);
    float radius = 0.04 + 0.1 * luck.w * luck.w;
    return (0.6 * bell(length(q) - radius, 0.018) + bell(length(q - 0.4 * radius), 0.25 * radius)) * ramp(0.0, 0.1, share - luck.z);
}

vec3 paint(vec2 at) {
    vec2 p = centred(at);
    vec3 haze = water(p), color = haze;
    float wave = clear_wave(length(p - vec2(0.0, 0.5)) - 0.25, 0.4, 0.09);
    if (p.y > 0.8) {  // The surface, seen from below.
        vec2 overhead = vec2(p.x * 2.2, 1.4) / (p.y - 0.68);
        float net = tiles(overhead + 0.9 * noise(overhead * 1.5 + drift(0.25))).z;
        color = lit(color, rgb(0xb0fff0) * halo(net, 0.07) * ramp(0.82, 1.05, p.y) * (0.6 - 0.4 * progress));
    }
    for (int n = 0; n < 2; n++) {
        float top = 0.06 + (0.3 - 0.12 * float(n)) * (ridge(p.x * 5.0, n, 0.8) + 0.5 * min(abs(p.x), 1.0));
        color = mix(color, haze * (0.8 - 0.2 * float(n) + 0.25 * ramp(0.0, 0.15, top - p.y)), inside(0.6 * (p.y - top)));
    }
    float forest = ramp(-0.2, -0.9, p.x / flank());
    if (p.x < 0.0) color = mix(color, haze * vec3(0.6, 0.75, 0.68), kelp(p, 0.07, 0.75, -0.03 * wave).x * forest);
    vec2 swimmer = turned(p - vec2(flank() * (2.1 * progress - 1.15), 0.6 + 0.01 * sway(9.0, 0.0)), -0.12) / 0.4;
    if (abs(swimmer.x) < 1.3 && abs(swimmer.y + 0.1) < 0.55) color = whale(color, swimmer, 0.4, haze);
    color = mix(color, rgb(0x68c0d8), shoal(p) * (0.45 + 0.5 * wave));
    color = lit(color, rgb(0x90f8e8) * shafts(p));

    if (p.x < -0.25) {
        vec2 weed = kelp(p + vec2(flank(), 0.0), 0.15, 0.25 + 0.4 * step(p.x, -0.3), -0.06 * wave);
        vec3 green = mix(rgb(0x031c28), rgb(0x30a878), ramp(0.3, 0.95, weed.y) * ramp(-0.1, 0.75, p.y));
        color = mix(color, green, weed.x * ramp(-0.25, -0.3, p.x));
    }
    if (p.y < 0.3) {  // The reef, with anemones that glow at their tips.
        float up = p.y - 0.13 * ridge(p.x * 6.0, 5, 0.6) - 0.11 * min(p.x * p.x, 1.0), bed = ramp(0.35, 0.7, noise(vec2(p.x * 11.0, 0.5)));
        vec3 tips = mix(rgb(0x30f0d8), rgb(0xff60c0), ramp(0.35, 0.65, noise(vec2(p.x * 5.0, 9.5))));
        color = lit(color, tips * 0.25 * bed * bell(up - 0.02, 0.04));
        float fronds = grass(vec2(p.x, up + 0.07 * (1.0 - bed)), 0.075, 0.2 * sway(7.0, 2.0 * p.x));
        color = mix(color, mix(rgb(0x041830), tips, ramp(0.0, 0.05, up) * (0.8 + 0.2 * energy)), fronds);
        color = mix(color, rgb(0x020c20) + tips * 0.2 * bed * halo(up, 0.02) * noise(p * 120.0), inside(0.7 * up));
    }
    for (int n = 0; n < 5; n++) {
        vec3 one = JELLYFISH[n];
        vec2 q = turned(p - vec2(one.x * flank(), one.y + 0.015 * sway(17.0, one.x)), 0.25 * sin(float(n) * 2.0)) / one.z;
        if (abs(q.x) < 2.0 && abs(q.y + 1.0) < 4.0) color = lit(color, jellyfish(q, 0.37 * float(n), one.z) * (0.65 + 4.0 * one.z + 0.4 * energy + wave));
    }
    float specks = motes(p * 26.0 - vec2(0.0, drift(0.08)), 0.15 + 0.4 * progress + wave, 0.028);
    specks += bubbles(p * 14.0 - vec2(0.0, drift(0.5)), 0.1 + 0.35 * energy + 0.6 * wave);
    return endangered(lit(color, rgb(0x90f0ff) * (0.7 * specks + 0.14 * wave)));
}
