"""What is done to sounds once they are played: filters, echo, reverb, loudness and limiting."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 32_000
Wave = NDArray[np.float64]  # One row of samples, or a row each for the left and the right.
Spectrum = NDArray[np.complex128]

_BLOCK = int(0.4 * RATE)  # Loudness is measured over this long, as in ITU-R BS.1770.
_LIMITER_BLOCK, _LIMITER_REACH = 64, 6  # The limiter looks this many blocks ahead and behind.


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def gain_of(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _quick_length(count: int) -> int:
    """A length of at least `count` with small factors, for which the FFT is quick."""
    unit = 1 << max(0, count.bit_length() - 4)
    return -(-count // unit) * unit


def _shaped(wave: Wave, response: Callable[[Spectrum], Spectrum]) -> Wave:
    """A sound through an analogue filter, whose response is a function of i times the hertz.

    Such a filter is causal, so nothing rings before an attack.
    """
    count = wave.shape[-1]
    length = _quick_length(count + RATE // 10)
    gains = response(1j * np.fft.rfftfreq(length, 1 / RATE))
    return np.fft.irfft(np.fft.rfft(wave, length) * gains, length)[..., :count]


def filtered(wave: Wave, low: float, high: float) -> Wave:
    """The part of a sound between two frequencies. The rest falls by 12 dB an octave."""

    def response(at: Spectrum) -> Spectrum:
        below, above = at / high, at / low
        return above**2 / (1 + 1.414 * above + above**2) / (1 + 1.414 * below + below**2)

    return _shaped(wave, response)


def brightened(wave: Wave, decibels: float) -> Wave:
    """A sound whose treble, above about 2 kHz, is louder by this much."""
    return _shaped(wave, lambda at: (2500 + gain_of(decibels) * at) / (2500 + at))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """A band of noise, whose samples are about 1 in size."""
    band = filtered(np.random.default_rng(seed).standard_normal(len(times(seconds))), low, high)
    return band / float(band.std())


def panned(wave: Wave, pan: float) -> Wave:
    """A sound in stereo, from -1 on the left to 1 on the right."""
    angle = (min(max(pan, -1), 1) + 1) * np.pi / 4
    stereo: Wave = wave * np.array([[np.cos(angle)], [np.sin(angle)]])
    return stereo


def echoes(wave: Wave, seconds: float) -> Wave:
    """The repeats of a sound, which are duller than it is, on the left and the right in turn."""
    source, delay = filtered(wave.sum(axis=0), 250, 3200), round(seconds * RATE)
    repeats = np.zeros_like(wave)
    for number in range(1, min(6, len(source) // delay)):
        repeats[number % 2, number * delay :] += 0.5 ** (number - 1) * source[: -number * delay]
    return repeats


@functools.cache
def _room(seconds: float) -> Wave:
    """A room's answer to a click. It falls by 60 dB in this time, and sooner in its treble."""
    at = times(seconds)
    bands = ((220, 900, 1, 1), (900, 2500, 0.8, 1), (2500, 7000, 0.45, 0.8))
    sides = np.array(
        [
            sum(
                gain * noise(seconds, low, high, seed=side + low) * 1000 ** (-at / seconds / share)
                for low, high, share, gain in bands
            )
            for side in range(2)
        ]
    )
    sides *= np.clip((at - 0.018) / 0.03, 0, 1)  # The gap keeps each attack clear.
    # So that a sound in the middle of the range comes back about as loud as it went in.
    middle = abs(np.fft.rfft(sides))[:, round(300 * seconds) : round(1500 * seconds)]
    room: Wave = sides / float(np.sqrt(np.mean(middle**2)))
    return room


def reverberation(wave: Wave, seconds: float) -> Wave:
    """What a room adds to a stereo sound."""
    room, count = _room(seconds), wave.shape[-1]
    length = _quick_length(count + room.shape[-1])
    spread = 0.7 * wave + 0.3 * wave[::-1]
    return np.fft.irfft(np.fft.rfft(spread, length) * np.fft.rfft(room, length), length)[:, :count]


def in_blocks(wave: Wave, size: int) -> Wave:
    """A stereo sound cut into blocks of a size. The last is filled with silence."""
    return np.pad(wave, ((0, 0), (0, -wave.shape[-1] % size))).reshape(2, -1, size)


def _block_powers(wave: Wave) -> Wave:
    """The power of each block of a stereo sound, weighted as the ear weights it."""
    hertz = np.fft.rfftfreq(_BLOCK, 1 / RATE)
    shelf = 1 + 1.51 * hertz**4 / (hertz**4 + 1680**4)
    weights = shelf * (hertz**2 / (hertz**2 + 38**2)) ** 2
    spectra = abs(np.fft.rfft(in_blocks(wave, _BLOCK))) ** 2
    powers: Wave = 2 * (spectra * weights).sum(axis=(0, 2)) / _BLOCK**2
    return powers


def _lufs(power: float) -> float:
    return float(10 * np.log10(power) - 0.691)


def loudness(wave: Wave) -> float:
    """A stereo sound's loudness in LUFS. Its rests do not count."""
    powers = _block_powers(wave)
    heard = powers[powers > powers.max() / 1000]
    return _lufs(heard[heard > heard.mean() / 10].mean())


def greatest_loudness(wave: Wave) -> float:
    """The loudness of the loudest moment of a stereo sound, in LUFS."""
    return _lufs(_block_powers(wave).max())


def folded(wave: Wave, count: int) -> Wave:
    """A seamless loop of so many frames. What rings on past its end is heard as it restarts."""
    loop: Wave = in_blocks(wave, count).sum(axis=1)
    return loop


def limited(loop: Wave, ceiling: float) -> Wave:
    """A loop that is turned down smoothly round each peak that would pass the ceiling."""
    peaks = abs(in_blocks(loop, _LIMITER_BLOCK)).max(axis=(0, 2))
    gains, reach = ceiling / np.maximum(peaks, ceiling), _LIMITER_REACH
    gains = np.min([np.roll(gains, by) for by in range(-reach - 1, reach + 2)], axis=0)
    gains = np.mean([np.roll(gains, by) for by in range(-reach, reach + 1)], axis=0)
    at = np.arange(loop.shape[-1]) / _LIMITER_BLOCK
    quieter: Wave = loop * np.interp(at, np.arange(len(gains)), gains)
    return quieter
