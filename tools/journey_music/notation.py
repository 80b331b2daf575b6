"""Reads music as it is written in `places/`. Times are counted in semiquavers, and bars from 0."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tools.sounds.score import written_notes
from tools.sounds.synth import hertz

_STROKES = {"X": 1.0, "x": 0.62, "o": 0.33}
_ACCENTS = (1, 0.74, 0.86, 0.74)  # Through each beat, as a player would lean.


class Note(NamedTuple):
    start: float
    pitch: float  # In hertz.
    length: float
    strength: float = 1


class Sheet:
    """The chords of a piece, from which its parts are written out.

    `chords` has a bar between each "|": a bass note, and then the notes above it.
    """

    def __init__(self, chords: str, bar: int = 16) -> None:
        self.chords = [[*map(hertz, chord.split())] for chord in chords.split("|")]
        self.bar = bar

    @property
    def bars(self) -> range:
        return range(len(self.chords))

    def melody(self, text: str, first_bar: int = 0, octaves: int = 0) -> list[Note]:
        """A line of notes, each followed by its length, as in "A4 2 - 2". A "-" is a rest."""
        for bar in text.split("|"):
            if sum(map(int, bar.split()[1::2])) != self.bar:
                raise ValueError(f"The bar {bar.strip()!r} is not {self.bar} semiquavers long.")
        start = first_bar * self.bar
        return [
            Note(start + at, hertz(name) * 2**octaves, length, min(1, 0.76 + 0.04 * length))
            for at, name, length in written_notes(text)
        ]

    def chords_in(self, bars: Iterable[int], rhythm: str = "") -> list[Note]:
        """Each chord without its bass: held for its bar, or struck in a rhythm like `strokes`."""
        return [
            Note(start, pitch, length, _STROKES[mark])
            for bar, start, mark, length in self._marks(rhythm or "X".ljust(self.bar, "-"), bars)
            for pitch in self.chords[bar % len(self.chords)][1:]
        ]

    def broken(self, pattern: str, bars: Iterable[int], octaves: int = 0) -> list[Note]:
        """The chords a note at a time. A digit picks the note: 0 is the bass, and 9 is its octave.

        Past the top of a chord, the digits go on through the same notes an octave higher.
        """
        notes = []
        for bar, start, mark, length in self._marks(pattern, bars):
            bass, *upper = self.chords[bar % len(self.chords)]
            choices = [bass, *upper, *(2 * pitch for pitch in upper)]
            pitch = 2 * bass if mark == "9" else choices[int(mark)]
            notes.append(Note(start, pitch * 2**octaves, length, _ACCENTS[start % 4]))
        return notes

    def strokes(self, pattern: str, note: str, bars: Iterable[int]) -> list[Note]:
        """A rhythm on one note. "X" is a hard stroke, "x" a lighter one, and "o" a touch."""
        return [
            Note(start, hertz(note), length, _STROKES[mark])
            for _, start, mark, length in self._marks(pattern, bars)
        ]

    def every(self, bars_apart: int, note: str, bars_long: float, offset: float = 0) -> list[Note]:
        """One long note again and again through the piece, as for waves or gusts."""
        return [
            Note((bar + offset) * self.bar, hertz(note), bars_long * self.bar)
            for bar in self.bars[::bars_apart]
        ]

    def _marks(self, pattern: str, bars: Iterable[int]) -> Iterator[tuple[int, int, str, int]]:
        """The bar, the start, the sign and the length of each note of a pattern.

        A pattern has a sign for each semiquaver. "." is a rest, and "-" holds the note before it.
        If it has several bars, with a space between each, they take turns.
        """
        turns = pattern.split()
        if {len(turn) for turn in turns} != {self.bar}:
            raise ValueError(f"A bar of {pattern!r} is not {self.bar} semiquavers long.")
        for bar in bars:
            for found in re.finditer(r"[^.-]-*", turns[bar % len(turns)]):
                yield bar, bar * self.bar + found.start(), found[0][0], len(found[0])
