#version 330
// A backdrop that was painted off screen, stretched to fill the window. It is premultiplied.

uniform sampler2D picture;
uniform float opacity;

in vec2 at;
out vec4 result;

void main() {
    result = vec4(texture(picture, at).rgb, 1.0) * opacity;
}
