// What a backdrop is also given if it has the line `#define SCENERY`. It must ask, so that these
// names cannot clash with its own. docs/reference/scenery.md describes them.

uniform float energy, since_clear, progress, cue;

