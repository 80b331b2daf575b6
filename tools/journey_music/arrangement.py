"""A piece as tracks of notes, and the mixing of them into sound."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tools.journey_music import studio
from tools.journey_music.instruments import Instrument
from tools.journey_music.notation import Note, Sheet
from tools.journey_music.studio import RATE, Wave, gain_of

_TAIL_SECONDS = 7  # For the last notes and their echoes to die away.
# The loudness in LUFS, and the highest peak, of a tune and of each layer.
_TUNE_LEVELS, _LAYER_LEVELS = (-18.5, 0.48), (-22.5, 0.3)


class Track(NamedTuple):
    """One instrument's part, and its place in the mix."""

    instrument: Instrument
    notes: list[Note]
    level: float = 0  # Its loudness while it plays, in dB. Only the differences matter.
    pan: float = 0
    spread: float = 0  # How far its high notes are to the right, and its low ones to the left.
    reverb: float = 0.4
    echo: float = 0
    pump: float = 0  # How far it ducks on each beat, to make room for the kick.


class Layer(NamedTuple):
    """A short loop that is played over a piece. It keeps to the scale, so it fits every chord."""

    bars: int
    tracks: list[Track]


class Voices(NamedTuple):
    """The instruments of a piece's effects."""

    shift: Instrument
    turn: Instrument
    chime: Instrument
    chord: Instrument


@dataclass(frozen=True)
class Piece:
    """The music of one place."""

    title: str
    about: str
    tempo: int
    key: str  # Its seven notes, from its home note.
    scale: str  # The five of them that its effects and its layers play.
    sheet: Sheet
    room_seconds: float  # How long its reverb rings.
    tracks: list[Track]
    layers: dict[str, Layer]
    voices: Voices | None  # None for the ending, which has no play.
    dynamics: Sequence[float] = (0,)  # In dB, for equal parts of the piece in turn.
    treble: float = 0  # In dB. It keeps a piece of soft instruments from sounding muffled.

    @property
    def semiquaver(self) -> float:
        """Its length in seconds."""
        return 15 / self.tempo

    def frames_in(self, bars: int) -> int:
        return round(bars * self.sheet.bar * self.semiquaver * RATE)

    def tune(self) -> Wave:
        bars = len(self.sheet.bars)
        tracks = [self._with_dynamics(track, bars * self.sheet.bar) for track in self.tracks]
        return _mastered(
            studio.brightened(self._mix(tracks, bars), self.treble),
            self.frames_in(bars),
            *_TUNE_LEVELS,
        )

    def layer(self, name: str) -> Wave:
        bars, tracks = self.layers[name]
        return _mastered(self._mix(tracks, bars), self.frames_in(bars), *_LAYER_LEVELS)

    def _with_dynamics(self, track: Track, length: int) -> Track:
        gains = [*map(gain_of, self.dynamics)]
        notes = [
            note._replace(strength=note.strength * gains[int(note.start * len(gains) / length)])
            for note in track.notes
        ]
        return track._replace(notes=notes)

    def _mix(self, tracks: list[Track], bars: int) -> Wave:
        seconds = self.frames_in(bars) / RATE + _TAIL_SECONDS
        return mixdown(tracks, self.semiquaver, seconds, self.room_seconds)


def _mastered(mix: Wave, frames: int, loudness: float, ceiling: float) -> Wave:
    """A mix as a seamless loop of so many frames, at a loudness and under a ceiling."""
    loop = studio.folded(mix, frames)
    for _ in range(2):  # The limiter takes a little away, which the second round gives back.
        loop = studio.limited(loop * gain_of(loudness - studio.loudness(loop)), ceiling)
    return loop


def mixdown(tracks: list[Track], semiquaver: float, seconds: float, room_seconds: float) -> Wave:
    """The tracks played together, in a room. Echoes come a dotted quaver apart."""
    dry, to_echo, to_room = (np.zeros((2, round(seconds * RATE))) for _ in range(3))
    for track in tracks:
        wave = _played(track, semiquaver, seconds)
        wave *= gain_of(track.level - studio.loudness(wave))
        dry += wave
        to_echo += track.echo * wave
        to_room += track.reverb * wave
    echoes = studio.echoes(to_echo, 3 * semiquaver)
    room = studio.reverberation(to_room + 0.5 * echoes, room_seconds)
    return studio.filtered(dry + echoes + room, 36, 11_500)


def _played(track: Track, semiquaver: float, seconds: float) -> Wave:
    wave, dice = np.zeros((2, round(seconds * RATE))), np.random.default_rng(len(track.notes))
    instrument = functools.cache(track.instrument)
    middle = np.mean([np.log2(note.pitch) for note in track.notes])
    for start, pitch, length, strength in track.notes:
        pan = track.pan + track.spread * (np.log2(pitch) - middle)
        sound = studio.panned(instrument(pitch, length * semiquaver), pan)
        there = wave[:, round(start * semiquaver * RATE) :][:, : sound.shape[-1]]
        # No player strikes twice with quite the same force.
        there += strength * dice.uniform(0.9, 1) * sound[:, : there.shape[-1]]
    if track.pump:
        beat = studio.times(seconds) / (4 * semiquaver) % 1
        wave *= 1 - track.pump * np.interp(beat, (0, 0.08, 0.6, 0.96, 1), (1, 1, 0, 0, 1))
    return wave
