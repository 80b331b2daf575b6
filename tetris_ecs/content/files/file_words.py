"""The words for each kind of file. Each has its own sentences, since nouns differ in gender."""

from collections.abc import Callable
from typing import NamedTuple

from tetris_ecs.rules.translatable import tr, tr_context, tr_plural


class FileWords(NamedTuple):
    """What messages say of one kind of file."""

    noun: str  # In the window it stands alone, and is never put into a sentence.
    counted: Callable[[int], str]
    missing: Callable[[str], str]  # For a quoted name that finds no file.


RULES = FileWords(
    tr_context("kind of file", "rule set"),
    lambda count: tr_plural("{count} rule set", "{count} rule sets", count),
    lambda name: tr("There is no rule set {name}.", name=name),
)
SHAPES = FileWords(
    tr_context("kind of file", "shape pack"),
    lambda count: tr_plural("{count} shape pack", "{count} shape packs", count),
    lambda name: tr("There is no shape pack {name}.", name=name),
)
MODES = FileWords(
    tr_context("kind of file", "mode"),
    lambda count: tr_plural("{count} mode", "{count} modes", count),
    lambda name: tr("There is no mode {name}.", name=name),
)
PUZZLES = FileWords(
    tr_context("kind of file", "puzzle"),
    lambda count: tr_plural("{count} puzzle", "{count} puzzles", count),
    lambda name: tr("There is no puzzle {name}.", name=name),
)
CAMPAIGNS = FileWords(
    tr_context("kind of file", "campaign"),
    lambda count: tr_plural("{count} campaign", "{count} campaigns", count),
    lambda name: tr("There is no campaign {name}.", name=name),
)
THEMES = FileWords(
    tr_context("kind of file", "theme"),
    lambda count: tr_plural("{count} theme", "{count} themes", count),
    lambda name: tr("There is no theme {name}.", name=name),
)
TUNES = FileWords(
    tr_context("kind of file", "tune"),
    lambda count: tr_plural("{count} tune", "{count} tunes", count),
    lambda name: tr("There is no tune {name}.", name=name),
)
BACKDROPS = FileWords(
    tr_context("kind of file", "backdrop"),
    lambda count: tr_plural("{count} backdrop", "{count} backdrops", count),
    lambda name: tr("There is no backdrop {name}.", name=name),
)
WEIGHTS = FileWords(
    tr_context("kind of file", "set of weights"),
    lambda count: tr_plural("{count} set of weights", "{count} sets of weights", count),
    lambda name: tr("There is no set of weights {name}.", name=name),
)
LANGUAGES = FileWords(
    tr_context("kind of file", "translation"),
    lambda count: tr_plural("{count} translation", "{count} translations", count),
    lambda name: tr("There is no translation {name}.", name=name),
)
MODS = FileWords(
    tr_context("kind of file", "mod"),
    lambda count: tr_plural("{count} mod", "{count} mods", count),
    lambda name: tr("There is no mod {name}.", name=name),
)
