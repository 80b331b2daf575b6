// The finishes: styles of block that are variations on the smooth one. Only one is compiled.
// Each keeps most of a block in its own colour, so that shapes are told apart as easily as ever.

const vec3 WHITE = vec3(1.0);
const vec2 TO_THE_LIGHT = vec2(-0.45, -0.89);

// 1 where `depth` is positive and 0 where it is negative, blended over a pixel.
float crisp(float depth, float pixel) {
    return clamp(depth / pixel + 0.5, 0.0, 1.0);
}

// 1 at a distance of 0, and falling to 0 at `reach`.
float within(float away, float reach) {
    return 1.0 - smoothstep(0.0, reach, away);
}

vec3 lit(vec3 fill, float light) {
    return mix(fill, light > 0.0 ? WHITE : vec3(0.0), abs(light));
}

// Each of these gives a colour and its opacity. c is from the middle of the cell, and edge is what
// `outline` gives.

// Paper on thin ribs, with a flame inside.
vec4 lantern(vec2 c, vec3 edge, vec3 fill, float pixel) {
    float flame = within(length(c - vec2(0.0, 0.04)), 0.72);
    vec3 color = mix(fill * 0.92, mix(fill, vec3(1.0, 0.96, 0.78), 0.7), flame * flame);
    float across = c.x / (1.0 - 1.5 * c.y * c.y);   // The ribs bow outwards.
    color *= 1.0 - 0.13 * crisp(0.012 - abs(abs(abs(across) - 0.24) - 0.12), pixel);
    return vec4(color * (1.0 - 0.3 * within(edge.z, 0.12)), 1.0);
}

// Layers of sandstone, with a chiselled edge and a carved square.
vec4 stone(vec2 c, vec3 edge, vec3 fill, float pixel) {
    float strata = abs(fract(3.0 * c.y + 0.35 * abs(abs(c.x) - 0.25)) - 0.5);
    vec3 color = mix(fill, vec3(0.9, 0.78, 0.6), 0.1) * (0.9 + 0.2 * strata);
    float groove = max(abs(c.x), abs(c.y)) - 0.19;
    color = lit(color, crisp(0.035 - abs(groove), pixel) * (groove * (c.x + c.y) > 0.0 ? 0.18 : -0.26));
    return vec4(lit(color, 0.42 * crisp(0.09 - edge.z, pixel) * dot(edge.xy, TO_THE_LIGHT)), 1.0);
}

// A dome, with a highlight above and a sheen of other colours below.
vec4 pearl(vec2 c, vec3 edge, vec3 fill, float pixel) {
    float from_light = length(c - 0.2 * TO_THE_LIGHT);
    vec3 color = mix(fill * 0.66, mix(fill, WHITE, 0.4), within(from_light, 0.8));
    vec3 sheen = mix(vec3(1.0, 0.7, 0.9), vec3(0.6, 1.0, 0.95), c.x + 0.5);
    color = mix(color, sheen, 0.4 * within(abs(edge.z - 0.07), 0.11) * max(0.0, -dot(edge.xy, TO_THE_LIGHT)));
    return vec4(mix(color, WHITE, 0.8 * within(length((c - 0.24 * TO_THE_LIGHT) * vec2(0.75, 1.0)), 0.13)), 1.0);
}

// A thick, bright rim round a pane that lets a little through, with a bubble in it.
vec4 glass(vec2 c, vec3 edge, vec3 fill, float pixel) {
    float rim = within(edge.z, 0.3), slant = c.x + c.y;
    float shine = 0.2 * crisp(max(0.09 - abs(slant + 0.3), 0.025 - abs(slant + 0.08)), 1.4 * pixel);
    shine += 0.45 * crisp(0.014 - abs(length(c - 0.17) - 0.07), pixel);
    shine += crisp(0.045 - edge.z, pixel) * (0.42 + 0.3 * dot(edge.xy, TO_THE_LIGHT));
    return vec4(lit(fill, min(shine, 0.8)), 0.7 + 0.3 * max(rim, shine));
}

// Eight facets round a flat top.
vec4 gem(vec2 c, vec3 edge, vec3 fill, float pixel) {
    vec2 a = abs(c), side = sign(c);
    float square = max(a.x, a.y), diamond = 0.68 * (a.x + a.y);
    vec2 facing = mix(side * (a.x > a.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)), 0.9 * side, crisp(diamond - square, pixel));
    float top = crisp(0.235 - max(square, diamond), pixel);
    vec3 color = lit(fill, mix(0.38 * dot(facing, TO_THE_LIGHT) - 0.04, 0.16 + 0.6 * (c.x + c.y), top));
    return vec4(lit(color, 0.3 * crisp(0.03 - edge.z, pixel)), 1.0);
}

// A coal in each cell, whose crust floats on the glow between them.
vec4 ember(vec2 c, vec3 edge, vec3 fill, float pixel) {
    vec2 a = abs(c);
    float coal = max(max(a.x, a.y), max(0.74 * abs(c.x + 0.8 * c.y + 0.03), 0.66 * abs(c.x - c.y - 0.07)));
    float heat = smoothstep(0.1, 0.46, coal + 0.22 * c.y);
    vec3 crust = fill * (0.5 + 0.45 * heat), melt = mix(fill, vec3(1.0, 0.9, 0.55), 0.5 * within(coal - 0.37, 0.14));
    return vec4(mix(melt, crust, crisp(0.37 - coal, 1.5 * pixel)), 1.0);
}

// A tube bent round the piece. The face is lit too, so that it is not taken for the ghost.
vec4 neon(vec2 c, vec3 edge, vec3 fill, float pixel) {
    float from_tube = abs(edge.z - 0.09);
    vec3 color = fill * (0.46 + 0.64 * within(from_tube, 0.26) + 0.5 * within(length(c), 0.14));
    return vec4(mix(color, WHITE, 0.75 * crisp(0.02 - from_tube, 1.5 * pixel)), 1.0);
}

// A star of four points, in a haze.
vec4 star(vec2 c, vec3 edge, vec3 fill, float pixel) {
    vec2 root = sqrt(abs(c));
    vec3 color = fill * (0.66 + 0.4 * max(within(length(c), 0.55), within(edge.z, 0.16)));
    float shine = 0.85 * crisp(0.3 * (0.53 - root.x - root.y), pixel) + 0.2 * within(length(c), 0.25);
    return vec4(lit(color, min(1.0, shine + 0.4 * crisp(0.03 - edge.z, pixel))), 1.0);
}

// Colours out are premultiplied. p, mask and pixel are as for `shade_block`.
vec4 finished_block(vec2 p, int mask, vec3 fill, float pixel) {
    float radius = STYLE == PEARL ? 0.4 : STYLE == LANTERN || STYLE == NEON ? 0.27
        : STYLE == STONE || STYLE == GEM ? 0.07 : 0.15;
    vec3 edge = outline(p, mask, 0.036, radius);
    vec2 c = p - 0.5;
    vec4 face = STYLE == LANTERN ? lantern(c, edge, fill, pixel)
        : STYLE == STONE ? stone(c, edge, fill, pixel)
        : STYLE == PEARL ? pearl(c, edge, fill, pixel)
        : STYLE == GLASS ? glass(c, edge, fill, pixel)
        : STYLE == GEM ? gem(c, edge, fill, pixel)
        : STYLE == EMBER ? ember(c, edge, fill, pixel)
        : STYLE == NEON ? neon(c, edge, fill, pixel)
        : star(c, edge, fill, pixel);
    return vec4(min(face.rgb, 1.0), 1.0) * face.a * crisp(edge.z, pixel);
}
