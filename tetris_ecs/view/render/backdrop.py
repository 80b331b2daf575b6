"""Draws backdrops: straight into the window, or by way of a smaller picture on a slow GPU."""

import functools
import math
from collections.abc import Callable

import arcade.gl

from tetris_ecs.content.backdrops import Backdrop
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.backdrop_detail import Detail, detail_for, seconds_a_pixel
from tetris_ecs.view.render.backdrop_shader import (
    FIRST_MOMENT,
    Moment,
    compile_backdrop,
    readable_luminances,
)
from tetris_ecs.view.render.programs import BACKDROP_UNIT, load_program
from tetris_ecs.view.render.skin import Skin, tint

_MOST_COMPILED = 16

DetailChooser = Callable[[float], Detail]  # From the seconds that a backdrop takes over a pixel.


class CompiledBackdrop:
    """One backdrop's program, with the pictures that it has painted off screen."""

    def __init__(self, context: arcade.gl.Context, backdrop: Backdrop) -> None:
        self._context, self._quads = context, backdrop.quads
        # Other backdrops of quads leave most pixels alone, and a picture would cost more than they.
        self._fills_window = backdrop.is_scenery or backdrop.quads is None
        self._program = compile_backdrop(context, backdrop)
        self._array = context.geometry().instance(self._program)
        self._sent: dict[str, object] = {}
        self._prepared: object = None
        self._ground = 0.0, 0.0, 0.0, 1.0
        self._moment = FIRST_MOMENT  # That was painted last.
        self._pixel_seconds: float | None = None
        self.detail = Detail((1, 1))
        # The one on show, and the one whose strips are being painted.
        self._pictures: list[arcade.gl.Framebuffer] = []
        self._strips_left = 0

    def prepare(self, pixels: tuple[int, int], skin: Skin, choose: DetailChooser | None) -> None:
        """Get ready to draw in these colours: whole, or with the detail that `choose` gives."""
        if self._prepared == (pixels, skin.theme):
            return
        self._prepared, self._ground, colors = (pixels, skin.theme), skin.ground, skin.theme.colors
        self._send("our_readable", readable_luminances(skin.theme))
        self._send("our_margins_count", not skin.theme.is_high_contrast)
        self._send("colors.ground", skin.ground[:3])
        for name in ("line", "accent", "danger"):
            self._send(f"colors.{name}", tint(colors, getattr(colors, name))[:3])
        self.detail = Detail(pixels)
        if choose is not None and self._fills_window:
            if self._pixel_seconds is None:
                self._pixel_seconds = seconds_a_pixel(self._context, self._run)
            self.detail = choose(self._pixel_seconds)
        self.forget_pictures()

    def forget_pictures(self) -> None:
        self._pictures, self._strips_left = [], 0

    def _send(self, name: str, value: object) -> None:
        if self._sent.get(name) != value:
            self._sent[name] = value
            self._program.set_uniform_safe(name, value)  # The compiler drops those not used.

    def _run(self, pixels: tuple[int, int]) -> None:
        self._send("size", pixels)
        for name, value in zip(Moment._fields, self._moment, strict=True):
            self._send(name, value)
        self._program.use()  # type: ignore[no-untyped-call]
        self._array.render(arcade.gl.TRIANGLES, 0, 6 * (self._quads or 1))

    def draw(self, moment: Moment) -> None:
        """Draw straight into the active framebuffer."""
        self._moment = moment
        self._run(self.detail.pixels)

    def still(self) -> arcade.gl.Framebuffer:
        """The picture on show. If there is none, the last moment is painted whole."""
        if not self._pictures:
            self._pictures = [self._new_picture()]
            with self._pictures[0].activate():
                self._pictures[0].clear(color_normalized=self._ground)
                self._run(self.detail.pixels)
        return self._pictures[0]

    def advance(self, moment: Moment) -> arcade.gl.Framebuffer:
        """Paint one more strip, and return the latest picture that is whole."""
        if not self._strips_left and (moment != self._moment or not self._pictures):
            self._moment = moment  # All the strips of a picture show the same one.
            self._strips_left = self.detail.strips if self._pictures else 0
        if self._strips_left:
            self._paint_strip()
        return self.still()

    def _paint_strip(self) -> None:
        if len(self._pictures) < 2:
            self._pictures.append(self._new_picture())
        self._strips_left -= 1
        (width, height), picture = self.detail.pixels, self._pictures[1]
        rows = math.ceil(height / self.detail.strips)
        with picture.activate():
            picture.scissor = strip = 0, rows * self._strips_left, width, rows
            picture.clear(color_normalized=self._ground, viewport=strip)
            self._run(self.detail.pixels)
        if not self._strips_left:
            self._pictures.reverse()

    def _new_picture(self) -> arcade.gl.Framebuffer:
        edge = self._context.CLAMP_TO_EDGE
        texture = self._context.texture(self.detail.pixels, wrap_x=edge, wrap_y=edge)
        return self._context.framebuffer(color_attachments=[texture])


class BackdropPass:
    """The drawing of a skin's backdrop, and of the one before it while that fades away."""

    def __init__(self, context: arcade.gl.Context) -> None:
        self._context = context
        self.adapts = False  # A window's does. An export takes as long as it needs.
        self._compiled: dict[Backdrop, CompiledBackdrop | None] = {}  # None did not compile.
        self.present: CompiledBackdrop | None = None
        self._before: CompiledBackdrop | None = None
        self._pixels = 1, 1
        self.problems: list[str] = []  # One for each that did not compile, until it is taken.

    def prepare(self, pixels: tuple[int, int], skin: Skin) -> None:
        self._pixels = max(1, pixels[0]), max(1, pixels[1])
        wanted = self._compiled_from(skin.backdrop) if skin.backdrop else None
        if wanted is not self.present:
            self._before, self.present = self.present, wanted
        if wanted is not None:
            wanted.prepare(self._pixels, skin, self._detail_for if self.adapts else None)

    def _detail_for(self, pixel_seconds: float) -> Detail:
        """Stretching is timed only for a backdrop that is over the budget, since that is slow."""
        if (detail := detail_for(self._pixels, pixel_seconds)) == Detail(self._pixels):
            return detail
        return detail_for(self._pixels, pixel_seconds, self._stretch_seconds)

    def _compiled_from(self, backdrop: Backdrop) -> CompiledBackdrop | None:
        if backdrop not in self._compiled:
            if len(self._compiled) >= _MOST_COMPILED:
                del self._compiled[next(iter(self._compiled))]
            try:
                self._compiled[backdrop] = CompiledBackdrop(self._context, backdrop)
            except TetrisError as error:
                self._compiled[backdrop] = None
                self.problems.append(str(error))
        return self._compiled[backdrop]

    def draw(self, moment: Moment, lingering: float = 0) -> None:
        """`lingering` is the opacity of the last backdrop, which stands still over this one."""
        if (present := self.present) is not None:
            if present.detail == Detail(self._pixels):
                present.draw(moment)
            else:
                self._stretch(present.advance(moment), 1)
        if self._before is not None and lingering:
            self._stretch(self._before.still(), lingering)
        elif self._before is not None:
            self._before.forget_pictures()
            self._before = None

    @functools.cached_property
    def _stretcher(self) -> tuple[arcade.gl.Program, arcade.gl.VertexArray]:
        program = load_program(self._context, "stretch")
        program["picture"] = BACKDROP_UNIT
        return program, self._context.geometry().instance(program)

    @functools.cached_property
    def _stretch_seconds(self) -> float:
        picture = self._context.framebuffer(color_attachments=[self._context.texture((64, 36))])
        return seconds_a_pixel(self._context, lambda pixels: self._stretch(picture, 1))

    def _stretch(self, picture: arcade.gl.Framebuffer, opacity: float) -> None:
        program, array = self._stretcher
        picture.color_attachments[0].use(BACKDROP_UNIT)
        program["opacity"] = opacity
        program.use()  # type: ignore[no-untyped-call]
        array.render(arcade.gl.TRIANGLE_STRIP, 0, 4)
