"""Names for whatever can be pressed: "left" or "a" on a keyboard, "pad:a" on a gamepad.

`keyboard.py` says which key "a" is under each layout.
"""

from enum import Enum

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
from pyglet.window import key as pyglet_keys

PAD = "pad:"
OF_PAD = "@"  # It joins a button to its pad's number, as in "pad:a@2".
TOUCH = "touch:"  # An on-screen button, followed by its command.
DELETE_KEYS = ("delete", "backspace", "pad:x")

_LABELS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
    "lshift": "Shift",
    "rshift": "Right Shift",
    "lctrl": "Ctrl",
    "rctrl": "Right Ctrl",
    "lalt": "Alt",
    "ralt": "Right Alt",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "right_click": "Right click",
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
}


class Nav(Enum):
    """What a key means in a menu. These cannot be rebound, so the menus always work."""

    UP = ("up", "w", "pad:up", "pad:stick_up")
    DOWN = ("down", "s", "pad:down", "pad:stick_down")
    LEFT = ("left", "a", "pad:left", "pad:stick_left")
    RIGHT = ("right", "d", "pad:right", "pad:stick_right")
    ACCEPT = ("enter", "num_enter", "space", "pad:a", "pad:start")
    BACK = ("escape", "pad:b")


NAV = {key: nav for nav in Nav for key in nav.value}
STEPS = {Nav.LEFT: (-1, 0), Nav.RIGHT: (1, 0), Nav.UP: (0, 1), Nav.DOWN: (0, -1)}


def pad_of(key: str) -> int:
    """The number of the gamepad that a button is on, or 0 if it names none."""
    return int(key.partition(OF_PAD)[2] or 0) if key.startswith(PAD) else 0


def key_name(symbol: int) -> str:
    """pyglet's name for a key. A key that has none, as on some layouts, gets a number."""
    name = pyglet_keys.symbol_string(symbol).lower().lstrip("_")
    return name if symbol in pyglet_keys._key_names else f"key:{symbol}"


def is_key(name: str) -> bool:
    """Whether a keyboard has a key of this name. A gamepad's buttons do not count."""
    return name in map(key_name, pyglet_keys._key_names)


def key_label(key: str) -> str:
    """A key's label on a US keyboard. `Keyboard.label` knows the player's own."""
    if key.startswith(PAD):
        button = key.removeprefix(PAD)
        if button.startswith("stick_"):
            return f"Stick {key_label(button.removeprefix('stick_'))}"
        return f"Pad {key_label(button)}"
    if key.startswith("key:") and key[4:].isdecimal():
        code = int(key[4:])
        return chr(code).upper() if 0xA0 < code < 0x100 else f"Key {code >> 32 or code}"
    symbol = getattr(pyglet_keys, key.upper(), None)
    if isinstance(symbol, int) and 0x20 < symbol < 0x7F:
        return chr(symbol).upper()
    return _LABELS.get(key) or key.replace("_", " ").title()
