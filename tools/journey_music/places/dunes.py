"""Whispering Dunes, in B Phrygian. An oud and a reed flute cross the sand to a frame drum."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

_A = """
    F#4 2 A4 2 B4 4 E5 2 D5 6 | C5 1 D5 1 C5 2 B4 8 - 4 | E5 3 D5 1 C5 2 E5 2 G5 4 F#5 2 E5 2 |
    D5 3 C5 1 B4 8 - 4        | B4 2 D5 2 E5 4 A5 2 G5 6 | F#5 1 G5 1 F#5 2 E5 4 C5 4 A4 4    |
    G4 2 A4 2 C5 4 E5 3 D5 1 C5 4 | B4 12 - 4
"""
_B = """
    B5 10 A5 2 G5 4     | A5 6 G5 1 A5 1 F#5 8  | G5 4 B5 4 D6 6 C6 1 B5 1 | C6 4 B5 2 G5 2 E5 8 |
    A5 6 G5 2 E5 4 C5 4 | D5 4 F#5 4 A5 4 F#5 4 | G5 6 F#5 2 E5 6 D5 2     | C5 12 - 4
"""
_A_CHORDS = """
    B1 F#3 B3 D4 F#4 | B1 F#3 B3 D4 F#4 | C2 G3 B3 E4 G4 | B1 F#3 B3 D4 F#4 |
    E2 G3 B3 E4 G4   | A1 E3 A3 C4 E4   | C2 E3 G3 C4 E4 | B1 F#3 B3 D4 F#4
"""
_B_CHORDS = """
    E2 G3 B3 E4 G4 | D2 F#3 A3 D4 F#4 | G2 G3 B3 D4 G4 | C2 G3 C4 E4 G4 |
    A1 E3 A3 C4 E4 | B1 F#3 A3 D4 F#4 | C2 G3 B3 E4 G4 | A1 E3 A3 C4 E4
"""
_COUNTER = """
    B5 3 A5 1 B5 2 E5 2 - 2 E5 1 F#5 1 A5 2 B5 2 | D6 3 B5 1 A5 2 B5 2 - 2 A5 1 F#5 1 E5 4
"""

_sheet = Sheet(f"{_A_CHORDS} | {_B_CHORDS} | {_A_CHORDS}")
_scale = Sheet("B1 B3 D4 E4 A4")

DUNES = Piece(
    title="Whispering Dunes",
    about="An oud, a reed flute and a frame drum, under a low moon.",
    tempo=96,
    key="B C D E F# G A",
    scale="B D E F# A",
    sheet=_sheet,
    room_seconds=2.8,
    tracks=[
        Track(play.oud, _sheet.melody(_A, 0, -1) + _sheet.melody(_A, 16, -1), -1, -0.2, echo=0.15),
        Track(
            play.ney,
            _sheet.melody(_B, 8) + _sheet.melody(_A, 16),
            -0.5,
            0.2,
            reverb=0.55,
            echo=0.15,
        ),
        Track(play.guitar, _sheet.broken("1--2--3-4-3-2-3-", range(8, 16)), -6, -0.3, spread=0.5),
        Track(
            play.harp,
            _sheet.broken("................ ........5-6-7-8-", range(8)),
            -9,
            0.4,
            echo=0.4,
        ),
        Track(play.choir, _sheet.chords_in(_sheet.bars), -9, reverb=0.5),
        Track(play.soft_bass, _sheet.broken("0-----0-0-------", _sheet.bars), -6, reverb=0),
        Track(
            hit.hand_drum,
            _sheet.strokes("X.......x.......", "B2", _sheet.bars)
            + _sheet.strokes("......x.....x... ......x.....x.oo", "B3", range(4, 24)),
            -8,
            spread=0.5,
            reverb=0.25,
        ),
        Track(hit.shaker, _sheet.strokes("..x...x...x..ox.", "A4", range(8, 24)), -21, pan=-0.5),
        Track(hit.wind, _sheet.every(4, "B4", 2.5, offset=2), -19),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(play.guitar, _scale.melody(_COUNTER), 0, pan=0.4, echo=0.25),
                Track(
                    hit.hand_drum,
                    _scale.strokes("X.x.....X.......", "E3", range(2))
                    + _scale.strokes("....xoX...xoX.xo ....xoX..oxoXoXx", "E4", range(2)),
                    0,
                    spread=-0.6,
                    reverb=0.15,
                ),
                Track(hit.hat, _scale.strokes("x.oox.oox.ooX-oo", "A4", range(2)), -12, 0.3),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(
                    hit.heartbeat, _scale.strokes("X..x..X.X..x..xx", "E2", range(2)), 0, reverb=0.1
                ),
                Track(
                    play.oud,
                    _scale.broken("1111111111112211 1111111111113322", range(2)),
                    -1,
                    pan=-0.3,
                    reverb=0.15,
                ),
                Track(hit.shaker, _scale.strokes("XooXooXoXooXooXx", "A4", range(2)), -10, 0.4),
            ],
        ),
    },
    voices=Voices(play.oud, play.harp, play.guitar, play.choir),
    treble=4,
)
