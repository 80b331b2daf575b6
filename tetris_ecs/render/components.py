"""The components of the scene world."""

from collections import deque
from dataclasses import dataclass, field

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import LinesCleared
from tetris_ecs.render.layout import Layout
from tetris_ecs.render.skin import Rgba
from tetris_ecs.render.stack import StackPicture
from tetris_ecs.rules.cells import Cells


@dataclass(slots=True, eq=False)
class Viewport:
    """One board on screen."""

    board: Board
    picture: StackPicture
    layout: Layout
    heard: deque[object] = field(default_factory=lambda: deque(maxlen=512))  # Since the last frame.
    name: str = ""  # Of its player, where there are several.
    quiet: bool = False  # It makes no sound, as the boards of bots beside a person do not.
    banner: bool = True  # GAME OVER is written on it when it ends.
    best: str = ""  # The personal best, if there is one.
    problem: str = ""  # Why the mods' drawing has stopped, if it has.
    hidden: bool = False  # The blocks are not shown, as in a pause.
    waiting: bool = False  # Before the start, the first piece is shown among the previews.
    clearing: LinesCleared | None = None  # Rows that flash until the rules' delay has passed.
    cleared_on: int = 0
    bump: float = 0  # How far the board has been knocked down.
    headroom: float = 0  # Rows above the board that are kept in view, for a piece that is up there.
    alarm: float = 0  # From 0 to 1 as the stack nears the top.
    over_for: float = 0  # Seconds.


@dataclass(slots=True)
class Life:
    """An effect on a viewport, which is deleted when its time has passed."""

    viewport: Viewport
    seconds: float
    age: float = 0

    @property
    def left(self) -> float:
        return max(0.0, 1 - self.age / self.seconds)


@dataclass(slots=True)
class Trail:
    cells: Cells
    rows: int
    color: Rgba


@dataclass(slots=True)
class Pulse:
    cells: Cells


@dataclass(slots=True)
class Burst:
    shards: list[tuple[int, int, float, float, Rgba]]  # A cell, a speed across and up, a colour.
    rows: tuple[int, ...] = ()


@dataclass(slots=True)
class Callout:
    lines: list[tuple[str, Rgba, bool]]  # Text, colour, and whether it is large.
