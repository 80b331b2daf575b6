"""A mod's setting, and the checking of the values that are given for it."""

import math
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tetris_ecs.rules.errors import TetrisError, quote, suggest

Scalar = bool | int | float | str
Value = TypeVar("Value", bound=Scalar)

_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


@dataclass(frozen=True, eq=False)
class Setting(Generic[Value]):
    """A value that a mod lets its user choose. Its type is that of its default.

    It is made by `mod.setting`, and read by `board[setting]`.
    """

    name: str
    default: Value
    min: float | None = None
    max: float | None = None
    choices: tuple[str, ...] = ()
    about: str = ""
    label: str = ""  # Its name in words, for the menus.

    def parse(self, given: Scalar) -> Value:
        """The value that `given`, typed as text or already a value, stands for."""
        value: Any = self._convert(str(given).strip())
        if self.choices and value not in self.choices:
            raise self._refusal(given, suggest(value, self.choices))
        if self.min is not None and value < self.min:
            raise self._refusal(given, f"The least is {self.min}.")
        if self.max is not None and value > self.max:
            raise self._refusal(given, f"The most is {self.max}.")
        return value  # type: ignore[no-any-return]

    def _convert(self, text: str) -> Scalar:
        if isinstance(self.default, str):
            return text
        if isinstance(self.default, bool):
            if text.lower() not in _SWITCH_WORDS:
                raise self._refusal(text, "Use true or false.")
            return _SWITCH_WORDS[text.lower()]
        whole = isinstance(self.default, int)
        try:
            number = int(text) if whole else float(text)
            if math.isfinite(number):
                return number
        except (ValueError, OverflowError):
            pass
        raise self._refusal(text, "Use a whole number." if whole else "Use a number.")

    def _refusal(self, given: Scalar, remedy: str) -> TetrisError:
        return TetrisError(f"the setting {self.name} cannot be {quote(given)}. {remedy}")
