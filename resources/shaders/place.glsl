// Where a pixel of the picture goes, for the stack and for quads alike.

uniform vec2 screen;
// While a board swings round to a new floor, all of it is turned, scaled and moved. xy is the cosine
// and the sine times the scale, and zw is the move. At rest it is (1, 0, 0, 0).
uniform vec4 swing;

// p is in pixels from the top left.
vec4 place(vec2 p) {
    p = mat2(swing.x, swing.y, -swing.y, swing.x) * p + swing.zw;
    return vec4((p / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
