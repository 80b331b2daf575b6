"""The Ring, in A Mixolydian: the climax. It ends with the meadow's flute tune, on the way home."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet
from tools.journey_music.places import meadow

_A = """
    C#5 4 E5 4 F#5 8 | B5 4 A5 12 | G5 6 F#5 6 D5 4 | B4 12 - 4 |
    F#5 4 A5 4 B5 8  | E6 4 D6 12 | B5 6 G5 6 E5 4  | D5 8 E5 8
"""
_B = """
    D5 6 F#5 6 B5 4 | B5 6 A5 6 G5 4 | F#5 6 A5 6 D5 4 | E5 12 - 4 |
    D5 6 F#5 6 B5 4 | D6 6 B5 6 G5 4 | G5 6 A5 6 B5 4  | A5 12 - 4
"""
_A_CHORDS = """
    A1 A3 C#4 E4 A4 | A1 A3 B3 E4 A4  | G2 G3 B3 D4 A4 | G2 G3 B3 D4 G4 |
    D2 A3 D4 F#4 A4 | D2 A3 D4 F#4 A4 | E2 G3 B3 E4 G4 | G2 G3 B3 D4 A4
"""
_B_CHORDS = """
    B1 F#3 B3 D4 F#4 | G2 G3 B3 D4 G4 | D2 A3 D4 F#4 A4 | A1 A3 B3 E4 A4 |
    B1 F#3 B3 D4 F#4 | G2 G3 B3 D4 G4 | E2 G3 B3 E4 G4  | A1 A3 D4 E4 A4
"""
_COUNTER = "E6 3 B5 3 A5 2 D6 3 B5 3 E5 2 | F#6 3 E6 3 B5 2 D6 2 E6 2 A5 4"

_sheet = Sheet(f"{_A_CHORDS} | {_B_CHORDS} | {_A_CHORDS} | {meadow.B_CHORDS}")
_scale = Sheet("A1 A3 B3 D4 E4")

RING = Piece(
    title="The Ring",
    about="Arpeggios, strings and horns, in orbit.",
    tempo=132,
    key="A B C# D E F# G",
    scale="A B D E F#",
    sheet=_sheet,
    room_seconds=3.2,
    tracks=[
        Track(play.glass, _sheet.melody(_A), -1, reverb=0.5, echo=0.3),
        Track(play.lead, _sheet.melody(_B, 8) + _sheet.melody(_A, 16), 0, reverb=0.45, echo=0.25),
        Track(play.horn, _sheet.melody(_A, 16, -1) + _sheet.melody(meadow.B, 24, -1), -3, -0.2),
        Track(play.strings, _sheet.melody(meadow.B, 24), 0, pan=0.15, reverb=0.55),
        Track(
            play.synth_pluck,
            _sheet.broken("1346431346431643", _sheet.bars),
            -6.5,
            spread=0.9,
            reverb=0.3,
            echo=0.3,
        ),
        Track(play.strings, _sheet.chords_in(_sheet.bars), -8.5, reverb=0.5, pump=0.45),
        Track(play.soft_bass, _sheet.broken("0---------------", range(8)), -6, reverb=0),
        Track(play.analogue_bass, _sheet.broken("..00..00..00..09", range(8, 32)), -4.5, reverb=0),
        Track(
            hit.kick,
            _sheet.strokes("x.......x.......", "A1", range(8))
            + _sheet.strokes("X...X...X...X...", "A1", range(8, 32)),
            -5.5,
            reverb=0,
        ),
        Track(
            hit.snare,
            _sheet.strokes("....X.......X...", "A3", range(16, 32))
            + _sheet.strokes("o.o.o.o.ooxoxxxX", "A3", [15]),
            -12,
            reverb=0.5,
        ),
        Track(hit.riser, _sheet.every(8, "A5", 2, offset=6)[:3], -18),
        Track(hit.cymbal, _sheet.strokes("X...............", "A4", [0, 8, 16, 24]), -17, pan=0.3),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(play.bell, _scale.melody(_COUNTER), 0, spread=-1, echo=0.3),
                Track(
                    hit.hat, _scale.strokes("ooX-ooX-ooX-ooX-", "A4", range(2)), -8, 0.3, reverb=0.1
                ),
                Track(
                    hit.clap,
                    _scale.strokes("....X.......X... ....X.......X..x", "A4", range(2)),
                    -6,
                ),
                Track(hit.taiko, _scale.strokes("...x..x....x..x.", "A2", range(2)), -4, -0.3),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(
                    play.staccato, _scale.broken("4414414441444124 4414414455456654", range(2)), 0
                ),
                Track(
                    hit.taiko,
                    _scale.strokes(".oxo.oxo.oxo.oXx .oxo.oxo.oxxXxXX", "E2", range(2)),
                    -1,
                    reverb=0.15,
                ),
                Track(hit.shaker, _scale.strokes("XxxxXxxxXxxxXxxx", "A4", range(2)), -11, -0.4),
            ],
        ),
    },
    voices=Voices(play.synth_pluck, play.glass, play.bell, play.strings),
    dynamics=(0, -0.5, 0, 0.5),
)
