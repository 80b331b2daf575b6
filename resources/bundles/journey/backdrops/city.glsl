// A city in the rain. The haze turns from pink to blue with progress, and the cue lights it up.
#define SCENERY

const float STREET = 0.22, TRACK = 0.335;
const vec3 PINK = vec3(1.0, 0.18, 0.62), CYAN = vec3(0.1, 0.9, 1.0), AMBER = vec3(1.0, 0.68, 0.25);

vec3 air(vec2 p) {
    float blue = clamp(0.25 - 0.3 * p.x / flank() + 0.6 * (progress - 0.3), 0.0, 1.0);
    vec3 low = mix(rgb(0xf04898), rgb(0x28a8d8), blue), middle = mix(rgb(0x782c98), rgb(0x2c449c), blue);
    return gradient(low, middle, rgb(0x281860), rgb(0x0e0a2c), (p.y - 0.27) * 1.35 - 0.12 * energy);
}

// A glowing tube along the edge of a shape.
vec3 neon(vec3 color, float shape, vec3 tint, float power) {
    color = lit(color, tint * power * (0.6 * halo(shape, 0.004) + 0.22 * bell(shape, 0.022)));
    return mix(color, mix(0.3 * tint, 0.65 + 0.35 * tint, min(power, 1.0)), inside(abs(shape) - 0.0011));
}

// One row of towers. `near` is from 0 for the furthest to 1.
vec3 towers(vec3 color, vec2 p, float near, float awake) {
    float width = 0.042 + 0.062 * near, x = p.x / width + 7.3 * near, across = (fract(x) - 0.5) * width;
    vec4 luck = dice(vec2(x, 9.0 * near));
    float top = 0.47 - 0.17 * near + (0.24 + 0.08 * near) * luck.x * luck.x, reach = width * (0.36 + 0.11 * luck.y);
    float shape = min(max(abs(across) - reach, p.y - top), max(abs(across) - reach * 0.6, p.y - top - 0.03 * luck.z));
    shape = min(shape, max(abs(across) - 0.0006, p.y - top - 0.1 * (luck.z - 0.3)));
    vec3 haze = air(p), tint = luck.w < 0.4 ? CYAN : luck.w < 0.75 ? AMBER : PINK;
    vec3 wall = mix(rgb(0x0c0828), haze, 0.68 - 0.56 * near + 0.3 * ramp(0.42, 0.22, p.y));
    wall *= 1.0 + 0.25 * inside(0.45 * reach - across);
    vec2 pitch = vec2(0.0042 + 0.005 * near, 0.006 + 0.006 * near), grid = vec2(across, top - p.y) / pitch;
    float is_on = ramp(0.0, 0.08, awake * (0.4 + dice(vec2(x, grid.y)).y) - dice(grid + 200.0 * luck.xy - fract(200.0 * luck.xy)).x);
    float pane = inside(rectangle((fract(grid) - 0.5) * pitch, pitch * vec2(0.26 + 0.3 * step(0.6, luck.y), 0.22)));
    wall = lit(wall, (0.75 * tint + 0.25) * pane * (0.04 + is_on) * (0.3 + 0.55 * near) * inside(max(abs(across) - reach + 0.003, p.y - top + 0.008)));
    wall = lit(wall, tint * step(0.5, luck.z) * halo(p.y - top + 0.003, 0.0015) * (0.3 + awake));
    return mix(color, wall, inside(shape));
}

// A mast with a round deck, taller than all the rest.
vec3 spire(vec3 color, vec2 q, float power) {
    float girth = 0.0035 + 0.1 * q.y * q.y * step(q.y, 0.0) - 0.02 * max(q.y, 0.0);
    float shape = min(abs(q.x) - girth, min(oval(q, vec2(0.034, 0.014)), oval(q - vec2(0.0, 0.045), vec2(0.014, 0.008))));
    float lattice = bell(fract(q.y * 55.0 + abs(q.x) * 70.0) - 0.5, 0.15) * step(q.y, -0.02);
    color = mix(color, lit(0.5 * air(q + vec2(0.0, 0.7)), PINK * power * (0.6 * lattice + bell(shape, 0.0015))), inside(shape));
    return lit(color, CYAN * power * (1.4 * halo(rectangle(q, vec2(0.031, 0.0003)), 0.002) + 0.25 * halo(length(q), 0.05)));
}

vec3 railway(vec3 color, vec2 p) {
    float along = fract(drift(1.0 / 32.0) + 0.3) * 6.0 - 3.0 - p.x, up = p.y - TRACK;  // Behind the train's nose.
    float car = (fract(along / 0.16) - 0.5) * 0.16, is_here = step(0.0, along) * step(along, 1.28);
    float body = max(rectangle(vec2(car, up - 0.019), vec2(0.074, 0.011)) - 0.004, up - 0.012 - 0.7 * along);
    float panes = rectangle(vec2((fract(car / 0.02) - 0.5) * 0.02, up - 0.023), vec2(0.0065, 0.004));
    vec3 train = mix(rgb(0x282858), rgb(0xfff0c8), inside(max(panes, body + 0.004)));
    color = mix(color, lit(train, CYAN * bell(up - 0.011, 0.0014)), inside(body) * is_here);
    color = lit(color, rgb(0xfff0c8) * (halo(length(vec2(along, up - 0.01)), 0.008) + 0.5 * bell(up - 0.01, 0.004 + 0.1 * abs(along)) * bell(along, 0.16) * step(along, 0.0)));
    float bay = (fract(p.x / 0.18) - 0.5) * 0.18;
    float bridge = max(up - 0.003, -rectangle(vec2(bay, up + 0.2), vec2(0.04, 0.142)) + 0.042);
    return lit(mix(color, rgb(0x0e0a26), inside(bridge)), PINK * 0.7 * halo(up + 0.005, 0.0012));
}

// The nearest buildings, one at each side. Their signs are pieces from the game.
vec3 frontage(vec3 color, vec2 q, bool is_left, float power) {
    float top = is_left ? 0.72 : 0.88, wall = max(0.09 - q.x, q.y - top);
    vec2 grid = q / vec2(0.034, 0.05);
    vec4 luck = dice(grid + float(is_left) * 9.0);
    float room = inside(rectangle((fract(grid) - 0.5) * vec2(0.034, 0.05), vec2(0.011, 0.014))) * inside(wall + 0.012);
    vec3 inner = mix(rgb(0x181440), mix(AMBER, PINK, luck.y * luck.y) * (0.9 - 0.5 * fract(grid.y)), ramp(0.0, 0.1, 0.3 + 0.4 * cue - luck.x));
    color = mix(color, mix(rgb(0x0a0720), inner * (0.85 + 0.15 * sin(q.y * 1200.0)), room), inside(wall));

    vec2 board = q - vec2(0.052, is_left ? 0.53 : 0.6);
    float frame = rectangle(board, vec2(0.025, 0.115)) - 0.006;
    color = mix(color, rgb(0x100828), inside(min(frame, rectangle(vec2(board.x - 0.03, abs(board.y) - 0.08), vec2(0.02, 0.002)))));
    color = neon(color, frame + 0.002, is_left ? CYAN : PINK, power);
    // Every piece is two bars. They take turns to shine, one to a beat.
    const vec4 BARS[4] = vec4[4](vec4(0, 1, 0, -1), vec4(-1, 1, 1, -1), vec4(0, -1, 2, 1), vec4(0, 1, 0, -1));
    const vec2 LENGTHS[4] = vec2[4](vec2(3, 1), vec2(2, 2), vec2(3, 1), vec2(2, 2));
    int n = int(clamp(board.y / 0.054 + 2.0, 0.0, 3.0));
    vec2 piece = (board - vec2(0.0, (float(n) - 1.5) * 0.054)) / 0.0062;
    float outline = min(rectangle(piece - BARS[n].xy, vec2(LENGTHS[n].x, 1.0)), rectangle(piece - BARS[n].zw + vec2(0.0, BARS[n].w * 0.5), vec2(LENGTHS[n].y, 1.5)));
    vec3 tint = n == 0 ? vec3(0.75, 0.4, 1.0) : n == 1 ? vec3(0.3, 1.0, 0.5) : n == 2 ? AMBER : vec3(1.0, 0.95, 0.3);
    color = mix(color, neon(color, 0.0062 * outline, tint, power * (0.65 + 0.45 * pulse(4.0, 0.25 * float(n)))), inside(frame + 0.004));

    float shop = rectangle(q - vec2(0.17, STREET + 0.032), vec2(0.066, 0.03));
    color = mix(color, mix(AMBER, is_left ? PINK : CYAN, ramp(0.0, 0.07, q.y - STREET)) * 0.85, inside(max(shop, 0.0015 - abs(fract(q.x * 30.0) - 0.5) / 30.0)));
    return neon(color, rectangle(q - vec2(0.17, STREET + 0.075), vec2(0.08, 0.0)), is_left ? PINK : CYAN, power);
}

// All that is above the street.
vec3 skyline(vec2 p, float wave) {
    float power = 0.7 + 0.35 * cue + 0.3 * energy + 0.5 * wave, awake = 0.16 + 0.36 * cue + 0.14 * energy + 0.5 * wave;
    vec3 color = air(p);
    if (p.y > 0.55) {
        vec2 cloud = clouds(vec2(p.x * 3.5 + drift(0.02), p.y * 11.0), vec2(0.0, -1.0), 0.55);
        color = mix(color, mix(0.7 * color, air(p - vec2(0.0, 0.26)), cloud.y), 0.7 * cloud.x * ramp(0.55, 0.8, p.y));
    }
    float searchlight = (abs(p.x) - 0.85 * flank()) / max(p.y - 0.2, 0.01) - 0.35 * sway(19.0, 0.3 * step(p.x, 0.0));
    color = lit(color, rgb(0x88b8ff) * bell(searchlight, 0.04) * 0.25 * power * ramp(1.2, 0.3, p.y));
    for (int n = 0; n < 4 && p.y < 0.82; n++) color = towers(color, p, float(n) / 3.0, awake) ;
    color = spire(color, p - vec2(flank() - 0.07, 0.74), power);
    if (p.y < TRACK + 0.1) color = railway(color, p);
    vec2 side = vec2(abs(p.x) - flank(), p.y);
    return side.x > -0.08 ? frontage(color, side, p.x < 0.0, power) : color;
}

float rain(vec2 p, float count, float speed) {
    vec2 grid = vec2((p.x + 0.14 * p.y) * count, p.y * count / 14.0 + drift(speed));
    grid.y += 9.0 * dice(vec2(grid.x, 0.0)).x;
    return step(dice(grid).y, 0.16) * bell((fract(grid.x) - 0.5) / count, 0.0007) * ramp(0.7, 0.1, fract(grid.y)) * ramp(0.0, 0.1, fract(grid.y));
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), seen = p;
    float depth = STREET - p.y, wet = inside(-depth), puddle = 0.0, ring = 0.0;
    if (depth > 0.0) {  // The street shows the city upside down: sharply in puddles, and smeared elsewhere.
        vec2 ground = vec2(p.x, 0.5) / (depth + 0.2);
        puddle = ramp(0.42, 0.55, mottle(ground * vec2(1.5, 4.0)));
        vec2 grid = ground * vec2(5.0, 14.0);
        float age = fract(drift(0.5) + dice(grid).x);
        ring = bell(length(fract(grid) - 0.5) - 0.42 * age, 0.035) * (1.0 - age) * puddle;
        float shiver = noise(vec2(p.x * 30.0, p.y * 330.0 + drift(1.0))) - 0.5, grit = noise(p * vec2(260.0, 600.0)) - 0.5;
        seen = vec2(p.x + (0.003 + 0.08 * depth) * shiver, STREET + depth * (2.0 + 0.7 * grit * (1.0 - puddle)) + 0.01 * ring);
    }
    vec3 color = skyline(seen, clear_wave(abs(p.x) - 0.25, 0.45, 0.12));
    color = mix(color, color * (0.5 + 0.3 * puddle) + rgb(0x060414) + 0.25 * ring * air(p), wet);
    float drops = 0.2 * rain(p, 170.0, 9.0) + 0.3 * rain(p, 70.0, 6.0);
    return endangered(lit(color, (0.5 + color) * rgb(0xb8c8ff) * drops));
}
