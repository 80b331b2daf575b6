"""A theme, in the form that drawing uses."""

import colorsys
import functools
import math
from collections.abc import Container
from typing import get_args

from tetris_ecs.content.backdrops import Backdrop, load_backdrop
from tetris_ecs.content.themes import LEAST_CONTRAST, BlockStyle, Ghost, Grid, Palette, Theme
from tetris_ecs.engine.board.blocks import GARBAGE_BLOCK, Block, Look
from tetris_ecs.rules.cells import BLOCKED, GARBAGE, Cell, Cells
from tetris_ecs.rules.color import contrast
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.shape import Pack

Rgba = tuple[float, float, float, float]

# These numbers are shared with block.glsl.
STYLES = get_args(BlockStyle)
LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8
SIDES = ((-1, 0, LEFT), (1, 0, RIGHT), (0, 1, UP), (0, -1, DOWN))
CORNERS = ((-1, 1, 16), (1, 1, 32), (-1, -1, 64), (1, -1, 128))
GARBAGE_PATTERN, BLOCKED_PATTERN = 254, 255
OUTLINE_GHOST, SOLID_GHOST = 1, 2
_HUE_PATTERNS = 12
# The number of each in stack.frag, and its opacity.
_GRIDS = {"lines": (0, 0.42), "dots": (1, 1.0), "columns": (2, 0.24), "off": (0, 0.0)}

WHITE: Rgba = (1.0, 1.0, 1.0, 1.0)


@functools.lru_cache(maxsize=1024)
def rgba(color: str) -> Rgba:
    """`#rrggbb` as four numbers from 0 to 1."""
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255, 1.0


def faded(color: Rgba, opacity: float) -> Rgba:
    """The colour with its opacity multiplied."""
    return color[0], color[1], color[2], color[3] * opacity


def mixed(a: Rgba, b: Rgba, share: float) -> Rgba:
    """The colour that is this share of the way from `a` to `b`."""
    return (
        a[0] + (b[0] - a[0]) * share,
        a[1] + (b[1] - a[1]) * share,
        a[2] + (b[2] - a[2]) * share,
        a[3] + (b[3] - a[3]) * share,
    )


def tint(colors: Palette, towards: str) -> Rgba:
    """The ground's colour, moved towards another only so far that all text on it can be read."""
    ground, inks = rgba(colors.ground), (colors.text, colors.quiet, colors.accent, colors.danger)
    readable = ground
    for step in range(1, 21):
        color = mixed(ground, rgba(towards), step / 20)
        paper = "#" + bytes(round(255 * part) for part in color[:3]).hex()
        # With a margin, since tints are blended with each other and rounded.
        if min(contrast(ink, paper) for ink in inks) < LEAST_CONTRAST + 0.3:
            break
        readable = color
    return readable


def _backdrop_of(theme: Theme) -> Backdrop | None:
    """A theme's backdrop, unless that draws nothing, or has been lost since the theme was read."""
    try:
        backdrop = load_backdrop(theme.backdrop)
    except TetrisError:
        return None
    return None if backdrop.quads == 0 else backdrop


class Skin:
    """A theme's colours and style, and the player's options, as the painter uses them."""

    def __init__(
        self, theme: Theme, *, ghost: Ghost = "outline", grid: Grid = "lines", backdrop: bool = True
    ) -> None:
        self.theme, self.ghost, self.grid = theme, ghost, grid
        self.backdrop = _backdrop_of(theme) if backdrop else None
        self.style = STYLES.index(theme.blocks)
        self.glows = theme.blocks not in ("pixel", "pattern")
        colors = theme.colors
        self.ground, self.panel, self.well = map(rgba, (colors.ground, colors.panel, colors.well))
        self.line, self.text, self.quiet = map(rgba, (colors.line, colors.text, colors.quiet))
        self.accent, self.danger = rgba(colors.accent), rgba(colors.danger)
        self.flash = WHITE if self.glows else self.text
        self.edge = rgba(theme.edge_color or colors.text)
        self.grid_style, opacity = _GRIDS[grid]
        self.grid_color = faded(self.line, opacity)
        self._pack: Pack | None = None
        self._places: dict[str, int] = {}

    def radius(self, wanted: float) -> float:
        """The radius to use for a corner, which is 0 in a theme of pixel blocks."""
        return 0 if self.theme.blocks == "pixel" else wanted

    def solid_ghost(self, color: Rgba) -> Rgba:
        """The colour of a solid ghost: the shape's, or the text's if that is too like the well."""
        if math.dist(color[:3], self.well[:3]) < 0.5:
            return faded(self.text, 0.3 * color[3])
        return faded(color, 0.4)

    def shape_look(self, index: int, color: str) -> tuple[Rgba, int]:
        """The colour and pattern of the shape with this place in its pack."""
        own = self.theme.shape_colors
        return rgba(own[index % len(own)] if own else color), index % GARBAGE_PATTERN

    def block_look(self, block: Block, pack: Pack, look: Look | None = None) -> tuple[Rgba, int]:
        if look is not None:
            color, pattern = self.block_look(block, pack)
            return faded(rgba(look.color) if look.color else color, look.opacity), pattern
        if block.symbol == BLOCKED:
            return rgba(self.theme.blocked_color or block.color), BLOCKED_PATTERN
        if block[:2] == GARBAGE_BLOCK[:2]:
            return rgba(self.theme.garbage_color or block.color), GARBAGE_PATTERN
        places = self._places_in(pack)
        place = places.get(block.symbol)
        if place is None and block.symbol != GARBAGE:  # One of a puzzle's legend.
            return self.shape_look(ord(block.symbol), block.color)
        if place is not None and pack.shapes[place].color == block.color:
            return self.shape_look(place, block.color)
        # It has been painted, so its colour is what matters, and every theme must show that.
        if block.color in places:
            return self.shape_look(places[block.color], block.color)
        hue = colorsys.rgb_to_hsv(*rgba(block.color)[:3])[0]
        return rgba(block.color), round(hue * _HUE_PATTERNS) % _HUE_PATTERNS

    def _places_in(self, pack: Pack) -> dict[str, int]:
        """The index of each shape in a pack, by symbol and by colour.

        Only the last pack's is cached, by identity, since a pack is slow to hash.
        """
        if pack is not self._pack:
            shapes = reversed(list(enumerate(pack.shapes)))
            self._pack = pack
            self._places = {key: n for n, shape in shapes for key in (shape.symbol, shape.color)}
        return self._places


def join_mask(cells: Container[Cell], x: int, y: int) -> int:
    """A bit mask of the sides and corners of a cell at which the same piece continues."""
    return sum(bit for dx, dy, bit in (*SIDES, *CORNERS) if (x + dx, y + dy) in cells)


@functools.lru_cache(maxsize=2048)
def join_masks(cells: Cells, ring: int = 0) -> tuple[int, ...]:
    """The `join_mask` of each cell, for a piece that has not settled.

    On a board that wraps, `ring` is its width, and cells join across the seam.
    """
    blocks = frozenset((x + lap, y) for x, y in cells for lap in {-ring, 0, ring})
    return tuple(join_mask(blocks, x, y) for x, y in cells)
