#version 330
// The settled blocks and the well behind them, read from a texture with two texels to a cell:
// colour and opacity, then join mask and pattern. Its first row is the floor.

#include :tetris-ecs-shaders:block.glsl

uniform sampler2D stack;
uniform vec4 rect;
uniform vec2 cells;
uniform int visible_rows;
uniform vec4 grid;
uniform bool on_paper;  // False where a mod has drawn under the blocks.
uniform float faded;    // Towards 1 as a lost game goes grey.

in vec2 cell;
out vec4 result;

void main() {
    vec2 p = fract(cell);
    ivec2 place = ivec2(2 * int(cell.x), int(cells.y) - 1 - int(cell.y));
    float pixel = cells.x / rect.z;
    bool visible = place.y < visible_rows;
    bool on_line = (p.x < pixel && place.x > 0) || (p.y < pixel && place.y < visible_rows - 1);
    result = vec4(grid.rgb, 1.0) * grid.a * float(visible && on_line && pixel < 0.15);
    result += vec4(paper, 1.0) * float(visible && on_paper) * (1.0 - result.a);

    vec4 color = texelFetch(stack, place, 0);
    if (color.a > 0.0) {
        ivec2 how = ivec2(texelFetch(stack, place + ivec2(1, 0), 0).rg * 255.0 + 0.5);
        vec4 block = shade_block(p, how.x, how.y, color, pixel, false);
        vec3 grey = style == SMOOTH ? vec3(dot(block.rgb, vec3(0.3, 0.5, 0.2))) : block.rgb;
        block.rgb = mix(block.rgb, mix(grey, paper * block.a, 0.72), faded);
        block *= visible ? 1.0 : 0.55;
        result = block + result * (1.0 - block.a);
    }
}
