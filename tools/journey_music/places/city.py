"""Neon Rain, in F sharp minor. The kick is on every beat, since the player must land on it."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Layer, Piece, Track, Voices
from tools.journey_music.notation import Sheet

_A = """
    - 2 C#5 2 E5 2 F#5 4 B5 2 A5 4 | - 2 G#5 2 E5 2 F#5 8 - 2 | - 2 C#5 2 E5 2 F#5 4 A5 2 E5 4 |
    F#5 3 E5 3 C#5 8 - 2           | - 2 B4 2 C#5 2 D5 4 F#5 2 A5 4 | C#6 3 B5 3 F#5 8 - 2     |
    G#5 3 E5 3 C#5 4 B4 2 C#5 4    | B4 10 - 6
"""
_B = """
    A5 6 F#5 6 A5 4 | B5 6 G#5 6 E5 4  | G#5 6 B5 6 C#6 4 | A5 12 - 4 |
    F#5 6 A5 6 D6 4 | C#6 6 B5 6 G#5 4 | A5 6 F#5 6 A5 4  | B5 12 - 4
"""
_A_CHORDS = """
    F#2 A3 C#4 E4 G#4 | F#2 A3 C#4 E4 G#4 | D2 A3 C#4 E4 F#4  | D2 A3 C#4 E4 F#4 |
    B1 A3 C#4 D4 F#4  | B1 A3 C#4 D4 F#4  | C#2 G#3 B3 E4 G#4 | E2 G#3 B3 E4 F#4
"""
_B_CHORDS = """
    D2 A3 C#4 F#4 A4 | E2 G#3 B3 E4 G#4  | C#2 G#3 B3 E4 G#4 | F#2 A3 C#4 E4 A4 |
    B1 A3 D4 F#4 A4  | C#2 G#3 B3 E4 G#4 | D2 A3 C#4 F#4 A4  | E2 A3 B3 E4 F#4
"""
_REST_CHORDS = "D2 A3 C#4 E4 F#4 | D2 A3 C#4 F#4 A4 | B1 A3 C#4 D4 F#4 | C#2 G#3 B3 E4 G#4"
_RAIN = "- 3 F#6 4 C#6 6 A6 3 | - 1 E6 9 B5 3 F#6 3"

_sheet = Sheet(f"{_A_CHORDS} | {_B_CHORDS} | {_A_CHORDS} | {_REST_CHORDS}")
_scale = Sheet("F#2 F#4 B4 C#5 E5")

CITY = Piece(
    title="Neon Rain",
    about="An electric piano, an analogue bass and a steady beat, in the rain.",
    tempo=112,
    key="F# G# A B C# D E",
    scale="F# A B C# E",
    sheet=_sheet,
    room_seconds=2.2,
    tracks=[
        Track(play.electric_piano, _sheet.melody(_A), 0, pan=0.1, echo=0.3),
        Track(play.lead, _sheet.melody(_B, 8, -1) + _sheet.melody(_A, 16), -0.5, echo=0.3),
        Track(play.bell, _sheet.melody(_B, 8), -7, pan=0.3, echo=0.3),
        Track(
            play.electric_piano,
            _sheet.chords_in(_sheet.bars, "X--.x--.X---..o. X--.x-..X---x--."),
            -5.5,
            pan=-0.2,
            spread=0.7,
            reverb=0.3,
        ),
        Track(play.pad, _sheet.chords_in(range(8, 28)), -8, pump=0.7),
        Track(
            play.analogue_bass,
            _sheet.broken("..0-..0-..09..0- ..0-..0-.0.9..90", range(24)),
            -4,
            reverb=0,
        ),
        Track(hit.kick, _sheet.strokes("X...X...X...X...", "A1", _sheet.bars), -4, reverb=0),
        # A small speaker cannot play the kick, so a knock marks the beat too.
        Track(
            hit.woodblock, _sheet.strokes("X...X...X...X...", "F#5", _sheet.bars), -7.5, reverb=0.1
        ),
        Track(hit.clap, _sheet.strokes("....X.......X...", "A4", range(4, 24)), -13, reverb=0.5),
        Track(hit.hat, _sheet.strokes("..x...x...x...x.", "A4", range(24)), -21, 0.3, reverb=0.1),
        Track(
            hit.drip,
            [note for bar in (0, 2, 24, 26) for note in _sheet.melody(_RAIN, bar)],
            -15,
            spread=1.5,
            echo=0.5,
        ),
        Track(hit.surf, _sheet.strokes("X---------------", "F#5", [7, 15, 24, 26]), -19),
    ],
    layers={
        "energy": Layer(
            2,
            [
                Track(
                    play.synth_pluck,
                    _scale.broken("1353143513531465 1353143513765434", range(2)),
                    0,
                    spread=0.9,
                    echo=0.35,
                    pump=0.4,
                ),
                Track(
                    hit.hat,
                    _scale.strokes("ooX-ooX-ooX-ooX-", "A4", range(2)),
                    -10,
                    -0.3,
                    reverb=0.1,
                ),
                Track(hit.hand_drum, _scale.strokes("...x..x....x.xo.", "F#3", range(2)), -5, 0.4),
            ],
        ),
        "danger": Layer(
            2,
            [
                Track(
                    play.analogue_bass,
                    _scale.broken(".111.111.111.131 .111.111.113.432", range(2), -1),
                    0,
                    reverb=0.1,
                ),
                Track(play.lead, _scale.melody("F#5 2 E5 2 " * 4 + "|" + " F#5 2 E5 2" * 4), -6),
                Track(
                    hit.snare,
                    _scale.strokes("...o..xo...o..xo ...o..xo.oxoxxXX", "F#3", range(2)),
                    -4,
                    reverb=0.2,
                ),
            ],
        ),
    },
    voices=Voices(play.synth_pluck, play.electric_piano, play.electric_piano, play.pad),
)
