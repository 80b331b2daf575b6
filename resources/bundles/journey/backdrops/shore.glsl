// A lighthouse over a moonlit sea. The clouds clear with progress, and the cue is the tide.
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
    color = lit(color,
        rgb(0xd8f0ff) * (0.7 * halo(away, 0.05) + 0.25 * clear_wave(away, 0.25, 0.03)));
    if (away < 0.06) {
        float seas = ramp(0.45, 0.65, mottle((p - moon) * 32.0 + 31.0));
        color = mix(color, mix(rgb(0xffffff), rgb(0xd8e8f8), seas), inside(away - 0.046));
    }
    float wisps = mottle(vec2(p.x * 3.0 + drift(0.01), p.y * 26.0 - 5.0 * p.x));
    color = lit(color,
        rgb(0x6090d0) * ramp(0.5, 0.8, wisps) * (0.15 + halo(away, 0.22)) * bell(p.y - 0.72, 0.13));
    // Two banks of cloud, which part under the moon. Their edges are silver.
    for (int n = 0; n < 2 && p.y < 0.82; n++) {
        float low = float(n);
        float lumps = billows(vec2(p.x * 13.0 + drift(0.03 + 0.03 * low), p.y * 19.0 + 7.0 * low));
        float tall = (0.24 - 0.12 * low) * (1.15 - 0.55 * progress)
            * (0.25 + ridge(p.x * 4.0, n + 1, 0.0)) * (1.0 - 0.75 * bell(p.x - moon.x, 0.15));
        float shape = p.y - HORIZON - 0.035 - tall + 0.034 * lumps;
        float light = (0.6 * halo(shape, 0.004) + 0.5 * halo(shape, 0.025))
            * (0.2 + halo(away, 0.2));
        vec3 cloud = mix(rgb(0x1c3870) - 0.03 * low, air(p, moon),
            0.25 + 0.6 * ramp(0.53, HORIZON, p.y));
        color = mix(color, lit(cloud, mix(rgb(0x4890ff), rgb(0xd0ecff), halo(away, 0.15)) * light),
            inside(0.6 * shape));
    }
    return color;
}

// A shape: a small boat under sail.
float boat(vec2 q) {
    q = turned(q, 0.05 * sway(6.0, 0.0));
    float hull = max(oval(q - vec2(0.0, 0.005), vec2(0.019, 0.007)), q.y - 0.004);
    float sails = max(abs(q.x) - (q.x < 0.0 ? 0.38 : 0.3) * (0.047 - q.y),
        max(0.006 - q.y, 0.0006 - abs(q.x - 0.001)));
    return min(hull, sails);
}

vec3 sea(vec2 p, vec2 moon) {
    // Dividing by the depth under the horizon lays the waves flat, and shrinks the far ones.
    float down = HORIZON - p.y + 0.035;
    vec2 water = vec2((p.x - moon.x) / down, 1.0 / down);
    float swell = noise(water * vec2(0.9, 1.7) + vec2(0.0, drift(0.22)));
    float chop = noise(water * vec2(4.5, 7.0) + vec2(drift(0.2), drift(0.7) + 2.0 * swell));
    float fine = noise(water * vec2(13.0, 36.0) + vec2(-drift(0.5), drift(0.9) + 4.0 * chop));
    float tilt = 0.22 * swell + 0.36 * chop + 0.42 * fine;
    float path = bell(p.x - moon.x, 0.035 + 0.4 * down);
    vec3 color = mix(rgb(0x061838), rgb(0x24588c),
        ramp(0.35, 0.8, tilt) * 0.7 + 0.5 * halo(down, 0.07));
    color = lit(color, rgb(0x5890c0) * 0.45 * halo(p.x - moon.x, 0.14) * ramp(0.3, 0.7, tilt));
    float glint = ramp(0.0, 0.06, tilt - 0.86 + (0.38 - 0.4 * down + 0.07 * energy) * path);
    return lit(color,
        mix(rgb(0xecf8ff), rgb(0x80b8ff), ramp(0.1, 0.3, down)) * glint * (0.3 + 0.7 * path));
}

// Three waves, each of which runs up the beach and fades. Their foam glows.
vec3 surf(vec3 color, vec2 p, vec2 moon) {
    float beach = 0.17 - 0.09 * cue + 0.035 * p.x, wander = 0.05 * ridge(p.x * 4.0, 1, 0.3);
    vec3 sand = lit(rgb(0x121e40), rgb(0x4078d0) * 0.5 * bell(p.x - moon.x, 0.12)
        * (0.7 + 0.3 * noise(p * vec2(40.0, 300.0))));
    color = mix(color, sand, ramp(0.05, -0.01, p.y - beach + wander));
    vec2 flat_on = vec2(p.x * 9.0, -2.2) / (0.6 - p.y);
    float froth = noise(p * vec2(70.0, 190.0));
    float lace = tiles(flat_on * vec2(1.5, 8.0) + 0.6 * froth).z;
    float glow = 0.6 + 0.5 * energy + 1.2 * clear_wave(abs(p.x) - 0.25, 0.45, 0.16);
    for (int n = 0; n < 3; n++) {
        float age = fract(drift(1.0 / 16.0) + float(n) / 3.0);
        float fade = ramp(0.0, 0.3, age) * ramp(1.0, 0.75, age);
        float front = beach + 0.16 * (1.0 - age) * (1.0 - age)
            - 0.07 * ridge(p.x * 5.0, n, 0.4) * (0.5 + 0.5 * age);
        float behind = p.y - front + 0.004 * froth;
        float foam = ramp(0.0, 0.1,
            0.9 * exp(-max(behind, 0.0) * 130.0) + 0.16 * ramp(0.05, 0.0, behind) - lace - 0.01);
        color *= 1.0 - 0.4 * fade * bell(behind + 0.003, 0.005);
        color = lit(color, fade * glow * (rgb(0x88ecff) * foam * inside(-behind)
            + rgb(0x0870e0) * 0.55 * halo(behind - 0.008, 0.014)));
    }
    return color;
}

// Rock that is cracked into flat faces, some of which are turned to the moon.
vec3 rock(vec3 color, vec2 p, float shape, float haze) {
    vec2 slanted = vec2(p.x - 0.15 * p.y, p.y + 0.5 * p.x) + 0.004 * noise(p * 110.0);
    vec4 slab = tiles(slanted * vec2(30.0, 11.0)), chip = tiles(slanted * vec2(75.0, 40.0));
    float light = ramp(0.03, -0.03, slab.x - 0.3 * slab.y) * (0.3 + 0.5 * slab.w) + 0.25 * chip.w;
    light = light * (0.25 + 0.8 * halo(shape, 0.05)) + 0.5 * bell(shape, 0.0025);
    return mix(color, mix(mix(rgb(0x080e28), rgb(0x4470a8), light), rgb(0x204c84), haze),
        inside(shape));
}

// A cliff with turf on top, and spray at its foot. `q` is from the foot of the lighthouse.
vec3 headland(vec3 color, vec2 p, vec2 q) {
    float jag = ridge(p.y * 14.0, 2, 1.0) - 0.5, lumps = ridge(q.x * 16.0, 4, 1.0) - 0.5;
    float waterline = 0.255 + 0.025 * cue - 0.22 * q.x + 0.025 * lumps;
    float cliff = max(q.y + 0.02 * lumps * ramp(0.03, 0.1, abs(q.x)) + 5.0
        * min(q.x + 0.02, 0.0) * min(q.x + 0.02, 0.0), -q.x - 0.075 + 0.36 * q.y + 0.06 * jag);
    // The sea's arch.
    cliff = max(cliff, -oval(q + vec2(0.065 + 0.025 * jag, 0.27), vec2(0.034, 0.125)));
    color *= 1.0 - 0.55 * ramp(0.02, -0.02, cliff) * ramp(-0.08, 0.0, p.y - waterline)
        * ramp(0.03, 0.0, p.y - waterline);
    color = rock(color, p, max(cliff, waterline - p.y), 0.25 * ramp(0.42, 0.24, p.y));
    float turf = max(cliff - 0.003 * noise(vec2(q.x * 400.0, 0.0)),
        -q.y - 0.008 - 0.06 * ridge(q.x * 45.0, 7, 1.0) * ridge(q.x * 14.0, 5, 0.5));
    color = mix(color, mix(rgb(0x0a2034), rgb(0x286078), halo(cliff, 0.008)), inside(turf));
    float spray = bell(p.y - waterline, 0.003 + 0.007 * noise(vec2(p.x * 90.0, drift(0.5))));
    color = lit(color, rgb(0x70e8f0) * spray * ramp(0.03, 0.0, cliff) * (0.55 + 0.4 * energy));
    return color;
}

vec3 lighthouse(vec3 color, vec2 q) {
    float girth = 0.024 - 0.06 * q.y, light = ramp(0.7, -1.0, q.x / max(girth, 0.001));
    vec3 paintwork = mix(rgb(0xe0ecf8), rgb(0xb84860),
        inside(0.05 * (abs(fract(q.y * 18.0 + 40.0 * q.x * q.x) - 0.5) - 0.22)));
    color = mix(color, paintwork * mix(rgb(0x283868), rgb(0xe0f0ff), light),
        inside(max(abs(q.x) - girth, abs(q.y - 0.06) - 0.09)));
    color = mix(color, rgb(0xffe8a8), inside(rectangle(q - vec2(0.0, 0.165), vec2(0.011, 0.014))));
    // The dark parts: the gallery and the cap, the rails, and the roof of the keeper's house.
    float iron = min(rectangle(q - vec2(0.0, 0.149), vec2(0.021, 0.0025)),
        max(abs(q.x) + 0.9 * (q.y - 0.197), 0.178 - q.y));
    iron = min(iron,
        rectangle(vec2(abs(abs(q.x) - 0.0125) - 0.007, q.y - 0.155), vec2(0.0004, 0.006)));
    iron = min(iron, rectangle(q - vec2(0.0, 0.161), vec2(0.02, 0.0004)));
    vec2 house = q - vec2(0.055, 0.0);
    color = mix(color, rgb(0x4c6898), inside(rectangle(house, vec2(0.03, 0.022))));
    iron = min(iron,
        max(max(abs(house.x) + 0.7 * house.y - 0.05, house.y - 0.04), 0.021 - house.y));
    color = mix(color, rgb(0x0c142e), inside(iron));
    float windows = rectangle(vec2(abs(house.x) - 0.012, house.y - 0.011), vec2(0.0035, 0.0045));
    windows = min(windows,
        rectangle(vec2(q.x + 0.002, abs(q.y - 0.083) - 0.03), vec2(0.002, 0.0045)));
    return mix(color, rgb(0xffcc70), inside(windows));
}

// The lamp turns, so its two beams lengthen, shorten and widen as they swing towards us.
vec3 beam(vec2 q) {
    float reach = 0.12 + abs(sway(24.0, 0.1)), spread = 0.006 + 0.085 * abs(q.x) / reach;
    float shaft = bell(q.y - 0.03 * abs(q.x), 0.8 * spread) * halo(q.x, 0.22 * reach)
        * bell(q.x, 1.3 * reach);
    float lamp = halo(length(q), 0.018 + 0.012 * flourish()) + 0.2 * halo(length(q), 0.07);
    return mix(rgb(0x70a8f0), rgb(0xfff0c0), halo(q.x, 0.14)) * shaft * (0.7 + 0.3 * energy)
        + rgb(0xffd890) * lamp;
}

vec3 paint(vec2 at) {
    vec2 p = centred(at);
    vec2 moon = vec2(-flank() - 0.02, 0.545 + 0.05 * progress);
    vec2 tower = vec2(flank(), 0.53);
    vec3 color = p.y > HORIZON ? sky(p, moon) : sea(p, moon);
    color = mix(color, air(vec2(p.x, HORIZON), moon), 0.85 * bell(p.y - HORIZON, 0.012));
    float island = HORIZON + 0.05 * ridge(p.x * 8.0, 6, 0.8) * ramp(0.12, 0.4, abs(p.x - moon.x));
    color = mix(color, rgb(0x183464), 0.9 * inside(max(p.y - island, HORIZON - p.y)));
    color = mix(color, rgb(0x0c1838),
        inside(boat(p - vec2(moon.x - 0.06 + 0.22 * progress, HORIZON - 0.022))));
    if (p.y < 0.38) color = surf(color, p, moon);

    vec2 q = p - tower;
    if (q.x > -0.3 && q.y < 0.22) color = headland(lighthouse(color, q), p, q);
    if (p.y < 0.2) {
        float boulders = 0.2 * ridge(p.x * 9.0, 9, 0.9) + 0.5 * (abs(p.x) - 0.5 * wide()) + 0.04;
        color = mix(color, 0.6 * rock(color, p, 0.7 * (p.y - boulders), 0.0),
            inside(0.7 * (p.y - boulders)));
    }
    return endangered(lit(color, beam(q - vec2(0.0, 0.166))));
}
