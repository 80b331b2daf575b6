"""The icon of an exported game, from the best picture that its bundle has."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageOps

from tetris_ecs.app.desktop.branding import ICON_FILE
from tetris_ecs.app.desktop.icon import icon
from tetris_ecs.content.files.bundles import Bundle
from tetris_ecs.content.files.places import MODES
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.themes import DEFAULT_THEME, load_theme
from tetris_ecs.engine.modding import assets
from tetris_ecs.rules.sequence import marks_of

SIDE = 512
_PLATE, _CORNER = (8, 8, SIDE - 9, SIDE - 9), 104  # The rounded square, as in our own icon.
_DRAWING_SIDE = 416
_PIXEL_ART_SIDE = 64  # A picture no larger keeps its edges sharp when it is enlarged.


def icon_of(bundle: Bundle) -> Image.Image:
    """A bundle's `assets/icon.png`, or else a mode's cover, or its drawing, or else our icon."""
    own = (
        each for each in bundle.folder.glob(f"{assets.ASSETS}/*") if each.name.lower() == ICON_FILE
    )
    if path := next(own, None):
        picture = _read(str(path))
        is_pixel_art = max(picture.size) <= _PIXEL_ART_SIDE
        method = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS
        return ImageOps.pad(picture, (SIDE, SIDE), method, (0, 0, 0, 0))
    for mode in map(choose_mode, MODES.files_of(bundle).values()):
        if cover := mode.cover_path():
            return _on_plate(ImageOps.fit(_read(cover), (SIDE, SIDE)))
        if marks_of(mode.file.picture):
            return _on_plate(_blocks(mode.file.picture))
    return icon(SIDE)[0]


def _read(path: str) -> Image.Image:
    return Image.frombytes("RGBa", *assets.Image(path).pixels()).convert("RGBA")


def _on_plate(picture: Image.Image) -> Image.Image:
    """A square picture, with its corners rounded off."""
    mask = Image.new("L", picture.size)
    ImageDraw.Draw(mask).rounded_rectangle(_PLATE, _CORNER, 255)
    picture.putalpha(ImageChops.darker(mask, picture.getchannel("A")))
    return picture


def _blocks(drawing: Sequence[str]) -> Image.Image:
    """The blocks of a mode's `picture`, in the middle of a square."""
    palette, marks = load_theme(DEFAULT_THEME).colors, marks_of(drawing)
    colors = {shape.symbol: shape.color for shape in load_pack("tetrominoes").shapes}
    xs, ys = zip(*marks, strict=True)
    cell = _DRAWING_SIDE / (max(max(xs) - min(xs), max(ys) - min(ys)) + 1)
    middle_x, middle_y, half = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2, 0.46 * cell
    picture = Image.new("RGBA", (SIDE, SIDE), palette.panel)
    pen = ImageDraw.Draw(picture)
    for (column, row), mark in marks.items():
        x, y = SIDE / 2 + (column - middle_x) * cell, SIDE / 2 - (row - middle_y) * cell
        color = colors.get(mark.upper()) or palette.quiet
        fill = None if mark.islower() else color  # Lower case is an outline.
        box = x - half, y - half, x + half, y + half
        pen.rounded_rectangle(box, cell / 6, fill, color, round(cell / 8))
    return picture
