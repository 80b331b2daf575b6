"""The components of the scene world."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_ecs.board.blocks import Look
from tetris_ecs.board.board import Board
from tetris_ecs.board.events import LinesCleared
from tetris_ecs.ecs.entity import Entity
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.layout import Layout
from tetris_ecs.render.skin import Rgba
from tetris_ecs.render.stack import StackPicture
from tetris_ecs.rules.cells import Cells


class FallingBlock(NamedTuple):
    """Where and how one block of a piece in play is drawn."""

    box: Box
    color: Rgba
    pattern: int
    mask: int  # The sides on which it is joined.
    look: Look | None


class LiveFigure(NamedTuple):
    """One of the figures that change as the game is played."""

    label: str
    text: str
    lead: float | None = None  # Over the player's best, if that is what it says.


@dataclass(slots=True, eq=False)
class Viewport:
    """One board on screen."""

    board: Board
    picture: StackPicture
    layout: Layout
    heard: deque[object] = field(default_factory=lambda: deque(maxlen=512))  # Since the last frame.
    falling: dict[Entity, list[FallingBlock]] = field(default_factory=dict)  # By piece.
    name: str = ""  # Of its player, where there are several.
    quiet: bool = False  # It makes no sound, as the boards of bots beside a person do not.
    banner: bool = True  # GAME OVER is written on it when it ends.
    explains: bool = False  # How to play is written on it, since the screen has no corner for that.
    best: str = ""  # The personal best, if there is one.
    ghosts: bool = True  # Unless other outlines would be confused with them.
    bare: bool = False  # It has no figures and no clock, as in the lesson.
    live: tuple[LiveFigure, ...] = ()
    note: str = ""  # Such as "Assisted", under the heading.
    won_for: float | None = None  # Seconds since it won, by its goal or by outlasting the others.
    problem: str = ""  # Why the mods' drawing has stopped, if it has.
    hidden: bool = False  # The blocks are not shown, as in a pause.
    waiting: bool = False  # Before the start, the first piece is shown among the previews.
    clearing: LinesCleared | None = None  # Rows that flash until the rules' delay has passed.
    cleared_on: int = 0
    bump: float = 0  # How far the board has been knocked down.
    headroom: float = 0  # Rows above the board that are kept in view, for a piece that is up there.
    alarm: float = 0  # From 0 to 1 as the stack nears the top.
    over_for: float = 0  # Seconds.
    shown_for: float = 0  # Seconds.
    told: tuple[object, ...] = ()  # What this frame has heard, for the mods' render systems.
    renderers: dict[object, Callable[..., object]] = field(default_factory=dict)  # Those, to call.
    pointed_card: int | None = None  # Of an open question.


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
    """The streak behind a piece that has been dropped by so many rows."""

    cells: Cells
    rows: int
    color: Rgba


@dataclass(slots=True)
class Pulse:
    """The flash of a piece that has just locked."""

    cells: Cells


@dataclass(slots=True)
class Burst:
    """The flying shards of blocks that have vanished."""

    shards: list[tuple[int, int, float, float, Rgba]]  # A cell, a speed across and up, a colour.
    rows: tuple[int, ...] = ()


@dataclass(slots=True)
class Callout:
    """Words beside the board about a clear or a new level."""

    lines: list[tuple[str, Rgba, bool]]  # Text, colour, and whether it is large.
