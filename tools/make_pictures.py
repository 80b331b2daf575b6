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


def crown(pen: Pen) -> None:
    pen.shape(22, 66, 16, 32, 36, 48, 50, 24, 64, 48, 84, 32, 78, 66)
    pen.box(22, 70, 78, 79)
    for x, y in ((16, 30), (50, 22), (84, 30)):
        pen.disc(x, y, 5)


def shovel(pen: Pen) -> None:
    pen.line(38, 16, 62, 16, width=8)
    pen.line(50, 16, 50, 52, width=8)
    pen.box(31, 48, 69, 70)
    pen.shape(31, 68, 69, 68, 62, 80, 50, 88, 38, 80)


def drum(pen: Pen) -> None:
    pen.box(20, 44, 80, 82, 8)
    pen.line(18, 53, 82, 53, width=3, color=pen.color)
    pen.line(20, 54, 35, 76, 50, 54, 65, 76, 80, 54, width=3, color=pen.color)
    for x, to_x in ((20, 42), (80, 58)):
        pen.line(x, 18, to_x, 33, width=5)
        pen.disc(to_x, 33, 6)


def anvil(pen: Pen) -> None:
    pen.shape(12, 32, 86, 28, 86, 44, 66, 52, 66, 64, 42, 64, 42, 52, 26, 46)
    pen.shape(42, 62, 66, 62, 78, 78, 30, 78)


def plumb(pen: Pen) -> None:
    pen.line(30, 16, 70, 16)
    pen.line(50, 16, 50, 48, width=4)
    pen.shape(40, 44, 60, 44, 67, 57, 50, 88, 33, 57)


def leap(pen: Pen) -> None:
    pen.line(18, 78, 22, 54, 32, 36, 47, 28, 62, 34, 72, 52, width=8)
    pen.shape(57, 56, 87, 47, 79, 76)
    pen.box(37, 60, 55, 82)


def lightning(pen: Pen) -> None:
    pen.shape(60, 12, 24, 56, 46, 56, 38, 88, 76, 42, 53, 42)


def blindfold(pen: Pen) -> None:
    pen.shape(12, 50, 30, 34, 50, 28, 70, 34, 88, 50, 70, 66, 50, 72, 30, 66)
    pen.disc(50, 50, 14, pen.color)
    pen.disc(50, 50, 7)
    pen.line(24, 80, 76, 20, width=14, color=pen.color)
    pen.line(24, 80, 76, 20)


def mortar(pen: Pen) -> None:
    pen.shape(14, 86, 32, 36, 64, 68)
    pen.line(44, 56, 60, 40, width=5)
    pen.line(62, 38, 78, 22, width=14)


def sieve(pen: Pen) -> None:
    pen.shape(16, 20, 84, 20, 58, 54, 58, 68, 42, 68, 42, 54)
    pen.line(22, 32, 78, 32, width=3, color=pen.color)
    pen.box(44, 74, 56, 86)


def hourglass(pen: Pen) -> None:
    for y in (18, 82):
        pen.line(27, y, 73, y, width=8)
    pen.line(32, 20, 34, 32, 66, 68, 68, 80, width=5)
    pen.line(68, 20, 66, 32, 34, 68, 32, 80, width=5)
    pen.shape(38, 36, 62, 36, 50, 52)
    pen.shape(34, 80, 66, 80, 50, 64)


def quake(pen: Pen) -> None:
    pen.line(12, 52, 26, 52, 35, 30, 47, 76, 58, 20, 68, 64, 75, 52, 88, 52, width=7)


PICTURES: dict[Callable[[Pen], None], str] = {
    feather: "#8fdcec",
    glue: "#57c867",
    broom: "#f0c93c",
    dam: "#6f97f5",
    ruler: "#36c3dd",
    heart: "#ef6a78",
    ember: "#f0923a",
    shortcut: "#b983e8",
    crown: "#f5d76e",
    shovel: "#c9a06a",
    drum: "#ee8fc4",
    anvil: "#a9b4c9",
    plumb: "#62d6b4",
    leap: "#a5dc5a",
    lightning: "#f4ee6a",
    blindfold: "#9a94f0",
    mortar: "#d9c7a5",
    sieve: "#7ab8e8",
    hourglass: "#f2b48a",
    quake: "#d98a5f",
}


def render(paint: Callable[[Pen], None]) -> Image.Image:
    paint(pen := Pen(PICTURES[paint]))
    return pen.image.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def main() -> None:
    for paint in PICTURES:
        render(paint).save(FOLDER / f"{paint.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
