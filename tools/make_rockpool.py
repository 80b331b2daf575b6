"""Makes the pictures and sounds of Rockpool: python tools/make_rockpool.py"""

import math
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.make_pictures import Pen
from tools.make_sounds import at_peak, write
from tools.sounds.synth import Samples, hertz, mix, rush, tone

FOLDER = Path(__file__).resolve().parent.parent / "examples" / "rockpool" / "assets"
SIDE = 128


def eyes(pen: Pen, y: int, *columns: int) -> None:
    for x in columns:
        pen.disc(x, y, 6, "white")
        pen.disc(x, y + 1, 3)


def crab(pen: Pen, color: str) -> None:
    for side in (-1, 1):
        for y in (62, 72):
            pen.line(50, y - 4, 50 + 29 * side, y, 50 + 35 * side, y + 9, width=5, color=color)
        pen.line(50 + 18 * side, 56, 50 + 28 * side, 38, color=color)
        pen.disc(50 + 26 * side, 29, 13, color)
        pen.shape(50 + 26 * side, 31, 50 + 12 * side, 15, 50 + 28 * side, 13, color=pen.color)
    pen.box(25, 45, 75, 79, 17, color)
    eyes(pen, 52, 41, 59)


def starfish(pen: Pen, color: str) -> None:
    points: list[int] = []
    for corner in range(12):
        angle, radius = math.tau * corner / 10, 18 if corner % 2 else 36
        points += round(50 + radius * math.sin(angle)), round(53 - radius * math.cos(angle))
    pen.shape(*points, color=color)
    pen.line(*points, width=8, color=color)
    eyes(pen, 51, 42, 58)


def turtle(pen: Pen, color: str) -> None:
    for x, y in ((20, 38), (80, 38), (28, 82), (72, 82)):
        pen.line(50, 55, x, y, width=12, color=color)
    pen.disc(50, 24, 14, color)
    pen.disc(50, 58, 27, pen.color)
    pen.disc(50, 58, 24, color)
    pen.line(50, 46, 61, 52, 61, 64, 50, 70, 39, 64, 39, 52, 50, 46, width=4, color=pen.color)
    eyes(pen, 22, 43, 57)


def fish(pen: Pen, color: str) -> None:
    pen.shape(60, 50, 88, 29, 83, 50, 88, 71, color=color)
    pen.shape(34, 28, 60, 17, 56, 50, 58, 81, 38, 72, color=color)
    pen.box(12, 27, 70, 73, 23, color)
    pen.line(46, 39, 51, 50, 46, 61, width=4, color=pen.color)
    eyes(pen, 45, 29)


def jellyfish(pen: Pen, color: str) -> None:
    pen.disc(50, 45, 31, color)
    pen.box(15, 56, 85, 80, 0, pen.color)
    pen.box(17, 48, 83, 59, 5, color)
    for x in (29, 43, 57, 71):
        pen.line(x, 56, x - 3, 67, x + 3, 76, x, 85, color=color)
    eyes(pen, 41, 40, 60)


Painter = Callable[[Pen, str], None]

# The colours of each creature's tile and body.
PICTURES: dict[Painter, tuple[str, str]] = {
    crab: ("#9c2733", "#ff8f7d"),
    starfish: ("#a8700c", "#ffe066"),
    turtle: ("#1c7038", "#8fe87c"),
    fish: ("#175fae", "#7fe0ff"),
    jellyfish: ("#6532a8", "#eaaaff"),
}


def picture(paint: Painter) -> Image.Image:
    """A creature on a tile, with a margin that parts it from its neighbours."""
    tile, body = PICTURES[paint]
    paint(pen := Pen(tile), body)
    framed = Image.new("RGBA", (SIDE, SIDE), f"{tile}00")
    framed.paste(pen.image.resize((SIDE - 6, SIDE - 6), Image.Resampling.LANCZOS), (3, 3))
    return framed


def bubbles(notes: str) -> Samples:
    pitches = map(hertz, notes.split())
    return mix(*((n * 0.06, 1, tone(each, 0.12, bend=1.8)) for n, each in enumerate(pitches)))


SOUNDS = {"swish": (0.15, rush(0.08, 0.3)), "pop": (0.45, bubbles("G4 C5 E5"))}


def main() -> None:
    for paint in PICTURES:
        picture(paint).save(FOLDER / f"{paint.__name__}.png", optimize=True)
    for name, (peak, samples) in SOUNDS.items():
        write(FOLDER / f"{name}.wav", at_peak(peak, samples))


if __name__ == "__main__":
    main()
