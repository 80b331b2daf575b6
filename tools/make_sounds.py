"""Writes every sound of the game and of its bundles: python tools/make_sounds.py

They are 16-bit PCM WAV, the one format that pyglet decodes without ffmpeg.
"""

import functools
import math
import random
import struct
import wave
from collections.abc import Callable, Iterator
from pathlib import Path

RATE = 22_050
FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sounds"

Samples = list[float]
Timbre = tuple[float, ...]  # The strength of each harmonic.

PURE: Timbre = (1,)
BELL: Timbre = (1, 0.3, 0.08, 0.1)
REED: Timbre = (1, 0.12, 0.3, 0.05, 0.12)
BASS: Timbre = (1, 0.45, 0.15)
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


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is when it starts in seconds, how loud it is, and its samples."""
    mixed = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, gain, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            mixed[index] += gain * sample
    return mixed


def run(notes: str, step: float, ring: float = 0.3, timbre: Timbre = BELL) -> Samples:
    return mix(
        *((n * step, 1, tone(hertz(note), ring, timbre)) for n, note in enumerate(notes.split()))
    )


# Korobeiniki, a folk song, in A minor. Each note is followed by its length in quavers.
VERSE = """
E5 2 B4 1 C5 1 D5 2 C5 1 B4 1   A4 2 A4 1 C5 1 E5 2 D5 1 C5 1
B4 3 C5 1 D5 2 E5 2             C5 2 A4 2 A4 4
D5 3 F5 1 A5 2 G5 1 F5 1        E5 3 C5 1 E5 2 D5 1 C5 1
B4 2 B4 1 C5 1 D5 2 E5 2        C5 2 A4 2 A4 4
"""
# A chord for each bar: its bass note, and then the three that are picked over it.
CHORDS = (
    *("E2 G#3 B3 E4", "A2 A3 C4 E4", "E2 G#3 B3 D4", "A2 A3 C4 E4"),
    *("D2 A3 D4 F4", "C2 G3 C4 E4", "E2 G#3 B3 D4", "A2 A3 C4 E4"),
)
QUAVER = 0.21


def _verse(number: int) -> Iterator[tuple[float, float, Samples]]:
    """Four verses: bells alone over the bass, then picked chords, a low reed, and all together."""
    start, words = number * 64 * QUAVER, VERSE.split()
    at = start
    for note, quavers in zip(words[::2], map(int, words[1::2]), strict=True):
        if number != 2:
            yield at, 0.5, tone(hertz(note), quavers * QUAVER + 0.25, BELL, decay=3.5)
        if number >= 2:
            yield at, 0.42, tone(hertz(note) / 2, quavers * QUAVER, REED, decay=1.2)
        at += quavers * QUAVER
    for bar, chord in enumerate(CHORDS):
        bass, *picked = map(hertz, chord.split())
        for quaver in range(8):
            at = start + (bar * 8 + quaver) * QUAVER
            if quaver in (0, 3, 4, 6):
                pitch = bass * (1.5 if quaver == 6 else 1)
                yield at, 0.42, tone(pitch, 1.6 * QUAVER, BASS, decay=2)
            if number % 2:
                yield at, 0.16, tone(picked[(0, 1, 2, 1)[quaver % 4]], 1.5 * QUAVER, REED)
            if number and quaver % 4 == 2:
                yield at, 0.07, rush(0.07, 0.7)


def music() -> Samples:
    whole, length = mix(*(part for n in range(4) for part in _verse(n))), round(256 * QUAVER * RATE)
    for index, sample in enumerate(whole[length:]):  # What rings on is heard as the loop restarts.
        whole[index] += sample
    return whole[:length]


# Each sound's peak, from 0 to 1, and how it is made.
SOUNDS: dict[str, tuple[float, Callable[[], Samples]]] = {
    "shift": (0.16, lambda: tone(880, 0.03)),
    "turn": (0.2, lambda: tone(520, 0.06, BELL, bend=1.4)),
    "hold": (0.25, lambda: run("A4 E4", 0.045, 0.09)),
    "drop": (0.22, lambda: rush(0.09, 0.25)),
    "lock": (0.45, lambda: tone(170, 0.1, BASS, bend=0.6)),
    "clear1": (0.4, lambda: run("E5", 0.05)),
    "clear2": (0.45, lambda: run("E5 A5", 0.055)),
    "clear3": (0.5, lambda: run("E5 A5 C6", 0.055)),
    "clear4": (0.6, lambda: run("A4 E5 A5 C6 E6", 0.055, 0.5)),
    "spin": (0.35, lambda: tone(600, 0.28, BELL, bend=2.5, decay=3)),
    "level": (0.45, lambda: run("C5 E5 G5 C6", 0.09, 0.3, REED)),
    "attack": (0.3, lambda: tone(1100, 0.2, REED, bend=0.35, decay=3)),
    "garbage": (0.45, lambda: tone(80, 0.25, REED, bend=1.5, decay=3)),
    "bomb": (0.7, lambda: mix((0, 1, rush(0.7, 0.04)), (0, 1, tone(95, 0.5, BASS, bend=0.4)))),
    "game_over": (0.5, lambda: run("E4 C4 B3 A3", 0.2, 0.6, REED)),
    "win": (0.55, lambda: run("A4 C#5 E5 A5 E5 A5", 0.11, 0.6)),
    "count": (0.3, lambda: tone(hertz("A4"), 0.12, BELL)),
    "menu": (0.14, lambda: tone(660, 0.04, BELL)),
    "music": (0.6, music),
}


def _pop(link: int) -> Samples:
    """Each link of a chain is a step higher."""
    note = hertz(("C5", "E5", "G5", "C6", "E6")[link - 1])
    return mix((0, 1, tone(note * 0.7, 0.07, PURE, bend=1.43)), (0.05, 0.8, tone(note, 0.25, BELL)))


# The same for each bundle's own, by its folder and its name.
BUNDLE_SOUNDS: dict[str, dict[str, tuple[float, Callable[[], Samples]]]] = {
    "bundles/master": {
        "bell": (0.4, lambda: tone(hertz("E6"), 0.7, BELL, decay=4)),
        "promotion": (0.5, lambda: run("G4 C5 E5 G5 C6", 0.06, 0.45, REED)),
    },
    "bundles/pairs": {
        **{f"pop{link}": (0.45, functools.partial(_pop, link)) for link in range(1, 6)},
        "stones": (0.4, lambda: run("D3 A2 C3 G2", 0.05, 0.09, BASS)),
    },
    "bundles/sand": {
        "crumble": (0.16, lambda: rush(0.45, 0.85)),
        "band": (0.45, lambda: mix((0, 0.25, rush(0.5, 0.5)), (0, 1, run("D5 A5 D6", 0.07, 0.5)))),
    },
    "bundles/rogue": {
        "stage": (0.45, lambda: run("D4 F4 A4 D5", 0.08, 0.45, REED)),
        "unlock": (0.5, lambda: run("D5 F#5 A5 D6 A5 D6", 0.08, 0.5)),
        "take": (0.35, lambda: run("A5 D6", 0.06, 0.25)),
        "blast": (
            0.6,
            lambda: mix((0, 1, rush(0.45, 0.1)), (0, 1, tone(130, 0.3, BASS, bend=0.4))),
        ),
    },
    "bundles/co-op": {
        "teamwork": (
            0.5,
            lambda: mix((0, 1, run("C5 G5", 0.12, 0.5)), (0, 1, run("E5 C6", 0.12, 0.5))),
        )
    },
    "starters/bundle": {"coin": (0.35, lambda: run("G5 D6", 0.06, 0.3))},
}
FILES = {FOLDER / f"{name}.wav": sound for name, sound in SOUNDS.items()} | {
    FOLDER.parent / folder / "assets" / f"{name}.wav": sound
    for folder, sounds in BUNDLE_SOUNDS.items()
    for name, sound in sounds.items()
}


def render(path: Path) -> list[int]:
    peak, make = FILES[path]
    samples = make()
    gain = 32_767 * peak / max(map(abs, samples))
    return [round(sample * gain) for sample in samples]


def main() -> None:
    for path in FILES:
        samples = render(path)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


if __name__ == "__main__":
    main()
