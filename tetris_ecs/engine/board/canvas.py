"""`Canvas`, which a mod draws on. It only records a list of marks, so it needs no display."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.watching import read_only_for
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.assets import Image
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import as_text, cut_short

MOST_CANVAS_SIDE = 1000


class Mark(NamedTuple):
    """One thing that a mod has drawn."""

    kind: str  # The name of the method that made it.
    numbers: tuple[float, ...]
    color: str
    opacity: float
    text: str = ""  # Or the path of an image.


class Canvas:
    """The surface that a `@mod.draw` function draws on.

    Its units are cells: (0, 0) is the bottom left corner of the board, and y goes up. All that is
    drawn turns with the board's floor, except that text stays upright.
    """

    def __init__(self, background: str = "#000000", ink: str = "#ffffff") -> None:
        self.background = background  # The theme's colour for an empty cell.
        self.ink = ink  # The theme's colour for text, which is used when none is given.
        self.marks: list[Mark] = []
        self._in_place_of_board: tuple[int | None, int | None] | None = None
        self._has_panels = True

    def hide_panels(self) -> None:
        """Leave out the hold, the previews and the figures, as for a scene between two parts."""
        self._has_panels = False

    def hide_board(self, width: int | None = None, height: int | None = None) -> None:
        """Leave out the usual picture of the well and its blocks, so that a mod can draw its own.

        The screen makes room for a picture of this many cells, or else of the board's size.
        """
        for side in (width, height):
            if side is not None and not (isinstance(side, int) and 1 <= side <= MOST_CANVAS_SIDE):
                raise TetrisError(
                    f"canvas.hide_board needs whole numbers of cells, from 1 to "
                    f"{MOST_CANVAS_SIDE:,}, not {quote(side)}"
                )
        self._in_place_of_board = width, height

    def rect(
        self,
        x: float,
        y: float,
        width: float = 1,
        height: float = 1,
        *,
        color: str | None = None,
        opacity: float = 1,
    ) -> None:
        """Draw a filled rectangle, from its bottom left. `rect(x, y)` covers that cell."""
        self._mark("rect", (x, y, width, height), color, opacity)

    def ghost(
        self, cells: Iterable[tuple[float, float]], *, color: str | None = None, opacity: float = 1
    ) -> None:
        """Draw a joined outline round these cells, like a piece's ghost.

        If the first cell is some fraction off the grid, the whole outline is.
        """
        try:
            numbers = tuple(number for x, y in cells for number in (x, y))
        except (TypeError, ValueError):
            wanted = "cells, as in [(0, 0), (1, 0)]"
            raise TetrisError(f"canvas.ghost needs {wanted}, not {quote(cells)}") from None
        if numbers:
            self._mark("ghost", numbers, color, opacity)

    def circle(
        self, x: float, y: float, radius: float, *, color: str | None = None, opacity: float = 1
    ) -> None:
        """Draw a filled circle, from its centre."""
        self._mark("circle", (x, y, radius), color, opacity)

    def line(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        *,
        width: float = 0.1,
        color: str | None = None,
        opacity: float = 1,
    ) -> None:
        """Draw a straight line between two points."""
        self._mark("line", (x, y, to_x, to_y, width), color, opacity)

    def text(
        self,
        text: object,
        x: float,
        y: float,
        *,
        size: float = 0.7,
        room: float | None = None,
        color: str | None = None,
        opacity: float = 1,
    ) -> None:
        """Draw one line of text, centred on x and y.

        If it is wider than `room`, as a translation may be, it shrinks and then is cut short.
        """
        numbers = (x, y, size) if room is None else (x, y, size, room)
        self._mark("text", numbers, color, opacity, cut_short(as_text(text), 200))

    def paragraph(
        self,
        text: object,
        x: float,
        y: float,
        width: float,
        *,
        size: float = 0.7,
        color: str | None = None,
        opacity: float = 1,
    ) -> None:
        """Draw text that is wrapped to a width. Its first line is centred on x and y."""
        self._mark("paragraph", (x, y, size, width), color, opacity, cut_short(as_text(text), 1000))

    def image(
        self,
        image: Image,
        x: float,
        y: float,
        width: float = 1,
        height: float = 1,
        *,
        opacity: float = 1,
    ) -> None:
        """Draw a `mod.image`, from its bottom left. `image(star, x, y)` fills that cell."""
        if not isinstance(image, Image):
            raise TetrisError(f"canvas.image needs what mod.image gave back, not {quote(image)}")
        self._mark("image", (x, y, width, height), None, opacity, image.path)

    def _mark(
        self,
        kind: str,
        numbers: tuple[float, ...],
        color: str | None,
        opacity: float,
        text: str = "",
    ) -> None:
        for number in (*numbers, opacity):
            if not isinstance(number, int | float) or not math.isfinite(number):
                raise TetrisError(f"canvas.{kind} needs numbers, not {quote(number)}")
        if color not in (None, self.background):
            color = checked_color(color)
        self.marks.append(Mark(kind, numbers, color or self.ink, max(0, min(1, opacity)), text))


def draw_mods(board: Board, canvas: Canvas) -> None:
    """Call every mod's `@mod.draw` functions. The board is read-only meanwhile."""
    world = world_of(board)
    for mod, draw in world.schedule.drawings:
        with world, read_only_for(mod, board):
            draw(board, canvas)


def own_picture_size(board: Board, canvas: Canvas) -> tuple[int, int] | None:
    """The size in cells of a picture that takes the board's place, if `hide_board` was called."""
    if canvas._in_place_of_board is None:
        return None
    width, height = canvas._in_place_of_board
    return width or board.width, height or board.height


def has_panels(canvas: Canvas) -> bool:
    """Whether the panels beside the board are wanted, as they are without `hide_panels`."""
    return canvas._has_panels
