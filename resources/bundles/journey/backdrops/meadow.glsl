// Dusk over a meadow. The sun sets with progress, and the cue lights more fireflies.
#define SCENERY

// The sky's colour without its clouds, which is also the colour of the haze.
vec3 air(vec2 p, vec2 sun) {
    float up = (p.y - 0.38) * 1.45 + 0.16 * min(abs(p.x - sun.x), 1.5) + 0.2 * progress;
    vec3 sky = gradient(rgb(0xff9c54), rgb(0xd04c78), rgb(0x63378c), rgb(0x1f1c54), up);
    float strength = 0.7 - 0.35 * progress + 0.3 * energy;
    return lit(sky, rgb(0xff9038) * strength * halo(length(p - sun), 0.125));
}

vec3 sky(vec2 p, vec2 sun) {
    vec3 color = lit(air(p, sun), stars(p, 0.15 + 0.85 * progress) * ramp(0.58, 0.9, p.y));
    color = lit(color, rgb(0xffe498) * 0.85 * halo(length(p - sun), 0.055));
    color = mix(color, rgb(0xfffce4), inside(length(p - sun) - 0.047));
    // Dividing by the height makes the clouds thinner towards the horizon.
    vec2 overhead = vec2(p.x * 2.4 + drift(0.012), 0.7 * p.x - 3.4 / (p.y - 0.12));
    vec2 cloud = clouds(overhead * vec2(1.0, 2.4), vec2(0.3, -1.0),
        0.52 - 0.6 * abs(p.y - 0.7) - 0.1 * ramp(0.0, -0.5, p.x));
    float warmth = halo(length(p - sun), 0.42 - 0.15 * progress + 0.15 * energy);
    vec3 belly = mix(rgb(0xb8508c), rgb(0xffd084), warmth);
    vec3 back = mix(rgb(0x352668), rgb(0xb04c70), warmth);
    return mix(color, mix(back, belly, cloud.y), 0.9 * cloud.x);
}

// The sky upside down, with a path of glitter under the sun.
vec3 lake(vec2 p, vec2 sun) {
    float ripple = noise(vec2(p.x * 30.0 + drift(0.2), p.y * 420.0));
    float glitter = bell(p.x - sun.x, 0.02 + 0.07 * ripple * ripple) * ramp(0.2, 0.7, ripple);
    vec3 water = 0.9 * air(vec2(p.x, 0.45 + 2.4 * (0.325 - p.y) + 0.06 * ripple), sun);
    return lit(water, rgb(0xffe8b0) * glitter * (1.0 - 0.7 * progress));
}

// Five ranges, from far to near. Mist lies at the foot of each.
vec3 hills(vec3 color, vec2 p, vec2 sun) {
    vec3 haze = air(vec2(p.x, 0.5), vec2(sun.x, 0.38)) * vec3(1.0, 0.88, 1.05);
    for (int n = 0; n < times(5); n++) {
        float near = float(n) / 4.0, x = p.x * (4.2 - 1.9 * near);
        float top = 0.41 - 0.23 * near + (0.1 - 0.03 * near) * ridge(x, n + 3, n < 2 ? 0.9 : 0.0);
        top -= 0.035 * (1.0 - near) * bell(p.x - sun.x, 0.13);  // A pass, for the sun to set in.
        float shape = p.y - top, woods = ramp(0.35, 0.7, noise(vec2(p.x * 7.0, 5 * n)));
        if (n > 1) {
            shape = min(shape, firs(vec2(p.x, shape + 0.06 * near * (1.0 - woods)), 0.06 * near));
        }
        vec3 land = mix(rgb(0x62387e), rgb(0x171c38), sqrt(near));
        land = mix(land, haze,
            0.3 * (1.0 - near) + 0.36 * (1.05 - near) * ramp(0.0, 0.07, top - p.y));
        // The lake lies behind the last two ranges, which dip to show it.
        if (n == 3) color = mix(color, lake(p, sun), inside(p.y - 0.325));
        if (n == 3) shape += 0.075 * bell(p.x - sun.x + 0.03, 0.17);
        if (n == 4) shape += 0.04 * bell(p.x - sun.x, 0.3);
        color = mix(color, land, inside(shape));
    }
    return color;
}

// Paper lanterns, which swing from the oak. `p` is from its root.
vec3 lanterns(vec3 color, vec2 p) {
    const vec2 LANTERNS[4] = vec2[4](
        vec2(-0.15, 0.235), vec2(-0.085, 0.175), vec2(0.065, 0.15), vec2(0.11, 0.2));
    for (int n = 0; n < times(4); n++) {
        vec2 q = p - LANTERNS[n];
        q.x -= 0.02 * sway(5.0, 0.3 * float(n)) * (p.y - 0.36);
        float cord = max(abs(q.x) - 0.0003, max(-q.y, p.y - 0.38));
        color = mix(color, rgb(0x140f26), inside(min(cord, rectangle(q, vec2(0.005, 0.0165)))));
        vec3 paper = mix(rgb(0xff8430), rgb(0xfff4c0), bell(length(q), 0.009));
        color = mix(color, paper * (0.95 + 0.05 * cos(q.y * 1500.0)),
            inside(oval(q, vec2(0.0115, 0.014))));
        color = lit(color,
            rgb(0xff9840) * halo(length(q), 0.02) * (0.4 + 0.3 * energy + 0.3 * flourish()));
    }
    return color;
}

// A shape: a tall flower with an umbrella of florets, whose head is at 0.
float cow_parsley(vec2 q) {
    q.x -= 0.6 * q.y * q.y;
    float spoke = clamp(floor(atan(q.x, abs(q.y) + 0.001) / 0.36 + 0.5), -3.0, 3.0);
    vec2 tip = vec2(0.036 * sin(0.36 * spoke), 0.008 + 0.024 * cos(0.36 * spoke));
    float florets = oval(q - tip, vec2(0.0065, 0.003)) + 0.002 * (noise(q * 600.0) - 0.5);
    float stalks = min(stroke(q, vec3(0.0, 0.0, 0.0005), vec3(tip, 0.0003)),
        max(abs(q.x) - 0.0011, q.y));
    return min(florets, stalks);
}

vec3 paint(vec2 at) {
    vec2 p = centred(at);
    vec2 sun = vec2(flank() + 0.02, 0.55 - 0.15 * progress);
    vec2 root = vec2(-flank(), 0.2);
    vec3 color = p.y > 0.4 ? sky(p, sun) : air(p, sun);
    if (p.y < 0.52) color = hills(color, p, sun);

    if (p.x < root.x + 0.45) color = lanterns(color, p - root);
    vec3 tree = oak(p - root);
    vec3 leaves = gradient(rgb(0x110f28), rgb(0x282448), rgb(0x783c64), rgb(0xe88060), tree.y);
    color = mix(color, leaves, tree.x);

    // A clear sends a gust out from the board, which bends the grass and wakes the fireflies.
    float gust = clear_wave(abs(p.x) - 0.25, 0.45, 0.14);
    float lean = 0.12 * sway(6.0, 0.8 * p.x) + 0.4 * gust * clamp(4.0 * p.x, -1.0, 1.0);
    float bank = 0.125 + 0.085 * bell(p.x - root.x, 0.4);
    float glow = 0.3 + 0.4 * cue + 0.4 * energy + gust;
    for (int n = 0; n < 3 && p.y < 0.3; n++) {
        float near = float(n) / 2.0, height = 0.035 + 0.15 * near, up = p.y - bank * (1.0 - near);
        vec3 blades = mix(rgb(0x1e3238), rgb(0x070c18), near);
        blades += rgb(0x485420) * glow * (0.75 - 0.5 * near) * ramp(-0.05, 0.8 * height, up);
        color = mix(color, blades, grass(vec2(p.x + near, up), height, lean));
    }

    for (int n = 0; n < 3 && p.y < 0.42 && p.x > sun.x - 0.12; n++) {
        vec2 head = vec2(sun.x + 0.135 - 0.05 * float(n), 0.33 - 0.028 * float(n * n));
        color = mix(color, rgb(0x0c0c1c),
            inside(cow_parsley(turned(p - head, -0.2) - vec2(0.15 * lean * p.y, 0.0))));
    }

    float share = (0.16 + 0.5 * cue + 0.3 * energy) * (1.0 + gust);
    float flies = motes(p * 21.0, share, 0.035) * ramp(0.42, 0.2, p.y);
    flies += motes(p * 9.0 + vec2(drift(0.02), 0.4), share, 0.03) * ramp(0.65, 0.3, p.y);
    color = lit(color, rgb(0xecff70) * flies * (1.5 + gust) * ramp(0.03, 0.16, p.y));
    return endangered(lit(color, rgb(0xffc860) * 0.16 * gust * ramp(0.7, 0.1, p.y)));
}
