"""Ember Mountain, in C sharp minor. Horns and great drums, over strings that never rest."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

_A = """
    G#3 2 B3 2 C#4 4 F#4 2 E4 6 | D#4 2 E4 2 C#4 10 - 2 | C#4 2 E4 2 A4 6 G#4 2 E4 4 | F#4 12 - 4 |
    G#3 2 B3 2 C#4 4 F#4 2 E4 6 | G#4 6 B4 2 C#5 8      | A4 6 G#4 2 F#4 4 E4 4      | D#4 12 - 4
"""
_B = """
    E5 12 C#5 4     | B4 8 E5 4 G#5 4       | F#5 12 D#5 4     | E5 6 D#5 2 C#5 8 |
    C#5 4 E5 4 A5 8 | G#5 6 F#5 2 E5 4 B4 4 | C#5 6 E5 2 F#5 8 | D#5 12 - 4
"""
_SPARKS = "G#5 2 B5 2 C#6 4 F#6 2 E6 6 | - 8 C#6 4 E6 4 | B5 12 F#5 4 | G#5 8 - 8"
_A_CHORDS = """
    C#2 G#3 C#4 E4 G#4 | C#2 G#3 C#4 E4 G#4 | A1 A3 C#4 E4 A4    | B1 F#3 B3 D#4 F#4 |
    C#2 G#3 C#4 E4 G#4 | C#2 G#3 B3 E4 G#4  | F#2 A3 C#4 F#4 A4 | G#1 G#3 B3 D#4 F#4
"""
_B_CHORDS = """
    A1 A3 C#4 E4 A4 | E2 G#3 B3 E4 G#4 | B1 F#3 B3 D#4 F#4 | C#2 G#3 C#4 E4 G#4 |
    A1 A3 C#4 E4 A4 | E2 G#3 B3 E4 G#4 | F#2 A3 C#4 E4 A4  | G#1 G#3 B3 D#4 F#4
"""
_REST_CHORDS = "A1 A3 C#4 E4 G#4 | A1 A3 C#4 E4 A4 | B1 F#3 B3 C#4 F#4 | G#1 G#3 B3 D#4 F#4"

_sheet = Sheet(f"{_A_CHORDS} | {_B_CHORDS} | {_A_CHORDS} | {_REST_CHORDS}")
_scale = Sheet("C#2 C#4 F#4 G#4 B4")

VOLCANO = Piece(
    title="Ember Mountain",
    about="Horns, strings and great drums.",
    tempo=120,
    key="C# D# E F# G# A B",
    scale="C# E F# G# B",
    sheet=_sheet,
    room_seconds=2.4,
    tracks=[
        Track(play.horn, _sheet.melody(_A) + _sheet.melody(_A, 16), 0, pan=-0.1, reverb=0.45),
        Track(
            play.strings, _sheet.melody(_B, 8) + _sheet.melody(_A, 16, 1), -1.5, 0.15, reverb=0.5
        ),
        Track(play.bell, _sheet.melody(_SPARKS, 24), -4, reverb=0.6, echo=0.35),
        Track(
            play.staccato, _sheet.broken("9.99.99.9.99.919", _sheet.bars), -5.5, 0.25, reverb=0.15
        ),
        Track(play.choir, _sheet.chords_in(range(8, 28)), -7.5, reverb=0.5),
        Track(play.analogue_bass, _sheet.broken("0-----0-----0---", range(24)), -7.5, reverb=0),
        Track(
            hit.taiko,
            _sheet.strokes("X.....x.....X...", "C#2", range(24))
            + _sheet.strokes("X...............", "C#2", range(24, 28))
            + _sheet.strokes("........o.....o. ........o.o...xo", "G#2", range(24))
            + _sheet.strokes("....o.o.o.oxxxXX", "G#2", [27]),
            -5,
            spread=0.5,
            reverb=0.3,
        ),
        Track(hit.riser, _sheet.every(8, "G#5", 1, offset=7)[:3], -18),
        Track(hit.cymbal, _sheet.strokes("X...............", "A4", [0, 8, 16]), -17, pan=-0.3),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(
                    play.guitar,
                    _scale.broken("5.35.36.5.35.765 5.35.36.7.67.876", range(2)),
                    0,
                    spread=0.8,
                    echo=0.25,
                ),
                Track(
                    hit.taiko,
                    _scale.strokes("..xo..xo.ox.x.xo ..xo..xo.oxoXoXx", "C#3", range(2)),
                    -2,
                    pan=-0.3,
                ),
                Track(hit.clap, _scale.strokes("....X.......X...", "A4", range(2)), -7),
                Track(hit.shaker, _scale.strokes("XoxoXoxoXoxoXoxo", "A4", range(2)), -11, 0.4),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(hit.kick, _scale.strokes("..Xx..Xx..Xx..Xx", "C#2", range(2)), -1, reverb=0),
                Track(
                    play.staccato, _scale.broken("3333333333334433 3333333344445544", range(2)), 0
                ),
                Track(
                    hit.snare,
                    _scale.strokes("xooxooxoxooxooxo xooxooxoooxxxxXX", "G#3", range(2)),
                    -5,
                    reverb=0.2,
                ),
            ],
        ),
    },
    voices=Voices(play.marimba, play.guitar, play.bell, play.horn),
    dynamics=(0, 0, 0, 0, 0.5, 0.5, 0),
)
