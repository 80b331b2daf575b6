"""The names that players see for bots."""

from tetris_ecs.ai.tbp.command import UNNAMED
from tetris_ecs.rules.translatable import tr, tr_join

_NAMES = {
    name: name
    for name in (tr("Easy"), tr("Normal"), tr("Hard"), tr("Expert"), tr("Survivor"), UNNAMED)
}


def shown_bot_name(name: str) -> str:
    """A seated bot's name, such as "Normal 2". It is translatable if it is one of the game's."""
    first, _, number = name.rpartition(" ")
    if number.isdecimal() and first in _NAMES:
        return tr_join(" ", (_NAMES[first], number))
    return _NAMES.get(name, name)


def name_for_key(key: str) -> str:
    """The name that a menu shows for a bot's key, such as "Hard" for "hard"."""
    return shown_bot_name(key.capitalize())
