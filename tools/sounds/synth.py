"""Notes and noises as lists of samples, and ways to put them together."""

import math
import random
from collections.abc import Iterable

RATE = 22_050

Samples = list[float]
Part = tuple[float, float, Samples]  # When it starts in seconds, how loud it is, and its samples.
Timbre = tuple[float, ...]  # The strength of each harmonic.

PURE: Timbre = (1,)
BELL: Timbre = (1, 0.3, 0.08, 0.1)
REED: Timbre = (1, 0.12, 0.3, 0.05, 0.12)
BASS: Timbre = (1, 0.45, 0.15)
PULSE: Timbre = (1, 0.71, 0.33, 0, -0.2, -0.24, -0.14)  # A console's, high for a quarter.
TRIANGLE: Timbre = (1, 0, -0.11, 0, 0.04)
KEYS: Timbre = (1, 0.4, 0.05, 0.14)
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    """The pitch of a note such as "A4" or "G#4"."""
    return 440 * 2 ** ((_SEMITONES[note[0]] + ("#" in note) - 9) / 12 + int(note[-1]) - 4)


def tone(
    pitch: float, seconds: float, timbre: Timbre = PURE, bend: float = 1, decay: float = 5
) -> Samples:
    """A struck note, with no click at either end. Its pitch ends at `bend` times its start."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for index in range(count):
        phase += math.tau * pitch * bend ** (index / count) / RATE
        edges = min(1, index / 70, (count - 1 - index) / 200)
        wave_ = sum(part * math.sin(phase * number) for number, part in enumerate(timbre, 1))
        samples.append(wave_ * edges * math.exp(-decay * index / count))
    return samples


def rush(seconds: float, brightness: float) -> Samples:
    """Filtered noise that dies away."""
    dice, count, level, samples = random.Random(1), int(seconds * RATE), 0.0, []
    for index in range(count):
        level += (2 * dice.random() - 1 - level) * brightness
        samples.append(
            level / math.sqrt(brightness) * min(1, index / 70) * (1 - index / count) ** 3
        )
    return samples


def mix(*parts: Part) -> Samples:
    mixed = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, gain, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            mixed[index] += gain * sample
    return mixed


def run(notes: str, step: float, ring: float = 0.3, timbre: Timbre = BELL) -> Samples:
    return mix(
        *((n * step, 1, tone(hertz(note), ring, timbre)) for n, note in enumerate(notes.split()))
    )


def looped(parts: Iterable[Part], seconds: float) -> Samples:
    """The parts mixed into a seamless loop. What rings on past its end is heard as it restarts."""
    loop = [0.0] * round(seconds * RATE)
    for index, sample in enumerate(mix(*parts)):
        loop[index % len(loop)] += sample
    return loop


def kick() -> Samples:
    return tone(150, 0.16, BASS, bend=0.3, decay=4)


def snare() -> Samples:
    return mix((0, 0.8, rush(0.15, 0.6)), (0, 0.5, tone(210, 0.09, bend=0.7)))


def hat() -> Samples:
    return rush(0.04, 1)
