"""Writes the music, the chime and the pictures of Lighthouse: python tools/make_lighthouse.py"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.make_pictures import Pen
from tools.make_sounds import at_peak, write
from tools.sounds.score import Score
from tools.sounds.synth import (
    BASS,
    BELL,
    KEYS,
    REED,
    Part,
    hat,
    hertz,
    kick,
    run,
    rush,
    snare,
    tone,
)

FOLDER = Path(__file__).resolve().parent.parent / "examples" / "lighthouse"
TEMPO = 126  # As in the mode. A quaver is then a whole number of samples, and one column.


def arrange(score: Score) -> Iterator[Part]:
    """Bells over a drum on each beat. A wave breaks whenever the beam starts from the left."""
    quaver, thump, crack, tick = score.quaver, kick(), snare(), hat()
    for at, note, length in score.notes():
        bell = tone(hertz(note), length * quaver + 0.3, BELL, decay=3.5)
        yield score.seconds(at), 0.5, bell
        yield score.seconds(at + 1.5), 0.09, bell
    for bar, (start, bass, chord) in enumerate(score.bars()):
        is_lull = 16 <= bar < 20
        if bar % 2 == 0:
            yield score.seconds(start), 0.1, rush(1.4, 0.2)
        for pitch in chord if bar >= 8 else []:
            yield score.seconds(start), 0.05, tone(pitch, 8 * quaver, REED, decay=1)
        for step, place in enumerate((0, 2, 1, 2, 0, 1, 2, 1)):
            when = score.seconds(start + step)
            yield when, 0.13, tone(chord[place], 1.5 * quaver, KEYS)
            if step % 2:
                yield when, 0.3, tone(bass, 0.9 * quaver, BASS, decay=1.5)
                yield when, 0.09, tick
            else:
                yield when, 0.25 if is_lull else 0.55, thump
            if step % 4 == 2 and bar >= 4 and not is_lull:
                yield when, 0.2, crack


NIGHT_WATCH = Score(
    key="A B C D E F G",
    quaver=30 / TEMPO,
    bar=8,
    melody="""
    A4 3 E5 3 D5 2      | E5 6 - 2       | A4 3 F5 3 E5 2      | C5 6 - 2       |
    G4 3 E5 3 D5 2      | E5 3 G5 3 E5 2 | D5 3 B4 3 G4 2      | B4 6 - 2       |
    A4 3 E5 3 D5 2      | E5 3 A5 3 G5 2 | F5 3 E5 3 C5 2      | A5 6 G5 1 F5 1 |
    E5 3 G5 3 C6 2      | B5 3 G5 3 E5 2 | D5 3 G5 3 B4 2      | D5 6 - 2       |
    C5 8                | B4 4 A4 4      | C5 8                | F5 4 E5 4      |
    E5 2 - 1 E5 1 G5 4  | E5 2 D5 2 C5 4 | D5 2 - 1 D5 1 G5 4  | A5 4 B5 4      |
    C6 3 B5 1 A5 2 E5 2 | A5 3 B5 3 C6 2 | C6 3 A5 1 F5 2 C5 2 | F5 3 G5 3 A5 2 |
    G5 3 E5 1 C5 2 E5 2 | G5 3 C6 3 G5 2 | B5 3 G5 3 D5 2      | B4 4 G4 2 - 2
    """,
    chords=(*["A2 A3 C4 E4"] * 2, *["F2 A3 C4 F4"] * 2, *["C3 G3 C4 E4"] * 2, *["G2 G3 B3 D4"] * 2),
    play=arrange,
    kicks="x...x...x...x.x.",
    snares="....x..x....x...",
)


def lens() -> Image.Image:
    """The mark of a square: a bright frame round a lamp's rings, through which the colour shows."""
    pen = Pen("#ffffff")
    pen.box(0, 0, 100, 100, 22, "#ffffff00")
    pen.box(1, 1, 99, 99, 9, "#ffffffff")
    pen.box(4, 4, 96, 96, 6, "#ffffff30")
    for radius, opacity in ((22, "50"), (15, "90"), (8, "ff")):
        pen.disc(50, 50, radius, f"#ffffff{opacity}")
    return pen.image.resize((160, 160), Image.Resampling.LANCZOS)


def glow() -> Image.Image:
    """The beam: a bright right edge, and a trail that fades behind it."""
    image = Image.new("RGBA", (128, 1))
    for x in range(128):
        image.putpixel((x, 0), (255, 244, 205, 255 if x >= 124 else round(130 * (x / 124) ** 3)))
    return image.resize((128, 16), Image.Resampling.NEAREST)


def main() -> None:
    # The two peaks add up to less than 1, so the danger layer is never clipped.
    write(FOLDER / "tunes/night-watch.ogg", at_peak(0.6, NIGHT_WATCH.tune()))
    write(FOLDER / "tunes/night-watch-danger.ogg", at_peak(0.36, NIGHT_WATCH.danger()))
    write(FOLDER / "assets/chime.wav", at_peak(0.4, run("A5 E6 A6", NIGHT_WATCH.quaver / 4, 0.4)))
    for draw in (lens, glow):
        draw().save(FOLDER / "assets" / f"{draw.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
