"""Our arrangement of Korobeiniki."""

from collections.abc import Iterator

from tools.sounds.score import Score
from tools.sounds.synth import BASS, BELL, REED, Part, hertz, rush, tone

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


def _verse(number: int) -> Iterator[Part]:
    """One of four verses: bells over the bass, then picked chords, a low reed, and all together."""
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


def _play(score: Score) -> Iterator[Part]:
    for number in range(4):
        yield from _verse(number)


KOROBEINIKI = Score(
    key="A B C D E F G G#",
    quaver=QUAVER,
    bar=8,
    melody=VERSE * 4,
    chords=CHORDS,
    play=_play,
    kicks="x...x...x...x...",
    snares="....x.......x..x",
)
