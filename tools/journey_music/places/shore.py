"""Moonlit Shore, in C Lydian. A slow waltz for a felted piano, a harp and a cello, with surf."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

_A = """
    B4 2 D5 2 E5 6 A5 2 | G5 2 F#5 10    | E5 2 G5 2 B5 6 A5 2 | F#5 4 D5 8 |
    B4 2 D5 2 E5 4 G5 4 | E5 6 D5 2 C5 4 | B4 4 G4 4 E5 4      | D5 8 - 4
"""
_B = """
    E4 4 A4 6 B4 2 | G4 8 E4 4       | G4 4 C5 6 D5 2 | B4 12 |
    C5 4 E5 6 D5 2 | D5 4 B4 4 F#4 4 | G4 6 A4 2 B4 4 | A4 10 - 2
"""
_UNDER = "E4 12 | F#4 8 A4 4 | G4 12 | A4 8 F#4 4 | G4 12 | A4 8 E4 4 | E4 8 G4 4 | F#4 10 - 2"
_A_CHORDS = """
    C2 G3 B3 E4 G4 | C2 A3 D4 F#4 A4 | C2 G3 B3 E4 G4 | C2 A3 D4 F#4 A4 |
    E2 G3 B3 D4 G4 | A1 G3 C4 E4 A4  | C2 G3 B3 E4 G4 | D2 A3 D4 E4 A4
"""
_B_CHORDS = """
    A1 E3 A3 C4 E4 | E2 G3 B3 D4 E4   | C2 G3 C4 E4 G4 | B1 G3 B3 D4 G4 |
    A1 G3 C4 E4 A4 | B1 F#3 A3 D4 F#4 | C2 G3 B3 E4 G4 | D2 A3 D4 E4 A4
"""
_COUNTER = "E6 3 D6 1 B5 2 A5 2 B5 4 | - 2 E5 1 A5 1 B5 2 D6 2 A5 4"

_sheet = Sheet(f"{_A_CHORDS} | {_B_CHORDS} | {_A_CHORDS}", bar=12)
_scale = Sheet("E2 E4 A4 B4 D5", bar=12)

SHORE = Piece(
    title="Moonlit Shore",
    about="A slow waltz for a piano, a harp and a cello, beside the sea.",
    tempo=72,
    key="C D E F# G A B",
    scale="G A B D E",
    sheet=_sheet,
    room_seconds=3.2,
    tracks=[
        Track(play.piano, _sheet.melody(_A) + _sheet.melody(_A, 16), 0, reverb=0.5, echo=0.1),
        Track(play.cello, _sheet.melody(_B, 8), -0.5, pan=0.15, reverb=0.45),
        Track(play.cello, _sheet.melody(_UNDER, 16, -1), -7, pan=0.35, reverb=0.45),
        Track(
            play.harp,
            _sheet.broken("9-1-2-3-4-2-", [*range(8), *range(16, 24)])
            + _sheet.broken("9-1-3-6-7-8- 9-2-4-8-7-6-", range(8, 16)),
            -5,
            pan=-0.15,
            spread=0.6,
        ),
        Track(play.pad, _sheet.chords_in(_sheet.bars), -10, reverb=0.5),
        Track(play.soft_bass, _sheet.broken("0-----------", _sheet.bars), -6.5, reverb=0),
        Track(hit.surf, _sheet.every(4, "E4", 3.5), -16, reverb=0.1),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(play.bell, _scale.melody(_COUNTER), 0, spread=0.8, echo=0.25),
                Track(play.marimba, _scale.broken("..12.21.3.21", range(2)), -3, -0.4),
                Track(
                    hit.hand_drum, _scale.strokes("X.....o.x..o", "E3", range(2)), -3, reverb=0.2
                ),
                Track(hit.shaker, _scale.strokes("o.xoX.xoX.xo", "A4", range(2)), -11, 0.4),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(hit.heartbeat, _scale.strokes("Xx..Xx..Xx..", "E2", range(2)), 0, reverb=0),
                Track(play.staccato, _scale.broken("121212121232 121212123432", range(2), -1), 0),
                Track(hit.hat, _scale.strokes("xoooxoooxoxo", "A4", range(2)), -13, -0.4),
            ],
        ),
    },
    voices=Voices(play.harp, play.piano, play.harp, play.pad),
    dynamics=(-0.5, 0, 0.5),
)
