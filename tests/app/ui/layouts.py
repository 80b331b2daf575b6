"""Keyboard layouts, as what each types where a US keyboard has `US`."""

import arcade  # noqa: F401 (it tells pyglet that there is no display)
from pyglet.window import key

from tetris_ecs.app.ui.keyboard import keyboard_from

US = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
TYPED = {
    "de": "qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    "fr": "azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "ru": "йцукенгшщзхъфывапролджэячсмитьбю.",
    "dvorak": "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
}


def layout(name):
    """As X11 reports it, where a letter outside Latin-1 has a number of its key's."""
    typed = dict(zip(US, TYPED[name], strict=True))
    symbols = {
        at: ord(each) if ord(each) < 256 else key.user_key(US.index(at) + 1)
        for at, each in typed.items()
    }
    return keyboard_from(typed, typed, symbols)
