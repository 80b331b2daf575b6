"""The pitched instruments. Each makes one note, from its pitch in hertz and its length in seconds.

None makes a partial above `_HIGHEST`, so none aliases.
"""

import functools
from collections.abc import Callable

import numpy as np

from tools.journey_music.studio import RATE, Wave, noise, times

Instrument = Callable[[float, float], Wave]
Partial = tuple[float, float, float]  # Its ratio to the pitch, its strength, and its decay time.

_HIGHEST = 11_000
_TABLE = 8192  # The samples in one cycle of an oscillator.
_BRIGHTNESSES = 9  # The tables between which its filter glides.


def envelope(at: Wave, attack: float, release: float) -> Wave:
    """A shape that rises from silence at the start, and falls to silence at the very end."""
    rise, fall = np.minimum(at / attack, 1), np.minimum((at[-1] - at) / release, 1)
    shape: Wave = np.sin(rise * np.pi / 2) ** 2 * fall**2
    return shape


def phase_of(pitches: Wave) -> Wave:
    """The phase in radians of a pitch that changes."""
    return np.cumsum(pitches) * (2 * np.pi / RATE)


def _struck(pitch: float, seconds: float, partials: list[Partial], attack: float = 0.003) -> Wave:
    """A thing that is hit or plucked, and whose partials each die away in their own time."""
    at = times(seconds)
    wave = np.zeros_like(at)
    for ratio, strength, decay in partials:
        if pitch * ratio < _HIGHEST:
            ring = at[: round(9 * decay * RATE)]
            wave[: len(ring)] += (
                strength * np.sin(2 * np.pi * pitch * ratio * ring) * np.exp(-ring / decay)
            )
    return wave * envelope(at, attack, min(0.35, seconds / 2))


def _damped(wave: Wave, seconds: float, decay: float) -> Wave:
    """A note that dies away sooner once its time is up, so that it does not blur the next."""
    overtime = np.maximum(np.arange(len(wave)) / RATE - seconds, 0)
    damped: Wave = wave * np.exp(-overtime / decay)
    return damped


def kalimba(pitch: float, seconds: float) -> Wave:
    tine = [(1, 1, 0.55), (2, 0.14, 0.25), (3, 0.05, 0.12), (6.1, 0.2, 0.035), (0.5, 0.12, 0.015)]
    return _damped(_struck(pitch, seconds + 1.1, tine), seconds, 0.4)


def marimba(pitch: float, seconds: float) -> Wave:
    return _struck(pitch, seconds + 0.5, [(1, 1, 0.22), (4, 0.35, 0.06), (9.9, 0.1, 0.018)])


def glass(pitch: float, seconds: float) -> Wave:
    """A glass bowl. Its two lowest partials are a little apart, so that it shimmers."""
    bowl = [(1, 1, 1.2), (1.004, 0.3, 1.4), (2, 0.25, 0.7), (3, 0.1, 0.35), (5.4, 0.07, 0.1)]
    return _damped(_struck(pitch, seconds + 1.4, bowl, attack=0.008), seconds, 0.35)


def _string(place: float, softness: float, decay: float, damping: float) -> list[Partial]:
    """The partials of a string that is plucked at this share of its length."""
    return [
        (
            n * (1 + 4e-5 * n * n),
            np.sin(np.pi * n * place) / n**softness,
            decay / (1 + damping * (n - 1)),
        )
        for n in range(1, 25)
    ]


def harp(pitch: float, seconds: float) -> Wave:
    return _damped(_struck(pitch, seconds + 1, _string(0.27, 1.5, 0.8, 0.5)), seconds, 0.45)


def guitar(pitch: float, seconds: float) -> Wave:
    return _damped(_struck(pitch, seconds + 0.7, _string(0.17, 1.45, 0.75, 0.4)), seconds, 0.35)


def oud(pitch: float, seconds: float) -> Wave:
    """A lute with two strings to each note."""
    string = _string(0.12, 1.3, 0.45, 0.3)
    first, second = (_struck(pitch * off, seconds + 0.4, string) for off in (1, 1.003))
    return _damped(first + 0.5 * second, seconds, 0.12)


def piano(pitch: float, seconds: float) -> Wave:
    """A piano with felt over its hammers."""
    string = _string(0.13, 2, 1.1, 0.5)
    first, second = (_struck(pitch * off, seconds + 0.7, string, 0.005) for off in (1, 1.0012))
    return _damped(first + 0.4 * second, seconds, 0.25)


def _fm(pitch: float, seconds: float, ratio: int, depth: float, decay: float) -> Wave:
    """One sine that bends another, less and less as it rings."""
    at = times(seconds)
    phase = 2 * np.pi * pitch * at
    depth = min(depth, max(0.2, _HIGHEST / (pitch * ratio) - 2.5))
    bend = depth * (0.2 + 0.8 * np.exp(-at / (decay / 3))) * np.sin(ratio * phase)
    wave: Wave = np.sin(phase + bend) * np.exp(-at / decay)
    return wave * envelope(at, 0.003, min(0.35, seconds / 2))


def bell(pitch: float, seconds: float) -> Wave:
    return _damped(_fm(pitch, seconds + 1.2, 3, 1, 0.7), seconds, 0.3)


def electric_piano(pitch: float, seconds: float) -> Wave:
    tine = _struck(pitch, seconds + 0.25, [(8, 0.07, 0.04)])
    return _fm(pitch, seconds + 0.25, 1, 1.5, 1.1) + tine


@functools.cache
def _tables(pitch: float, dull: float, bright: float, evens: float) -> Wave:
    """One cycle of a sawtooth under each of several filters. Without its evens it is a square."""
    numbers = np.arange(1, min(int(_HIGHEST / pitch), 120) + 1)
    cutoffs = np.geomspace(dull, bright, _BRIGHTNESSES)[:, None]
    strengths = np.where(numbers % 2, 1, evens) / numbers
    strengths = strengths / np.sqrt(1 + (numbers * pitch / cutoffs) ** 4)
    return np.fft.irfft(np.pad(-0.5j * _TABLE * strengths, ((0, 0), (1, 0))), _TABLE)


def _oscillator(tables: Wave, pitches: Wave, brightness: Wave, start: float = 0) -> Wave:
    """A wave read from its tables, with a brightness from 0 to 1 for each sample."""
    place = ((np.cumsum(pitches) / RATE + start) * _TABLE).astype(int) % _TABLE
    level = np.clip(brightness, 0, 0.9999) * (_BRIGHTNESSES - 1)
    row = level.astype(int)
    wave: Wave = tables[row, place] + (level - row) * (tables[row + 1, place] - tables[row, place])
    return wave


def _vibrato(at: Wave, depth: float, speed: float = 5.1) -> Wave:
    """A wavering of pitch, which sets in once a note is under way."""
    return 1 + depth * np.clip((at - 0.2) / 0.5, 0, 1) * np.sin(2 * np.pi * speed * at)


def _section(tables: Wave, pitch: float, at: Wave, brightness: Wave, waver: float) -> Wave:
    """Three players on one note, a little out of tune: on the left, in the middle, on the right."""
    dice = np.random.default_rng(round(pitch))
    left, middle, right = (
        _oscillator(
            tables,
            pitch
            * (1 + off * dice.uniform(0.7, 1.2))
            * _vibrato(at, waver, dice.uniform(4.4, 5.6)),
            brightness,
            dice.random(),
        )
        for off in (-0.0035, 0, 0.0035)
    )
    return np.array([0.6 * left + middle, 0.6 * right + middle])


def pad(pitch: float, seconds: float) -> Wave:
    """A warm synthesiser, whose filter opens and closes through each chord."""
    at = times(seconds + 0.8)
    shape = envelope(at, min(0.6, seconds), 1)
    return (
        _section(_tables(pitch, 500, 1500, 0.7), pitch, at, np.sin(np.pi * at / at[-1]), 0) * shape
    )


def strings(pitch: float, seconds: float) -> Wave:
    at = times(seconds + 0.4)
    shape = envelope(at, min(0.22, seconds), 0.5)
    return _section(_tables(pitch, 900, 2600, 1), pitch, at, shape, 0.003) * shape


def choir(pitch: float, seconds: float) -> Wave:
    """Voices on "oo"."""
    at = times(seconds + 0.7)
    shape = envelope(at, min(0.4, seconds), 0.85)
    return _section(_tables(pitch, 500, 1100, 0.45), pitch, at, shape, 0.004) * shape


def horn(pitch: float, seconds: float) -> Wave:
    at = times(seconds + 0.15)
    shape = envelope(at, 0.05, 0.22)
    blare = envelope(at, 0.11, 0.25) * (0.7 + 0.3 * np.exp(-at / 0.4))
    return _section(_tables(pitch, 350, 1900, 1), pitch, at, blare, 0.0012) * shape


def cello(pitch: float, seconds: float) -> Wave:
    at = times(seconds + 0.2)
    shape = envelope(at, 0.14, 0.32) * (0.8 + 0.2 * np.sin(np.pi * at / at[-1]))
    wave: Wave = (
        _oscillator(_tables(pitch, 600, 1700, 0.8), pitch * _vibrato(at, 0.005), shape) * shape
    )
    return wave


def _blown(pitch: float, seconds: float, evens: float, breath: float, scoop: float) -> Wave:
    """A pipe. It slides up into its note, and its breath is loudest at the start."""
    at = times(seconds + 0.12)
    shape = envelope(at, 0.06, 0.2) * (0.82 + 0.18 * np.sin(np.pi * at / at[-1]))
    wobble = _vibrato(at, 0.005)
    pitches = pitch * wobble * (1 - scoop * np.exp(-at / 0.045))
    tone = _oscillator(_tables(pitch, pitch, 2.1 * pitch, evens), pitches, shape)
    air = noise(seconds + 0.12, 1.5 * pitch, 3800, round(pitch)) * (0.4 + np.exp(-at / 0.07))
    wave: Wave = (tone * wobble**14 + breath * air) * shape
    return wave


def flute(pitch: float, seconds: float) -> Wave:
    return _blown(pitch, seconds, evens=0.7, breath=0.022, scoop=0.008)


def ney(pitch: float, seconds: float) -> Wave:
    """A reed flute, which is hollow and breathy."""
    return _blown(pitch, seconds, evens=0.3, breath=0.045, scoop=0.035)


def whale(pitch: float, seconds: float) -> Wave:
    """A call that slides up a fourth to its note, and sinks as it ends."""
    at = times(seconds)
    slide = np.interp(at / seconds, (0, 0.12, 0.3, 0.8, 1), (-5, -4, 0, 0, -2))
    shape = envelope(at, 0.3 * seconds, 0.45 * seconds)
    pitches = pitch * 2 ** (slide / 12) * _vibrato(at, 0.003, 3.2)
    return _oscillator(_tables(pitch, pitch, 2.5 * pitch, 0.6), pitches, shape) * shape


def lead(pitch: float, seconds: float) -> Wave:
    """A synthesiser's solo voice."""
    at = times(seconds + 0.1)
    shape = envelope(at, 0.012, 0.16) * (0.7 + 0.3 * np.exp(-at / 0.2))
    brightness = 0.45 + 0.55 * np.exp(-at / 0.25)
    return _section(_tables(pitch, 900, 3000, 0.55), pitch, at, brightness, 0.003) * shape


def _swept(pitch: float, seconds: float, tables: Wave, sweep: float, decay: float) -> Wave:
    """A synthesiser's note, whose filter snaps shut."""
    at = times(seconds)
    wave = _oscillator(tables, np.full_like(at, pitch), np.exp(-at / sweep))
    shaped: Wave = wave * np.exp(-at / decay) * envelope(at, 0.004, 0.06)
    return shaped


def synth_pluck(pitch: float, seconds: float) -> Wave:
    return _swept(pitch, seconds + 0.25, _tables(pitch, pitch, 4200, 0.7), 0.09, 0.16)


def staccato(pitch: float, seconds: float) -> Wave:
    """Low strings, with short bows."""
    at = times(seconds + 0.08)
    shape = envelope(at, 0.014, 0.09) * np.exp(-at / 0.16)
    return _section(_tables(pitch, 500, 2400, 1), pitch, at, shape, 0) * shape


def analogue_bass(pitch: float, seconds: float) -> Wave:
    return _swept(pitch, seconds + 0.03, _tables(pitch, 240, 1500, 1), 0.11, 0.7)


def soft_bass(pitch: float, seconds: float) -> Wave:
    """A round bass. Its upper partials are what a small speaker can play of it."""
    body: list[Partial] = [(1, 1, 2.2), (2, 0.5, 1.5), (3, 0.2, 0.9), (4, 0.08, 0.5)]
    return _struck(pitch, seconds + 0.12, body, attack=0.014)
