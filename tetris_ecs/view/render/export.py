"""Writes a replay as a GIF or a PNG, with the game's own renderer and no visible window."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import arcade.gl
from PIL import GifImagePlugin, Image, ImageChops

from tetris_ecs.content.files.saving import saving
from tetris_ecs.content.themes import Theme, with_backdrop
from tetris_ecs.play.playback import Playback
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.banners import draw_heading
from tetris_ecs.view.render.components import Labels
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.skin import Skin

FRAMES_A_SECOND = 20
MOST_FRAMES = 3600  # A longer stretch is speeded up to fit.
LINGER_FRAMES = 30


class Camera:
    """An off-screen renderer of a replay, for still pictures and animations."""

    def __init__(
        self, context: arcade.gl.Context, playback: Playback, theme: Theme, height: int
    ) -> None:
        self.playback = playback
        self.pixels = height * 4 // 3 if len(playback.games) == 1 else height * 16 // 9, height
        self.target = context.framebuffer(color_attachments=[context.texture(self.pixels)])
        if backdrop := playback.replay.header.setup.mode.backdrop:
            with contextlib.suppress(TetrisError):  # It need not be installed.
                theme = with_backdrop(theme, backdrop)
        self.painter = Painter(context, Skin(theme))
        self.scene = Scene(self.painter)
        entities = self.scene.show(*(game.board for game in playback.games))
        for entity, name in zip(entities, playback.names, strict=True):
            entity.get(Labels).name = name

    def picture(self, seconds: float) -> Image.Image:
        with self.target.activate():
            self.painter.begin(self.pixels)
            alone = len(self.scene.entities) == 1
            self.scene.draw(seconds, self.painter.area.trimmed(top=0 if alone else 24))
            draw_heading(self.painter, self.scene.entities[0].viewport, alone=alone)
            self.painter.flush()
        image = Image.frombytes("RGB", self.pixels, self.target.read(components=3))
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def film(self, end: int, report: Callable[[int], None]) -> Iterator[Image.Image]:
        """The frames of an animation, from where the playback is to the tick `end`."""
        playback, start = self.playback, self.playback.tick
        seconds = (end - start) / playback.games[0].board.ticks_per_second
        frames = max(1, min(MOST_FRAMES, math.ceil(seconds * FRAMES_A_SECOND)))
        for frame in range(frames + LINGER_FRAMES):
            playback.step(start + (end - start) * min(frame, frames) // frames - playback.tick)
            report(playback.tick)
            yield self.picture(1 / FRAMES_A_SECOND)


def write_png(path: Path, picture: Image.Image) -> None:
    """Save a picture, replacing any old file only once the new one is safe."""
    with saving(path) as file:
        picture.save(file, "PNG")


def write_gif(path: Path, pictures: Iterable[Image.Image]) -> None:
    """Save pictures as an animated GIF, a frame at a time and with only what has changed.

    Pillow's `save` would hold every frame in memory.
    """
    with saving(path) as file:
        before = None
        for picture in pictures:
            box = (0, 0, *picture.size)
            if before is not None:
                box = ImageChops.difference(before, picture).getbbox() or (0, 0, 1, 1)
            part = picture.crop(box).quantize(method=Image.Quantize.FASTOCTREE)
            if before is None:
                file.writelines(GifImagePlugin.getheader(part, info={"loop": 0})[0])
            timing = {"duration": 1000 // FRAMES_A_SECOND, "include_color_table": True}
            file.writelines(GifImagePlugin.getdata(part, box[:2], disposal=1, **timing))
            before = picture
        file.write(b";")
