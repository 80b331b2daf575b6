// A point of a square, from 0 to 1 with y down, after the square has turned clockwise by quarters.
vec2 turned(vec2 p, int quarters) {
    if ((quarters & 1) != 0) p = vec2(1.0 - p.y, p.x);
    return (quarters & 2) != 0 ? 1.0 - p : p;
}
