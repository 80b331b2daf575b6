// A volcano over a lake of lava. Its rivers lengthen with progress, and the cue turns them white-hot.
#define SCENERY

const float SHORE = 0.27;

// The colour of rock at this heat, from 0 for cold to 1 for white-hot.
vec3 molten(float heat) {
    heat *= 1.0 + 0.15 * energy + 0.35 * cue;
    return smoothstep(vec3(0.0, 0.25, 0.65), vec3(0.5, 1.05, 1.5), vec3(heat)) + rgb(0x14060c) * ramp(0.5, 0.0, heat);
}

vec3 air(vec2 p, vec2 crater) {
    vec3 sky = gradient(rgb(0xc8401c), rgb(0x6c1828), rgb(0x301028), rgb(0x140a1c), (p.y - 0.3) * 1.5 + 0.1 * abs(p.x - crater.x));
    return lit(sky, rgb(0xff6020) * (0.5 + 0.3 * energy + 0.2 * flourish()) * halo(length(p - crater), 0.15));
}

// Three banks of smoke. Each is made of round billows, which the crater lights from beneath.
vec3 smoke(vec3 color, vec2 q) {
    float up = max(q.y, 0.0), fire = halo(length(q), 0.17 + 0.07 * energy + 0.04 * flourish());
    vec2 rough = q + 0.016 * vec2(noise(q * 36.0 - vec2(0.0, drift(0.5))), noise(q * 31.0 + 7.0 - vec2(0.0, drift(0.4))));
    for (int n = 0; n < 3; n++) {
        float count = 8.0 + 5.0 * float(n);
        vec4 billow = tiles(rough * count + vec2(11 * n, -drift(0.09 + 0.09 * float(n))));
        float column = abs(q.x + 0.7 * up * up) - 0.045 - (0.42 - 0.17 * float(n)) * up;
        float canopy = 0.27 + 0.055 * float(n) - q.y + 0.05 * sin(q.x * 5.0 + float(n));
        float shape = max(min(column, canopy) + 0.75 * (length(billow.xy) - 0.4) / count, -q.y - 0.02);
        float light = ramp(-0.06, 0.005, shape) * 0.55 + 0.35 * ramp(0.4, -0.5, billow.y) * ramp(0.0, 0.25, billow.z);
        vec3 ash = gradient(rgb(0x160a18), rgb(0x581c28), rgb(0xd84820), rgb(0xffc050), (0.24 + fire) * light + 0.5 * fire * fire);
        color = mix(color, ash, ramp(0.002, -0.002, shape));
    }
    return color;
}

// Lumps of lava, each thrown from the crater on an arc of its own.
float eruption(vec2 q) {
    float light = 0.0, force = 0.75 + 0.35 * energy + 0.25 * flourish();
    q /= force;
    for (int n = 0; n < 20; n++) {
        float clock = drift(0.25) + 0.618 * float(n), age = fract(clock);
        vec4 luck = dice(vec2(clock, n));
        vec2 thrown = vec2(0.5 * (luck.x - 0.5), 0.5 + 0.4 * luck.y);
        vec2 head = (thrown - vec2(0.0, 0.8 * age)) * age, speed = thrown - vec2(0.0, 1.6 * age);
        float away = max(stroke(q, vec3(head, 0.0018), vec3(head - 0.06 * speed + 0.001, 0.0)), 0.0);
        light += halo(away, 0.0011) * ramp(1.0, 0.5, age) * ramp(0.0, 0.1, 0.55 + 0.6 * energy - luck.z);
    }
    return light * ramp(0.36, 0.3, length(q)) + 1.3 * bell(length(q * vec2(1.0, 0.6)), 0.035 + 0.015 * noise(vec2(q.x * 90.0, q.y * 25.0 - drift(1.5))));
}

vec3 mountain(vec3 color, vec2 q, vec3 haze) {
    float off = max(abs(q.x) - 0.04, 0.0), down = max(-q.y, 0.0);
    float shape = 0.7 * (q.y + 0.62 * off / (off + 0.48) + 0.022 * (ridge(q.x * 22.0, 3, 1.0) - 0.5) + 0.01 * bell(q.x, 0.03));
    if (shape > 0.01) return color;
    // Gullies and rivers fan out from the top, so they follow the angle round the cone.
    float fan = q.x / (0.05 + 0.75 * down + 1.3 * down * down), wind = mottle(q * 13.0 + 20.0) - 0.5;
    float gully = ridge(fan * 3.5 + 1.3 * wind, 1, 1.0) - ridge(fan * 3.5 + 1.3 * wind + 0.12, 1, 1.0);
    vec3 rock = mix(rgb(0x140a16), rgb(0x58242c), ramp(-0.01, 0.03, gully) * (0.45 + 0.4 * wind + 0.5 * halo(down, 0.1)));
    rock = mix(rock, haze, 0.6 * ramp(0.18, 0.4, down) + 0.35 * bell(shape, 0.003));
    float course = fan * 1.7 + wind * (0.5 + 3.0 * down) + 0.2, reach = 0.16 + 0.3 * dice(vec2(course, 2.0)).x + 0.22 * progress;
    float away = abs(fract(course) - 0.5) * (0.04 + 0.6 * down), alive = ramp(reach, 0.4 * reach, down);
    float flow = noise(vec2(course * 22.0, q.y * 60.0 + drift(0.8)));
    rock = lit(rock, rgb(0xff3810) * (0.5 * alive * halo(away, 0.012) + 0.7 * halo(down, 0.03)));
    rock = mix(rock, molten(0.5 + 0.25 * flow + 0.35 * bell(away, 0.002)), inside(away + 0.002 - (0.005 + 0.002 * flow) * alive));
    return mix(color, rock, inside(shape));
}

// Plates of crust, which drift apart to show the lava.
vec3 lake(vec2 p, float wave) {
    vec2 flat_on = vec2(p.x * 3.2, 2.6) / (SHORE + 0.17 - p.y) + vec2(drift(0.04), 0.0);
    float grain = mottle(flat_on * 2.0), open = ramp(0.4, 0.85, noise(flat_on * 0.5 + vec2(0.0, drift(0.03))));
    vec4 plate = tiles(flat_on + 0.5 * grain);
    float crack = plate.z - 0.035 - 0.26 * open - 0.1 * wave - 0.05 * energy;
    float heat = mix(0.62 + 0.35 * grain - 1.1 * crack, 0.3 * halo(crack, 0.07) + 0.2 * grain * plate.w, ramp(-0.015, 0.015, crack));
    return molten(mix(heat, 0.8, 0.8 * bell(p.y - SHORE, 0.022)) + 0.12 * wave);
}

// Columns of basalt, with a fall of lava between them.
vec3 cliff(vec3 color, vec2 q) {
    for (int n = 0; n < 2; n++) {
        float width = 0.024 + 0.012 * float(n), x = q.x / width, middle = (floor(x) + 0.5) * width;
        vec4 luck = dice(vec2(x, n));
        float top = n == 0 ? 0.6 - 2.2 * max(middle - 0.05, 0.0) - 0.25 * middle : 0.1 + 2.4 * (abs(middle - 0.02) - 0.02) * step(middle, 0.0) - 0.3 * abs(middle);
        top = min(top, 0.6) + 0.06 * luck.x * ramp(0.02, 0.05, abs(middle)) - 0.008 * abs(fract(x) - 0.4);
        float facing = inside(width * (0.4 - fract(x)) * -sign(middle)), joint = fract(q.y * (9.0 + 9.0 * luck.y) + luck.z + 0.1 * abs(fract(x) - 0.4));
        float fire = 0.8 * halo(q.x, 0.06) * (1.0 - float(n)) + 0.6 * halo(q.y - 0.2, 0.09) + 0.1;
        vec3 stone = rgb(0x120812) + rgb(0xc83c14) * fire * (0.16 + 0.4 * facing) * (0.6 + 0.5 * noise(q * vec2(200.0, 60.0))) * ramp(-0.03, 0.04, joint);
        stone = lit(stone, rgb(0xe85828) * 0.4 * bell(q.y - top, 0.003));
        color = mix(color, stone, inside(max(q.y - top, n == 0 ? 0.225 + 0.02 * luck.w - q.y : -1.0)));
        if (n == 1) break;
        float streaks = noise(vec2(q.x * 190.0, q.y * 9.0 + drift(0.9))), girth = 0.013 + 0.03 * (0.6 - q.y) + 0.006 * noise(vec2(sign(q.x), q.y * 22.0 + drift(1.5)));
        float fall = max(abs(q.x) - girth, abs(q.y - 0.41) - 0.19);
        color = mix(color, molten(0.5 + 0.35 * streaks + 0.3 * ramp(0.0, -0.02, fall)), inside(fall));
        color = lit(color, rgb(0xff5818) * 0.3 * halo(max(fall, 0.0), 0.025) + rgb(0xffc860) * bell(length((q - vec2(0.0, 0.225)) * vec2(0.6, 1.3)), 0.035));
    }
    return color;
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), crater = vec2(flank(), 0.61), q = p - crater;
    vec3 color = air(p, crater), haze = air(vec2(p.x, 0.36), crater);
    float wave = clear_wave(abs(p.x) - 0.25, 0.45, 0.12);
    if (q.y > -0.03) color = smoke(color, q);
    for (int n = 0; n < 2; n++) {
        float top = 0.34 - 0.07 * float(n) + 0.17 * ridge(p.x * 4.5, n + 7, 1.0);
        color = mix(color, mix(rgb(0x240c1c), haze, 0.45 - 0.25 * float(n) + 0.45 * ramp(0.0, 0.16, top - p.y)), inside(0.8 * (p.y - top)));
    }
    if (length(q) < 0.5) color = lit(color, molten(0.85) * eruption(q));
    color = mountain(color, q, haze);
    float rocks = p.y - SHORE - 0.05 * ridge(p.x * 13.0, 5, 1.0) + 0.008;
    color = mix(color, mix(rgb(0x1c0a14), rgb(0xb03010), bell(p.y - SHORE, 0.016)), inside(rocks));
    if (p.y < SHORE + 0.01) color = mix(color, lake(p, wave), inside(p.y - SHORE + 0.006 * noise(vec2(p.x * 30.0, 0.0))));
    if (p.x < 0.3 - flank() && p.y < 0.7) color = cliff(color, p + vec2(flank(), 0.0));
    float bank = 0.7 * (p.y - 0.03 - 0.11 * ridge(p.x * 6.0, 8, 1.0) - 0.1 * ramp(0.7, 1.3, p.x / flank()));
    color = mix(color, rgb(0x0c050c) + rgb(0xc03810) * 0.5 * halo(bank, 0.003), inside(bank));

    float share = 0.15 + 0.4 * energy + 0.3 * cue + wave;
    float embers = motes(p * vec2(24.0, 17.0) + vec2(drift(0.3), -drift(0.9)), share, 0.035);
    embers += motes(p * vec2(11.0, 8.0) + vec2(drift(0.2), -drift(0.7)), share, 0.025);
    return endangered(lit(color, molten(0.8) * 1.3 * embers * ramp(1.0, 0.3, p.y)));
}
