// A lighthouse over a moonlit sea. The moon climbs with progress, and the cue brings in the tide.
#define SCENERY

const float HORIZON = 0.42;

vec3 air(vec2 p, vec2 moon) {
    float up = (p.y - HORIZON) * 1.6 + 0.15 * progress;
    vec3 sky = gradient(rgb(0x4c84ac), rgb(0x24508c), rgb(0x142a60), rgb(0x080f30), up);
    return lit(sky, rgb(0xa8d8f8) * (0.5 + 0.3 * energy) * halo(length(p - moon), 0.11));
}

vec3 sky(vec2 p, vec2 moon) {
    float away = length(p - moon);
    vec3 color = lit(air(p, moon), stars(p, 0.9) * ramp(0.5, 0.8, p.y) * ramp(0.1, 0.3, away));
    color = lit(color, rgb(0xd8f0ff) * (0.7 * halo(away, 0.045) + 0.25 * clear_wave(away, 0.25, 0.03)));
    if (away < 0.05) {
        float seas = ramp(0.4, 0.7, mottle((p - moon) * 42.0 + 31.0));
        color = mix(color, mix(rgb(0xffffff), rgb(0xc8dcf0), seas), inside(away - 0.042));
    }
    vec2 overhead = vec2(p.x * 3.0 + drift(0.015), -3.3 / (p.y - 0.05));
    float cover = 0.52 - 0.35 * abs(p.y - 0.55) - 0.14 * bell(away, 0.08) - 0.05 * progress;
    vec2 cloud = clouds(overhead * 1.4, (moon - p) / (away + 0.01), cover);
    vec3 silver = mix(rgb(0x3c68a0), rgb(0xe8f8ff), halo(away, 0.2));
    return mix(color, mix(0.62 * air(p, moon), silver, cloud.y * cloud.y), 0.92 * cloud.x);
}

vec3 sea(vec2 p, vec2 moon) {
    // Dividing by the depth under the horizon lays the waves flat, and shrinks the far ones.
    float down = HORIZON - p.y + 0.035;
    vec2 water = vec2((p.x - moon.x) / down, 1.0 / down);
    float swell = noise(water * vec2(0.9, 1.7) + vec2(0.0, drift(0.22)));
    float chop = noise(water * vec2(4.5, 7.0) + vec2(drift(0.2), drift(0.7) + 2.0 * swell));
    float fine = noise(water * vec2(13.0, 21.0) + vec2(-drift(0.5), drift(0.9) + 4.0 * chop));
    float tilt = 0.3 * swell + 0.4 * chop + 0.3 * fine, path = bell(p.x - moon.x, 0.03 + 0.36 * down);
    vec3 color = mix(rgb(0x061838), rgb(0x24588c), ramp(0.35, 0.8, tilt) * 0.7 + 0.5 * halo(down, 0.07));
    color = lit(color, rgb(0x5890c0) * 0.45 * halo(p.x - moon.x, 0.14) * ramp(0.3, 0.7, tilt));
    float glint = ramp(0.0, 0.06, tilt - 0.86 + (0.36 + 0.07 * energy) * path);
    return lit(color, rgb(0xecf8ff) * glint * (0.3 + 0.7 * path));
}

// Three waves, each of which runs up the beach and fades. Their foam glows.
vec3 surf(vec3 color, vec2 p, vec2 moon) {
    float beach = 0.17 - 0.09 * cue + 0.035 * p.x, wander = 0.05 * ridge(p.x * 4.0, 1, 0.3);
    vec3 sand = lit(rgb(0x121e40), rgb(0x7098c8) * 0.5 * bell(p.x - moon.x, 0.12) * (0.7 + 0.3 * noise(p * vec2(40.0, 300.0))));
    color = mix(color, sand, ramp(0.05, -0.01, p.y - beach + wander));
    vec2 flat_on = vec2(p.x * 9.0, -2.2) / (0.6 - p.y);
    float froth = noise(p * vec2(70.0, 190.0)), lace = tiles(flat_on * vec2(1.0, 5.0) + 0.5 * froth).z;
    float glow = 0.6 + 0.5 * energy + 1.2 * clear_wave(abs(p.x) - 0.25, 0.45, 0.16);
    for (int n = 0; n < 3; n++) {
        float age = fract(drift(1.0 / 16.0) + float(n) / 3.0), fade = ramp(0.0, 0.3, age) * ramp(1.0, 0.75, age);
        float front = beach + 0.16 * (1.0 - age) * (1.0 - age) - 0.07 * ridge(p.x * 5.0, n, 0.4) * (0.5 + 0.5 * age);
        float behind = p.y - front + 0.004 * froth;
        float foam = ramp(0.0, 0.1, 0.9 * exp(-max(behind, 0.0) * 130.0) + 0.2 * ramp(0.06, 0.0, behind) - lace - 0.02);
        color *= 1.0 - 0.4 * fade * bell(behind + 0.003, 0.005);
        color = lit(color, fade * glow * (rgb(0x90fff4) * foam * inside(-behind) + rgb(0x1088c8) * 0.5 * halo(behind - 0.008, 0.014)));
    }
    return color;
}

// Rock that is cracked into upright slabs, and lit from the moon's side.
vec3 rock(vec3 color, vec2 p, float shape, float haze) {
    vec4 slab = tiles(vec2(p.x * 42.0, p.y * 13.0 + 7.0 * p.x) + 0.6 * noise(p * 45.0));
    float light = ramp(0.25, -0.1, slab.x + 0.5 * slab.y) * slab.w * (0.25 + halo(shape, 0.05)) + 0.6 * bell(shape, 0.003);
    vec3 stone = mix(rgb(0x08102a), rgb(0x40689c), 0.75 * light);
    return mix(color, mix(stone, rgb(0x285080), haze), inside(shape));
}

vec3 lighthouse(vec3 color, vec2 q) {
    float girth = 0.024 - 0.06 * q.y, light = ramp(0.7, -1.0, q.x / max(girth, 0.001));
    vec3 paintwork = mix(rgb(0xe0ecf8), rgb(0xb84860), inside(0.05 * (abs(fract(q.y * 18.0 + 40.0 * q.x * q.x) - 0.5) - 0.22)));
    color = mix(color, paintwork * mix(rgb(0x283868), rgb(0xe0f0ff), light), inside(max(abs(q.x) - girth, abs(q.y - 0.06) - 0.09)));
    color = mix(color, rgb(0xffe8a8), inside(rectangle(q - vec2(0.0, 0.165), vec2(0.011, 0.014))));
    float iron = min(rectangle(q - vec2(0.0, 0.149), vec2(0.021, 0.0025)), max(abs(q.x) + 0.9 * (q.y - 0.197), 0.178 - q.y));
    iron = min(iron, rectangle(vec2(abs(abs(q.x) - 0.0125) - 0.007, q.y - 0.155), vec2(0.0004, 0.006)));
    iron = min(iron, rectangle(q - vec2(0.0, 0.161), vec2(0.02, 0.0004)));
    vec2 house = q - vec2(0.055, 0.0);
    color = mix(color, rgb(0x4c6898), inside(rectangle(house, vec2(0.03, 0.022))));
    iron = min(iron, max(max(abs(house.x) + 0.7 * house.y - 0.05, house.y - 0.04), 0.021 - house.y));
    color = mix(color, rgb(0x0c142e), inside(iron));
    float windows = rectangle(vec2(abs(house.x) - 0.012, house.y - 0.011), vec2(0.0035, 0.0045));
    windows = min(windows, rectangle(vec2(q.x + 0.002, abs(q.y - 0.083) - 0.03), vec2(0.002, 0.0045)));
    return mix(color, rgb(0xffcc70), inside(windows));
}

// The lamp turns, so its two beams lengthen, shorten and widen as they swing towards us.
vec3 beam(vec2 q) {
    float reach = 0.12 + abs(sway(24.0, 0.1)), spread = 0.006 + 0.085 * abs(q.x) / reach;
    float shaft = ramp(1.0, 0.55, abs(q.y - 0.03 * abs(q.x)) / spread) * halo(q.x, 0.3 * reach) * bell(q.x, 1.3 * reach);
    float lamp = halo(length(q), 0.018 + 0.012 * flourish()) + 0.2 * halo(length(q), 0.07);
    return rgb(0xffe4a0) * (shaft * (0.5 + 0.3 * energy) + lamp);
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), moon = vec2(-flank() - 0.02, 0.53 + 0.1 * progress), tower = vec2(flank(), 0.53);
    vec3 color = p.y > HORIZON ? sky(p, moon) : sea(p, moon);
    color = mix(color, air(vec2(p.x, HORIZON), moon), 0.85 * bell(p.y - HORIZON, 0.012));
    float island = HORIZON + 0.075 * ridge(p.x * 8.0, 6, 0.8) * ramp(0.12, 0.4, abs(p.x - moon.x));
    color = mix(color, rgb(0x244878), 0.9 * inside(max(p.y - island, HORIZON - p.y)));
    if (p.y < 0.38) color = surf(color, p, moon);

    vec2 q = p - tower;
    if (q.x > -0.3 && q.y < 0.22) {
        color = lighthouse(color, q);
        float jag = ridge(p.y * 14.0, 2, 1.0) - 0.5, lumps = ridge(q.x * 16.0, 4, 1.0) - 0.5;
        float waterline = 0.255 + 0.025 * cue - 0.22 * q.x + 0.025 * lumps;
        float cliff = max(q.y + 0.016 * lumps * ramp(0.03, 0.1, abs(q.x)), -q.x - 0.075 + 0.36 * q.y + 0.06 * jag);
        cliff = max(cliff, -oval(q + vec2(0.065 + 0.025 * jag, 0.27), vec2(0.034, 0.125)));  // The sea's arch.
        color *= 1.0 - 0.55 * ramp(0.02, -0.02, cliff) * ramp(-0.08, 0.0, p.y - waterline);
        color = rock(color, p, max(cliff, waterline - p.y), 0.25 * ramp(0.42, 0.24, p.y));
        float spray = bell(p.y - waterline, 0.003 + 0.007 * noise(vec2(p.x * 90.0, drift(0.5))));
        color = lit(color, rgb(0x70e8f0) * spray * ramp(0.03, 0.0, cliff) * (0.55 + 0.4 * energy));
    }
    if (p.y < 0.2) {
        float boulders = 0.2 * ridge(p.x * 9.0, 9, 0.9) + 0.5 * (abs(p.x) - 0.5 * wide()) + 0.04;
        color = mix(color, 0.6 * rock(color, p, 0.7 * (p.y - boulders), 0.0), inside(0.7 * (p.y - boulders)));
    }
    return endangered(lit(color, beam(q - vec2(0.0, 0.166))));
}
