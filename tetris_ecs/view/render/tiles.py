"""The atlas of blocks' pictures, so that any number of them are drawn in one call.

Pillow scales and turns each picture once, to the very size of a cell.
"""

import functools
from pathlib import Path

import arcade.gl
import PIL.Image

from tetris_ecs.engine.modding.assets import Image
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.glyphs import ATLAS_SIDE, AtlasFull
from tetris_ecs.view.render.pictures import MOST_PICTURES, PIXEL_ART_SIDE

MOST_TILE_SIDE = 256  # In a larger cell, the picture is stretched.


class Tiles:
    """A texture that holds the pictures of the blocks drawn so far, and where each of them is."""

    def __init__(self, context: arcade.gl.Context) -> None:
        self._context = context
        self.problems: dict[str, str] = {}  # Why each damaged picture cannot be drawn, by path.
        self._originals: dict[str, PIL.Image.Image | None] = {}
        self._places: dict[tuple[str, int, int], tuple[int, int] | None] = {}
        self._x = self._y = self._row_height = 0

    @functools.cached_property
    def texture(self) -> arcade.gl.Texture2D:
        """The atlas, which is made only for a game that has pictures."""
        return self._context.texture((ATLAS_SIDE, ATLAS_SIDE))

    def clear(self) -> None:
        """Empty the atlas."""
        self._places.clear()
        self._x = self._y = self._row_height = 0

    def forget_files(self) -> None:
        """Empty the atlas, and read each picture again when it is next drawn."""
        self.clear()
        self._originals.clear()
        self.problems.clear()

    def place(self, path: str, side: int, turns: int) -> tuple[int, int] | None:
        """The top left of a picture in the atlas, or None if its file is missing or damaged."""
        key = path, side, turns
        if key not in self._places:
            original = self._original(path)
            self._places[key] = None if original is None else self._add(original, side, turns)
        return self._places[key]

    def _original(self, path: str) -> PIL.Image.Image | None:
        if path not in self._originals:
            if len(self._originals) >= MOST_PICTURES:
                self._originals.clear()
            self._originals[path] = self._read(path)
        return self._originals[path]

    def _read(self, path: str) -> PIL.Image.Image | None:
        try:
            size, pixels = Image(path).pixels()
        except TetrisError as error:
            if Path(path).exists():  # It is no fault if a replay has come without its pictures.
                self.problems[path] = str(error)
            return None
        picture = PIL.Image.frombytes("RGBa", size, pixels)
        return _scaled(picture, MOST_TILE_SIDE) if max(size) > MOST_TILE_SIDE else picture

    def _add(self, original: PIL.Image.Image, side: int, turns: int) -> tuple[int, int]:
        if self._x + side > ATLAS_SIDE:
            self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
        if self._y + side > ATLAS_SIDE:
            raise AtlasFull
        place, tile = (self._x, self._y), _scaled(original, side).rotate(-90 * turns)
        self.texture.write(tile.tobytes(), viewport=(*place, side, side))
        self._x += side
        self._row_height = max(self._row_height, side)
        return place


def _scaled(picture: PIL.Image.Image, side: int) -> PIL.Image.Image:
    is_pixel_art = max(picture.size) <= min(side, PIXEL_ART_SIDE)
    # Lanczos would overshoot, and so give a bright fringe to a picture that is premultiplied.
    how = PIL.Image.Resampling.NEAREST if is_pixel_art else PIL.Image.Resampling.BILINEAR
    return picture.resize((side, side), how)
