"""Writes the sounds of the game and of its bundles: python tools/make_sounds.py

The game's own are Ogg Vorbis. The bundles' are WAV, since their mods name them so.
Journey has a tool of its own, tools/make_journey_music.py.
"""

import functools
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import ArrayLike

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.sounds.korobeiniki import KOROBEINIKI
from tools.sounds.synth import (
    BASS,
    BELL,
    PURE,
    RATE,
    REED,
    Part,
    Samples,
    hat,
    hertz,
    kick,
    looped,
    mix,
    run,
    rush,
    snare,
    tone,
)
from tools.sounds.tunes import EXTRA_LIFE, NIGHT_SHIFT, PAPER_LANTERNS

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sounds"
TUNES_FOLDER = FOLDER.parent / "tunes"
COMPRESSION = 0.3  # From 0 to 1. It is Vorbis's quality 7.
_BLOCK = 8192  # libsndfile crashes if it is given a whole tune at once.


def _fanfare() -> Samples:
    """The fanfare: a call on one note, a climb through two chords, and a held third under bells."""
    chords = (
        (0.0, 0.11, "E4 A4"),
        (0.12, 0.11, "E4 A4"),
        (0.24, 0.22, "A3 A4 C#5 E5"),
        (0.48, 0.22, "F3 A4 C5 F5"),
        (0.72, 0.22, "G3 B4 D5 G5"),
        (0.96, 1.1, "A2 A3 C#5 E5 A5"),
    )
    return mix(
        *(
            (start, 1, tone(hertz(note), seconds, REED, decay=1 + 2 * seconds))
            for start, seconds, notes in chords
            for note in notes.split()
        ),
        *((start, 0.9, snare()) for start in (0.24, 0.48, 0.72, 0.84, 0.9)),
        (0.96, 0.5, rush(0.9, 0.9)),
        (1.08, 0.7, run("A5 C#6 E6 A6", 0.09, 0.7)),
    )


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
    "fanfare": (0.7, _fanfare),
    "undo": (0.18, lambda: tone(hertz("E5"), 0.11, bend=2 / 3, decay=3)),
}

# By the name of the file. A tune's peak and its danger layer's add up to less than 1.
SCORES = {
    "korobeiniki": KOROBEINIKI,
    "lanterns": PAPER_LANTERNS,
    "night-shift": NIGHT_SHIFT,
    "extra-life": EXTRA_LIFE,
}
MUSIC: dict[str, tuple[float, Callable[[], Samples]]] = {
    **{name: (0.6, score.tune) for name, score in SCORES.items()},
    **{f"{name}-danger": (0.39, score.danger) for name, score in SCORES.items()},
}


def _starter_tune() -> Samples:
    """Four bars of bass and drums, with a beat every half second."""
    parts: list[Part] = []
    for beat in range(16):
        bass = hertz(("A2", "A2", "F2", "G2")[beat // 4])
        parts += [
            (beat / 2, 0.8, snare() if beat % 2 else kick()),
            (beat / 2, 0.5, tone(bass, 0.22, BASS, decay=2)),
            (beat / 2 + 0.25, 0.4, tone(2 * bass, 0.2, REED, decay=3)),
            (beat / 2 + 0.25, 0.12, hat()),
        ]
    return looped(parts, 8)


def _pop(link: int) -> Samples:
    """The pop for one link of a chain. Each link is a step higher."""
    note = hertz(("C5", "E5", "G5", "C6", "E6")[link - 1])
    return mix((0, 1, tone(note * 0.7, 0.07, PURE, bend=1.43)), (0.05, 0.8, tone(note, 0.25, BELL)))


# The peak and the maker of each bundle's own sounds, by its folder and its name.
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
FILES = {
    **{FOLDER / f"{name}.ogg": sound for name, sound in SOUNDS.items()},
    **{TUNES_FOLDER / f"{name}.ogg": sound for name, sound in MUSIC.items()},
    FOLDER.parent / "starters" / "tune.ogg": (0.6, _starter_tune),
    **{
        FOLDER.parent / folder / "assets" / f"{name}.wav": sound
        for folder, sounds in BUNDLE_SOUNDS.items()
        for name, sound in sounds.items()
    },
}


def render(path: Path) -> list[int]:
    peak, make = FILES[path]
    return at_peak(peak, make())


def at_peak(peak: float, samples: Samples) -> list[int]:
    """16-bit samples, of which the loudest is this share of the most that they can hold."""
    gain = 32_767 * peak / max(map(abs, samples))
    return [round(sample * gain) for sample in samples]


def write(
    path: Path, samples: ArrayLike, rate: int = RATE, compression: float = COMPRESSION
) -> None:
    """Write 16-bit samples, or pairs of them for stereo, in the format of the path's suffix."""
    frames = np.ascontiguousarray(samples, dtype=np.int16)
    options = {"compression_level": compression} if path.suffix == ".ogg" else {}
    with soundfile.SoundFile(path, "w", rate, frames[0].size, **options) as file:
        for start in range(0, len(frames), _BLOCK):
            file.write(frames[start : start + _BLOCK])


def main() -> None:
    for path in FILES:
        write(path, render(path))


if __name__ == "__main__":
    main()
