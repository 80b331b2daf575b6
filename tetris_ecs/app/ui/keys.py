"""Names for whatever can be pressed: "left" or "a" on a keyboard, "pad:a" on a gamepad.

`keyboard.py` says which key "a" is under each layout.
"""

import functools
import re
from enum import Enum

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
from pyglet.window import key as pyglet_keys

from tetris_ecs.rules.translatable import Translatable, tr_context, tr_join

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
# The names that a language may have its own for. Letters, arrows and the like need none.
_NAMES = {
    name: name
    for name in (
        tr_context("key", "Space"),
        tr_context("key", "Enter"),
        tr_context("key", "Esc"),
        tr_context("key", "Tab"),
        tr_context("key", "Backspace"),
        tr_context("key", "Delete"),
        tr_context("key", "Del"),
        tr_context("key", "Insert"),
        tr_context("key", "Home"),
        tr_context("key", "End"),
        tr_context("key", "PgUp"),
        tr_context("key", "PgDn"),
        tr_context("key", "Capslock"),
        tr_context("key", "Shift"),
        tr_context("key", "Right Shift"),
        tr_context("key", "Ctrl"),
        tr_context("key", "Right Ctrl"),
        tr_context("key", "Alt"),
        tr_context("key", "Right Alt"),
        tr_context("key", "arrows"),
        tr_context("key", "Click"),
        tr_context("key", "Right click"),
        tr_context("key", "Start"),
        tr_context("key", "Back"),
    )
}
_NAME = re.compile(rf"((?:Pad|Stick|Num|Key) [^\s,]+|\b(?:{'|'.join(_NAMES)})\b)")
NO_KEY = tr_context("key", "none")  # In place of the key of a command that has none.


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


def shown_keys(labels: str) -> str:
    """Keys' labels in English, such as "Ctrl+S" or "Pad A", with each name made translatable."""
    return labels if isinstance(labels, Translatable) else _with_names(labels)


@functools.lru_cache(maxsize=256)
def _with_names(labels: str) -> str:
    parts = _NAME.split(labels)
    parts[1::2] = map(_translatable_name, parts[1::2])
    parts = [part for part in parts if part]
    return parts[0] if len(parts) == 1 else tr_join("", parts)


def _translatable_name(name: str) -> str:
    match name.split(" "):
        case "Pad", button:
            return tr_context("key", "Pad {button}", button=shown_keys(button))
        case "Stick", arrow:
            return tr_context("key", "Stick {arrow}", arrow=arrow)
        case "Num", key:
            return tr_context("key", "Num {key}", key=shown_keys(key))
        case "Key", number:
            return tr_context("key", "Key {number}", number=number)
    return _NAMES[name]


def key_label(key: str) -> str:
    """A key's label on a US keyboard. `Keyboard.label` knows the player's own."""
    return shown_keys(_english_label(key))


def _english_label(key: str) -> str:
    if key.startswith(PAD):
        button = key.removeprefix(PAD)
        if button.startswith("stick_"):
            return f"Stick {_english_label(button.removeprefix('stick_'))}"
        return f"Pad {_english_label(button)}"
    if key.startswith("key:") and key[4:].isdecimal():
        code = int(key[4:])
        return chr(code).upper() if 0xA0 < code < 0x100 else f"Key {code >> 32 or code}"
    symbol = getattr(pyglet_keys, key.upper(), None)
    if isinstance(symbol, int) and 0x20 < symbol < 0x7F:
        return chr(symbol).upper()
    return _LABELS.get(key) or key.replace("_", " ").title()
