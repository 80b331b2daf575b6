// A city in the rain. The haze turns from pink to blue with progress, and the cue lights it up.
#define SCENERY

const float STREET = 0.22, TRACK = 0.335;
const vec3 PINK = vec3(1.0, 0.18, 0.62), CYAN = vec3(0.1, 0.9, 1.0), AMBER = vec3(1.0, 0.68, 0.25);

vec3 air(vec2 p) {
    float blue = clamp(0.25 - 0.3 * p.x / flank() + 0.6 * (progress - 0.3), 0.0, 1.0);
    vec3 low = mix(rgb(0xf04898), rgb(0x28a8d8), blue);
    vec3 middle = mix(rgb(0x782c98), rgb(0x2c449c), blue);
    return gradient(low, middle, rgb(0x281860), rgb(0x0e0a2c), (p.y - 0.27) * 1.35 - 0.12 * energy);
}

// A glowing tube along the edge of a shape.
vec3 neon(vec3 color, float shape, vec3 tint, float power) {
    color = lit(color, tint * power * (0.6 * halo(shape, 0.004) + 0.22 * bell(shape, 0.022)));
    return mix(color, mix(0.3 * tint, 0.65 + 0.35 * tint, min(power, 1.0)),
        inside(abs(shape) - 0.0011));
}

// One row of towers. `near` is from 0 for the furthest to 1, and `awake` is the share of lit rooms.
vec3 towers(vec3 color, vec2 p, float near, float awake) {
    float width = 0.042 + 0.062 * near, x = p.x / width + 7.3 * near;
    vec4 luck = dice(vec2(x, 9.0 * near));
    float across = (fract(x) - 0.5) * width, reach = width * (0.36 + 0.11 * luck.y);
    float over = p.y - 0.47 + 0.17 * near - (0.24 + 0.08 * near) * luck.x * luck.x;  // Its roof.
    float body = max(abs(across) - reach, over);
    float penthouse = max(abs(across) - 0.6 * reach, over - 0.03 * luck.z);
    float aerial = max(abs(across) - 0.0006, over - 0.1 * (luck.z - 0.3));
    vec3 wall = mix(rgb(0x0c0828), air(p), 0.68 - 0.56 * near + 0.45 * ramp(0.42, 0.22, p.y));
    wall *= 1.0 + 0.25 * inside(0.45 * reach - across);

    vec2 pitch = vec2(0.0042 + 0.005 * near, 0.006 + 0.006 * near);
    vec2 grid = vec2(across, -over) / pitch, glass = vec2(luck.y > 0.6 ? 0.56 : 0.26, 0.22);
    float pane = inside(max(rectangle((fract(grid) - 0.5) * pitch, glass * pitch), body + 0.003));
    float storey = dice(vec2(x, grid.y)).y, room = dice(grid + floor(200.0 * luck.xy)).x;
    float lamp = (0.04 + ramp(0.0, 0.08, awake * (0.4 + storey) - room)) * ramp(0.22, 0.4, p.y);
    vec3 tint = luck.w < 0.4 ? CYAN : luck.w < 0.75 ? AMBER : PINK;
    wall = lit(wall, (0.75 * tint + 0.25) * pane * lamp * (0.35 + 0.6 * near));
    wall = lit(wall, tint * step(0.5, luck.z) * halo(over + 0.003, 0.0015) * (0.3 + awake));
    return mix(color, wall, inside(min(body, min(penthouse, aerial))));
}

// A mast with a round deck, taller than all the rest.
vec3 spire(vec3 color, vec2 q, float power) {
    float girth = 0.0035 + 0.1 * q.y * q.y * step(q.y, 0.0) - 0.02 * max(q.y, 0.0);
    float shape = min(abs(q.x) - girth,
        min(oval(q, vec2(0.034, 0.014)), oval(q - vec2(0.0, 0.045), vec2(0.014, 0.008))));
    float lattice = bell(fract(q.y * 55.0 + abs(q.x) * 70.0) - 0.5, 0.15) * step(q.y, -0.02);
    color = mix(color, lit(0.5 * air(q + vec2(0.0, 0.7)),
        PINK * power * (0.6 * lattice + bell(shape, 0.0015))), inside(shape));
    return lit(color, CYAN * power
        * (1.4 * halo(rectangle(q, vec2(0.031, 0.0003)), 0.002) + 0.25 * halo(length(q), 0.05)));
}

// A viaduct, which a train crosses twice a minute. `along` is the way back from its nose.
vec3 railway(vec3 color, vec2 p) {
    float along = fract(drift(1.0 / 32.0) + 0.26) * 6.0 - 2.4 - p.x, up = p.y - TRACK;
    float car = (fract(along / 0.16) - 0.5) * 0.16, is_here = step(0.0, along) * step(along, 1.28);
    float body = max(rectangle(vec2(car, up - 0.019), vec2(0.074, 0.011)) - 0.004,
        up - 0.012 - 0.7 * along);
    float panes = rectangle(vec2((fract(car / 0.02) - 0.5) * 0.02, up - 0.023),
        vec2(0.0065, 0.004));
    vec3 train = mix(rgb(0x282858), rgb(0xffc880), inside(max(panes, body + 0.004)));
    color = mix(color, lit(train, CYAN * bell(up - 0.011, 0.0014)), inside(body) * is_here);
    color = lit(color, rgb(0xfff0c8) * (halo(length(vec2(along, up - 0.01)), 0.008)
        + 0.5 * bell(up - 0.01, 0.004 + 0.1 * abs(along)) * bell(along, 0.16) * step(along, 0.0)));
    float bay = (fract(p.x / 0.18) - 0.5) * 0.18;
    float bridge = max(up - 0.003, -rectangle(vec2(bay, up + 0.2), vec2(0.04, 0.142)) + 0.042);
    return lit(mix(color, rgb(0x0e0a26), inside(bridge)), PINK * 0.7 * halo(up + 0.005, 0.0012));
}

// A sign of four pieces, which take turns to shine, one to a beat.
vec3 sign_of_pieces(vec3 color, vec2 q, float power) {
    const vec4 BARS[8] = vec4[8](  // Two to a piece. Each has its middle, and its reach from that.
        vec4(0, 1, 3, 1), vec4(0, 0, 1, 2), vec4(1, 1, 2, 1), vec4(-1, -1, 2, 1),
        vec4(0, -1, 3, 1), vec4(2, 0, 1, 2), vec4(0, 0, 2, 2), vec4(0, 0, 2, 2));
    const vec3 TINTS[4] = vec3[4](vec3(0.7, 0.35, 1.0), vec3(0.2, 1.0, 0.5), AMBER,
        vec3(1.0, 1.0, 0.3));
    float frame = rectangle(q, vec2(0.025, 0.108)) - 0.006;
    color = neon(mix(color, rgb(0x100828), inside(frame)), frame + 0.002, PINK, power);
    int n = int(clamp(q.y / 0.052 + 2.0, 0.0, 3.0));
    vec2 cell = (q - vec2(0.0, (float(n) - 1.5) * 0.052)) / 0.0062;
    float piece = min(rectangle(cell - BARS[2 * n].xy, BARS[2 * n].zw),
        rectangle(cell - BARS[2 * n + 1].xy, BARS[2 * n + 1].zw));
    float turn = power * (0.75 + 0.45 * pulse(4.0, 0.25 * float(n)));
    return mix(color, neon(color, 0.0062 * piece - 0.0012, TINTS[n], turn), inside(frame + 0.004));
}

// A round sign of a bowl of noodles, which steams.
vec3 sign_of_noodles(vec3 color, vec2 q, float power) {
    float frame = length(q) - 0.062, bowl = max(length(q) - 0.036, q.y + 0.004);
    float curl = abs(q.x + 0.003 * sway(3.0, 45.0 * q.y));
    float steam = length(vec2(min(curl, abs(curl - 0.014)), max(abs(q.y - 0.02) - 0.015, 0.0)));
    float sticks = min(stroke(q, vec3(0.018, -0.003, 0.0), vec3(0.036, 0.032, 0.0)),
        stroke(q, vec3(0.024, -0.003, 0.0), vec3(0.046, 0.024, 0.0)));
    color = neon(mix(color, rgb(0x100828), inside(frame)), frame + 0.002, CYAN, power);
    color = neon(color, bowl, PINK, power * (0.9 + 0.2 * pulse(4.0, 0.0)));
    return neon(color, min(sticks, steam), AMBER, power);
}

// A lit window under a striped awning.
vec3 shop(vec3 color, vec2 q, vec3 tint, float power) {
    float up = q.y - STREET;
    float awning = max(abs(up - 0.07) - 0.012 - 0.003 * abs(sin(q.x * 200.0)) * step(up, 0.07),
        0.02 + 0.8 * up - q.x);
    color = mix(color, rgb(0x0c0824), inside(max(0.09 - q.x, up - 0.085)));
    float panes = max(max(0.097 - q.x, abs(up - 0.036) - 0.026),
        0.0012 - abs(fract(q.x * 26.0) - 0.5) / 26.0);
    color = mix(color, mix(rgb(0xff8848), rgb(0xffe8b0), ramp(0.0, 0.06, up)), inside(panes));
    color = mix(color, mix(0.5 * tint, rgb(0x281848), ramp(-0.2, 0.2, sin(q.x * 200.0))),
        inside(awning));
    return neon(color, max(0.085 - q.x, 0.0) + abs(up - 0.086), tint, power);
}

// A shape: a water tank on legs, and an aerial, which stand on y = 0.
float rooftop(vec2 q) {
    float tank = max(abs(q.x) - 0.018, max(0.008 - q.y, q.y - 0.048 + 0.5 * abs(q.x)));
    float legs = rectangle(vec2(abs(q.x) - 0.011, q.y), vec2(0.001, 0.01));
    return min(min(tank, legs), rectangle(q + vec2(0.035, 0.0), vec2(0.0005, 0.07)));
}

// The nearest buildings, one at each side. `q.x` grows towards the window's edge.
vec3 frontage(vec3 color, vec2 q, bool is_left, float power) {
    const vec2 ROOM = vec2(0.03, 0.05);
    float top = is_left ? 0.7 : 0.85;
    vec2 board = q - (is_left ? vec2(0.015, 0.55) : vec2(0.048, 0.6));
    vec3 tint = is_left ? CYAN : PINK, spill = tint * power * halo(length(board), 0.09);
    float wall = max(0.09 - q.x, q.y - top);
    float brackets = rectangle(vec2(q.x - 0.07, abs(board.y) - 0.03), vec2(0.03, 0.0015));
    float building = min(min(wall, brackets), rooftop(q - vec2(0.15, top)));
    color = mix(color, rgb(0x0c0824) + 0.22 * spill, inside(building));

    vec4 luck = dice(q / ROOM + (is_left ? 9.0 : 0.0));
    vec2 room = (fract(q / ROOM) - 0.5) * ROOM;
    float panes = rectangle(vec2(abs(room.x) - 0.005, room.y), vec2(0.0042, 0.014));
    float blind = 1.0 - 0.45 * step(0.025 * luck.z - 0.005, room.y);
    vec3 lamp = mix(AMBER, PINK, 0.6 * luck.y * luck.y) * (0.8 - 12.0 * room.y) * blind;
    vec3 glass = mix(rgb(0x1c1848) + 0.4 * spill, lamp, ramp(0.0, 0.1, 0.25 + 0.45 * cue - luck.x));
    color = mix(color, glass, inside(max(panes, wall + 0.003)));
    float ledge = max(wall - 0.004, 0.0225 - abs(room.y));
    color = mix(color, rgb(0x1c1440) + 0.5 * spill, inside(ledge));

    color = is_left ? sign_of_noodles(color, board, power) : sign_of_pieces(color, board, power);
    return shop(color, q, tint, power);
}

// A shape: somebody under an umbrella, whose feet are at 0.
float walker(vec2 q) {
    float coat = stroke(q, vec3(0.0, 0.056, 0.0075), vec3(0.0, 0.032, 0.0105));
    float head = length(q - vec2(0.0, 0.07)) - 0.0055;
    float legs = stroke(vec2(abs(q.x), q.y), vec3(0.004, 0.025, 0.003), vec3(0.0045, 0.0, 0.002));
    vec2 top = turned(q - vec2(0.004, 0.076), 0.18);
    float umbrella = max(oval(top, vec2(0.028, 0.016)), 0.002 * abs(sin(top.x * 220.0)) - top.y);
    return min(min(coat, head), min(legs, min(umbrella, rectangle(top, vec2(0.0005, 0.02)))));
}

// All that is above the street.
vec3 skyline(vec2 p, float wave) {
    float power = 0.8 + 0.35 * cue + 0.3 * energy + 0.5 * wave;
    float awake = 0.16 + 0.36 * cue + 0.14 * energy + 0.5 * wave;
    vec3 color = air(p);
    if (p.y > 0.55) {
        vec2 cloud = clouds(vec2(p.x * 3.5 + drift(0.02), p.y * 11.0), vec2(0.0, -1.0), 0.55);
        color = mix(color, mix(0.7 * color, air(p - vec2(0.0, 0.26)), cloud.y),
            0.7 * cloud.x * ramp(0.55, 0.8, p.y));
    }
    float searchlight = (abs(p.x) - 0.85 * flank()) / max(p.y - 0.2, 0.01)
        - 0.35 * sway(19.0, 0.3 * step(p.x, 0.0));
    color = lit(color,
        rgb(0x88b8ff) * bell(searchlight, 0.04) * 0.25 * power * ramp(1.2, 0.3, p.y));
    for (int n = 0; n < times(4) && p.y < 0.82; n++) {
        color = towers(color, p, float(n) / 3.0, awake);
    }
    color = spire(color, p - vec2(flank() - 0.07, 0.74), power);
    if (p.y < TRACK + 0.1) color = railway(color, p);
    vec2 side = vec2(abs(p.x) - flank(), p.y);
    return side.x > -0.12 ? frontage(color, side, p.x < 0.0, power) : color;
}

// The light of one sheet of rain, in `count` slanting lanes.
float rain(vec2 p, float count, float speed) {
    vec2 grid = vec2((p.x + 0.14 * p.y) * count, p.y * count / 14.0 + drift(speed));
    grid.y += 9.0 * dice(vec2(grid.x, 0.0)).x;
    return step(dice(grid).y, 0.16) * bell((fract(grid.x) - 0.5) / count, 0.0007)
        * ramp(0.7, 0.1, fract(grid.y)) * ramp(0.0, 0.1, fract(grid.y));
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), seen = p;
    float depth = STREET - p.y, puddle = 0.0, ring = 0.0;
    if (depth > 0.0) {  // The wet street shows the city upside down, most sharply in its puddles.
        vec2 ground = vec2(p.x, 0.5) / (depth + 0.2), grid = ground * vec2(5.0, 14.0);
        float age = fract(drift(0.5) + dice(grid).x);  // Of the last raindrop in this square.
        puddle = ramp(0.42, 0.55, mottle(ground * vec2(1.5, 4.0)));
        ring = bell(length(fract(grid) - 0.5) - 0.42 * age, 0.035) * (1.0 - age) * puddle;
        float shiver = noise(vec2(p.x * 14.0, p.y * 300.0 + drift(1.0))) - 0.5;
        seen.x += (0.002 + 0.09 * depth) * shiver * (1.0 - 0.7 * puddle);
        seen.y = STREET + 1.7 * depth + 0.006 * ring;
    }
    vec3 color = skyline(seen, clear_wave(abs(p.x) - 0.25, 0.45, 0.12));

    float side = abs(seen.x) - flank();
    vec3 spill = (p.x < 0.0 ? CYAN : PINK) * bell(side - 0.03, 0.06);
    spill += AMBER * 0.7 * bell(side - 0.16, 0.05) * bell(depth, 0.1);
    vec3 street = color * (0.3 + 0.3 * puddle) * (1.0 + 0.8 * ramp(-0.2, 0.07, side));
    street *= ramp(-0.1, 0.16, p.y);  // It is quiet behind the legend.
    street = lit(street + rgb(0x060414), spill * (0.45 - 0.2 * puddle) + 0.3 * ring * air(p));
    color = mix(mix(color, street, inside(-depth)), rgb(0x0c0824), inside(abs(depth) - 0.003));

    vec2 feet = p - vec2(flank() + 0.01, STREET - 0.035);
    float mirrored = step(feet.y, 0.0);
    float figure = walker(vec2(feet.x + (seen.x - p.x) * mirrored, abs(feet.y)));
    color = mix(color, rgb(0x08051a), inside(figure) * (1.0 - 0.4 * mirrored));

    float drops = 0.22 * rain(p, 170.0, 9.0) + 0.4 * rain(p, 70.0, 6.0);
    return endangered(lit(color, (0.5 + color) * rgb(0xb8c8ff) * drops));
}
