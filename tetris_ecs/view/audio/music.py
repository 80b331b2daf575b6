"""The mixing of a tune with its layers, which come in with danger and with energy."""

import itertools
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from tetris_ecs.content.tunes import Tune
from tetris_ecs.engine.modding.sound_files import DecodedSound, decode_sound
from tetris_ecs.view.audio.mixing import Fading, mixed

MOST_SECONDS = 2  # After the computer has slept, pyglet asks for all that it missed.
_SEAM_FRAMES = 64  # 1 to 3 ms.
_ENTRY_SAMPLES = 256


class LayerResponse(NamedTuple):
    """How the loudness of a layer follows the number that drives it, from 0 to 1."""

    rise_seconds: float
    fall_seconds: float  # Slow, so that a stack which hovers does not flutter it.
    power: float  # The number is raised to this. Under 1, a small number is plainly heard.


RESPONSES = {"danger": LayerResponse(0.6, 2.5, 1), "energy": LayerResponse(0.3, 2.5, 0.5)}


@dataclass
class TuneLayer:
    """A loop that is played over a tune, and its loudness from 0 to 1."""

    samples: "array[int]"
    response: LayerResponse
    wanted: float = 0
    level: float = 0  # It follows `wanted`.

    def advance(self, seconds: float) -> None:
        lowest = self.level - seconds / self.response.fall_seconds
        highest = self.level + seconds / self.response.rise_seconds
        self.level = min(max(self.wanted, lowest), highest)


def _loop_slice(loop: "array[int]", start: int, count: int) -> "array[int]":
    """`count` samples of a loop from `start`, going round as often as need be."""
    start %= len(loop)
    samples = loop[start : start + count]
    if len(samples) == count:
        return samples
    rounds, rest = divmod(count - len(samples), len(loop))
    return samples + loop * rounds + loop[:rest]


def _clipped(values: Iterable[int]) -> "array[int]":
    """The values as samples. Those that are too loud for 16 bits are cut down."""
    values = list(values)
    try:
        return array("h", values)
    except OverflowError:
        return array("h", [-32_768 if v < -32_768 else 32_767 if v > 32_767 else v for v in values])


def _rising(data: bytes) -> bytes:
    """The same samples, of which the first few rise from silence."""
    start = array("h", data[: 2 * _ENTRY_SAMPLES])
    risen = array("h", [sample * n // _ENTRY_SAMPLES for n, sample in enumerate(start)])
    return risen.tobytes() + data[2 * _ENTRY_SAMPLES :]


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
    """A tune and its layers as one endless stream. Making one decodes them, which is slow.

    All are read at one position for one player, so they cannot drift apart. Several players would
    each stop, refill and restart in their own time. pyglet reads on its own thread, up to 0.9 s
    ahead, and in the frame when a player starts.
    """

    def __init__(self, tune: Tune) -> None:
        self._channels, self._rate, self._tune = main = decode_loop(tune.sound)
        self.audio_format = AudioFormat(self._channels, 16, self._rate)  # type: ignore[assignment]
        self.layers = {
            name: TuneLayer(decode_loop(path, like=main).samples, RESPONSES[name])
            for name, path in tune.layers.items()
        }
        self._position = 0  # In samples.
        self.enters_softly = False  # The next read rises from silence, since mid-note it clicks.

    def drive(self, **numbers: float) -> None:
        """Give each layer its number, from 0 to 1."""
        for name, layer in self.layers.items():
            # It is rounded, since a number that eases away never quite reaches 0.
            layer.wanted = round(min(max(numbers[name], 0), 1), 2) ** layer.response.power

    @property
    def is_stale(self) -> bool:
        """Whether a layer has been mixed far louder or softer than it is now wanted."""
        return any(abs(layer.level - layer.wanted) > 0.5 for layer in self.layers.values())

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._position = round(timestamp * self._rate) * self._channels
        for layer in self.layers.values():
            layer.level = layer.wanted

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        frames = min(num_bytes // (2 * self._channels), MOST_SECONDS * self._rate)
        start, count = self._position, frames * self._channels
        self._position += count
        heard = []
        for layer in self.layers.values():
            before = layer.level
            layer.advance(frames / self._rate)
            if before or layer.level:
                heard.append(Fading(self._slice_of(layer, start, count), before, layer.level))
        data = mixed(_loop_slice(self._tune, start, count), heard)
        if self.enters_softly:
            self.enters_softly, data = False, _rising(data)
        return AudioData(data, 2 * count)

    def _slice_of(self, layer: TuneLayer, start: int, count: int) -> "array[int]":
        """`count` samples of a layer, which repeats, and restarts whenever the tune does."""
        start %= len(self._tune)
        samples = _loop_slice(layer.samples, start, min(count, len(self._tune) - start))
        if rest := count - len(samples):
            one_round = _loop_slice(layer.samples, 0, min(rest, len(self._tune)))
            samples += _loop_slice(one_round, 0, rest)
        return samples
