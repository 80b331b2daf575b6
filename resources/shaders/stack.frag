#version 330
// The settled blocks and the well behind them, read from a texture with two texels to a cell:
// colour and opacity, then join mask and pattern. Its first row is the floor.

#include :tetris-ecs-shaders:block.glsl
#include :tetris-ecs-shaders:finishes.glsl
#include :tetris-ecs-shaders:turn.glsl

// Set as it is compiled, since software OpenGL would work out every style for each pixel.
#define GRID 0
const int LINES = 0, DOTS = 1, COLUMNS = 2;  // With no grid, the lines have no opacity.

uniform sampler2D stack;
uniform float pixel;    // The size of one screen pixel, in cells.
uniform int turns;
uniform vec2 cells;
uniform int visible_rows;
uniform vec4 grid;
uniform bool on_paper;  // False where a mod has drawn under the blocks.
uniform float faded;    // Towards 1 as a lost game goes grey.

in vec2 cell;
out vec4 result;

// Whether a point of a cell is on the grid. Lines and dots are between cells, and not on the walls.
bool on_grid(vec2 p, ivec2 place) {
    if (GRID == COLUMNS) return place.x % 4 == 2;
    bool left = place.x > 0, above = place.y < visible_rows - 1;
    if (GRID == DOTS) {
        float reach = max(1.0, floor(0.04 / pixel + 0.5)) * pixel;
        bool across = (p.x < reach && left) || (p.x > 1.0 - reach && cell.x < cells.x - 1.0);
        bool along = (p.y < reach && above) || (p.y > 1.0 - reach && place.y > 0);
        return across && along && pixel < 0.15;
    }
    return ((p.x < pixel && left) || (p.y < pixel && above)) && pixel < 0.15;
}

void main() {
    vec2 p = fract(cell);
    ivec2 place = ivec2(2 * int(cell.x), int(cells.y) - 1 - int(cell.y));
    bool visible = place.y < visible_rows;
    result = vec4(grid.rgb, 1.0) * grid.a * float(visible && on_grid(p, place));
    result += vec4(paper, 1.0) * float(visible && on_paper) * (1.0 - result.a);

    vec4 color = texelFetch(stack, place, 0);
    if (color.a > 0.0) {
        ivec2 how = ivec2(texelFetch(stack, place + ivec2(1, 0), 0).rg * 255.0 + 0.5);
        // It is shaded as the screen has it, so that light comes from above on any floor.
        vec4 block = shade_block(turned(p, turns), how.x, how.y, color, pixel, NO_GHOST);
        vec3 grey = STYLE == PIXEL || STYLE == PATTERN ? block.rgb : vec3(dot(block.rgb, vec3(0.3, 0.5, 0.2)));
        block.rgb = mix(block.rgb, mix(grey, paper * block.a, 0.72), faded);
        block *= visible ? 1.0 : 0.55;
        result = block + result * (1.0 - block.a);
    }
}
