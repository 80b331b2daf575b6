"""The Deep, in A minor. Glass bowls and far voices, with bubbles and a passing whale."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

_A = """
    E4 2 G4 2 A4 4 D5 2 C5 6 | B4 4 A4 8 - 4 | E4 2 G4 2 A4 4 E5 8 | C5 12 - 4 |
    A4 2 C5 2 D5 4 G5 2 F5 6 | E5 8 C5 8     | A4 6 C5 2 E5 4 C5 4 | D5 12 - 4
"""
_B = """
    A5 8 G5 4 E5 4      | G5 12 E5 4 | F5 6 E5 2 D5 4 A4 4 | C5 12 - 4 |
    C5 4 E5 4 A5 6 B5 2 | C6 8 G5 8  | F5 6 E5 2 D5 4 C5 4 | D5 12 - 4
"""
_WHALE = "- 16 | - 6 A4 10 | - 16 | - 4 E4 12 | - 16 | - 16 | - 16 | - 4 G4 12"
_BUBBLES = "- 9 A5 1 C6 1 E6 5 | - 16 | - 3 G5 1 D6 8 E6 1 A6 3 | - 16"
_CHORDS = """
    A1 E3 A3 C4 E4 | A1 E3 G3 C4 E4 | F2 F3 A3 C4 E4 | F2 F3 A3 C4 G4 |
    D2 F3 A3 C4 E4 | C2 E3 A3 C4 E4 | F2 F3 A3 C4 E4 | G2 G3 A3 D4 G4 |
    F2 F3 A3 C4 E4 | C2 G3 C4 E4 G4 | D2 F3 A3 D4 F4 | A1 E3 A3 C4 E4 |
    F2 F3 A3 C4 E4 | E2 G3 C4 E4 G4 | D2 F3 A3 C4 F4 | G2 G3 C4 D4 G4
"""

_sheet = Sheet(_CHORDS)
_scale = Sheet("A1 A4 C5 D5 E5 G5")

DEEP = Piece(
    title="The Deep",
    about="Glass bowls, far voices and a whale.",
    tempo=64,
    key="A B C D E F G",
    scale="A C D E G",
    sheet=_sheet,
    room_seconds=4.5,
    tracks=[
        Track(play.glass, _sheet.melody(_A), 0, reverb=0.55, echo=0.25),
        Track(play.choir, _sheet.melody(_B, 8), -1, reverb=0.7),
        Track(
            play.electric_piano,
            _sheet.broken("1-----3-----4---", range(8))
            + _sheet.broken("1-2-3-4-6-4-3-2-", range(8, 16)),
            -7,
            spread=0.8,
            echo=0.3,
        ),
        Track(play.pad, _sheet.chords_in(_sheet.bars), -7, reverb=0.5),
        Track(play.soft_bass, _sheet.broken("0---------------", _sheet.bars), -5, reverb=0),
        Track(play.whale, _sheet.melody(_WHALE), -8, pan=-0.45, reverb=1, echo=0.3),
        Track(
            hit.drip,
            [note for bar in range(0, 16, 4) for note in _sheet.melody(_BUBBLES, bar)],
            -16,
            spread=1.2,
            reverb=0.7,
            echo=0.4,
        ),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(
                    play.kalimba,
                    _scale.broken("1.46.45.6.54.3.4 1.46.47.6.54.5.3", range(2)),
                    0,
                    spread=0.9,
                    echo=0.3,
                ),
                Track(
                    hit.hand_drum,
                    _scale.strokes("X..o..x.X.o...xo", "A2", range(2)),
                    -2,
                    reverb=0.2,
                ),
                Track(hit.shaker, _scale.strokes("o.xoo.xoo.xoo.xo", "A4", range(2)), -14, 0.4),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(
                    hit.heartbeat, _scale.strokes("Xx..Xx..Xx..Xx..", "A1", range(2)), 0, reverb=0
                ),
                Track(
                    play.synth_pluck, _scale.broken("1141141114114132", range(2), -1), 0, echo=0.3
                ),
                Track(play.glass, _scale.melody("E6 4 - 12 | - 16"), -8, 0.4, reverb=0.8, echo=0.5),
            ],
        ),
    },
    voices=Voices(play.glass, play.electric_piano, play.glass, play.choir),
    treble=7,
)
