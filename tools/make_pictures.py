"""Draws the pictures of Rogue's upgrades: python tools/make_pictures.py"""

import itertools
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "bundles" / "rogue" / "assets"
SIDE, FINER = 160, 8  # Each is drawn on a grid of 100, at FINER pixels a unit, and shrunk to SIDE.
INK = "#12141f"


class Pen:
    def __init__(self, color: str) -> None:
        self.image = Image.new("RGBA", (100 * FINER, 100 * FINER), f"{color}00")
        self.draw, self.color = ImageDraw.Draw(self.image), color
        self.box(0, 0, 100, 100, 22, color)

    def box(self, x: int, y: int, to_x: int, to_y: int, radius: int = 3, color: str = INK) -> None:
        corners = [each * FINER for each in (x, y, to_x, to_y)]
        self.draw.rounded_rectangle(corners, radius * FINER, color)

    def disc(self, x: int, y: int, radius: int, color: str = INK) -> None:
        self.draw.circle((x * FINER, y * FINER), radius * FINER, color)

    def shape(self, *points: int, color: str = INK) -> None:
        self.draw.polygon([each * FINER for each in points], color)

    def line(self, *points: int, width: int = 6, color: str = INK) -> None:
        self.draw.line([each * FINER for each in points], color, width * FINER, "curve")
        for x, y in (points[:2], points[-2:]):
            self.disc(x, y, width // 2, color)


def feather(pen: Pen) -> None:
    pen.shape(82, 16, 78, 42, 66, 60, 50, 68, 32, 68, 32, 50, 42, 33, 58, 22)
    pen.line(34, 66, 66, 34, width=3, color=pen.color)
    pen.line(54, 46, 76, 50, width=3, color=pen.color)
    pen.line(20, 82, 36, 66)


def glue(pen: Pen) -> None:
    pen.disc(50, 60, 23)
    pen.shape(50, 14, 70, 49, 30, 49)
    pen.line(38, 60, 41, 68, 48, 72, width=4, color=pen.color)


def broom(pen: Pen) -> None:
    pen.line(50, 16, 50, 50, width=8)
    pen.box(32, 46, 68, 56)
    pen.shape(33, 59, 67, 59, 76, 84, 24, 84)
    for x in (38, 50, 62):
        pen.line(x, 70, 50 + (x - 50) * 5 // 4, 86, width=3, color=pen.color)


def dam(pen: Pen) -> None:
    for y, edges in ((24, (18, 51, 84)), (42, (18, 35, 68, 84)), (60, (18, 51, 84))):
        for left, right in itertools.pairwise(edges):
            pen.box(left, y, right - 3, y + 15)


def ruler(pen: Pen) -> None:
    pen.box(12, 36, 88, 64, 5)
    for number, x in enumerate(range(22, 82, 8)):
        pen.line(x, 35, x, 45 if number % 2 else 52, width=3, color=pen.color)


def heart(pen: Pen) -> None:
    pen.disc(35, 40, 18)
    pen.disc(65, 40, 18)
    pen.shape(22, 52, 50, 40, 78, 52, 50, 82)


def ember(pen: Pen) -> None:
    pen.disc(50, 62, 24)
    pen.shape(27, 56, 32, 32, 41, 41, 53, 12, 73, 55)
    pen.disc(50, 70, 10, pen.color)
    pen.shape(41, 66, 51, 48, 59, 66, color=pen.color)


def shortcut(pen: Pen) -> None:
    for x in (24, 50):
        pen.line(x, 26, x + 24, 50, x, 74, width=12)


PICTURES: dict[Callable[[Pen], None], str] = {
    feather: "#8fdcec",
    glue: "#57c867",
    broom: "#f0c93c",
    dam: "#6f97f5",
    ruler: "#36c3dd",
    heart: "#ef6a78",
    ember: "#f0923a",
    shortcut: "#b983e8",
}


def render(paint: Callable[[Pen], None]) -> Image.Image:
    paint(pen := Pen(PICTURES[paint]))
    return pen.image.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def main() -> None:
    for paint in PICTURES:
        render(paint).save(FOLDER / f"{paint.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
