"""The mixing of a tune with the layer that comes in with danger."""

import itertools
import operator
from array import array
from collections.abc import Iterable
from pathlib import Path

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from tetris_ecs.content.tunes import Tune
from tetris_ecs.engine.modding.sound_files import DecodedSound, decode_sound

RISE_SECONDS, FALL_SECONDS = 0.6, 2.5  # Slow to fall, so a stack that hovers does not flutter it.
MOST_SECONDS = 2  # After the computer has slept, pyglet asks for all that it missed.
_SEAM_FRAMES = 64  # 1 to 3 ms.


def _loop_slice(loop: "array[int]", start: int, count: int) -> "array[int]":
    """`count` samples of a loop from `start`, going round as often as need be."""
    start %= len(loop)
    samples = loop[start : start + count]
    rounds, rest = divmod(count - len(samples), len(loop))
    return samples + loop * rounds + loop[:rest]


def _clipped(values: Iterable[int]) -> "array[int]":
    """The values as samples. Those that are too loud for 16 bits are cut down."""
    values = list(values)
    try:
        return array("h", values)
    except OverflowError:
        return array("h", [-32_768 if v < -32_768 else 32_767 if v > 32_767 else v for v in values])


def decode_loop(path: Path, like: DecodedSound | None = None) -> DecodedSound:
    """A sound whose end leads smoothly into its start.

    Compression shifts each end a little, and the step between them would click. So a step that is
    greater than those just before it is spread over the first few frames.
    """
    channels, _, samples = sound = decode_sound(path, like)
    span = _SEAM_FRAMES * channels
    for channel in range(channels if len(samples) >= 2 * span else 0):
        start, end = samples[channel:span:channels], samples[channel - span :: channels]
        if abs(start[0] - end[-1]) > max(abs(b - a) for a, b in itertools.pairwise(end)):
            error = 2 * end[-1] - end[-2] - start[0]
            samples[channel:span:channels] = _clipped(
                sample + error * (_SEAM_FRAMES - n) // _SEAM_FRAMES
                for n, sample in enumerate(start)
            )
    return sound


class TuneMix(Source):
    """A tune and its danger layer as one endless stream. Making one decodes them, which is slow.

    Both are read at one position for one player, so they cannot drift apart. Two players would each
    stop, refill and restart in their own time. pyglet reads on its own thread, up to 0.9 s ahead.
    """

    def __init__(self, tune: Tune) -> None:
        self._channels, self._rate, self._tune = main = decode_loop(tune.sounds[0])
        self.audio_format = AudioFormat(self._channels, 16, self._rate)  # type: ignore[assignment]
        self._layer = None
        if tune.sounds[1:]:  # It is repeated or cut to the tune's length, so they restart together.
            layer = decode_loop(tune.sounds[1], like=main).samples
            self._layer = _loop_slice(layer, 0, len(self._tune))
        self._position = 0  # In samples.
        self.danger = 0.0
        self.level = 0.0  # The layer's loudness, which follows `danger`.

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._position, self.level = round(timestamp * self._rate) * self._channels, self.danger

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        frames = min(num_bytes // (2 * self._channels), MOST_SECONDS * self._rate)
        count, seconds = frames * self._channels, frames / self._rate
        start, before = self._position, self.level
        self._position += count
        self.level = min(
            max(self.danger, before - seconds / FALL_SECONDS), before + seconds / RISE_SECONDS
        )
        samples = _loop_slice(self._tune, start, count)
        if self._layer and count and (before or self.level):
            layer = _loop_slice(self._layer, start, count)
            if before == self.level == 1:  # Several times as quick, and the frame waits for this.
                samples = _clipped(map(operator.add, samples, layer))
            else:
                step, pairs = (self.level - before) / count, zip(samples, layer, strict=True)
                samples = _clipped(
                    [a + int((before + step * n) * b) for n, (a, b) in enumerate(pairs)]
                )
        return AudioData(samples.tobytes(), 2 * count)
