"""Parsing of the colours that people type, and the contrast between two colours."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import form_hint
from tetris_ecs.rules.translatable import as_text, tr

_HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")


def parse_color(value: Any) -> str:
    """Convert `#RGB`, `#RRGGBB`, a CSS name or `[r, g, b]` to lower-case `#rrggbb`."""
    if isinstance(value, list | tuple):
        if len(value) == 3 and all(type(part) is int and 0 <= part <= 255 for part in value):
            return "#" + bytes(value).hex()
    elif isinstance(value, str):
        text = "".join(value.lower().split())
        if match := _HEX.fullmatch(text):
            digits = match[1]
            return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
        from PIL import ImageColor  # Slow to import, and only colour names need it.

        if text in ImageColor.colormap:
            return parse_color(ImageColor.getrgb(text))
    raise ValueError(
        tr(
            '{value} is not a colour. Use "#rrggbb", "#rgb" or a name like "red".',
            value=quote(value),
        )
    )


def checked_color(value: Any) -> str:
    """A colour from code, as `#rrggbb`. Unlike `parse_color`, it raises `TetrisError`."""
    try:
        return parse_color(value)
    except ValueError as error:
        raise TetrisError(as_text(error)) from None


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio of two `#rrggbb` colours: from 1, up to 21 for black on white."""
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def luminance(color: str) -> float:
    """The light that a `#rrggbb` colour gives, as WCAG measures it: from 0 to 1."""
    parts = (part / 255 for part in bytes.fromhex(color[1:]))
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


Color = Annotated[str, BeforeValidator(parse_color), form_hint(format="color")]
