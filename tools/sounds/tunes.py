"""Three pieces of our own. Their keys all have A, C and E, of which the clears' chimes are made."""

from collections.abc import Iterator

from tools.sounds.score import Score
from tools.sounds.synth import (
    BASS,
    BELL,
    KEYS,
    PULSE,
    REED,
    TRIANGLE,
    Part,
    hat,
    hertz,
    kick,
    rush,
    tone,
)


def _paper_lanterns(score: Score) -> Iterator[Part]:
    """A music box and its echo over a harp. A soft reed holds the chords of the second half."""
    quaver = score.quaver
    for at, note, length in score.notes():
        bell = tone(hertz(note), length * quaver + 0.6, BELL, decay=4.5)
        yield score.seconds(at), 0.55, bell
        yield score.seconds(at + 1.5), 0.07, bell
    for start, bass, chord in score.bars():
        yield score.seconds(start), 0.36, tone(bass, 6 * quaver, BASS, decay=2.5)
        for step, place in enumerate((0, 1, 2, 1, 0), 1):
            yield score.seconds(start + step), 0.17, tone(chord[place], 2.5 * quaver, KEYS)
        if start >= score.length // 2:
            yield score.seconds(start), 0.08, tone(chord[1], 6 * quaver, REED, decay=0.8)


PAPER_LANTERNS = Score(
    key="C D E F G A B",
    quaver=0.32,
    bar=6,
    melody="""
    E5 3 D5 1 G4 2      | C5 2 E5 1 A5 3 | A5 1 G5 1 F5 2 C5 2 | D5 4 - 1 G4 1  |
    E5 3 D5 1 G5 2      | B5 2 G5 1 E5 3 | F5 1 E5 1 C5 2 A4 2 | B4 2 D5 4      |
    A5 3 B5 1 C6 2      | B5 2 E5 1 G5 3 | A5 3 G5 1 F5 2      | G5 2 C5 1 E5 3 |
    F5 1 E5 1 D5 2 A5 2 | E5 3 D5 1 C5 2 | A4 2 C5 1 F5 3      | D5 4 B4 1 D5 1
    """,
    chords=(
        *("C3 G3 C4 E4", "A2 A3 C4 E4", "F2 A3 C4 F4", "G2 G3 B3 D4"),
        *("C3 G3 C4 E4", "E2 G3 B3 E4", "F2 A3 C4 F4", "G2 G3 B3 D4"),
        *("A2 A3 C4 E4", "E2 G3 B3 E4", "F2 A3 C4 F4", "C3 G3 C4 E4"),
        *("D2 A3 D4 F4", "A2 A3 C4 E4", "F2 A3 C4 F4", "G2 G3 B3 D4"),
    ),
    play=_paper_lanterns,
    kicks="x.....x.x...",
    snares="....x.....x.",
)


# A bar of Night Shift's bass: the start, the pitch over the chord's root, and the length of each.
_WALK = ((0, 1, 1.4), (1.5, 1, 0.6), (3, 2, 0.9), (5, 1.5, 1), (6.5, 1, 1.2))


def _night_shift(score: Score) -> Iterator[Part]:
    """A reed over a swung bass line, with electric piano off the beat and brushes."""
    quaver, thump, brush = score.quaver, kick(), rush(0.14, 0.35)
    for at, note, length in score.notes():
        reed = tone(hertz(note), length * quaver + 0.05, REED, decay=1.8)
        yield score.seconds(at), 0.36, reed
        yield score.seconds(at + 1.5), 0.06, reed
    for start, bass, chord in score.bars():
        for step, ratio, held in _WALK:
            string = tone(bass * ratio, held * quaver, BASS, decay=1.5)
            yield score.seconds(start + step), 0.46, string
        for step, held in ((0, 3), (3.5, 1), (5, 2.5)):
            for pitch in chord:
                yield score.seconds(start + step), 0.1, tone(pitch, held * quaver, KEYS, decay=2.5)
        for step in (0, 4):
            yield score.seconds(start + step), 0.22, thump
            yield score.seconds(start + step + 2), 0.1, brush


NIGHT_SHIFT = Score(
    key="D E F G A B C",
    quaver=0.28,
    bar=8,
    melody="""
    - 1 A4 1 C5 1 D5 2 F5 1 E5 1 C5 1 | D5 3 A4 2 - 3            |
    - 1 B4 1 D5 1 F5 2 G5 1 F5 1 E5 1 | D5 3 B4 2 - 3            |
    - 1 C5 1 E5 1 A5 3 G5 1 E5 1      | G5 2 E5 1 B4 3 D5 2      |
    C5 1 E5 2 A4 3 G4 1 A4 1          | B4 3 G4 2 - 3            |
    A5 2 - 1 A5 1 G5 1 A5 1 C6 2      | A5 1 F5 2 D5 3 - 2       |
    B5 2 - 1 B5 1 A5 1 G5 1 F5 2      | G5 1 D5 2 B4 3 - 2       |
    A4 1 C5 1 E5 1 G5 2 A5 3          | B5 1 G5 2 E5 2 D5 1 E5 2 |
    G5 1 E5 2 C5 2 A4 1 C5 2          | B4 2 D5 4 - 2
    """,
    chords=(
        *("D2 F3 A3 C4 E4", "D2 F3 A3 C4 D4", "G2 F3 A3 B3 D4", "G2 F3 G3 B3 D4"),
        *("F2 F3 A3 C4 E4", "E2 G3 B3 D4 E4", "A2 G3 A3 C4 E4", "G2 G3 B3 D4 E4"),
    ),
    play=_night_shift,
    kicks="x..x....x.x.....",
    snares="....x..x....x...",
    swing=0.25,
)


def _extra_life(score: Score) -> Iterator[Part]:
    """A console's four voices: a pulse for the tune, one for the chords, a triangle, and noise."""
    quaver, tick = score.quaver, hat()
    for at, note, length in score.notes():
        yield score.seconds(at), 0.3, tone(hertz(note), (length - 0.1) * quaver, PULSE, decay=1.3)
    for start, bass, chord in score.bars():
        is_first_half = start < score.length // 2
        for step, ratio in enumerate((1, 2, 1.5, 2) * 2):
            beat = score.seconds(start + step)
            yield beat, 0.42, tone(bass * ratio, 0.85 * quaver, TRIANGLE, decay=0.7)
            if step % 2:
                yield beat, 0.08, tick
                for pitch in chord[1:] if is_first_half else ():
                    yield beat, 0.09, tone(pitch, 0.7 * quaver, PULSE, decay=3)
        for step in () if is_first_half else range(16):
            pitch = chord[(0, 1, 2, 1)[step % 4]]
            yield score.seconds(start + step / 2), 0.1, tone(pitch, quaver / 2, PULSE, decay=1)


EXTRA_LIFE = Score(
    key="G A B C D E F#",
    quaver=0.2,
    bar=8,
    melody="""
    G5 1 D5 1 - 1 G5 1 A5 1 B5 2 G5 1 | D6 2 B5 1 A5 2 G5 1 D5 2           |
    E5 1 C5 1 - 1 E5 1 G5 1 C6 2 B5 1 | A5 3 F#5 1 D5 2 - 2                |
    G5 1 E5 1 - 1 G5 1 A5 1 B5 2 G5 1 | C6 2 G5 1 E5 2 G5 1 C6 2           |
    C6 1 B5 1 A5 1 E5 2 A5 1 G5 2     | F#5 2 A5 2 D5 2 - 2                |
    E5 3 G5 3 C6 2                    | A5 3 F#5 3 D6 2                    |
    D6 1 B5 1 F#5 1 B5 2 A5 1 F#5 2   | G5 3 B5 1 E5 2 - 2                 |
    A4 1 C5 1 E5 1 A5 2 G5 1 E5 2     | B4 1 D5 1 F#5 1 B5 2 A5 1 F#5 2    |
    C5 1 E5 1 G5 1 C6 2 B5 1 G5 2     | A5 1 - 1 A5 1 D6 2 C6 1 A5 1 F#5 1
    """,
    chords=(
        *("G2 B3 D4 G4", "G2 B3 D4 G4", "C3 C4 E4 G4", "D3 A3 D4 F#4"),
        *("E2 B3 E4 G4", "C3 C4 E4 G4", "A2 C4 E4 A4", "D3 A3 D4 F#4"),
        *("C3 C4 E4 G4", "D3 D4 F#4 A4", "B2 D4 F#4 B4", "E2 E4 G4 B4"),
        *("A2 C4 E4 A4", "B2 D4 F#4 B4", "C3 E4 G4 C5", "D3 D4 F#4 A4"),
    ),
    play=_extra_life,
    kicks="x.....x.x.......",
    snares="....x.......x...",
)
