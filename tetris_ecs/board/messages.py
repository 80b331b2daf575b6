"""The inputs of a board. Nothing else reaches it from outside.

An input is plain data: a label, then scalars. A key's input goes to the input system. Any other is
a message, which is delivered as an event at the start of the tick.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

from tetris_ecs.ecs.mod import Mod

Input = tuple[Any, ...]

PRESS = "press"
RELEASE = "release"
HELD = "held"  # A key that was already down when play began.
KEY_LABELS = frozenset((PRESS, RELEASE, HELD))

mod = Mod(name="messages")


@mod.message
@dataclass(frozen=True, slots=True)
class GarbageArrived:
    label: ClassVar[str] = "garbage"
    rows: int


@mod.message
@dataclass(frozen=True, slots=True)
class OthersCleared:
    label: ClassVar[str] = "others_cleared"
    rows: int


@mod.message
@dataclass(frozen=True, slots=True)
class BombAimed:
    label: ClassVar[str] = "bomb"
    x: int
    y: int


@mod.message
@dataclass(frozen=True, slots=True)
class CheatEntered:
    label: ClassVar[str] = "cheat"
