"""Echo Cave, in E Dorian. Each call of the bells comes twice, over a marimba and dripping water."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

_CALLS = """
    B4 2 D5 2 E5 4 A5 2 G5 6 | - 16 | F#5 2 E5 2 C#5 4 E5 2 A4 6 | - 16 |
    B4 2 D5 2 G5 4 B5 2 A5 6 | - 16 | F#5 3 E5 3 D5 2 E5 8
"""
_B = """
    B5 6 A5 6 G5 4 | E5 6 A5 6 C#6 4 | D6 6 C#6 2 B5 8 | A5 6 F#5 10 |
    G5 6 B5 6 D6 4 | E6 6 C#6 6 A5 4 | B5 6 F#5 6 D5 4 | E5 4 F#5 8 - 4
"""
_A_CHORDS = """
    E2 G3 B3 E4 F#4 | E2 G3 B3 D4 G4 | A1 A3 C#4 E4 A4 | A1 A3 B3 E4 A4 |
    G2 G3 B3 D4 G4  | G2 G3 B3 D4 A4 | D2 A3 D4 E4 A4  | D2 A3 D4 F#4 A4
"""
_B_CHORDS = """
    G2 G3 B3 D4 G4 | A2 A3 B3 E4 A4  | B1 F#3 B3 D4 F#4 | D2 A3 D4 F#4 A4 |
    G2 G3 B3 D4 G4 | A2 A3 C#4 E4 A4 | B1 F#3 B3 D4 F#4 | D2 F#3 A3 D4 A4
"""
_DRIPS = "- 11 B5 5 | - 16 | - 5 E6 9 A5 2 | - 13 D6 3"

_sheet = Sheet(f"{_A_CHORDS} | {_B_CHORDS} | {_A_CHORDS}")
_scale = Sheet("E2 E4 A4 B4 D5")

CAVE = Piece(
    title="Echo Cave",
    about="Crystal bells, their echoes and a marimba.",
    tempo=100,
    key="E F# G A B C# D",
    scale="E G A B D",
    sheet=_sheet,
    room_seconds=4,
    tracks=[
        Track(play.bell, _sheet.melody(_CALLS) + _sheet.melody(_CALLS, 16), 0, -0.3, reverb=0.45),
        Track(
            play.kalimba,
            _sheet.melody(_CALLS, 1) + _sheet.melody(_CALLS, 17, 1),
            -5,
            0.6,
            reverb=0.9,
        ),
        Track(play.glass, _sheet.melody(_B, 8), -0.5, reverb=0.5, echo=0.3),
        Track(
            play.marimba,
            _sheet.broken("1..3..2.4..2..3.", range(8))
            + _sheet.broken("1.23.42.1.23.432", range(8, 24)),
            -4,
            spread=0.9,
            reverb=0.25,
            echo=0.2,
        ),
        Track(play.choir, _sheet.chords_in(_sheet.bars), -10, reverb=0.6),
        Track(play.soft_bass, _sheet.broken("0-----0-----9-0-", _sheet.bars), -5.5, reverb=0),
        Track(hit.shaker, _sheet.strokes("..x...x...x..ox.", "A4", range(8, 24)), -23, 0.5),
        Track(hit.woodblock, _sheet.strokes("....x.......x..o", "B5", range(8, 24)), -18, echo=0.5),
        Track(
            hit.drip,
            [note for bar in range(0, 24, 4) for note in _sheet.melody(_DRIPS, bar)],
            -16,
            spread=1.5,
            reverb=1,
            echo=0.5,
        ),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(
                    play.harp,
                    _scale.broken("5.87.46.8.57.38. 5.87.46.8.76.4.3", range(2)),
                    0,
                    spread=-0.9,
                    echo=0.3,
                ),
                Track(hit.kick, _scale.strokes("X.....x.X.......", "B1", range(2)), -3, reverb=0),
                Track(hit.hand_drum, _scale.strokes("..o.X..o.o..X.xo", "B3", range(2)), -4, -0.3),
                Track(hit.shaker, _scale.strokes("xoXoxoXoxoXoxoXo", "A4", range(2)), -11, 0.4),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(
                    hit.taiko, _scale.strokes("Xx..Xx..Xx..Xxox", "E2", range(2)), 0, reverb=0.15
                ),
                Track(
                    play.synth_pluck, _scale.broken("1131131113113142", range(2), -1), 0, reverb=0.2
                ),
                Track(hit.woodblock, _scale.strokes("xoxoxoxoxoxoxoxo", "E6", range(2)), -10, -0.4),
            ],
        ),
    },
    voices=Voices(play.marimba, play.glass, play.bell, play.choir),
)
