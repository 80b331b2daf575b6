"""Puts right-to-left text, such as Arabic and Hebrew, in the order in which it is drawn.

Pillow orders and joins such letters only with raqm, which Windows lacks, and only within one word.
So whole lines are put in order here, in the same way on every system.
"""

import functools
import unicodedata
from typing import Any


def has_right_to_left(text: str) -> bool:
    """Whether any of the text is in a script such as Arabic or Hebrew."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def as_seen(line: str) -> str:
    """A line's characters from left to right, with each Arabic letter in its joined form."""
    if not has_right_to_left(line):
        return line
    from bidi import algorithm  # Slow to import, and most text has no need of it.

    # A name within our own words leaves those running from the left, and so does each " · ".
    parts = (_reshaper().reshape(part) for part in line.split(" · "))
    return " · ".join(algorithm.get_display(part, base_dir=_direction(part)) for part in parts)


def _direction(text: str) -> str:
    return "L" if any(unicodedata.bidirectional(each) == "L" for each in text) else "R"


@functools.cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    return ArabicReshaper({"delete_harakat": False, "support_ligatures": True})
