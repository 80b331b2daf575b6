"""Compiles a backdrop inside the shaders `backdrop.vert` and `backdrop.frag`."""

import functools
import re
from typing import NamedTuple

import arcade.gl

from tetris_ecs.content.backdrops import Backdrop
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.themes import LEAST_CONTRAST, Theme
from tetris_ecs.rules.color import luminance
from tetris_ecs.rules.errors import TetrisError

HIGH_CONTRAST = 4.5  # WCAG's, for small lettering.
LONG_AGO_SECONDS = 60.0
# Drivers write a fault's line as "0:12(5): error: …", "0(12) : error C0000: …" or "ERROR: 0:12: …".
_FAULT = re.compile(r"(?im)^(?=.*error)(?:error: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: *(.*)")
_ERROR_WORD = re.compile(r"^(?:preprocessor )?error[^:]*: *")

Edges = tuple[float, float, float, float]  # Left, bottom, right and top, in heights of the window.
NOWHERE: Edges = 0, 0, 0, 0


class Moment(NamedTuple):
    """What a backdrop is told of one frame. Each field is a uniform of the same name."""

    seconds: float = 0.0
    beat: float = 0.0
    danger: float = 0.0
    calm: bool = False
    # The rest are given only to scenery.
    energy: float = 0.0
    since_clear: float = LONG_AGO_SECONDS
    progress: float = 0.0
    cue: float = 0.0
    our_left_margin: Edges = NOWHERE  # These two have no lettering, so they may be bright.
    our_right_margin: Edges = NOWHERE


FIRST_MOMENT = Moment()


@functools.cache
def _our_source(name: str) -> str:
    return (resources() / "shaders" / name).read_text("utf-8")


def compile_backdrop(context: arcade.gl.Context, backdrop: Backdrop) -> arcade.gl.Program:
    """A backdrop's program. One that does not compile is refused, with its file and its line."""
    paints = backdrop.quads is None
    head = f"#version 330\n#define PAINTS {int(paints)}\n"
    head += f"#define OUR_SCENERY {int(backdrop.is_scenery)}\n{_our_source('backdrop.glsl')}"
    head += _our_source("scenery.glsl") if backdrop.is_scenery else ""
    stages = {suffix: head + _our_source(f"backdrop.{suffix}") for suffix in ("vert", "frag")}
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


def readable_luminances(theme: Theme) -> tuple[float, float]:
    """The least and the most luminance, around the ground's, on which all text can be read."""
    colors = theme.colors
    ground, least, most = luminance(colors.ground), 0.0, 1.0
    ratio = HIGH_CONTRAST if theme.is_high_contrast else LEAST_CONTRAST
    ratio *= 1.05  # With a margin, since colours are blended and rounded.
    for ink in map(luminance, (colors.text, colors.quiet, colors.accent, colors.danger)):
        if ink > ground:
            most = min(most, (ink + 0.05) / ratio - 0.05)
        else:
            least = max(least, (ink + 0.05) * ratio - 0.05)
    return min(least, ground), max(most, ground)
