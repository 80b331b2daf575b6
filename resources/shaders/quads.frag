#version 330
// Everything but the stack. Output is premultiplied, so a colour with no alpha adds light.

#include :tetris-ecs-shaders:block.glsl
#include :tetris-ecs-shaders:finishes.glsl

// 1 only while blocks have pictures. Software OpenGL would read their atlas for every pixel.
#define TILES 0

uniform sampler2D glyphs;
uniform sampler2D picture;
uniform sampler2D tiles;    // The pictures of blocks.

in vec2 at;
flat in vec2 size;
flat in vec4 color;
flat in vec4 how;

out vec4 result;

const int PANEL = 0, TEXT = 1, BLOCK = 2, GLOW = 3, FADE = 4, LINE = 5, IMAGE = 6, TILE = 7;

void main() {
    int kind = int(how.x);
    vec4 solid = vec4(color.rgb, 1.0) * color.a;
    if (kind == PANEL) {            // Corner radius, and the width of the outline if it is one.
        float radius = min(how.y, 0.5 * min(size.x, size.y));
        vec2 q = abs(at - 0.5 * size) - 0.5 * size + radius;
        float inside = radius - length(max(q, 0.0)) - min(max(q.x, q.y), 0.0);
        if (how.z > 0.0) inside = min(inside, how.z - inside);
        result = solid * clamp(inside + 0.5, 0.0, 1.0);
    } else if (kind == TEXT) {      // Its place in the atlas.
        result = solid * texelFetch(glyphs, ivec2(how.yz + at), 0).r;
    } else if (kind == BLOCK) {     // Mask, pattern, and which kind of ghost it is, if any.
        result = shade_block(at / size, int(how.y), int(how.z), color, 1.0 / size.x, int(how.w));
    } else if (kind == IMAGE) {     // Which of the picture's mipmaps suits its size.
        result = textureLod(picture, at / size, how.y) * color.a;
#if TILES
    } else if (kind == TILE) {      // Its place in the atlas, and its side. Red is how pale it is.
        result = texelFetch(tiles, ivec2(how.yz + clamp(at / size, 0.0, 0.999) * how.w), 0);
        result = mix(result, vec4(result.a), color.r) * color.a;
#endif
    } else if (kind == GLOW) {
        float light = 1.0 - smoothstep(0.0, 1.0, length(2.0 * at / size - 1.0));
        result = vec4(solid.rgb * light * light, 0.0);
    } else if (kind == LINE) {      // Half its width, and whether it rises. It ends in the corners.
        vec2 along = size - 2.0 * how.y;
        vec2 p = vec2(at.x, how.z > 0.0 ? size.y - at.y : at.y) - how.y;
        float share = clamp(dot(p, along) / max(dot(along, along), 0.001), 0.0, 1.0);
        result = solid * clamp(how.y - length(p - along * share), 0.0, 1.0);
    } else {                        // FADE: the strength at the top and at the bottom.
        result = solid * mix(how.y, how.z, at.y / size.y);
    }
}
