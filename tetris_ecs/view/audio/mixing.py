"""Adds sounds together, each at a loudness that may be changing.

A loop in Python would take milliseconds for each refill of a player, and the frame would wait for
it. The game does without numpy, but it has Pillow, which does arithmetic on rows of numbers in C.
So a sound is treated here as a picture that is one pixel high.
"""

import functools
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageMath

_FULL_SCALE = 32_767
_SLICE_SAMPLES = 8192  # A slice stays in the processor's cache, and needs no fresh memory.


class Fading(NamedTuple):
    """Samples whose loudness goes in a straight line from `first` to `last`. 1 is as they are."""

    samples: "array[int]"
    first: float
    last: float


def mixed(base: "array[int]", others: Sequence[Fading]) -> bytes:
    """The sum of sounds of one length. What is too loud for 16 bits is clipped."""
    if not others:
        return base.tobytes()
    starts = range(0, len(base), _SLICE_SAMPLES)
    return b"".join(_mixed_slice(base, others, start) for start in starts)


def _mixed_slice(base: "array[int]", others: Sequence[Fading], start: int) -> bytearray:
    import miniaudio  # It is slow to import, and the decoder's thread has done so by now.

    total = _row(base, start)
    for other in others:
        total = ImageMath.lambda_eval(
            lambda rows: rows["a"] + rows["b"], a=total, b=_faded_row(other, start)
        )
    floats, formats = _scaled(total, 1 / _FULL_SCALE).tobytes(), miniaudio.SampleFormat
    clipped: bytearray = miniaudio.convert_sample_format(formats.FLOAT32, floats, formats.SIGNED16)
    return clipped


def _faded_row(fading: Fading, start: int) -> Image.Image:
    samples, first, last = fading
    row, slope = _row(samples, start), (last - first) / len(samples)
    if not slope:
        return _scaled(row, first)
    gains = _scaled(_counting(), slope, first + slope * start)
    # The product ends where the shorter row does.
    faded: Image.Image = ImageMath.lambda_eval(lambda rows: rows["a"] * rows["b"], a=row, b=gains)
    return faded


def _row(samples: "array[int]", start: int) -> Image.Image:
    """One slice of the samples, as floats."""
    part = samples[start : start + _SLICE_SAMPLES]
    return Image.frombytes("F", (len(part), 1), part.tobytes(), "raw", "F;16NS")


def _scaled(row: Image.Image, times: float, plus: float = 0) -> Image.Image:
    return row.point(lambda value: value * times + plus)


@functools.cache
def _counting() -> Image.Image:
    """The row 0, 1, 2 and so on."""
    return Image.frombytes("F", (_SLICE_SAMPLES, 1), array("f", range(_SLICE_SAMPLES)).tobytes())
