// A lighthouse over a night sea. Its lamp turns once for each sweep, and the waves lift on the beat.
// It is made of small quads, and leaves most pixels alone, so it is cheap with no graphics card.
#define QUADS 172

const int STARS = 60, WAVES = 96, BANDS = 6;
const float SHORE = 0.07, HORIZON = 0.24;  // The keys are named under the shore, so that is plain.
const vec3 SEA = vec3(0.08, 0.30, 0.42), LAMP = vec3(1.0, 0.78, 0.36), ROCK = vec3(0.02, 0.03, 0.06);
const vec3 RED = vec3(0.62, 0.17, 0.17);

// A quad that narrows from its foot to its head, each of which is given by its middle.
vec2 taper(vec2 foot, vec2 head, vec2 foot_reach, vec2 head_reach, vec3 tint) {
    color = vec4(tint, 1.0);
    return mix(foot, head, corner.y) + mix(foot_reach, head_reach, corner.y) * (2.0 * corner.x - 1.0);
}

vec2 place(int n) {
    float pulse = calm ? 0.0 : pow(1.0 - fract(beat), 2.0);
    vec3 light = mix(LAMP, vec3(1.0, 0.25, 0.2), danger);
    vec2 lamp = vec2(wide() - 0.1, 0.4);
    if (n < STARS) {  // A quarter of them take each beat of the bar.
        float swell = n % 4 == int(beat) % 4 ? pulse : 0.0;
        vec2 at = vec2(chance(n, 1) * wide(), mix(HORIZON, 1.0, chance(n, 2)));
        return glow(at, vec2(0.004 + 0.005 * swell), vec3(0.7, 0.8, 1.0), 0.9);
    }
    n -= STARS;
    if (n < 2) {  // The sky and the sea each fade away from the horizon.
        color = vec4(SEA, (n == 0 ? 0.3 : 0.55) * (1.0 - corner.y));
        return vec2(corner.x * wide(), mix(HORIZON, n == 0 ? 0.36 : SHORE, corner.y));
    }
    n -= 2;
    if (n < WAVES) {
        float near = chance(n, 3), x = fract(chance(n, 4) + beat * 0.002 * (0.3 + near));
        float lift = n % 2 == int(beat) % 2 ? pulse : 0.0;
        vec2 at = vec2(x * (wide() + 0.2) - 0.1, mix(HORIZON - 0.01, SHORE + 0.02, near) + 0.005 * lift);
        return glow(at, vec2(0.02 + 0.04 * near, 0.003), 1.5 * SEA, 0.5 + 0.5 * lift);
    }
    n -= WAVES;
    if (n < 2) {  // Two beams, back to back, which seem to shorten as they turn towards us.
        float reach = (n == 0 ? -1.0 : 1.0) * wide() * cos(beat * 3.14159 / 8.0);
        vec2 at = taper(lamp, lamp + vec2(reach, 0.0), vec2(0.0, 0.008), vec2(0.0, 0.06 * abs(reach)), light);
        color.a = 0.8 - 0.8 * corner.y;
        return at;
    }
    n -= 2;
    if (n < BANDS) {
        vec2 foot = vec2(lamp.x, 0.2 + 0.03 * float(n)), reach = vec2(0.03 - 0.002 * float(n), 0.0);
        vec3 paint = n % 2 == 0 ? vec3(0.42, 0.44, 0.5) : RED;
        return taper(foot, foot + vec2(0.0, 0.03), reach, reach - vec2(0.002, 0.0), paint);
    }
    n -= BANDS;
    if (n == 0) return taper(vec2(lamp.x + 0.02, 0.15), vec2(lamp.x, 0.2), vec2(0.12, 0.0), vec2(0.05, 0.0), ROCK);
    if (n == 1) return taper(vec2(lamp.x - 0.07, 0.14), vec2(lamp.x - 0.06, 0.18), vec2(0.06, 0.0), vec2(0.015, 0.0), ROCK);
    if (n == 2) return glow(lamp, vec2(0.05 + 0.03 * pulse), light, 0.6);
    if (n == 3) return box(lamp - vec2(0.012, 0.014), vec2(0.024, 0.028), light, 1.0);
    if (n == 4) return box(lamp - vec2(0.025, 0.021), vec2(0.05, 0.007), ROCK, 1.0);
    return taper(lamp + vec2(0.0, 0.014), lamp + vec2(0.0, 0.036), vec2(0.021, 0.0), vec2(0.0), RED);
}
