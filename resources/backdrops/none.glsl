// No picture: only the theme's ground.
#define QUADS 0
