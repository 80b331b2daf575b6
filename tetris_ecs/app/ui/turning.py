"""Turns the direction keys with a board whose floor is not at the bottom of the screen.

Keys turn in crosses of four, such as the arrows. Within a cross they only change places, so
whatever had a key still has one.
"""

from tetris_ecs.app.ui.keyboard import US_CHARACTERS
from tetris_ecs.app.ui.keys import PAD, key_name
from tetris_ecs.rules.ruleset import TURNS, ScreenSide

WAYS = ("up", "right", "down", "left")  # Clockwise, as each cross is.

_KEY_AT = {code: key_name(ord(character)) for code, character in US_CHARACTERS.items()}
_ROW = 14  # A key's scan code is this much more than that of the key above it.
CROSSES: tuple[tuple[str, ...], ...] = (
    WAYS,
    tuple(PAD + way for way in WAYS),
    tuple(f"{PAD}stick_{way}" for way in WAYS),
    ("num_8", "num_6", "num_5", "num_4"),
    ("num_8", "num_6", "num_2", "num_4"),
    # Any four letters that lie as W, D, S and A do.
    *(
        (_KEY_AT[down - _ROW], _KEY_AT[down + 1], _KEY_AT[down], _KEY_AT[down - 1])
        for down in _KEY_AT
        if {down - _ROW, down + 1, down - 1} <= _KEY_AT.keys()
    ),
)


def way_on_screen(way: str, floor: ScreenSide) -> str:
    """The way that one of a board's own `WAYS` points on the screen."""
    return WAYS[(WAYS.index(way) + TURNS[floor]) % 4]
