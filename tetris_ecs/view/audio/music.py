"""The tunes, and the mixing of a tune with the drums and bass that come in with danger."""

import operator
import wave
from array import array

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from tetris_ecs.content.files.folders import resources

DEFAULT_TUNE = "korobeiniki"
TUNES = {
    DEFAULT_TUNE: "Korobeiniki",
    "lanterns": "Paper Lanterns",
    "night-shift": "Night Shift",
    "extra-life": "Extra Life",
}

RATE = 22_050  # Of every file that tools/make_sounds.py writes, in one channel of 16 bits.
RISE_SECONDS, FALL_SECONDS = 0.6, 2.5  # Slow to fall, so a stack that hovers does not flutter it.
MOST_SECONDS = 2  # After the computer has slept, pyglet asks for all that it missed.


def files_of(tune: str) -> tuple[str, str]:
    """The names of the sound files for a tune and for its danger layer."""
    name = "music" if tune == DEFAULT_TUNE else tune
    return name, f"{name}-danger"


def _samples(name: str) -> "array[int]":
    with wave.open(str(resources() / "sounds" / f"{name}.wav")) as file:
        return array("h", file.readframes(file.getnframes()))


def _loop_slice(loop: "array[int]", start: int, count: int) -> "array[int]":
    """`count` samples of a loop from `start`, wrapping round its end if need be."""
    start %= len(loop)
    samples = loop[start : start + count]
    return samples + loop[: count - len(samples)]


class TuneMix(Source):
    """A tune and its danger layer as one endless stream.

    Both are read at one position for one player, so they cannot drift apart. Two players would each
    stop, refill and restart in their own time. pyglet reads on its own thread, up to 0.9 s ahead.
    """

    def __init__(self, tune: str) -> None:
        self.audio_format = AudioFormat(1, 16, RATE)  # type: ignore[assignment]
        self._tune, self._layer = map(_samples, files_of(tune))
        self._position = 0
        self.danger = 0.0
        self.level = 0.0  # The layer's loudness, which follows `danger`.

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._position, self.level = round(timestamp * RATE), self.danger

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        count, start, before = min(num_bytes // 2, MOST_SECONDS * RATE), self._position, self.level
        seconds = count / RATE
        self._position += count
        self.level = min(
            max(self.danger, before - seconds / FALL_SECONDS), before + seconds / RISE_SECONDS
        )
        samples = _loop_slice(self._tune, start, count)
        layer = _loop_slice(self._layer, start, count)
        if before == self.level == 1:  # Several times as quick, and the frame waits for this.
            samples = array("h", map(operator.add, samples, layer))
        elif count and (before or self.level):
            step, pairs = (self.level - before) / count, enumerate(zip(samples, layer, strict=True))
            samples = array("h", [a + int((before + step * n) * b) for n, (a, b) in pairs])
        return AudioData(samples.tobytes(), 2 * count)
