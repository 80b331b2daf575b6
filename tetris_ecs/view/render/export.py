"""Writes a replay as a GIF or a PNG, off screen and with the game's own renderer."""

import contextlib
import math
from collections.abc import Generator, Iterator
from typing import BinaryIO

import arcade.gl
from PIL import GifImagePlugin, Image, ImageChops

from tetris_ecs.content.languages import ENGLISH, Language
from tetris_ecs.content.presentations import presentation_of, presented_theme
from tetris_ecs.content.themes import Theme
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored.shown_names import shown_seat_name
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.banners import draw_heading
from tetris_ecs.view.render.components import Labels, NoBanner
from tetris_ecs.view.render.mood import progress_of
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.skin import Skin

FRAMES_A_SECOND = 20
MOST_FRAMES = 3600  # A longer stretch is speeded up to fit.
LINGER_FRAMES = 30
GIF_HEIGHT, PNG_HEIGHT = 480, 1080
_STEP_TICKS = 10  # Played at once, so that even the largest match makes only a short step.
_TICKS_LIKE_A_FRAME = 500  # About as many take as long to play as one frame takes to draw.


class Camera:
    """An off-screen renderer of a replay, for still pictures and animations."""

    def __init__(
        self,
        context: arcade.gl.Context,
        playback: Playback,
        theme: Theme,
        height: int,
        language: str = ENGLISH,
    ) -> None:
        self.playback = playback
        self.pixels = height * 4 // 3 if len(playback.games) == 1 else height * 16 // 9, height
        self.target = context.framebuffer(color_attachments=[context.texture(self.pixels)])
        self._theme, self._number = theme, -1  # No presentation has been taken up yet.
        self.painter = Painter(context, Skin(theme))
        if language != ENGLISH:  # The choice of fonts is shared with any window that is open.
            self.painter.use_language(Language(language))
        self.scene = Scene(self.painter)
        entities = self.scene.show(*(game.board for game in playback.games))
        for entity, name in zip(entities, playback.names, strict=True):
            entity.get(Labels).name = shown_seat_name(name)

    def _moment(self) -> Moment:
        """The backdrop's moment. Its clock stands still, which keeps a GIF small."""
        board = self.scene.boards[0]
        if (number := board[Presenting].number) != self._number:
            self._number = number
            with contextlib.suppress(TetrisError):  # Its files need not be installed.
                self.painter.skin = Skin(presented_theme(self._theme, presentation_of(board)))
        return Moment(progress=round(progress_of(board), 1))

    def picture(self, seconds: float) -> Image.Image:
        with self.target.activate():
            self.painter.begin(self.pixels, self._moment())
            alone = len(self.scene.entities) == 1
            self.scene.draw(seconds, self.painter.area.trimmed(top=0 if alone else 24))
            draw_heading(self.painter, self.scene.entities[0].viewport, alone=alone)
            self.painter.flush()
        image = Image.frombytes("RGB", self.pixels, self.target.read(components=3))
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class Export:
    """A stretch of a replay's open round as a GIF or, if `is_still`, its last moment as a PNG."""

    def __init__(
        self,
        playback: Playback,
        theme: Theme,
        first: int,
        last: int,
        *,
        is_still: bool = False,
        language: str = ENGLISH,
    ) -> None:
        """`first` and `last` are ticks. `language` is the code of the language to write in."""
        self.language = language
        self.playback, self.theme, self.is_still = playback, theme, is_still
        self.last = min(last, playback.length)
        self.first = self.last if is_still else min(first, self.last)
        rate = playback.replay.header.setup.rules.ticks_per_second
        self.seconds = (self.last - self.first) / rate
        self._moving_frames = max(1, min(MOST_FRAMES, math.ceil(self.seconds * FRAMES_A_SECOND)))
        self._frames = 1 if is_still else self._moving_frames + LINGER_FRAMES
        self._frames_done = 0

    @property
    def speed(self) -> float:
        """How many times faster than the game its GIF runs."""
        return max(1, self.seconds * FRAMES_A_SECOND / MOST_FRAMES)

    @property
    def share(self) -> float:
        """How much of the work is done, from 0 to 1."""
        done = self.playback.tick + _TICKS_LIKE_A_FRAME * self._frames_done
        return min(1, done / (self.last + _TICKS_LIKE_A_FRAME * self._frames))

    def steps(self, context: arcade.gl.Context, file: BinaryIO) -> Generator[None, None, None]:
        """Write the file, yielding after each small step, so that a window can go on drawing."""
        self.playback.approach(self.first)
        yield from self._play_to(self.first)
        height = PNG_HEIGHT if self.is_still else GIF_HEIGHT
        camera = Camera(context, self.playback, self.theme, height, self.language)
        with contextlib.closing(camera.scene):
            if self.is_still:
                camera.scene.entities[0].add(NoBanner())
                camera.picture(0).save(file, "PNG")
                self._frames_done = 1
            else:
                yield from self._film(camera, file)

    def _film(self, camera: Camera, file: BinaryIO) -> Iterator[None]:
        """Write each frame as it is drawn, since Pillow's `save` would hold them all in memory."""
        before, moving = None, self._moving_frames
        for frame in range(self._frames):
            yield from self._play_to(
                self.first + (self.last - self.first) * min(frame, moving) // moving
            )
            picture = camera.picture(1 / FRAMES_A_SECOND)
            yield
            _write_frame(file, picture, before)
            before, self._frames_done = picture, frame + 1
            yield
        file.write(b";")

    def _play_to(self, tick: int) -> Iterator[None]:
        while self.playback.tick < tick:
            self.playback.step(min(_STEP_TICKS, tick - self.playback.tick))
            yield


def _write_frame(file: BinaryIO, picture: Image.Image, before: Image.Image | None) -> None:
    """Add a frame to a GIF, with only what has changed since the one before."""
    box = (0, 0, *picture.size)
    if before is not None:
        box = ImageChops.difference(before, picture).getbbox() or (0, 0, 1, 1)
    part = picture.crop(box).quantize(method=Image.Quantize.FASTOCTREE)
    if before is None:
        file.writelines(GifImagePlugin.getheader(part, info={"loop": 0})[0])
    timing = {"duration": 1000 // FRAMES_A_SECOND, "include_color_table": True}
    file.writelines(GifImagePlugin.getdata(part, box[:2], disposal=1, **timing))
