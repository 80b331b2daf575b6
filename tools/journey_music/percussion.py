"""The drums and the weather. They are played like instruments, and the drums are tuned."""

import numpy as np

from tools.journey_music.instruments import envelope, phase_of
from tools.journey_music.studio import Wave, noise, times


def _skin(pitch: float, decay: float, bend: float, slap: float) -> Wave:
    """A drumskin. It starts sharp by `bend`, under the noise of the hand or the stick."""
    at = times(6 * decay)
    phase = phase_of(pitch * (1 + bend * np.exp(-at / 0.018)))
    modes = ((1, 1, 1), (1.59, 0.3, 0.4), (2.14, 0.22, 0.3), (2.92, 0.12, 0.2))
    wave = slap * noise(6 * decay, 300, 2200) * np.exp(-at / 0.012)
    for ratio, strength, share in modes:
        wave += strength * np.sin(ratio * phase) * np.exp(-at / (decay * share))
    return wave * envelope(at, 0.0015, decay)


def hand_drum(pitch: float, seconds: float) -> Wave:
    return _skin(pitch, min(0.16, 17 / pitch), bend=0.2, slap=0.2)


def taiko(pitch: float, seconds: float) -> Wave:
    return _skin(pitch, min(0.14, 13 / pitch), bend=0.55, slap=0.45)


def heartbeat(pitch: float, seconds: float) -> Wave:
    return _skin(pitch, 0.075, bend=0.7, slap=0.03)


def kick(pitch: float, seconds: float) -> Wave:
    at = times(0.3)
    body = np.sin(phase_of(pitch * (1 + 2.4 * np.exp(-at / 0.02)))) * np.exp(-at / 0.085)
    click = 0.08 * noise(0.3, 1200, 4000) * np.exp(-at / 0.004)
    wave: Wave = np.tanh(1.5 * (body + click)) * envelope(at, 0.001, 0.08)
    return wave


def _burst(low: float, high: float, attack: float, decay: float) -> Wave:
    at = times(attack + 6 * decay)
    wave: Wave = noise(attack + 6 * decay, low, high, seed=round(low)) * np.exp(-at / decay)
    return wave * envelope(at, attack, decay)


def shaker(pitch: float, seconds: float) -> Wave:
    return _burst(4200, 7500, 0.014, 0.022)


def hat(pitch: float, seconds: float) -> Wave:
    """A hi-hat, which is open for as long as its note."""
    return _burst(6000, 9000, 0.001, seconds / 7)


def cymbal(pitch: float, seconds: float) -> Wave:
    return _burst(3500, 7500, 0.01, 0.45)


def woodblock(pitch: float, seconds: float) -> Wave:
    return _skin(pitch, 0.022, bend=0.04, slap=0.15)


def snare(pitch: float, seconds: float) -> Wave:
    wave, shell = 0.55 * _burst(1100, 5500, 0.001, 0.05), _skin(pitch, 0.04, bend=0.3, slap=0)
    wave[: len(shell)] += shell
    return wave


def clap(pitch: float, seconds: float) -> Wave:
    """Three hands, not quite together."""
    at = times(0.3)
    hands = np.where(at < 0.02, np.exp(-(at % 0.01) / 0.004), np.exp(-(at - 0.02) / 0.045))
    return noise(0.3, 900, 3000) * hands * envelope(at, 0.001, 0.05)


def drip(pitch: float, seconds: float) -> Wave:
    """A drop of water or a bubble, which slides up to its note."""
    at = times(0.25)
    wave: Wave = np.sin(phase_of(pitch * (1 - 0.4 * np.exp(-at / 0.012)))) * np.exp(-at / 0.04)
    return wave * envelope(at, 0.003, 0.05)


def cricket(pitch: float, seconds: float) -> Wave:
    at = times(0.13)
    chirp: Wave = np.sin(2 * np.pi * pitch * at) * np.sin(3 * np.pi * at / at[-1]) ** 4
    return chirp


def _air(seconds: float, bands: tuple[float, ...], peak: float) -> Wave:
    """Stereo noise that swells to a peak at this share of its length, and is brightest there."""
    at = times(seconds)
    swell = envelope(at, peak * seconds, (1 - peak) * seconds)
    wave = np.zeros((2, len(at)))
    for number, middle in enumerate(bands):
        sides = [noise(seconds, middle / 1.25, middle * 1.25, side + 2 * number) for side in (0, 1)]
        wave += np.array(sides) * swell ** (1 + number) * 0.7**number
    return wave


def wind(pitch: float, seconds: float) -> Wave:
    """A gust, which whistles faintly round its pitch."""
    return _air(seconds, (pitch, 1.5 * pitch, 3 * pitch), 0.55)


def surf(pitch: float, seconds: float) -> Wave:
    return _air(seconds, (pitch, 2.5 * pitch, 7 * pitch), 0.35)


def riser(pitch: float, seconds: float) -> Wave:
    """A rush of air that leads up to the end of its note."""
    return _air(seconds, (pitch, 2 * pitch, 4 * pitch), 0.9)
