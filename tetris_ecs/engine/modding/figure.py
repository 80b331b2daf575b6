"""A number that a mod shows beside the board and in the results."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from tetris_ecs.engine.modding.results import value_words
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import as_text, cut_short

Rank = Literal["highest", "lowest"]
USUAL_FIGURES = ("score", "lines", "level")


@dataclass(frozen=True)
class Figure:
    """A number that a mod shows, and how to read, format and rank it. Made by `@mod.figure`."""

    label: str
    read: Callable[[Any], float]
    rank: Rank | None = None
    text: Callable[[Any], object] | str | None = None
    replaces: str = ""  # One of `USUAL_FIGURES`, whose place it takes.
    unranked: Callable[[Any], object] | None = None  # Says why a game has no rank, or gives "".

    def __post_init__(self) -> None:
        if self.rank not in (None, "highest", "lowest"):
            raise TetrisError(f'rank is "highest" or "lowest", not {quote(self.rank)}')
        if self.unranked is not None and self.rank is None:
            raise TetrisError('only a figure that ranks can be unranked. Give rank="highest" too')
        if not (self.text is None or isinstance(self.text, str) or callable(self.text)):
            raise TetrisError('text is a function of the number, or a pattern such as "{:.1f} m"')
        if self.replaces not in ("", *USUAL_FIGURES):
            choices = ", ".join(USUAL_FIGURES)
            raise TetrisError(f"a figure replaces one of {choices}, not {quote(self.replaces)}")

    def words(self, value: float) -> str:
        """The number as the player sees it."""
        if self.text is None:
            return value_words(value)
        words = self.text.format(value) if isinstance(self.text, str) else self.text(value)
        return cut_short(as_text(words), 40)
