"""The effects of each place, which are written from its scale, and the sounds of the twists."""

from typing import NamedTuple

import numpy as np

from tetris_ecs.content.scales import read_scale, semitones_at
from tools.journey_music import studio
from tools.journey_music.arrangement import Piece, Track, mixdown
from tools.journey_music.instruments import (
    Instrument,
    bell,
    envelope,
    glass,
    kalimba,
    pad,
    soft_bass,
    synth_pluck,
)
from tools.journey_music.notation import Note
from tools.journey_music.percussion import drip, hand_drum, heartbeat, riser, surf, wind
from tools.journey_music.places import PLACES
from tools.journey_music.studio import Wave
from tools.sounds.synth import hertz

MOTIF = (0, 3, 5, 10, 8)  # The firefly's, in semitones. It is in every piece.
_TICK = 0.01  # The seconds in which the notes here are timed.
# Effects that are played with another's file. Each file costs 4 kB before it holds any sound.
SHARED = {
    "menu": "shift",
    "count": "turn",
    "undo": "hold",
    "garbage": "lock",
    "win": "level",
    "fanfare": "level",
}


class Cue(NamedTuple):
    """A short sound. At the default volumes, one of -28 LUFS is as loud as the music."""

    loudness: float  # Of its loudest moment, in LUFS.
    seconds: float
    tracks: list[Track]

    def sound(self) -> Wave:
        wave = mixdown(self.tracks, _TICK, self.seconds, room_seconds=min(2, 2 * self.seconds))
        wave *= envelope(studio.times(self.seconds), 0.001, 0.55 * self.seconds)
        return wave * studio.gain_of(self.loudness - studio.greatest_loudness(wave))


def _run(instrument: Instrument, pitches: list[float], apart: int, level: float = 0) -> Track:
    """Notes one after another, from the left to the right as they rise."""
    notes = [Note(number * apart, pitch, 20) for number, pitch in enumerate(pitches)]
    return Track(instrument, notes, level, spread=0.6, reverb=0.45)


def _held(instrument: Instrument, pitches: list[float], length: int, level: float = 0) -> Track:
    return Track(instrument, [Note(0, pitch, length) for pitch in pitches], level, reverb=0.2)


def _pitch_from(name: str, lowest: str) -> float:
    """The pitch of a note such as "F#", in the octave that starts at `lowest`."""
    pitch = hertz(f"{name}0")
    return float(pitch * 2 ** np.ceil(np.log2(hertz(lowest) / pitch) - 1e-6))


def effects_of(piece: Piece) -> dict[str, Cue]:
    """A place's effects. The more often one is heard, the softer and the shorter it is."""
    if piece.voices is None:
        return {}
    scale, first = read_scale(piece.scale), _pitch_from(piece.scale.split()[0], "F#4")
    home = _pitch_from(piece.key.split()[0], "A2")

    def up(*steps: int) -> list[float]:
        return [first * 2 ** (semitones_at(scale, step) / 12) for step in steps]

    # The motif starts on the step with a third above it, and then a fourth.
    start = next(
        step
        for step in range(-2, 3)
        if all((semitones_at(scale, step) + rise) % 12 in scale for rise in MOTIF)
    )
    motif = [up(start)[0] * 2 ** (rise / 12) for rise in MOTIF]
    shift, turn, chime, chord = piece.voices
    return {
        "shift": Cue(-36, 0.22, [_held(shift, up(0), 8)]),
        "turn": Cue(-34, 0.3, [_held(turn, up(0), 12), _held(turn, up(-5), 12, -5)]),
        "combo": Cue(-28, 0.9, [Track(chime, [Note(12, up(0)[0], 30)], reverb=0.5)]),
        "lock": Cue(-32, 0.25, [_held(hand_drum, [home], 10), _held(shift, [2 * home], 5, -7)]),
        "hold": Cue(-33, 0.4, [_run(shift, up(3, 0), 6)]),
        "clear1": Cue(-27, 0.9, [_run(chime, up(0, 3), 6)]),
        "clear2": Cue(-26, 1.0, [_run(chime, up(0, 3, 5), 6)]),
        "clear3": Cue(-25, 1.2, [_run(chime, up(0, 2, 3, 5, 7), 5), _held(chord, up(-5), 40, -9)]),
        "clear4": Cue(
            -22.5,
            1.9,
            [
                _run(chime, [*up(start - 3, start - 2), *motif, 2 * motif[2]], 6),
                _held(chord, up(-5, -2, 0), 70, -5),
                _held(soft_bass, [home], 60, -7),
            ],
        ),
        "spin": Cue(-27, 0.9, [_run(turn, up(7, 5, 3, 5, 8, 10), 4)]),
        "level": Cue(
            -24,
            2.5,
            [_run(chime, motif, 16), _held(chord, [home, 2 * home, *up(-2)], 150, -4)],
        ),
        "game_over": Cue(
            -26,
            2.0,
            [_run(chime, [*up(3, 1, 0, -2), 2 * home], 22), _held(chord, [home], 140, -6)],
        ),
    }


DROP = Cue(-38, 0.14, [_held(surf, [420], 13)])  # A breath of air, which suits every key.


def _notes(names: str) -> list[float]:
    return [*map(hertz, names.split())]


# The sounds of the twists, each with the place whose scale it keeps to. Noise has none.
TWISTS: dict[str, tuple[Piece | None, Cue]] = {
    "firefly": (
        PLACES["meadow"],
        Cue(
            -27,
            1.0,
            [_run(kalimba, _notes("F#5 A5 B5 E6 D6"), 5), _held(bell, _notes("D6"), 9, -9)],
        ),
    ),
    "gust": (PLACES["dunes"], Cue(-29, 1.5, [_held(riser, _notes("B4"), 150)])),
    "tide-in": (
        PLACES["shore"],
        Cue(-28, 1.45, [_held(surf, [300], 145), _run(glass, _notes("E4 G4 B4 D5"), 14, -3)]),
    ),
    "tide-out": (
        PLACES["shore"],
        Cue(-29, 1.45, [_held(surf, [480], 145), _run(glass, _notes("E5 D5 B4 G4"), 14, -3)]),
    ),
    "echo": (
        PLACES["cave"],
        Cue(
            -31,
            1.2,
            [
                Track(bell, [Note(30 * n, hertz("B5"), 5, 0.6**n)], -5 * n, 0.6 * (-1) ** n)
                for n in range(3)
            ],
        ),
    ),
    "melt": (
        PLACES["volcano"],
        Cue(
            -28,
            1.1,
            [
                _run(drip, _notes("C#5 G#4 B4 F#4 G#4 E4 C#4"), 8),
                _held(heartbeat, _notes("C#2"), 20, -4),
                _held(wind, [900], 90, -9),
            ],
        ),
    ),
    "on-beat": (PLACES["city"], Cue(-28, 0.45, [_held(synth_pluck, _notes("F#5 C#6 F#6"), 12)])),
    "revolve": (
        PLACES["ring"],
        Cue(-31, 0.9, [_run(glass, _notes("A3 E4 A4"), 9), _held(pad, _notes("A2 E3"), 30, -3)]),
    ),
    "rescue": (None, Cue(-27, 1.45, [_held(surf, [350], 145), _held(wind, [1100], 145, -6)])),
}
