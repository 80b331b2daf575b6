"""Paints Journey's postcards and cover from its backdrops: python tools/make_journey_pictures.py"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("PYGLET_AUDIO", "silent")
if sys.platform == "linux":
    os.environ.setdefault("ARCADE_HEADLESS", "1")  # So that it needs no display.

import arcade
from PIL import Image

from tetris_ecs.content.themes import load_theme
from tetris_ecs.view.render.backdrop import BackdropPass
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.skin import Skin

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "bundles" / "journey" / "assets"
POSTCARD, WAY, COVER = (192, 368), (352, 160), (640, 400)
EVERYWHERE = -9, -9, 9, 9  # A margin with no edge in sight, so that nothing is darkened.
FINER = 3  # Each is painted this many times as large, and shrunk.


class Shot(NamedTuple):
    """A part of a place's scenery. Lengths are in heights of the window."""

    place: str
    pixels: tuple[int, int]
    middle: tuple[float, float]  # With x from the middle of the window.
    height: float
    progress: float = 0.3
    cue: float = 0.0
    wide: float = 2.4  # The window's width. In a narrower one, the subjects stand closer.


SHOTS = {
    "meadow": Shot("meadow", POSTCARD, (-0.93, 0.47), 0.88, cue=0.8),
    "dunes": Shot("dunes", POSTCARD, (0.94, 0.47), 0.8, progress=0.1),
    "shore": Shot("shore", POSTCARD, (0.9, 0.5), 0.76),
    "deep": Shot("deep", POSTCARD, (0.95, 0.56), 0.84, progress=0),
    "cave": Shot("cave", POSTCARD, (0.936, 0.48), 0.86),
    "volcano": Shot("volcano", POSTCARD, (0.92, 0.53), 0.86),
    "city": Shot("city", POSTCARD, (0.96, 0.48), 0.86, cue=0.6),
    "ring": Shot("ring", POSTCARD, (0.94, 0.54), 0.88),
    "stroll": Shot("meadow", WAY, (0, 0.48), 0.81, progress=0.1, cue=0.8, wide=1.8),
    "hike": Shot("dunes", WAY, (0, 0.48), 0.81, progress=0.2, wide=1.8),
    "climb": Shot("volcano", WAY, (0, 0.53), 0.81, wide=1.8),
    "cover": Shot("meadow", COVER, (0, 0.5), 1, progress=0.1, wide=1.6),
}


def painted(
    backdrops: BackdropPass,
    context: arcade.gl.Context,
    skin: Skin,
    pixels: tuple[int, int],
    moment: Moment,
) -> Image.Image:
    """A skin's backdrop alone."""
    target = context.framebuffer(color_attachments=[context.texture(pixels)])
    with target.activate():
        backdrops.prepare(pixels, skin)
        backdrops.draw(moment)
    if backdrops.problems:
        raise SystemExit(backdrops.problems.pop())
    image = Image.frombytes("RGB", pixels, target.read(components=3))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def picture_of(shot: Shot, backdrops: BackdropPass, context: arcade.gl.Context) -> Image.Image:
    width, height = (FINER * side for side in shot.pixels)
    rows = round(height / shot.height)
    moment = Moment(
        40, energy=0.4, progress=shot.progress, cue=shot.cue, our_left_margin=EVERYWHERE
    )
    skin = Skin(load_theme(f"journey.{shot.place}"))
    whole = painted(backdrops, context, skin, (round(rows * shot.wide), rows), moment)
    x, y = shot.middle
    left, top = whole.width / 2 + x * rows - width / 2, (1 - y) * rows - height / 2
    box = max(0, left), top, min(whole.width, left + width), top + height
    return whole.resize(shot.pixels, Image.Resampling.LANCZOS, box)


def main() -> None:
    context = arcade.Window(64, 64, visible=False, antialiasing=False).ctx
    backdrops = BackdropPass(context)
    for name, shot in SHOTS.items():
        picture_of(shot, backdrops, context).save(FOLDER / f"{name}.jpg", quality=90, subsampling=0)


if __name__ == "__main__":
    main()
