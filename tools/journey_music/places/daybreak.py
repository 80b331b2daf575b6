"""Daybreak, in D major. The meadow's tune comes home, and the instruments of the night join it."""

from tools.journey_music import instruments as play
from tools.journey_music import percussion as hit
from tools.journey_music.arrangement import Piece, Track
from tools.journey_music.notation import Sheet
from tools.journey_music.places import meadow

# The motif, once more and slowly. Its last note is the sunrise.
_HOME = "D5 8 E5 4 D5 4 | F#5 2 A5 2 B5 4 E6 8 | D6 16"
_CHORDS = "B1 F#3 B3 D4 F#4 | A1 G3 B3 E4 G4 | D2 A3 D4 F#4 A4 | D2 A3 D4 F#4 A4"

_sheet = Sheet(f"{meadow.A_CHORDS} | {_CHORDS}")
_tune = _sheet.melody(f"{meadow.A} | {_HOME}")
_low_tune = _sheet.melody(f"{meadow.A} | {_HOME}", octaves=-1)

DAYBREAK = Piece(
    title="Daybreak",
    about="The meadow's tune comes home, as the sun rises.",
    tempo=80,
    key="D E F# G A B C#",
    scale="D E F# A B",
    sheet=_sheet,
    room_seconds=3.4,
    tracks=[
        Track(play.kalimba, [note for note in _tune if note.start < 4 * 16], -4, -0.1, echo=0.2),
        Track(play.flute, [note for note in _tune if note.start >= 2 * 16], -3, 0.15, reverb=0.5),
        Track(play.strings, [note for note in _tune if note.start >= 6 * 16], -1.5, reverb=0.6),
        Track(play.horn, [note for note in _low_tune if note.start >= 7 * 16], -3, -0.25),
        Track(
            play.harp,
            _sheet.broken("9---1-2-3---2-4-", range(2))
            + _sheet.broken("9-1-2-3-4-3-2-3-", range(2, 6))
            + _sheet.broken("9123467891234678", range(6, 9))
            + _sheet.broken("91234678--------", [9]),
            -7,
            spread=0.6,
        ),
        Track(play.pad, _sheet.chords_in(range(10)), -9),
        Track(play.choir, _sheet.chords_in(range(4, 10)), -7, reverb=0.6),
        Track(play.soft_bass, _sheet.broken("0---------------", range(1, 10)), -6, reverb=0),
        Track(play.bell, _sheet.melody("- 8 F#5 2 A5 2 B5 4 | E6 2 D6 6 - 8", 9), -6, echo=0.3),
        Track(
            hit.taiko,
            _sheet.strokes("x.......o.......", "A2", [6, 7])
            + _sheet.strokes("x.......ooooxxxx", "A2", [8])
            + _sheet.strokes("X...............", "D2", [9]),
            -8,
        ),
        Track(hit.riser, _sheet.strokes("X---------------", "A5", [8]), -17),
        Track(hit.cymbal, _sheet.strokes("X...............", "A4", [9]), -14, pan=0.3),
    ],
    layers={},
    voices=None,
    dynamics=(-2, -2, -2, -2, -1, -1, -1, -0.5, 0.5, 1.5, -3),
)
