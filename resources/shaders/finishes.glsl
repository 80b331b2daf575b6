// The finishes: styles of block that are variations on the smooth one. Only one is compiled.

// Colours out are premultiplied. p, mask and pixel are as for `shade_block`.
vec4 finished_block(vec2 p, int mask, vec3 fill, float pixel) {
    return vec4(fill, 1.0) * clamp(outline(p, mask, 0.042, 0.17).z / pixel + 0.5, 0.0, 1.0);
}
