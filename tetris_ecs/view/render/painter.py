"""Draws panels, text, blocks and light as instanced quads, each layer in the order asked for."""

import contextlib
import itertools
import math
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import arcade.gl

from tetris_ecs.content.languages import Language
from tetris_ecs.rules.cells import Cells
from tetris_ecs.view.render.backdrop_shader import FIRST_MOMENT, Moment
from tetris_ecs.view.render.geometry import PORTRAIT_RATIO, Box
from tetris_ecs.view.render.glyphs import AtlasFull, Glyphs
from tetris_ecs.view.render.passes import AT_REST, UNCLIPPED, Passes
from tetris_ecs.view.render.pictures import Pictures
from tetris_ecs.view.render.skin import OUTLINE_GHOST, SOLID_GHOST, Rgba, Skin, join_masks
from tetris_ecs.view.render.text_painter import HERO, LARGE, MEDIUM, SMALL, Align, TextPainter
from tetris_ecs.view.render.tiles import MOST_TILE_SIDE, Tiles
from tetris_ecs.view.render.turning import Swing

__all__ = [
    "HERO", "LARGE", "MEDIUM", "MIN_HEIGHT", "MIN_WIDTH", "NARROW_HEIGHT", "NARROW_WIDTH", "SMALL",
    "TOP_LAYER", "Align", "Painter",
]  # fmt: skip

# Everything is laid out for a window at least this large, and scaled to the real one.
MIN_WIDTH, MIN_HEIGHT = 960, 720
# The same for a narrow layout in a portrait window, where fewer units across make larger text.
NARROW_WIDTH, NARROW_HEIGHT = MIN_HEIGHT, MIN_WIDTH * PORTRAIT_RATIO
TOP_LAYER = math.inf  # The default layer.

_PANEL, _TEXT, _BLOCK, _GLOW, _FADE, _LINE, _IMAGE, _TILE = range(8)  # As in quads.frag.
_MOST_CACHED = 2048
_SHARES = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Painter(TextPainter):
    """The batch that all drawing goes through. Coordinates are those of `Box`.

    For each frame call `begin`, draw, and then call `flush`. Its base has the methods for text.
    """

    def __init__(self, context: arcade.gl.Context, skin: Skin) -> None:
        self.context = context
        self.skin = skin
        self.language = Language()
        self.scale = 1.0
        self.area = Box(0, 0, MIN_WIDTH, MIN_HEIGHT)
        self.pixels = MIN_WIDTH, MIN_HEIGHT
        self.pictures = Pictures(context)
        self.tiles = Tiles(context)
        self._swing: Swing | None = None
        self._glyphs = Glyphs(context)
        self._data: list[float] = []  # Quads that have not yet been packed.
        self._layers: dict[float, list[bytes]] = defaultdict(list)  # Packed quads, by layer.
        self._layer, self._unzoomed_scale = TOP_LAYER, self.scale
        self._packed = self._layers[self._layer]
        self._cache: dict[object, tuple[object, bytes]] = {}
        self._fitted: tuple[object, ...] = ()
        self._passes = Passes(context, self._glyphs.texture)
        self.backdrops = self._passes.backdrop_pass
        self._prepared: tuple[object, ...] = ()

    def fit(self, pixels: tuple[int, int], *, narrow: bool = False) -> None:
        """Lay out for a picture of this many pixels. `narrow` matters only if it is portrait."""
        if (pixels, narrow) == self._fitted:
            return
        self._fitted, (width, height) = (pixels, narrow), (max(1, pixels[0]), max(1, pixels[1]))
        self.pixels, self.scale = (width, height), min(width / MIN_WIDTH, height / MIN_HEIGHT)
        if narrow and Box(0, 0, width, height).is_portrait:
            self.scale = min(width / NARROW_WIDTH, height / NARROW_HEIGHT)
        self.area = Box(0, 0, width / self.scale, height / self.scale)

    def begin(
        self,
        pixels: tuple[int, int],
        moment: Moment = FIRST_MOMENT,
        lingering: float = 0,
        *,
        narrow: bool = False,
    ) -> None:
        """Start a frame in the active framebuffer. The backdrop is drawn as at this moment.

        The backdrop before it shows too, with the opacity `lingering`.
        """
        self.fit(pixels, narrow=narrow)
        if self._prepared != (pixels, self.area, self.skin):
            self._prepared, self._cache = (pixels, self.area, self.skin), {}
            self._passes.prepare(pixels, self.skin)
        self._passes.clear(self.skin, moment, lingering)

    def _pack(self) -> None:
        if self._data:
            # Twice as fast as making an `array`.
            self._packed.append(struct.pack(f"{len(self._data)}f", *self._data))
            self._data = []

    def flush(self) -> None:
        self._pack()
        if any(self._layers.values()):
            batch: list[bytes] = []
            for number in sorted(self._layers):
                batch += self._layers[number]
            self._passes.quads(b"".join(batch))
            self._layers.clear()
            self._packed = self._layers[self._layer]

    def cached(self, name: object, facts: object, draw: Callable[..., object], *given: Any) -> None:
        """Call `draw(*given)`, or reuse what it drew under this name for equal `facts`."""
        if self._data:
            self._pack()
        cached = self._cache.get(name)
        if cached is not None and cached[0] == facts:
            self._packed.append(cached[1])
            return
        store, packed, start = self._cache, self._packed, len(self._packed)
        draw(*given)
        self._pack()
        if len(store) > _MOST_CACHED:
            store.clear()
        if packed is self._packed:  # Nothing was flushed meanwhile.
            store[name] = facts, b"".join(packed[start:])

    def forget(self) -> None:
        """Empty the cache of drawings, which also lets go of whatever their facts refer to."""
        self._cache = {}

    def forget_pictures(self) -> None:
        """Read each picture's file again when it is next drawn, and empty the cache of drawings."""
        self.forget()
        self.pictures.clear()
        self.tiles.forget_files()
        self._passes.show_tiles(None)

    @contextlib.contextmanager
    def zoomed(self, zoom: float) -> Iterator[None]:
        """Scale all drawing by `zoom` for a while."""
        usual = self.scale
        self.scale *= zoom
        try:
            yield
        finally:
            self.scale = usual

    @contextlib.contextmanager
    def layered(self) -> Iterator[None]:
        """Allow calls to `use_layer`. Layers cover what was drawn before, and not what follows."""
        self.flush()
        self._unzoomed_scale = self.scale
        try:
            yield
        finally:
            self.use_layer(TOP_LAYER, 1)

    def use_layer(self, number: float, zoom: float, swing: Swing | None = None) -> None:
        """Draw in this layer, at this zoom and with this swing from now on.

        In a batch, higher layers are on top. A change of swing starts a new batch.
        """
        if self._data:
            self._pack()
        self.scale = self._unzoomed_scale * zoom
        if swing is not self._swing:
            self.flush()
            self._swing = swing
            self._passes.swing(AT_REST if swing is None else swing.uniform(self.scale))
        self._layer, self._packed = number, self._layers[number]

    @contextlib.contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Draw only inside a box for a while. It costs a draw call."""
        self.flush()
        edges = box.x, box.y, box.right, box.bottom
        self._passes.clip(tuple(round(edge * self.scale) for edge in edges))
        try:
            yield
            self.flush()
        finally:
            self._passes.clip(UNCLIPPED)

    @contextlib.contextmanager
    def using_skin(self, skin: Skin, box: Box, seconds: float = 0.0) -> Iterator[None]:
        """Draw in another skin for a while, clipped to a box that has its ground and backdrop."""
        self.flush()
        usual, cached, target = self.skin, self._cache, self.context.active_framebuffer
        self.skin, self._cache = skin, {}
        self._passes.prepare(self.pixels, skin)
        x, y, width, height = map(round, box.scaled(self.scale))
        target.scissor = x, self.pixels[1] - y - height, width, height
        try:
            self.panel(box, skin.ground, 0)
            self.flush()
            self._passes.backdrop(Moment(seconds))
            yield
            self.flush()
        finally:
            target.scissor = None
            self.skin, self._cache = usual, cached
            self._passes.prepare(self.pixels, usual)

    def arcade_drawing(self) -> contextlib.AbstractContextManager[None]:
        """Let a mod draw with arcade for a while, without upsetting what is drawn afterwards."""
        return self._passes.arcade_drawing(self.pixels)

    def snap(self, length: float) -> float:
        """The nearest length that is a whole number of pixels."""
        return round(length * self.scale) / self.scale

    def _quad(
        self, box: Box, color: Rgba, kind: int, a: float = 0, b: float = 0, c: float = 0
    ) -> None:
        x, y, width, height = box
        scale = self.scale
        self._data += (x * scale, y * scale, width * scale, height * scale, *color, kind, a, b, c)

    def panel(self, box: Box, color: Rgba, radius: float = 8) -> None:
        self._quad(box, color, _PANEL, self.skin.radius(radius) * self.scale)

    def card(self, box: Box, radius: float = 12) -> None:
        """Draw a panel, with an edge in a theme where it would not stand out from the ground."""
        self.panel(box, self.skin.panel, radius)
        if not self.skin.glows:
            self.outline(
                box, self.skin.line, radius, 2 if self.skin.panel == self.skin.ground else 1
            )

    def squares(self, found: list[tuple[float, float, Rgba]], side: float, opacity: float) -> None:
        """Draw many small squares of one size and opacity, each from its top left."""
        scale, data = self.scale, self._data
        pixels, radius = side * scale, self.skin.radius(side / 4) * scale
        for x, y, (r, g, b, _) in found:
            data += (x * scale, y * scale, pixels, pixels, r, g, b, opacity, _PANEL, radius, 0, 0)

    def disc(self, box: Box, color: Rgba) -> None:
        self._quad(box, color, _PANEL, box.width * self.scale)

    def outline(self, box: Box, color: Rgba, radius: float = 8, width: float = 2) -> None:
        pixels = max(1, round(width * self.scale))
        is_large = min(box.width, box.height) > 64 + 4 * max(radius, width)
        for side in (1, 2, 3, 4) if is_large else (0,):
            self._quad(box, color, _PANEL, self.skin.radius(radius) * self.scale, pixels, side)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], color: Rgba, width: float = 2
    ) -> None:
        (left, y), (right, to_y) = sorted((start, end))
        half = width / 2 + 0.5 / self.scale
        box = Box(left, min(y, to_y), right - left, abs(to_y - y)).inset(-half)
        self._quad(box, color, _LINE, half * self.scale, to_y < y)

    def glow(self, box: Box, color: Rgba) -> None:
        if self.skin.glows:
            self._quad(box, color, _GLOW)

    def fade(self, box: Box, color: Rgba, top: float, bottom: float, turns: int = 0) -> None:
        """Draw a colour that has one strength at the top and another at the bottom.

        The fade is turned clockwise by `turns` quarters.
        """
        self._quad(box, color, _FADE, top, bottom, turns)

    def image(self, path: str, box: Box, opacity: float = 1, turns: int = 0) -> None:
        """Draw the picture in a file, turned clockwise by `turns` quarters.

        Each change of picture costs a draw call, and `cached` cannot be used round one.
        """
        picture = self.pictures[path]
        if picture is not self._passes.picture:
            self.flush()
            self._passes.show(picture)
        mipmap = math.log2(picture.width / max(1, box[2 + turns % 2] * self.scale))
        self._quad(box, (1, 1, 1, opacity), _IMAGE, max(0, mipmap), 0, turns)

    def cover(self, path: str, box: Box) -> None:
        """Fill a box with the middle of a picture, in that picture's own proportions."""
        width, height = self.pictures[path].size
        scale = max(box.width / width, box.height / height)
        with self.clipped(box):
            self.image(path, box.centred(width * scale, height * scale))

    def tile(self, path: str, box: Box, turns: int, opacity: float, pale: float = 0) -> bool:
        """Draw a block's picture in a square, and return whether its file could be read.

        Unlike `image`, this is part of the batch, and can be `cached`.
        """
        side = max(1, min(MOST_TILE_SIDE, round(box.width * self.scale)))
        try:
            place = self.tiles.place(path, side, turns)
        except AtlasFull:
            self.flush()
            self.tiles.clear()
            self.forget()
            place = self.tiles.place(path, side, turns)
        if place is None:
            return False
        if self._passes.tiles is not self.tiles.texture:
            self._passes.show_tiles(self.tiles.texture)
        self._quad(box, (pale, 0, 0, opacity), _TILE, *place, side)
        return True

    def block(
        self,
        x: float,
        y: float,
        cell: float,
        color: Rgba,
        pattern: int = 0,
        mask: int = 0,
        ghost: bool = False,
    ) -> None:
        """Draw one block, with its top left at x and y."""
        scale = self.scale
        side = cell * scale
        self._data += (x * scale, y * scale, side, side, *color, _BLOCK, mask, pattern, ghost)

    def ghost(self, x: float, y: float, cell: float, color: Rgba, mask: int) -> None:
        """Draw one block of a falling piece's ghost, in the style that the player has chosen."""
        style = OUTLINE_GHOST
        if self.skin.ghost == "solid":
            style, color = SOLID_GHOST, self.skin.solid_ghost(color)
        self._quad(Box(x, y, cell, cell), color, _BLOCK, mask, 0, style)

    def blocks(
        self,
        cells: Cells,
        x: float,
        floor: float,
        cell: float,
        color: Rgba,
        pattern: int = 0,
        ghost: bool = False,
    ) -> None:
        """Draw a joined piece of one colour.

        Its cell (0, 0) has its bottom left at x and `floor`.
        """
        self.joined(cells, x, floor, cell, [(color, pattern)], ghost)

    def joined(
        self,
        cells: Cells,
        x: float,
        floor: float,
        cell: float,
        looks: Iterable[tuple[Rgba, int]],
        ghost: bool = False,
    ) -> None:
        """Draw a joined piece as `blocks` does, with one look for all blocks or one for each."""
        for (column, row), mask, look in zip(cells, join_masks(cells), itertools.cycle(looks)):
            self.block(x + column * cell, floor - (row + 1) * cell, cell, *look, mask, ghost)

    def stack(
        self,
        texture: arcade.gl.Texture2D,
        pixels: tuple[int, ...],
        visible_rows: int,
        grey: float,
        *,
        on_paper: bool = True,
        turns: int = 0,
    ) -> None:
        """Draw a well and its whole stack as one quad, from the texture of a `StackPicture`."""
        self.flush()
        self._passes.stack(texture, pixels, visible_rows, grey, on_paper, turns)

    def use_language(self, language: Language) -> None:
        """Draw all text in this language from now on."""
        self.language = language
        self._glyphs.use_language(language.code)
        self.forget()

    def _draw_line(
        self, text: str, x: float, y: float, color: Rgba, pixels: int, bold: bool, align: Align
    ) -> float:
        try:
            line = self._glyphs.line(text, pixels, bold)
        except AtlasFull:
            self.flush()
            self._glyphs.clear()
            self.forget()
            line = self._glyphs.line(text, pixels, bold)
        left, middle = round(x * self.scale - line.width * _SHARES[align]), round(y * self.scale)
        for dx, dy, width, height, u, v in line.quads:
            self._data += (left + dx, middle + dy, width, height, *color, _TEXT, u, v, 0)
        return line.width / self.scale
