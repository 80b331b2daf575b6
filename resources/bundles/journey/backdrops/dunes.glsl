// A huge moon over the desert. It rises with progress, and the sand streams with the cue's wind.
#define SCENERY

const float MOON_RADIUS = 0.145;
// From far to near. Each has its peak, with x in flanks, and how much its crest winds.
const vec3 DUNES[12] = vec3[12](
    vec3(-1.25, 0.45, 0.3), vec3(-0.45, 0.46, -0.3), vec3(0.5, 0.445, 0.3), vec3(1.3, 0.45, -0.3),
    vec3(-0.72, 0.43, 0.5), vec3(0.98, 0.44, 0.5), vec3(-1.06, 0.385, -0.6), vec3(0.55, 0.37, -0.6),
    vec3(1.14, 0.34, 0.8), vec3(-0.52, 0.31, 0.8), vec3(-1.0, 0.255, 1.0), vec3(0.84, 0.215, -1.0));

vec3 air(vec2 p, vec2 moon) {
    float up = (p.y - 0.4) * 1.6 + 0.08 * abs(p.x - moon.x) + 0.14 * progress;
    vec3 sky = gradient(rgb(0xe8848c), rgb(0x7c4890), rgb(0x302c74), rgb(0x121440), up);
    return lit(sky, rgb(0xff9488) * (0.5 + 0.35 * energy) * halo(length(p - moon), 0.16));
}

vec3 moon_face(vec2 q) {
    vec2 globe = q * (1.0 + 0.35 * dot(q, q) * dot(q, q));  // Features crowd towards the rim.
    vec3 color = mix(rgb(0xfff8e4), rgb(0xe8bcbc),
        0.75 * ramp(0.48, 0.68, mottle(globe * 1.9 + 52.0)));
    vec4 crater = tiles(globe * 4.5);
    float radius = 0.06 + 0.24 * crater.w * crater.w, away = length(crater.xy) / radius;
    color += 0.1 * ramp(1.15, 0.9, away) * (dot(crater.xy, vec2(0.8, -0.6)) / radius - 0.35);
    color -= 0.035 * noise(globe * 30.0);
    return mix(color, rgb(0xffb4a0), 0.6 * ramp(0.4, -1.3, q.y + 0.6 * progress));
}

vec3 sky(vec2 p, vec2 moon, vec3 haze) {
    vec3 color = air(p, moon);
    float away = length(p - moon) - MOON_RADIUS;
    color = lit(color,
        stars(p, 0.8 + 0.2 * energy) * ramp(0.5, 0.8, p.y) * ramp(0.0, 0.2, away));
    color = lit(color,
        rgb(0xffd8c0) * (0.3 * halo(away, 0.02) + 0.3 * clear_wave(away, 0.3, 0.04)));
    if (away < 0.01) color = mix(color, moon_face((p - moon) / MOON_RADIUS), inside(away));
    float wisp = mottle(vec2(p.x * 2.5 + drift(0.01), p.y * 34.0 - 2.0 * p.x));
    color = mix(color, mix(haze, rgb(0x6c4488), 0.55),
        0.7 * ramp(0.56, 0.7, wisp) * bell(p.y - 0.58, 0.12));
    return color;
}

// The height of a dune: sharp at its peak, and flatter further off.
float dune_top(float across, vec3 dune) {
    float away = sqrt(across * across + 0.0002), fall = 0.04 + 0.2 * abs(dune.z);
    return dune.y - fall * away / (away + 0.3) - 0.07 * away;
}

// One dune. `warp` bends its ripples, and `gleam` is the light that crosses it after a clear.
vec3 with_dune(vec3 color, vec2 p, vec3 dune, vec3 haze, float warp, float gleam) {
    float near = abs(dune.z), across = p.x - dune.x * flank(), down = max(dune.y - p.y, 0.0);
    float under = dune_top(across, dune) - p.y;
    if (under < -0.002) return color;
    // The crest winds down from the peak. It parts the moonlit face from the one in shadow.
    float past_crest = across
        - dune.z * (0.012 + 0.55 * down) * sin(down * 30.0 / near) * ramp(0.0, 0.02, down);
    float ripples = sin((p.y + 0.3 * across + 0.02 * warp) * 620.0 / near) * near * near * warp;
    vec3 bright = mix(rgb(0xffa4a4), rgb(0x7c4084),
        ramp(-0.05, 0.36 * near, past_crest + 0.8 * down));
    vec3 shadow = mix(rgb(0x1c1850), rgb(0x46347c), ramp(0.0, 0.35, -past_crest));
    bright = lit(bright * (0.88 + 0.12 * energy + 0.07 * ripples), rgb(0xffd0a0) * 0.4 * gleam);
    vec3 sand = mix(shadow * (1.0 + 0.06 * ripples), bright, inside(-0.5 * past_crest));
    sand = lit(sand, rgb(0xffb8a0) * 0.25 * bell(under, 0.002))
        * mix(rgb(0x7078a8), vec3(1.0), ramp(-0.05, 0.24, p.y));
    return mix(color, mix(sand, haze, 0.85 * (1.0 - near) * (1.0 - near) + 0.1 * (1.0 - near)),
        inside(-under));
}

// A shape: a camel with its rider, about 1 high, that walks to the left.
float camel(vec2 q, float phase) {
    float stride = 0.1 * sway(2.6, phase);
    float shape = min(oval(q - vec2(0.0, 0.58), vec2(0.3, 0.13)),
        oval(q - vec2(0.03, 0.68), vec2(0.16, 0.13)));
    shape = min(shape, stroke(q, vec3(-0.24, 0.56, 0.07), vec3(-0.43, 0.56, 0.045)));
    shape = min(shape, stroke(q, vec3(-0.43, 0.56, 0.045), vec3(-0.5, 0.8, 0.035)));
    shape = min(shape, stroke(q, vec3(-0.5, 0.81, 0.045), vec3(-0.62, 0.79, 0.028)));
    shape = min(shape, stroke(q, vec3(0.02, 0.8, 0.08), vec3(0.01, 0.97, 0.04)));
    shape = min(shape, length(q - vec2(0.0, 1.05)) - 0.045);
    vec2 legs = vec2(abs(abs(q.x) - 0.2), q.y);  // Folded twice, so that one leg makes four.
    return min(shape, stroke(legs, vec3(0.0, 0.5, 0.045), vec3(abs(stride), -0.05, 0.018)));
}

// A shape: four camels on the ridge under the moon.
float caravan(vec2 p) {
    const float TALL = 0.036, APART = 0.052;
    float across = p.x - DUNES[5].x * flank(), number = clamp(floor(across / APART), -2.0, 1.0);
    float x = (number + 0.5) * APART;
    return TALL * camel(vec2(across - x, p.y - dune_top(x, DUNES[5])) / TALL, 0.37 * number);
}

// A ruined gate and its columns, with a lamp that hangs in the gateway.
vec3 ruins(vec3 color, vec2 q) {
    float broken = 0.035 * ridge(q.x * 30.0, 2, 1.0);
    float wall = max(abs(q.x) - 0.058 - 0.005 * step(0.158, q.y),
        q.y - 0.2 + broken + 0.5 * max(q.x, 0.0));
    float arch = length(vec2(abs(q.x) + 0.022, max(q.y - 0.085, 0.0))) - 0.052;
    float number = clamp(floor(q.x / 0.042), -4.0, 3.0), x = q.x - (number + 0.5) * 0.042;
    float top = 0.035 + 0.1 * dice(vec2(number, 3.0)).x;
    float column = max(abs(x) - 0.007 - 0.004 * step(top - 0.008, q.y) * step(0.09, top),
        q.y - top);
    column = max(column, 0.075 - abs(q.x));
    vec2 brick = vec2(q.x * 55.0 + 0.5 * floor(q.y * 90.0), q.y * 90.0);
    vec3 stone = rgb(0x3c2c68) * (0.85 + 0.25 * dice(brick).x)
        * (0.85 + 0.15 * ramp(0.0, 0.2, fract(brick.y)));
    stone = mix(stone, rgb(0x302458), ramp(0.009, 0.007, arch));
    float rim = column < wall ? ramp(0.001, 0.007, x) : ramp(0.047, 0.05, q.x)
        + bell(arch, 0.004) * step(q.x, 0.0);
    color = mix(color, mix(stone, rgb(0xd08490), 0.8 * rim), inside(min(max(wall, -arch), column)));
    color = mix(color, rgb(0x281c48), inside(rectangle(q - vec2(0.0, 0.112), vec2(0.0004, 0.021))));
    float fire = length((q - vec2(0.0, 0.084)) * vec2(1.0, 0.7));
    float flicker = 0.9 + 0.1 * sway(1.3, 0.0);
    return lit(color, rgb(0xff9840)
        * (1.6 * bell(fire, 0.005) + (0.55 + 0.4 * energy) * flicker * halo(fire, 0.022)));
}

// Threads of sand that blow one way. The cue fades them, since a change of speed would be a jump.
float blown_sand(vec2 p, float way) {
    float x = p.x * way, y = p.y + 0.02 * sin(x * 6.0) + 0.008 * sin(x * 17.0 + 9.0 * p.y);
    float veil = ramp(0.4, 0.9, noise(vec2(x * 3.0 - drift(1.2), y * 24.0)));
    vec2 grains = vec2(x * 9.0 - drift(5.0), y * 330.0);
    grains.x += 9.0 * dice(vec2(0.0, grains.y)).x;
    float streak = step(dice(grains).x, 0.07) * fract(grains.x) * bell(fract(grains.y) - 0.5, 0.3);
    return 0.3 * veil + streak * (0.25 + veil);
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), moon = vec2(flank() + 0.02, 0.48 + 0.2 * progress);
    vec3 haze = air(vec2(p.x, 0.46), moon), color = p.y > 0.35 ? sky(p, moon, haze) : haze;

    float warp = noise(p * vec2(9.0, 22.0)), gleam = clear_wave(abs(p.x) - 0.25, 0.45, 0.1);
    for (int n = 0; n < times(12) && p.y < 0.62; n++) {
        if (n == 6 && abs(p.x + flank()) < 0.4) {
            color = ruins(color, p - vec2(-flank() - 0.02, 0.36));
        }
        if (n == 6 && abs(p.x - flank()) < 0.2) {
            color = mix(color, rgb(0x38245c), inside(caravan(p)));
        }
        color = with_dune(color, p, DUNES[n], haze, warp, gleam);
    }

    float low = ramp(0.62, 0.3, p.y), sand = blown_sand(p, cue < 0.0 ? -1.0 : 1.0) * abs(cue);
    sand += motes(p * 30.0 + vec2(0.0, -drift(0.1)), 0.08 + 0.5 * energy + gleam, 0.03);
    return endangered(lit(color, rgb(0xffd0b0) * sand * low));
}
