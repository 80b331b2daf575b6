// A volcano over a lake of lava. It wakes with progress, and the cue makes the lava white-hot.
#define SCENERY

const float SHORE = 0.27;

// The colour of rock at this heat, from 0 for cold to 1 for white-hot.
vec3 molten(float heat) {
    heat *= 1.0 + 0.15 * energy + 0.35 * cue;
    return smoothstep(vec3(0.0, 0.22, 0.55), vec3(0.52, 1.25, 1.6), vec3(heat))
        + rgb(0x14060c) * ramp(0.5, 0.0, heat);
}

vec3 air(vec2 p, vec2 crater) {
    vec3 sky = gradient(rgb(0xc8401c), rgb(0x6c1828), rgb(0x301028), rgb(0x140a1c),
        (p.y - 0.3) * (1.7 - 0.5 * progress) + 0.1 * abs(p.x - crater.x));
    return lit(sky, rgb(0xff6020) * (0.5 + 0.3 * energy + 0.2 * flourish())
        * halo(length(p - crater), 0.15));
}

// Four banks of smoke, each inside the last. The crater lights their edges from beneath.
vec3 smoke(vec3 color, vec2 q) {
    float up = max(q.y, 0.0), fire = halo(length(q), 0.14 + 0.07 * energy + 0.04 * flourish());
    float grit = noise(q * 110.0 - vec2(0.0, drift(1.0)));
    for (int n = 0; n < times(4); n++) {
        float inner = float(n);
        float lumps = billows(q * 13.0 + vec2(11.0 * inner, -drift(0.12 + 0.04 * inner)));
        float column = abs(q.x + 0.6 * up * up + 0.1 * up * sin(inner * 2.4)) - 0.05 + 0.004 * inner
            - (0.52 - 0.11 * inner) * up;
        float canopy = 0.21 - 0.1 * progress + 0.055 * inner - q.y
            + 0.045 * sin(q.x * 4.0 + 2.0 * inner);
        float shape = min(column, canopy) + (0.022 + 0.1 * min(up, 0.25)) * lumps + 0.002 * grit;
        float light = 0.25 * halo(shape, 0.004) + 0.6 * halo(shape, 0.028);
        vec3 ash = gradient(rgb(0x140a1a), rgb(0x5c1c2c), rgb(0xe04820), rgb(0xffb848),
            (0.3 + fire) * light + 0.45 * fire * fire);
        color = mix(color, ash, inside(0.4 * shape) * ramp(-0.03, -0.02, q.y));
    }
    return color;
}

// Lumps of lava, each thrown from the crater on an arc of its own.
float eruption(vec2 q) {
    float light = 0.0, force = 0.75 + 0.35 * energy + 0.25 * flourish();
    q /= force;
    for (int n = 0; n < times(20); n++) {
        float clock = drift(0.25) + 0.618 * float(n), age = fract(clock);
        vec4 luck = dice(vec2(clock, n));
        vec2 thrown = vec2(0.6 * (luck.x - 0.5), 0.5 + 0.35 * luck.y);
        vec2 head = (thrown - vec2(0.0, 0.8 * age)) * age, speed = thrown - vec2(0.0, 1.6 * age);
        float away = max(stroke(q, vec3(head, 0.0012), vec3(head - 0.04 * speed + 0.001, 0.0)),
            0.0);
        light += halo(away, 0.0008) * ramp(1.0, 0.5, age)
            * ramp(0.0, 0.1, 0.55 + 0.6 * energy - luck.z);
    }
    return light * ramp(0.36, 0.3, length(q)) + 1.3 * bell(length(q * vec2(1.0, 0.6)),
        0.035 + 0.015 * noise(vec2(q.x * 90.0, q.y * 25.0 - drift(1.5))));
}

// The cone and its rivers. `q` is from the crater.
vec3 mountain(vec3 color, vec2 q, vec3 haze) {
    float off = max(abs(q.x) - 0.04, 0.0), down = max(-q.y, 0.0);
    float shape = 0.7 * (q.y + 0.62 * off / (off + 0.48) + 0.022 * (ridge(q.x * 22.0, 3, 1.0) - 0.5)
        + 0.01 * bell(q.x, 0.03));
    if (shape > 0.01) return color;
    // Gullies and rivers fan out from the top, so they follow the angle round the cone.
    float fan = q.x / (0.05 + 0.75 * down + 1.3 * down * down);
    float wind = mottle(q * 13.0 + 20.0) - 0.5;
    float gully = ridge(fan * 3.5 + 1.3 * wind, 1, 1.0)
        - ridge(fan * 3.5 + 1.3 * wind + 0.12, 1, 1.0);
    vec3 rock = mix(rgb(0x140a16), rgb(0x58242c),
        ramp(-0.01, 0.03, gully) * (0.45 + 0.4 * wind + 0.5 * halo(down, 0.1)));
    rock = mix(rock, haze, 0.6 * ramp(0.18, 0.4, down) + 0.35 * bell(shape, 0.003));
    float course = fan * 1.7 + wind * (0.5 + 3.0 * down) + 0.2;
    float reach = 0.16 + 0.3 * dice(vec2(course, 2.0)).x + 0.22 * progress;
    float away = abs(fract(course) - 0.5) * (0.04 + 0.6 * down);
    float alive = ramp(reach, 0.4 * reach, down);
    float flow = noise(vec2(course * 22.0, q.y * 60.0 + drift(0.8)));
    rock = lit(rock, rgb(0xff3810) * (0.5 * alive * halo(away, 0.012) + 0.7 * halo(down, 0.03)));
    rock = mix(rock, molten(0.5 + 0.25 * flow + 0.35 * bell(away, 0.002)),
        inside(away + 0.002 - (0.005 + 0.002 * flow) * alive));
    return mix(color, rock, inside(shape));
}

// Plates of crust, which drift apart to show the lava.
vec3 lake(vec2 p, float wave) {
    vec2 flat_on = vec2(p.x * 3.8, 3.0) / (SHORE + 0.17 - p.y) + vec2(drift(0.04), 0.0);
    float grain = mottle(flat_on * 2.0);
    float open = ramp(0.4, 0.85, noise(flat_on + vec2(0.0, drift(0.03))));
    float beside = ramp(0.5, 1.0, abs(p.x) / flank());  // It is cooler behind the figures.
    vec4 plate = tiles(flat_on + 0.5 * grain);
    float crack = plate.z - 0.01 - 0.24 * open * beside - 0.1 * wave - 0.05 * energy;
    float heat = mix(0.3 + 0.3 * beside + 0.35 * grain - 1.3 * crack,
        0.3 * halo(crack, 0.07) + 0.2 * grain * plate.w, ramp(-0.015, 0.015, crack));
    return molten(mix(heat, 0.5 + 0.4 * beside, 0.8 * bell(p.y - SHORE, 0.022)) + 0.12 * wave);
}

// Columns of basalt, whose tops are a little above `skyline`, lit by a `fire` at x = 0.
vec3 columns(vec3 color, vec2 q, float width, float skyline, float fire) {
    vec4 luck = dice(vec2(q.x / width, width * 300.0));
    float across = fract(q.x / width), corner = abs(across - 0.4);
    float top = skyline + 0.05 * luck.x - 0.008 * corner;
    float facing = inside(width * (across - 0.4) * sign(q.x));
    float joint = fract(q.y * (7.0 + 9.0 * luck.y) + luck.z + 0.1 * corner);
    float grain = (0.6 + 0.5 * noise(q * vec2(220.0, 70.0))) * ramp(-0.04, 0.04, joint);
    vec3 stone = rgb(0x120814) + rgb(0xe04818) * fire * (0.12 + 0.5 * facing) * grain;
    stone = lit(stone, rgb(0xe85828) * 0.3 * bell(q.y - top, 0.0025));
    return mix(color, stone, inside(q.y - top));
}

// A cliff, with a fall of lava that pours from a cleft.
vec3 cliff(vec3 color, vec2 q) {
    const float LIP = 0.55, FOOT = 0.235;
    float middle = (floor(q.x / 0.022) + 0.5) * 0.022;
    float skyline = 0.6 - 0.3 * middle - 2.3 * max(middle - 0.06, 0.0) - 0.12 * bell(middle, 0.025);
    color = lit(color, rgb(0xff6020) * 0.6 * bell(length(q - vec2(0.0, LIP)), 0.07));
    float fire = halo(q.x, 0.055) * ramp(0.66, 0.5, q.y) + 0.6 * halo(q.y - FOOT, 0.07) + 0.08;
    color = mix(color, columns(color, q, 0.022, skyline, fire),
        inside(FOOT + 0.01 * noise(vec2(middle * 45.0, 0.0)) - q.y));
    // Dividing by a root stretches the streaks as the lava gathers speed.
    float fallen = sqrt(max(LIP - q.y, 0.0)), girth = 0.015 + 0.016 * fallen;
    float streaks = mottle(vec2(q.x / girth * 3.0, fallen * 7.0 - drift(0.7)));
    float fall = max(abs(q.x) - girth * (0.6 + 0.8 * streaks),
        max(q.y - LIP + 9.0 * q.x * q.x, FOOT - q.y));
    color = mix(color, molten(0.2 + 0.9 * streaks + 0.4 * ramp(0.0, -0.02, fall)
        + 0.15 * bell(fallen, 0.15)), inside(fall));
    float splash = bell(length((q - vec2(0.0, FOOT)) * vec2(0.6, 1.4)), 0.03);
    color = lit(color, rgb(0xff4810) * 0.35 * halo(max(fall, 0.0), 0.022) + rgb(0xffc060) * splash);
    return columns(color, q, 0.036, -0.16 - 2.8 * (floor(q.x / 0.036) + 0.5) * 0.036, 0.45);
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), crater = vec2(flank(), 0.61), q = p - crater;
    vec3 color = air(p, crater), haze = air(vec2(p.x, 0.36), crater);
    float wave = clear_wave(abs(p.x) - 0.25, 0.45, 0.12);
    if (q.y > -0.03) color = smoke(color, q);
    for (int n = 0; n < 2; n++) {
        float top = 0.34 - 0.07 * float(n) + 0.17 * ridge(p.x * 4.5, n + 7, 1.0);
        color = mix(color, mix(rgb(0x240c1c), haze,
            0.45 - 0.25 * float(n) + 0.45 * ramp(0.0, 0.16, top - p.y)), inside(0.8 * (p.y - top)));
    }
    if (length(q) < 0.5) color = lit(color, molten(0.95) * eruption(q));
    color = mountain(color, q, haze);
    float rocks = p.y - SHORE - 0.05 * ridge(p.x * 13.0, 5, 1.0) + 0.008;
    color = mix(color, mix(rgb(0x1c0a14), rgb(0xb03010), bell(p.y - SHORE, 0.016)), inside(rocks));
    if (p.y < SHORE + 0.01) {
        color = mix(color, lake(p, wave),
            inside(p.y - SHORE + 0.006 * noise(vec2(p.x * 30.0, 0.0))));
    }
    if (p.x < 0.4 - flank() && p.y < 0.85) color = cliff(color, p + vec2(flank(), 0.0));
    float bank = 0.7
        * (p.y - 0.03 - 0.11 * ridge(p.x * 6.0, 8, 1.0) - 0.1 * ramp(0.7, 1.3, p.x / flank()));
    color = mix(color, rgb(0x0c050c) + rgb(0xc03810) * 0.5 * halo(bank, 0.003), inside(bank));

    float share = 0.15 + 0.4 * energy + 0.3 * cue + wave;
    float embers = motes(p * vec2(24.0, 17.0) + vec2(drift(0.3), -drift(0.9)), share, 0.035);
    embers += motes(p * vec2(11.0, 8.0) + vec2(drift(0.2), -drift(0.7)), share, 0.025);
    return endangered(lit(color,
        molten(0.7) * 1.5 * embers * ramp(0.9, 0.3, p.y) * ramp(0.05, 0.2, p.y)));
}
