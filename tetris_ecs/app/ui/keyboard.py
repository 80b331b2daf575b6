"""Keyboard layouts.

A key that types a character is known by its place, and a place by what a US keyboard has there:
"w" is the key above "s", whatever it types. Game keys go by place, and shortcuts by letter.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tetris_ecs.app.ui.keys import OF_PAD, key_label, key_name

# Each row of a US keyboard, after the scan code of its first key. "<" is the extra key of Europe's.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./", 86: "<"}
US_CHARACTERS = {
    first + step: character for first, row in _ROWS.items() for step, character in enumerate(row)
}
PLACES = {key_name(ord(character)): character for character in US_CHARACTERS.values()}
_BY_PLACE = "place:"  # A prefix in the settings. A name without it goes by what the key types.


@dataclass(frozen=True)
class Keyboard:
    """A keyboard layout. By default it is the US one."""

    typed: Mapping[str, str] = field(default_factory=dict)  # The character at each place.
    # The name of what each place types in the user's Latin layout, if they have one.
    letters: Mapping[str, str] = field(default_factory=dict)
    # The place of each name that the system's own events would give.
    named: Mapping[str, str] = field(default_factory=dict)

    def label(self, key: str) -> str:
        """The label of a key or a button, as the player sees it."""
        if not (character := self.typed.get(key, "").strip()):
            return key_label(key.partition(OF_PAD)[0])
        return character.upper() if len(character.upper()) == 1 else character

    def letter(self, key: str) -> str:
        """The name to look a shortcut up by."""
        return self.letters.get(key, key)

    def key_for(self, stored: str) -> str:
        """The key that a name in the settings stands for."""
        name = stored.lower()
        if name.startswith(_BY_PLACE):
            return name.removeprefix(_BY_PLACE)
        typing_it = (place for place, letter in self.letters.items() if letter == name)
        return self.named.get(name) or next(typing_it, name)


def stored_name(key: str) -> str:
    """What the settings call a key, so that it stays where it is when the layout changes."""
    return _BY_PLACE + key if key in PLACES else key


def keyboard_from(
    typed: Mapping[str, str], latin: Mapping[str, str], symbols: Mapping[str, int]
) -> Keyboard:
    """Build a `Keyboard` from what the system reports. Each mapping is keyed by US character.

    `typed` is what that place types, `latin` is what it types in a Latin layout, and `symbols` has
    its key symbol.
    """
    names = {character: place for place, character in PLACES.items()}
    letters = {names[at]: key_name(ord(each.lower()[0])) for at, each in latin.items() if each}
    return Keyboard(
        {names[at]: each for at, each in typed.items()},
        letters if is_latin(latin) else {},
        {key_name(symbol): names[at] for at, symbol in reversed([*symbols.items()])},
    )


def is_latin(typed: Mapping[str, str]) -> bool:
    """Whether a layout's keys type most of the letters from a to z."""
    return sum(each.isascii() and each.isalpha() for each in typed.values()) > 20
