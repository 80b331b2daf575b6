// In orbit, between the aurora and a ringed planet. With progress the sun nears the world's edge.
#define SCENERY

const float PLANET_RADIUS = 0.105, WORLD_RADIUS = 2.6;
const vec3 TO_SUN = vec3(-0.76, -0.34, 0.554);
const vec3 POLE = vec3(-0.62, 0.72, 0.31);  // Of the planet. Its rings lie square to this.

// A band of glowing gas and crowded stars, split by a lane of dust.
vec3 milky_way(vec2 p) {
    vec2 q = turned(p - vec2(-flank(), 0.52), -0.42);
    float glow = mottle(q * vec2(5.0, 8.0) + 40.0);
    float dust = mottle(q * vec2(11.0, 19.0) + 0.8 * glow);
    float band = bell(q.y + 0.1 * (glow - 0.5), 0.15), core = band * band * halo(q.x, 0.28);
    vec3 light = mix(rgb(0x2030a0), rgb(0xa040b0), ramp(0.3, 0.8, glow)) * band * 0.7
        + rgb(0xffd0c0) * core * glow * 1.3;
    light *= (0.8 + 0.4 * noise(q * 210.0) * dust)
        * (1.0 - 0.85 * ramp(0.36, 0.7, dust) * bell(q.y + 0.01, 0.07));
    light += rgb(0x0c4870) * ramp(0.4, 0.9, glow) * (1.0 - band) * 0.6;
    vec3 color = lit(rgb(0x040518), light * (0.8 + 0.3 * energy));
    return lit(color, stars(p, 1.0) + stars(p * 1.7 + 3.0, 2.0 * band) * (0.3 + band));
}

// How solid the rings are, this many of the planet's radii from its middle.
float ring_density(float away) {
    float grooves = 0.3 + 0.75 * ridge(away * 9.0, 3, 0.7);
    return grooves * ramp(1.28, 1.5, away) * ramp(2.3, 2.27, away)
        * (1.0 - 0.92 * ramp(0.045, 0.025, abs(away - 1.92)));
}

// The planet is a ball of radius 1, seen from far along z.
vec3 planet(vec3 color, vec2 q) {
    float away = length(q), cover = inside((away - 1.0) * PLANET_RADIUS);
    vec3 surface = vec3(q, sqrt(max(1.0 - away * away, 0.0)));
    color = lit(color,
        rgb(0xffb890) * 0.3 * halo(away - 1.0, 0.08) * ramp(-0.5, 0.8, dot(q, TO_SUN.xy)));
    if (cover > 0.0) {
        float latitude = dot(surface, POLE);
        float storms = mottle(vec2(dot(q, vec2(0.76, 0.65)) * 3.0 + drift(0.02), latitude * 14.0));
        vec3 bands = gradient(rgb(0x8c4060), rgb(0xf09060), rgb(0xffd8a8), rgb(0xfff4e0),
            1.7 * ridge(latitude * 7.0 + 0.6 * storms, 2, 0.8) - 0.35);
        float shaded = ring_density(length(surface - TO_SUN * latitude / dot(TO_SUN, POLE)))
            * step(latitude * dot(TO_SUN, POLE), 0.0);
        float day = ramp(-0.1, 0.7, dot(surface, TO_SUN)) * (1.0 - 0.75 * shaded);
        color = mix(color, lit(bands * mix(rgb(0x141438), vec3(1.0), day),
            rgb(0x5070e0) * 0.4 * ramp(0.5, 0.0, surface.z)), cover);
    }
    // Where the line of sight meets the plane of the rings. The planet's shadow crosses them.
    vec3 on_ring = vec3(q, -dot(q, POLE.xy) / POLE.z);
    float radius = length(on_ring), sunward = dot(on_ring, TO_SUN);
    float day = max(ramp(0.96, 1.04, length(on_ring - sunward * TO_SUN)), step(0.0, sunward));
    vec3 ice = mix(rgb(0xffd8b0), rgb(0xc8c8ff), ramp(1.5, 2.3, radius))
        * (0.12 + day * (0.9 + 0.15 * energy));
    ice = lit(ice, vec3(clear_wave(radius - 1.3, 0.6, 0.15)));
    return mix(color, ice, min(ring_density(radius), 1.0) * (on_ring.z > 0.0 ? 1.0 : 1.0 - cover));
}

vec3 moon(vec3 color, vec2 q, float radius) {
    vec3 surface = vec3(q, sqrt(max(radius * radius - dot(q, q), 0.0))) / radius;
    vec3 dust = rgb(0xd8d8f0) * (0.7 + 0.3 * noise(surface.xy * 4.0))
        * ramp(0.0, 0.8, dot(surface, TO_SUN));
    return mix(color, dust + rgb(0x0c0c24), inside(length(q) - radius));
}

// The night side of the world below. `along` is round its edge, and `depth` is in from that.
vec3 world(float along, float depth, float dawn) {
    float inland = sqrt(depth + 0.002);
    vec2 ground = vec2(along * 4.0 / (0.4 + inland) + drift(0.02), inland * 17.0 - drift(0.05));
    float relief = mottle(ground);
    float land = ramp(0.5, 0.51, relief);
    float weather = mottle(ground * 2.0 + 2.0 * relief);
    vec3 color = mix(rgb(0x06184a), rgb(0x040a20), land);
    // Towns crowd along the coasts.
    float towns = land * ramp(0.62, 0.5, relief) * ramp(0.35, 0.8, noise(ground * 4.0));
    color = lit(color, rgb(0xff9838) * (0.14 * towns + 1.6 * motes(ground * 24.0, towns, 0.16)));
    vec3 cloud = mix(rgb(0x2450a0), rgb(0xff9c80), dawn * halo(depth, 0.06));
    color = mix(color, cloud, ramp(0.5, 0.75, weather) * (0.25 + 0.7 * halo(depth, 0.12)));
    return lit(color, rgb(0x1868f0) * 0.7 * halo(depth, 0.02));
}

// A station: a wheel that turns slowly on its spokes, with a pair of sails.
vec3 station(vec3 color, vec2 q) {
    vec2 wheel = q / vec2(0.07, 0.026);
    float angle = atan(wheel.y, wheel.x + 0.0001) / TAU + fract(seconds / 96.0);
    float sunny = ramp(0.11, -0.07, q.x);
    vec3 metal = mix(rgb(0x181c40), rgb(0xe0d8f0), sunny);
    vec2 sail = vec2(abs(q.x) - 0.021, q.y - 0.04 + 0.15 * q.x);
    float spokes = max(abs(fract(angle * 6.0) - 0.5) * length(wheel) * 0.04 - 0.0009,
        length(wheel) - 1.0);
    color = mix(color, 0.6 * metal, inside(spokes));
    color = mix(color, rgb(0x3858c8) * (0.7 + 0.3 * ramp(0.0, 0.3, fract(sail.x * 160.0))),
        inside(rectangle(sail, vec2(0.016, 0.005))));
    float hub = min(rectangle(q - vec2(0.0, 0.008), vec2(0.0012, 0.045)),
        rectangle(q, vec2(0.004, 0.012)) - 0.003);
    color = mix(color, mix(rgb(0x181c40), rgb(0xe0d8f0), ramp(0.005, -0.007, q.x)), inside(hub));
    // The rim is a tube, so it is drawn round the nearest point of the wheel's ellipse.
    vec2 off = q - normalize(wheel * vec2(1.0, 0.8) + 0.0001) * vec2(0.07, 0.026);
    vec3 rim = metal * (0.45 + 0.55 * ramp(-0.004, 0.005, off.y))
        * (0.75 + 0.25 * ramp(0.0, 0.15, fract(angle * 12.0)));
    rim = lit(rim, rgb(0xffc060) * bell(off.y + 0.001, 0.001)
        * ramp(0.3, 0.2, abs(fract(angle * 48.0) - 0.5)));
    return mix(color, rim, inside(length(off) - 0.0055) * (q.y > 0.0 ? inside(-hub) : 1.0));
}

// Curtains that stand on a wavy hem: green at the foot, and violet at the top.
vec3 aurora(float along, float height) {
    vec3 light = vec3(0.0);
    for (int n = 0; n < 3; n++) {
        float seed = 9.0 * float(n), fold = noise(vec2(along * 4.5 + seed, drift(0.06)));
        float up = height + 0.02 + 0.035 * float(n) - 0.085 * fold;
        float rays = noise(vec2(along * 75.0 + 22.0 * fold, drift(0.35) + seed));
        float tall = (0.035 + 0.035 * rays) * (1.0 + 0.9 * energy);
        float sheet = ramp(0.25, 0.8, noise(vec2(along * 2.5 - drift(0.04), seed)));
        vec3 tint = mix(rgb(0x30ffa0), rgb(0x9040f0), ramp(0.0, 2.2 * tall, up));
        float fade = ramp(-0.006, 0.004, up) * exp(-max(up, 0.0) / tall);
        light += tint * fade * (0.5 + 0.5 * rays) * (0.1 + sheet);
    }
    return light;
}

vec3 paint(vec2 at) {
    vec2 p = centred(at), from_core = p - vec2(0.0, 0.38 - WORLD_RADIUS);
    float height = length(from_core) - WORLD_RADIUS, sun_x = -flank();
    vec2 from_sun = from_core
        - vec2(sun_x, sqrt(max(WORLD_RADIUS * WORLD_RADIUS - sun_x * sun_x, 0.0)));
    float dawn = halo(from_sun.x, 0.12 + 0.25 * progress) * (0.3 + 0.7 * progress);
    vec3 color = vec3(0.0);
    if (height > -0.01) {
        color = milky_way(p);
        vec2 q = (p - vec2(flank() + 0.005, 0.67)) / PLANET_RADIUS;
        if (length(q) < 3.0) color = planet(color, q);
        vec2 wheel = turned(p - vec2(-flank() - 0.02, 0.64 + 0.004 * sway(21.0, 0.0)), 0.35);
        if (length(wheel) < 0.09) color = station(color, wheel);
        color = moon(color, p - vec2(flank() + 0.11, 0.5), 0.014);
        color = moon(color, p - vec2(flank() - 0.07, 0.87), 0.008);
        color = lit(color, rgb(0x2070f0) * 0.8 * (1.0 - 0.8 * dawn) * halo(height, 0.02)
            + rgb(0xff6828) * 1.3 * dawn * halo(height, 0.015 + 0.03 * progress));
    }
    if (height < 0.01) color = mix(color, world(p.x, max(-height, 0.0), dawn), inside(height));
    color = lit(color,
        mix(rgb(0x70c8ff), rgb(0xffe0a0), dawn) * (0.6 + dawn) * bell(height - 0.002, 0.003));
    if (height < 0.4) {
        float power = (0.6 + 0.3 * energy) * (0.3 + 0.7 * ramp(0.4, 1.0, abs(p.x) / flank()))
            + 0.9 * clear_wave(abs(p.x) - 0.25, 0.45, 0.14);
        color = lit(color, aurora(p.x * WORLD_RADIUS / from_core.y, height) * power * (1.0 - dawn)
            * (1.0 - dawn) * ramp(0.4, 0.2, height));
    }
    float glare = 0.1 + progress * progress;
    float flare = halo(from_sun.y, 0.002) * halo(from_sun.x, 0.12)
        + halo(from_sun.x, 0.0015) * halo(from_sun.y, 0.04);
    return endangered(lit(color,
        rgb(0xffecc8) * glare * (1.6 * halo(length(from_sun), 0.025) + 0.7 * flare)));
}
