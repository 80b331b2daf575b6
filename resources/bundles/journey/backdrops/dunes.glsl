// A plain sky.
#define SCENERY

vec3 paint(vec2 at) {
    return mix(vec3(1.0, 0.6, 0.3), vec3(0.1, 0.1, 0.4), at.y + 0.3 * danger - 0.3 * energy);
}
