"""What a mod adds to the results screen: small cards, and the rows of a chart."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeGuard

from tetris_ecs.engine.modding.assets import Image
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import tr_number

MOST_CHART_ROWS = 200


class ResultPart(NamedTuple):
    """A card or a chart as its mod declared it: a title, and the function that fills it."""

    title: str
    read: Callable[[Any], Any]


@dataclass(frozen=True)
class ChartRow:
    """One row of a `@mod.chart`: a label, a value and a remark, with a bar or a picture if given.

    Bars are drawn in proportion to the longest.
    """

    label: str
    value: str | float = ""
    remark: str = ""
    bar: float | None = None
    color: str | None = None  # Of the bar.
    image: Image | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.label, str) and isinstance(self.remark, str)):
            raise TetrisError(f"a row's label and remark are text, not {quote(self)}")
        if not (isinstance(self.value, str) or is_number(self.value)):
            raise TetrisError(f"a row's value is text or a number, not {quote(self.value)}")
        if self.bar is not None and not (is_number(self.bar) and self.bar >= 0):
            raise TetrisError(f"a row's bar is a number of 0 or more, not {quote(self.bar)}")
        if not isinstance(self.image, Image | None):
            raise TetrisError(f"{quote(self.image)} is not what mod.image gave back")
        if self.color is not None:
            object.__setattr__(self, "color", checked_color(self.color))


def is_number(value: object) -> TypeGuard[float]:
    """Whether a value is an int or a float that can be shown."""
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))


def value_words(value: str | float) -> str:
    """Text as it is, or a number as the player sees it."""
    if isinstance(value, str):
        return value
    return tr_number(value, "," if isinstance(value, int) else ",.2f")
