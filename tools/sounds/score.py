"""A piece of music as it is written down, and the danger layer that follows from its chords."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tools.sounds.synth import PULSE, Part, Samples, hat, hertz, kick, looped, snare, tone


def written_notes(melody: str) -> Iterator[tuple[int, str, int]]:
    """The start, the name and the length of each note of a line such as "A4 2 - 1 | C5 3"."""
    words, at = melody.replace("|", "").split(), 0
    for note, length in zip(words[::2], map(int, words[1::2]), strict=True):
        if note != "-":
            yield at, note, length
        at += length


@dataclass(frozen=True)
class Score:
    """A piece of music as it is written down. Times are counted in quavers."""

    key: str  # The notes that it keeps to.
    quaver: float  # In seconds.
    bar: int
    melody: str  # Each note, or "-" for a rest, is followed by its length. "|" may part the bars.
    chords: tuple[str, ...]  # A bar each, bass note first. They go round until the melody ends.
    play: Callable[["Score"], Iterator[Part]]  # The arrangement.
    kicks: str  # A bar of the danger layer's drums in semiquavers, with "x" for a stroke.
    snares: str
    swing: float = 0  # How late each second semiquaver comes, as a share of one.

    @property
    def length(self) -> int:
        return sum(map(int, self.melody.replace("|", "").split()[1::2]))

    def seconds(self, quavers: float) -> float:
        """The time in seconds at which this quaver is played, with the swing."""
        return (quavers + (self.swing / 2 if quavers % 1 else 0)) * self.quaver

    def notes(self) -> Iterator[tuple[int, str, int]]:
        """The start, the name and the length of each note of the melody."""
        return written_notes(self.melody)

    def bars(self) -> Iterator[tuple[int, float, list[float]]]:
        """The start of each bar, the pitch of its bass, and those of its chord."""
        for number in range(self.length // self.bar):
            bass, *chord = map(hertz, self.chords[number % len(self.chords)].split())
            yield number * self.bar, bass, chord

    def tune(self) -> Samples:
        return looped(self.play(self), self.length * self.quaver)

    def danger(self) -> Samples:
        """The danger layer's samples.

        It lasts one round of the chords, so it loops with the tune.
        """
        layer = looped(self._drums_and_bass(), len(self.chords) * self.bar * self.quaver)
        drive = 2.2 / max(map(abs, layer))  # Rounded peaks let it be loud in the room that is left.
        return [math.tanh(drive * sample) for sample in layer]

    def _drums_and_bass(self) -> Iterator[Part]:
        """The danger layer's notes: semiquavers, which make the pace seem to double.

        Each fourth bar ends in a roll.
        """
        thump, crack, tick = kick(), snare(), hat()
        for number, (start, bass, _) in enumerate(list(self.bars())[: len(self.chords)]):
            for step in range(2 * self.bar):
                at, left = self.seconds(start + step / 2), 2 * self.bar - step
                if self.kicks[step] == "x":
                    yield at, 0.8, thump
                else:  # An octave up from the tune's bass, where small speakers can play it.
                    pitch = bass * (4 if step % 4 == 2 else 2)
                    yield at, 0.4, tone(pitch, 0.48 * self.quaver, PULSE, decay=1.5)
                if number % 4 == 3 and left <= 4:
                    yield at, 0.65 - 0.08 * left, crack
                elif self.snares[step] == "x":
                    yield at, 0.55, crack
                yield at, 0.12 if step % 2 else 0.22, tick
