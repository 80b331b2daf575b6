"""The inputs of a board. Nothing else reaches it from outside.

An input is plain data: a label, then scalars. A key's input goes to the input system, with the
moment that may stand before it. Any other is a message or a move of the pointer, and is delivered
as an event at the start of the tick.
"""

import functools
import typing
from dataclasses import dataclass
from typing import Any, ClassVar

from tetris_ecs.engine.ecs.codecs import field_names
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.schedule import Schedule
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup

Input = tuple[Any, ...]

PRESS = "press"
RELEASE = "release"
HELD = "held"  # A key that was already down when play began.
KEY_LABELS = frozenset((PRESS, RELEASE, HELD))
POINTER = "pointer"
MOMENT = "moment"  # How long before its tick the next key changed, in hundredths of a tick.
MOST_MOMENT = 200  # A key waits for a second tick if the one before it was run early.

mod = Mod(name="messages")


@dataclass(frozen=True, slots=True)
class PointerMoved:
    """A player has moved the pointer to a cell of the board, or is about to click on that cell."""

    player: Entity
    x: int
    y: int


@mod.message
@dataclass(frozen=True, slots=True)
class GarbageArrived:
    """An opponent has sent this many rows of garbage."""

    label: ClassVar[str] = "garbage"
    rows: int


@mod.message
@dataclass(frozen=True, slots=True)
class OthersCleared:
    """Another board has cleared rows, under rules where all boards speed up together."""

    label: ClassVar[str] = "others_cleared"
    rows: int


@mod.message
@dataclass(frozen=True, slots=True)
class BombAimed:
    """The player has chosen a cell to blow up."""

    label: ClassVar[str] = "bomb"
    x: int
    y: int


@mod.message
@dataclass(frozen=True, slots=True)
class CheatEntered:
    """The player has asked for the top speed."""

    label: ClassVar[str] = "cheat"


@mod.message
@dataclass(frozen=True, slots=True)
class Inspected:
    """The inspector has been used, so the game counts as cheated."""

    label: ClassVar[str] = "inspected"
    gravity_frozen: bool


@mod.message
@dataclass(frozen=True, slots=True)
class CardPicked:
    """The player has answered a question with the card at this index, counted from 0."""

    label: ClassVar[str] = "card"
    index: int


@mod.message
@dataclass(frozen=True, slots=True)
class Forfeited:
    """The player has forfeited the game, as an outside bot does if it stops answering."""

    label: ClassVar[str] = "forfeit"


def key_input(label: str, action: str, player: int = 0) -> Input:
    """The input for a press or a release. Each player but the first adds their number to it."""
    return (label, action, player) if player else (label, action)


def moment_input(ticks_early: float) -> Input:
    """The input that says how long before the next tick the following key changed."""
    return MOMENT, max(1, min(MOST_MOMENT, round(ticks_early * 100)))


def pointer_input(x: int, y: int, player: int = 0) -> Input:
    """The input for pointing at a cell. It has the player's number as a key's does."""
    return (POINTER, x, y, player) if player else (POINTER, x, y)


def hears_pointer(schedule: Schedule) -> bool:
    """Whether a mod listens to the pointer. In any other game it is no input."""
    return PointerMoved in schedule.handlers


def as_input(schedule: Schedule, message: Any) -> Input:
    """A message as the plain data that replays and the network carry."""
    label = schedule.labels.get(type(message))
    if label is None:
        raise TetrisError(f"declare {type(message).__name__} with @mod.message to send it")
    values = [getattr(message, name) for name in field_names(type(message))]
    if not all(value is None or isinstance(value, int | float | str) for value in values):
        raise TetrisError(f"the fields of {type(message).__name__} must be numbers or text")
    return (label, *values)


def check_input(schedule: Schedule, setup: Setup, given: Input) -> bool:
    """Whether data from a file or a peer is a valid input for a board that was made with these."""
    if not given or not isinstance(given[0], str):
        return False
    label, *values = given
    if label in KEY_LABELS:
        return bool(values) and isinstance(values[0], str) and _is_player(values[1:], setup)
    if label == MOMENT:
        return len(values) == 1 and _is_under(values[0], MOST_MOMENT + 1)
    if label == POINTER:
        is_cell = len(values) > 1 and all(map(_is_under, values, (setup.width, setup.height)))
        return hears_pointer(schedule) and is_cell and _is_player(values[2:], setup)
    if label not in schedule.messages:
        return False
    kind = schedule.messages[label]
    hints = [_hints(kind)[name] for name in field_names(kind)]
    return len(values) == len(hints) and all(map(_is_a, values, hints))


def _is_under(value: object, limit: int) -> bool:
    return type(value) is int and 0 <= value < limit


def _is_player(values: list[Any], setup: Setup) -> bool:
    """Whether an input's last values name a player: none for the first, or else one number."""
    return not values or (
        len(values) == 1 and values != [0] and _is_under(values[0], setup.players)
    )


_hints = functools.lru_cache(maxsize=256)(typing.get_type_hints)


def _is_a(value: object, hint: Any) -> bool:
    """Whether a value fits a field. Only int, float and str are exact: others take any scalar."""
    if hint in (int, float):
        return isinstance(value, int | hint) and abs(value) < 1 << 63
    return isinstance(value, str) if hint is str else isinstance(value, int | float | str | None)
