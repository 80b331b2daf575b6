"""Firefly Meadow, in D major. A kalimba has the motif, and a flute answers it over a guitar."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

A = """
    F#4 2 A4 2 B4 4 E5 2 D5 6   | - 4 B4 2 D5 2 B4 4 A4 4   | F#4 2 A4 2 B4 4 F#5 2 E5 4 D5 2 |
    E5 12 - 4                   | F#5 4 E5 2 D5 2 A5 6 F#5 2 | G5 2 F#5 2 D5 4 B4 6 D5 2      |
    E5 4 F#5 2 E5 2 C#5 4 A4 4
"""
B = """
    B5 6 A5 2 G5 4 D5 4 | E5 6 F#5 2 A5 8 | A5 6 F#5 2 E5 4 C#5 4     | D5 6 E5 2 F#5 8 |
    G5 4 B5 4 D6 6 B5 2 | A5 6 F#5 2 D5 8 | B4 2 D5 2 E5 4 A5 2 G5 6 | E5 12 - 4
"""
A_CHORDS = """
    D2 F#3 A3 D4 E4  | G2 G3 B3 D4 F#4 | B1 F#3 B3 D4 F#4 | A1 E3 A3 D4 E4 |
    F#2 F#3 A3 D4 F#4 | G2 G3 B3 D4 G4 | A2 E3 A3 B3 E4
"""
B_CHORDS = """
    G2 G3 B3 D4 F#4 | A2 A3 B3 E4 A4    | F#2 F#3 A3 C#4 E4 | B1 F#3 B3 D4 F#4 |
    E2 G3 B3 D4 E4  | F#2 F#3 A3 D4 F#4 | G2 G3 B3 D4 G4    | A2 E3 A3 D4 E4
"""
_REST = "F#5 2 A5 2 B5 4 E6 2 D6 6 | - 8 B5 4 D6 4 | A5 12 F#5 4 | E5 8 - 8"
_REST_CHORDS = "B1 F#3 B3 D4 F#4 | G2 G3 B3 D4 F#4 | A2 F#3 A3 D4 F#4 | A1 E3 A3 D4 E4"
_COUNTER = "- 2 D6 2 A5 2 E6 4 D6 2 B5 2 A5 2 | - 2 F#6 2 E6 2 B5 4 A5 2 F#5 2 E5 2"

_sheet = Sheet(f"{A_CHORDS} | D2 F#3 A3 D4 F#4 | {B_CHORDS} | {_REST_CHORDS}")
_scale = Sheet("D2 D4 E4 A4 B4")

MEADOW = Piece(
    title="Firefly Meadow",
    about="A kalimba, a flute and a guitar at dusk.",
    tempo=80,
    key="D E F# G A B C#",
    scale="D E F# A B",
    sheet=_sheet,
    room_seconds=2.6,
    tracks=[
        Track(play.kalimba, _sheet.melody(f"{A} | D5 12 - 4"), 0, pan=-0.1, echo=0.2),
        Track(play.flute, _sheet.melody(B, 8), -0.5, pan=0.15, reverb=0.5, echo=0.1),
        Track(play.bell, _sheet.melody(_REST, 16), -4, reverb=0.6, echo=0.35),
        Track(
            play.guitar,
            _sheet.broken("9---1-2-3---2-4-", [*range(8), *range(16, 20)])
            + _sheet.broken("9-1-2-3-4-3-2-3-", range(8, 16)),
            -5,
            spread=0.7,
            reverb=0.3,
        ),
        Track(play.pad, _sheet.chords_in(_sheet.bars), -8),
        Track(play.soft_bass, _sheet.broken("0---------0-----", range(18)), -6, reverb=0),
        Track(hit.shaker, _sheet.strokes("o.x.o.x.o.x.o.xo", "A4", range(8, 16)), -21, pan=0.4),
        Track(
            hit.cricket,
            _sheet.strokes("..x.x.o......... ..........x.o...", "D8", [0, 1, 3, 7, 16, 17, 18, 19]),
            -27,
            pan=-0.6,
        ),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(play.harp, _scale.melody(_COUNTER), 0, pan=0.35, echo=0.3),
                Track(
                    hit.hand_drum,
                    _scale.strokes("X.....x.X.......", "D3", range(2))
                    + _scale.strokes("...ox......ox.o. ...ox......ox.xo", "A3", range(2)),
                    -1,
                    spread=0.8,
                    reverb=0.15,
                ),
                Track(hit.shaker, _scale.strokes("xoXoxoXoxoXoxoXo", "A4", range(2)), -11, -0.4),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(
                    hit.heartbeat, _scale.strokes("Xx..Xx..Xx..Xx..", "D2", range(2)), 0, reverb=0
                ),
                Track(
                    play.staccato,
                    _scale.broken("3313313331333132 3313313331334432", range(2), -1),
                    0,
                    reverb=0.15,
                ),
                Track(hit.woodblock, _scale.strokes("..x...x...x...xo", "A5", range(2)), -10, 0.4),
            ],
        ),
    },
    voices=Voices(play.kalimba, play.harp, play.kalimba, play.pad),
    dynamics=(-0.5, 0, 0.5, 1, -1.5),
    treble=4,
)
