// Under the sea. With progress the water darkens, and a whale swims across.
#define SCENERY

// Each has its place, with x in flanks, and its radius.
const vec3 JELLYFISH[5] = vec3[5](
    vec3(0.8, 0.36, 0.02), vec3(1.2, 0.8, 0.022), vec3(-0.78, 0.43, 0.026),
    vec3(1.17, 0.43, 0.036), vec3(0.97, 0.64, 0.07));

vec3 water(vec2 p) {
    float down = 1.0 - p.y + 0.2 * min(abs(p.x - flank()), 0.8) + 0.22 * progress - 0.1 * energy;
    return gradient(rgb(0x28b0bc), rgb(0x0a6490), rgb(0x083468), rgb(0x041638), down);
}

// Shafts fan out from a sun that is above the window.
float shafts(vec2 p) {
    float angle = (p.x - 0.9 * flank()) / (1.9 - p.y);
    float rays = noise(vec2(angle * 14.0, drift(0.1)))
        * (0.5 + noise(vec2(angle * 47.0, drift(0.17))));
    return ramp(0.25, 1.0, rays) * ramp(0.05, 1.1, p.y) * (0.5 + 0.5 * halo(angle, 0.3))
        * (0.5 - 0.2 * progress + 0.3 * energy);
}

// The net of light on the surface, seen from below.
vec3 surface(vec2 p) {
    vec2 overhead = vec2(p.x * 2.2, 1.4) / (p.y - 0.68);
    float net = halo(tiles(overhead + 0.9 * noise(overhead * 1.5 + drift(0.25))).z, 0.07);
    vec3 tint = mix(rgb(0x30a0ff), rgb(0xb0fff0), bell(p.x - flank() - 0.1, 0.2));
    float sunlight = (0.6 - 0.4 * progress) * (0.15 + halo(p.x - flank(), 0.3));
    return tint * net * sunlight * ramp(0.82, 1.05, p.y);
}

// A humpback, from its tail at x = -1 to its nose at 1.
vec3 whale(vec3 color, vec2 q, float scale, vec3 haze) {
    q.y -= 0.028 * sway(9.0, 0.3 * q.x) * (0.9 - q.x) * (0.9 - q.x) - 0.08 * q.x * q.x;
    float snout = max(q.x - 0.2, 0.0) / 0.8;
    float bulk = (0.1 + 0.9 * ramp(-1.05, 0.3, q.x)) * sqrt(max(1.0 - snout * snout, 0.0));
    float back = 0.17 * bulk, belly = -0.26 * bulk;
    float body = max(max(q.y - back, belly - q.y), abs(q.x) - 1.0);
    body = min(body, stroke(q, vec3(-0.24, 0.08, 0.05), vec3(-0.37, 0.165, 0.006)));
    float span = min(abs(q.y) / 0.2, 1.0);
    float fluke = abs(q.x + 1.0 + 0.17 * span * span) - 0.075 * (1.0 - span * span);
    body = min(body, max(0.7 * fluke, abs(q.y) - 0.2));

    // Its back is mottled, and its throat, under the line of its mouth, is pleated.
    float mouth = q.y + 0.075 - 0.1 * ramp(0.5, 0.85, q.x) + 0.04 * ramp(0.85, 1.0, q.x);
    float up = (q.y - belly) / (back - belly + 0.001);
    vec3 hide = mix(rgb(0x03102e), rgb(0x3090d8), ramp(0.62, 1.1, up) * ramp(1.5, 1.1, up)
        * ramp(-1.0, -0.6, q.x) * (0.7 + 0.5 * noise(q * vec2(26.0, 40.0))));
    vec3 throat = rgb(0x3c94dc) * (0.8 + 0.14 * sin(up * 75.0)) * (0.55 + up);
    hide = mix(hide, throat, step(-0.5, q.x)
        * ramp(0.004, -0.004, mouth + 0.45 * max(0.5 - q.x, 0.0) * max(0.5 - q.x, 0.0) + 0.01));
    hide = mix(hide, rgb(0x03102c), max(bell(mouth, 0.007) * ramp(0.48, 0.54, q.x),
        bell(length(q - vec2(0.48, -0.035)), 0.016)));
    color = mix(color, mix(hide, haze, 0.15), inside(body * scale));

    vec2 fin = turned(q - vec2(0.3, -0.12), 0.75 + 0.15 * sway(9.0, 0.2));
    fin.x += 0.5 * fin.y * fin.y;
    vec3 flipper = mix(rgb(0x041638), rgb(0x60a8d8), ramp(-0.02, 0.07, fin.x - 0.06 * fin.y));
    return mix(color, mix(flipper, haze, 0.15),
        inside(scale * oval(fin + vec2(0.0, 0.21), vec2(0.055, 0.26))));
}

// The light of a jellyfish, whose dome has a radius of 1. It is clear, so its edges are brightest.
vec3 jellyfish(vec2 q, float phase, float scale) {
    float squeeze = pulse(4.0, phase), fine = max(0.014, 0.7 / (size.y * scale));
    q.y -= 0.1 * pulse(4.0, phase - 0.2);
    vec2 dome = q / vec2(1.04 - 0.14 * squeeze, 0.74 + 0.14 * squeeze);
    float round_it = dome.x / sqrt(max(1.05 - dome.y * dome.y, 0.05)), away = length(dome);
    float hem = dome.y + 0.2 * sqrt(max(1.0 - dome.x * dome.x, 0.0))
        + 0.05 * abs(sin(dome.x * 11.0));
    float flesh = 0.25 + 0.6 * ramp(0.6, 1.05, away) + 0.7 * bell(hem, 0.07)
        + 0.16 * bell(sin(round_it * 9.0), 0.25);
    float heart = bell(length((dome - vec2(0.0, 0.36)) * vec2(0.7, 1.4)), 0.36);
    vec3 light = mix(rgb(0xff70d0), rgb(0xb8c8ff), ramp(0.1, 1.0, dome.y)) * flesh;
    light = (light + rgb(0xffc090) * heart) * inside(scale * 0.8 * max(away - 1.0, -hem));

    // Each turn adds a row of fine tentacles, and one frilled arm.
    float down = max(-q.y, 0.0), x = dome.x - 0.1 * down * sway(6.0, phase - 0.2 * down);
    for (int n = 0; n < 2; n++) {
        float waver = 0.05 * min(down, 1.0) * sway(4.0, 0.5 * float(n) - 0.4 * down);
        float spaced = (x + waver) / (1.0 - 0.06 * down);
        float strand = spaced * 2.5 + 0.5 * float(n), reach = 2.6 + 2.2 * dice(vec2(strand, n)).x;
        light += rgb(0xc8a8ff) * 0.0095 / fine * bell((fract(strand) - 0.5) / 2.5, fine)
            * ramp(1.0, 0.9, abs(spaced)) * ramp(reach, 0.5, down) * ramp(0.0, -0.1, hem);
        float frill = x + (0.3 * float(n) - 0.15) + 0.07 * sin(down * 9.0 + 2.0 * float(n))
            + 0.03 * sin(down * 25.0);
        float width = 0.16 * ramp(3.6, 0.3, down) + 0.001;
        light += rgb(0xff88c8) * inside(scale * (abs(frill) - width))
            * (0.25 + 0.4 * ramp(0.3, 1.0, abs(frill) / width))
            * ramp(0.1, -0.2, q.y) * ramp(3.4, 2.0, down);
    }
    return light + rgb(0xc050e0) * 0.4 * bell(length(q), 1.3) * ramp(2.0, 1.2, abs(q.x));
}

// A forest of kelp to the left of x = 0: how much of the pixel it covers, and how well that is lit.
vec2 kelp(vec2 p, float gap, float tallest, float surge) {
    float x = (p.x - p.y * (0.045 * sway(11.0, 0.8 * p.x - 1.3 * p.y) + surge)) / gap;
    vec4 luck = dice(vec2(x, 7.0));
    float across = fract(x) - 0.5 - 0.06 * sin(p.y * 15.0 + 9.0 * luck.y);
    float top = tallest * (0.6 + 0.4 * luck.x) * ramp(1.5, -3.0, floor(x)) / gap * step(x, 0.0);
    // The blades sweep upwards from the stalk, on each side in turn.
    float outward = abs(across) / 0.43, rise = p.y / gap - outward * (0.5 + 0.55 * outward);
    float rung = 2.0 * rise + 0.5 * step(across, 0.0) + luck.z;
    float along = outward / (0.7 + 0.3 * dice(vec2(x, rung)).x);
    float blade = abs(fract(rung) - 0.5) - 1.7 * along * (1.0 - along)
        + 0.03 * sin(p.y / gap * 40.0);
    float leafy = max(0.12 * blade, 0.5 * (floor(rung) - luck.z) + 0.75 - top);
    float stalk = max(abs(across) - 0.01, p.y / gap - top + 0.4);
    return vec2(inside(gap * min(leafy, stalk)), fract(rung) * along);
}

// Sea fans and tube sponges, which glow at their tips.
vec3 reef(vec3 color, vec2 p) {
    float clump = floor(p.x * 7.0), middle = (clump + 0.5) / 7.0;
    vec4 luck = dice(vec2(clump, 4.0));
    vec3 tint = mix(rgb(0x28d8f0), rgb(0xff58b8), step(0.45, luck.x)) * (0.8 + 0.3 * energy);
    // It is dim behind the figures.
    tint = mix(rgb(0x0c3068), tint, ramp(0.35, 0.75, abs(middle)));
    vec2 q = p - vec2(middle, 0.02 + 0.2 * min(middle * middle, 0.7));
    q.x -= 0.04 * q.y * sway(8.0, luck.y);
    float radius = 0.04 + 0.025 * luck.z;
    if (luck.x > 0.45) {  // A fan.
        vec2 spread = vec2(atan(q.x, abs(q.y) + 0.001) * 10.0, length(q) * 55.0);
        float outline = length(q - vec2(0.0, radius)) - radius + 0.012 * noise(spread * 0.7);
        float twigs = ramp(0.24, 0.1, tiles(spread * vec2(1.6, 1.0)).z);
        color = mix(color, tint * (0.2 + 0.4 * length(q) / radius), twigs * inside(outline));
    } else {  // Tubes.
        float x = q.x / (0.012 + 0.07 * max(q.y, 0.0));
        float top = 2.0 * radius * (0.5 + 0.5 * dice(vec2(x, clump)).x)
            - 0.008 * abs(floor(x) + 0.5);
        vec2 tube = vec2((fract(x) - 0.5) * 0.016, q.y - top);
        vec3 wall = tint * (0.08 + 0.6 * ramp(-0.07, 0.01, tube.y)) * (0.8 + 50.0 * tube.x);
        color = mix(color, wall, inside(max(abs(tube.x) - 0.0062, tube.y)) * step(abs(x), 3.0));
        color = mix(color, tint * ramp(-0.002, 0.0, oval(tube, vec2(0.0062, 0.003))),
            inside(oval(tube, vec2(0.0062, 0.003))) * step(abs(x), 3.0));
    }
    float floor_shape = p.y - 0.02 - 0.2 * min(p.x * p.x, 0.7) - 0.04 * ridge(p.x * 16.0, 5, 0.5);
    return mix(color, rgb(0x020a1c) + rgb(0x0c3860) * halo(floor_shape, 0.003),
        inside(0.8 * floor_shape));
}

// How much of the pixel is covered by a winding stream of small fish.
float shoal(vec2 p) {
    float lane = p.y - 0.07 * sin(p.x * 5.0) - 0.3;
    vec2 grid = vec2(p.x * 30.0 + drift(0.5), lane * 70.0);
    grid.x += 5.0 * dice(vec2(3.0, grid.y)).x;
    vec2 q = (fract(grid) - 0.5) / vec2(30.0, 70.0);
    float fish = min(oval(q, vec2(0.008, 0.0026)),
        max(abs(q.y) - 0.7 * (q.x - 0.007), q.x - 0.012));
    return inside(fish) * step(dice(grid).x, 0.65 * bell(floor(grid.y) + 0.5, 3.0));
}

float bubbles(vec2 p, float share) {
    vec4 luck = dice(p);
    vec2 q = fract(p) - 0.5 - 0.2 * vec2(sway(4.0, luck.x), 2.0 * luck.y - 1.0);
    float radius = 0.04 + 0.1 * luck.w * luck.w;
    return (0.6 * bell(length(q) - radius, 0.018) + bell(length(q - 0.4 * radius), 0.25 * radius))
        * ramp(0.0, 0.1, share - luck.z);
}

vec3 paint(vec2 at) {
    vec2 p = centred(at);
    vec3 haze = water(p), color = haze;
    float wave = clear_wave(length(p - vec2(0.0, 0.5)) - 0.25, 0.4, 0.09);
    if (p.y > 0.8) color = lit(color, surface(p));
    for (int n = 0; n < 2; n++) {
        float top = 0.06
            + (0.3 - 0.12 * float(n)) * (ridge(p.x * 5.0, n, 0.8) + 0.5 * min(abs(p.x), 1.0));
        color = mix(color, haze * (0.8 - 0.2 * float(n) + 0.25 * ramp(0.0, 0.15, top - p.y)),
            inside(0.6 * (p.y - top)));
    }
    if (p.x < 0.0) {
        color = mix(color, haze * vec3(0.6, 0.72, 0.7),
            kelp(p + vec2(0.2, 0.0), 0.06, 0.55, -0.03 * wave).x);
    }
    vec2 course = vec2(flank() * (1.8 * progress - 0.84), 0.64 + 0.01 * sway(9.0, 0.0));
    vec2 swimmer = turned(p - course, -0.12) / 0.27;
    if (abs(swimmer.x) < 1.3 && abs(swimmer.y + 0.1) < 0.55) {
        color = whale(color, swimmer, 0.27, haze);
    }
    color = mix(color, rgb(0x68c0d8), shoal(p) * (0.45 + 0.5 * wave));
    color = lit(color, mix(rgb(0x38b0ff), rgb(0x88f8f0), bell(p.x - flank(), 0.25)) * shafts(p));

    if (p.x < 0.0) {
        vec2 weed = kelp(p + vec2(flank() - 0.2, 0.0), 0.1, 0.68, -0.06 * wave);
        vec3 green = mix(rgb(0x021824), rgb(0x38c898),
            ramp(0.1, 0.8, weed.y) * ramp(0.0, 0.7, p.y));
        color = mix(color, green, weed.x);
    }
    if (p.y < 0.32) color = reef(color, p);
    for (int n = 0; n < times(5); n++) {
        vec3 one = JELLYFISH[n];
        vec2 q = turned(p - vec2(one.x * flank(), one.y + 0.015 * sway(17.0, one.x)),
            0.25 * sin(float(n) * 2.0)) / one.z;
        if (abs(q.x) < 2.0 && abs(q.y + 1.0) < 4.0) {
            color = lit(color,
                jellyfish(q, 0.37 * float(n), one.z) * (0.65 + 4.0 * one.z + 0.4 * energy + wave));
        }
    }
    float specks = motes(p * 26.0 - vec2(0.0, drift(0.08)), 0.15 + 0.4 * progress + wave, 0.028);
    specks += bubbles(p * 14.0 - vec2(0.0, drift(0.5)), 0.06 + 0.35 * energy + 0.6 * wave)
        * ramp(0.05, 0.3, p.y);
    return endangered(lit(color, rgb(0x90f0ff) * (0.7 * specks + 0.14 * wave)));
}
