"""The names that the game makes up for people and bots: stored in English, and shown translated."""

import re

from tetris_ecs.rules.translatable import tr, tr_join

DEFAULT_NAME = tr("Player")
UNNAMED = tr("Outside bot")  # Until it gives a name. Its command may hold the user's paths.
_BOT_NAMES = {
    name: name
    for name in (tr("Easy"), tr("Normal"), tr("Hard"), tr("Expert"), tr("Survivor"), UNNAMED)
}


def numbered_player(number: int) -> str:
    """The name of someone in a seat who has not given one."""
    return tr("Player {number}", number=number)


def shown_player_name(name: str) -> str:
    """The same name, which is shown translated if it is one that the game has made up."""
    if found := re.fullmatch(r"Player ([1-9][0-9]?)", name):
        return numbered_player(int(found[1]))
    return DEFAULT_NAME if name == DEFAULT_NAME else name


def shown_bot_name(name: str) -> str:
    """A seated bot's name, such as "Normal 2". It is translatable if it is one of the game's."""
    first, _, number = name.rpartition(" ")
    if number.isdecimal() and first in _BOT_NAMES:
        return tr_join(" ", (_BOT_NAMES[first], number))
    return _BOT_NAMES.get(name, name)


def shown_seat_name(name: str) -> str:
    """The same for a name from a record or a replay, which does not say whether it is a bot's."""
    return shown_bot_name(shown_player_name(name))


def name_for_key(key: str) -> str:
    """The name that a menu shows for a bot's key, such as "Hard" for "hard"."""
    return shown_bot_name(key.capitalize())
