"""Makes the English that the scores and replays store translatable again, by reading its parts.

Each function returns text that equals what it was given. A part that it does not know, such as a
mod's setting, is shown as it was stored.
"""

import re
from collections.abc import Callable

from tetris_ecs.rules.translatable import Numeral, authored, tr, tr_context, tr_join, tr_plural
from tetris_ecs.rules.words import mode_title

BETWEEN_PARTS = " · "
_FIXED_PARTS = {
    "assisted": tr_context("marks a game", "assisted"),
    "cheated": tr_context("marks a game", "cheated"),
    "bot": tr_context("marks a game", "bot"),
    "with opponents": tr("with opponents"),
}
# The parts that have a value, as `score_table_of` and `Setup.known_deal` write them.
_PARTS_WITH_VALUES: dict[str, Callable[[str], str]] = {
    r"(\d+×\d+) ring": lambda size: tr("{size} ring", size=size),
    r"level (\d+)": lambda level: tr("level {level}", level=level),
    r"seed (.+)": lambda seed: tr("seed {seed}", seed=seed),
    r"daily (\d+-\d+-\d+)": lambda date: tr("daily {date}", date=date),
    r"(\d\d?) players": lambda count: tr_plural("{count} player", "{count} players", int(count)),
    r"with (\d\d?) bots?": lambda count: tr_plural(
        "with {count} bot", "with {count} bots", int(count)
    ),
    r"with (.+)": lambda mods: tr("with {mods}", mods=mods),
}
# A figure's value starts at the first word with a digit, or else is the last word.
_LABEL_AND_VALUE = re.compile(r"(\D+?) (\S*\d.*|\S+)")
_NUMBER = re.compile(r"-?\d[\d,]*(\.\d+)?")


def title_words(title: str) -> str:
    """The title of a table of scores, such as "Sprint · Modern · 10×20 · assisted"."""
    mode, *parts = title.split(BETWEEN_PARTS)
    return _if_equal(title, tr_join(BETWEEN_PARTS, [mode_title(mode), *map(part_words, parts)]))


def part_words(part: str) -> str:
    """One part of a title, such as the rules' name, the help that a game had, or its known deal."""
    for pattern, words in _PARTS_WITH_VALUES.items():
        if part not in _FIXED_PARTS and (found := re.fullmatch(pattern, part)):
            return _if_equal(part, words(found[1]))
    return _FIXED_PARTS.get(part) or authored(part)


def figure_words(text: str) -> str:
    """A mod's figure that ranks a game, with its label if it has one, such as "Grains 1,200"."""
    if found := _LABEL_AND_VALUE.fullmatch(text):
        return tr_join(" ", (authored(found[1]), _value_words(found[2])))
    return _value_words(text)


def _value_words(value: str) -> str:
    return Numeral(value) if _NUMBER.fullmatch(value) else authored(value)


def _if_equal(stored: str, rebuilt: str) -> str:
    """The rebuilt text, unless a name that only looks like one of the parts has been misread."""
    return rebuilt if rebuilt == stored else stored
