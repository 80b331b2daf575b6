"""Compiles and draws backdrops, each inside the shaders `backdrop.vert` and `backdrop.frag`."""

import functools
import re
from typing import NamedTuple

import arcade.gl

from tetris_ecs.content.backdrops import Backdrop
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.themes import LEAST_CONTRAST, Palette
from tetris_ecs.rules.color import luminance
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.skin import Skin, tint

_MOST_PROGRAMS = 16
# Drivers write a fault's line as "0:12(5): error: …", "0(12) : error C0000: …" or "ERROR: 0:12: …".
_FAULT = re.compile(r"(?im)^(?=.*error)(?:error: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: *(.*)")
_ERROR_WORD = re.compile(r"^(?:preprocessor )?error[^:]*: *")


class Moment(NamedTuple):
    """What a backdrop is told of one frame. Each field is a uniform of the same name."""

    seconds: float = 0.0
    beat: float = 0.0
    danger: float = 0.0
    calm: bool = False


FIRST_MOMENT = Moment()


@functools.cache
def _our_source(suffix: str) -> str:
    return (resources() / "shaders" / f"backdrop.{suffix}").read_text("utf-8")


def compile_backdrop(context: arcade.gl.Context, backdrop: Backdrop) -> arcade.gl.Program:
    """A backdrop's program. One that does not compile is refused, with its file and its line."""
    paints = backdrop.quads is None
    head = f"#version 330\n#define PAINTS {int(paints)}\n{_our_source('glsl')}"
    stages = {suffix: head + _our_source(suffix) for suffix in ("vert", "frag")}
    # The backdrop's text comes last, so that no macro of its own can change ours.
    stage = "frag" if paints else "vert"
    lines_before = stages[stage].count("\n")
    stages[stage] += backdrop.source.encode("ascii", "replace").decode()  # Drivers want ASCII.
    try:
        return context.program(vertex_shader=stages["vert"], fragment_shader=stages["frag"])
    except (arcade.gl.ShaderException, ValueError) as error:
        raise TetrisError(fault_words(backdrop, str(error), lines_before)) from None


def fault_words(backdrop: Backdrop, complaint: str, lines_before: int) -> str:
    """The first fault in arcade's complaint, at its line of the backdrop's own file."""
    log = complaint.partition("\n---- [")[0].partition(": ")[2].strip() or complaint
    place, words = "", log.splitlines()[0]
    if fault := _FAULT.search(log):
        line, words = int(fault[1]) - lines_before, fault[2]
        place = f", line {line}" if line > 0 else ""
    words = _ERROR_WORD.sub("", words).rstrip(". ")
    return f"{backdrop.path}{place}: the backdrop does not compile: {words}."


def readable_luminances(colors: Palette) -> tuple[float, float]:
    """The least and the most luminance, around the ground's, on which all text can be read."""
    ground, least, most = luminance(colors.ground), 0.0, 1.0
    ratio = LEAST_CONTRAST + 0.15  # With a margin, since colours are blended and rounded.
    for ink in map(luminance, (colors.text, colors.quiet, colors.accent, colors.danger)):
        if ink > ground:
            most = min(most, (ink + 0.05) / ratio - 0.05)
        else:
            least = max(least, (ink + 0.05) * ratio - 0.05)
    return min(least, ground), max(most, ground)


class BackdropPass:
    """The drawing of a skin's backdrop. A frame sends only its `Moment`, and only what changed."""

    def __init__(self, context: arcade.gl.Context) -> None:
        self._context = context
        self._programs: dict[Backdrop, arcade.gl.Program | None] = {}  # None did not compile.
        self._program: arcade.gl.Program | None = None
        self._array: arcade.gl.VertexArray | None = None
        self._vertices = 0
        self._sent: dict[str, object] = {}
        self.problems: list[str] = []  # One for each that did not compile, until it is taken.

    def prepare(self, pixels: tuple[int, int], skin: Skin) -> None:
        backdrop, colors = skin.backdrop, skin.theme.colors
        self._program = program = self._program_for(backdrop) if backdrop else None
        if backdrop is None or program is None:
            return
        # No backdrop reads attributes, so one array serves them all.
        self._array = self._array or self._context.geometry().instance(program)
        self._vertices, self._sent = 6 * (backdrop.quads or 1), {}
        uniforms = {
            "size": (max(1, pixels[0]), max(1, pixels[1])),
            "our_readable": readable_luminances(colors),
            "colors.ground": skin.ground[:3],
        }
        for name in ("line", "accent", "danger"):
            uniforms[f"colors.{name}"] = tint(colors, getattr(colors, name))[:3]
        for name, value in uniforms.items():
            program.set_uniform_safe(name, value)  # The compiler drops those that are not used.

    def _program_for(self, backdrop: Backdrop) -> arcade.gl.Program | None:
        if backdrop not in self._programs:
            if len(self._programs) >= _MOST_PROGRAMS:
                del self._programs[next(iter(self._programs))]
            try:
                self._programs[backdrop] = compile_backdrop(self._context, backdrop)
            except TetrisError as error:
                self._programs[backdrop] = None
                self.problems.append(str(error))
        return self._programs[backdrop]

    def draw(self, moment: Moment) -> None:
        if self._program is None or self._array is None:
            return
        for name, value in zip(moment._fields, moment, strict=True):
            if self._sent.get(name) != value:
                self._sent[name] = value
                self._program.set_uniform_safe(name, value)
        self._program.use()  # type: ignore[no-untyped-call]
        self._array.render(arcade.gl.TRIANGLES, 0, self._vertices)
