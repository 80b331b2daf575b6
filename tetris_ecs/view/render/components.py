"""The components of the scene world.

A board on screen is an entity with a `Viewport`, and an effect is an entity with a `Life`.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_ecs.engine.board.blocks import Look
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.canvas import Mark
from tetris_ecs.engine.board.events import LinesCleared
from tetris_ecs.engine.board.presenting import Presenting, presentations_of
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.presentation import Presentation
from tetris_ecs.rules.cells import Cells
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.skin import Rgba


class LooseBlock(NamedTuple):
    """The box and the look of a block that is drawn by itself, and not from a stack's texture."""

    box: Box
    color: Rgba
    pattern: int
    mask: int  # The sides on which it is joined.
    look: Look | None


class LiveFigure(NamedTuple):
    """A figure that changes as the game is played, such as its speed."""

    label: str
    text: str
    lead: float | None = None  # The lead over the personal best, if the figure shows one.


# Every board on screen has these, and a `StackPicture`.


@dataclass(slots=True, eq=False)
class Viewport:
    """One board on screen, and where it is drawn in this frame."""

    board: Board
    layout: Layout
    # Whatever marks the board's cells from outside the scene, such as the hint, sets this as it
    # draws. The next frame then has the usual picture, even if a mod would draw its own.
    needs_cells: bool = False
    has_panels: bool = True  # A mod's drawing may leave them out.
    heading_bottom: float | None = None  # Where the heading ends, once it is drawn in the corner.

    @property
    def presentation(self) -> Presentation:
        """The presentation that a mod has put on, for its words. With none, it has no words."""
        number = self.board[Presenting].number
        declared = presentations_of(world_of(self.board).schedule)
        return declared[number - 1][1] if number else Presentation()


@dataclass(slots=True)
class BoardSlot:
    """The place that the scene has given a board, before any headroom or bump."""

    layout: Layout
    headroom: float = 0  # Rows above the board that are kept in view, for a piece that is up there.
    shown: Layout | None = None  # The layout of the last frame, before any swing.


@dataclass(slots=True)
class EventQueue:
    """The events of a board that the scene has yet to act on, and those of this frame."""

    pending: deque[object] = field(default_factory=lambda: deque(maxlen=512))
    this_frame: tuple[object, ...] = ()  # Taken from `pending`, for the mods' render systems.


@dataclass(slots=True)
class Labels:
    """The words that a screen puts beside a board. An empty one is left out."""

    name: str = ""  # Of its player, where there are several.
    best: str = ""  # The personal best.


@dataclass(slots=True)
class Stopwatch:
    """The seconds for which a board has been on screen, and for which its game has been over."""

    shown_for: float = 0
    over_for: float = 0


@dataclass(slots=True)
class Alarm:
    """The warning that a stack is near the top."""

    level: float = 0  # From 0 to 1.


@dataclass(slots=True)
class Bump:
    """The jolt that a drop or a clear has given a board."""

    depth: float = 0  # How far down the board has been pushed.


@dataclass(slots=True)
class FallingBlocks:
    """The blocks of the pieces in play, as they were last laid out."""

    by_piece: dict[Entity, list[LooseBlock]] = field(default_factory=dict)
    any_offset: bool = False  # Some of them may then reach past a wall or the floor.


@dataclass(slots=True)
class ModRenderers:
    """A board's own instance of each of its mods' render systems."""

    by_declaration: dict[object, Callable[..., object]] = field(default_factory=dict)


@dataclass(slots=True)
class Damage:
    """The result of checking a board for harm from a mod's direct writes through esper."""

    flaw: str = ""
    writes_checked: int = 0  # How many such writes there had been at the last check.


@dataclass(slots=True)
class Marks:
    """What a board's mods have drawn on their canvas in this frame."""

    marks: list[Mark] = field(default_factory=list)
    set_aside: bool = False  # They would hide the board, and something `needs_cells`.


# A board has these only for a while.


@dataclass(frozen=True, slots=True)
class OwnPicture:
    """The size in cells of a picture that a mod draws in place of the well and its blocks."""

    size: tuple[int, int]


@dataclass(slots=True)
class Swinging:
    """The swing of a board's picture, from the layout that it had to that of its new floor."""

    start: Layout
    seconds: float = 0  # Since the floor changed.


@dataclass(frozen=True, slots=True)
class ClearingRows:
    """Cleared rows, which flash until the rules' delay has passed."""

    event: LinesCleared
    tick: int


@dataclass(slots=True)
class Victory:
    """A win, by reaching the goal or by outlasting the others."""

    seconds: float = 0  # Since the win.


@dataclass(frozen=True, slots=True)
class ModProblem:
    """The error that has stopped the mods' drawing and figures."""

    message: str


@dataclass(frozen=True, slots=True)
class LiveFigureList:
    """The live figures that are shown above the score."""

    figures: tuple[LiveFigure, ...]


@dataclass(frozen=True, slots=True)
class PointedCard:
    """The card of an open question that the pointer is over."""

    index: int


# Markers hold nothing. A screen adds and removes them, and systems look for them.


class Hidden:
    """Marks a board whose blocks are not shown, as in a pause."""


class Waiting:
    """Marks a board that has not started. Its first piece is shown among the previews."""


class Bare:
    """Marks a board with no figures and no clock, as in the lesson."""


class Quiet:
    """Marks a board that makes no sound, such as a bot's beside a person's."""


class HowToPlay:
    """Marks a board with its instructions written on it, as the screen has no corner for them."""


class NoGhosts:
    """Marks a board without ghosts, which would be confused with other outlines on it."""


class NoBanner:
    """Marks a board whose end is shown with neither GAME OVER nor confetti."""


# An effect has a `Life`, and one of the components after it.


@dataclass(slots=True)
class Life:
    """The time that an effect lasts, after which it is deleted."""

    owner: int  # The entity of the board that it is drawn on.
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

    lines: list[tuple[str, Rgba, bool]]  # Text, colour, and whether it is in large capitals.
