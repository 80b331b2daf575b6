"""What the editor calls each kind of file. Each phrase is whole, so that it can be translated."""

from typing import NamedTuple

from tetris_ecs.rules.translatable import tr


class KindWords(NamedTuple):
    """The phrases for one kind of file."""

    name: str  # On its tab, and on a file's card.
    many: str  # Over a list of them.
    new: str
    built_in: str  # Over the list of the game's own.


# In the order in which the library lists them.
KINDS = {
    "campaign": KindWords(
        tr("Campaign"), tr("Campaigns"), tr("New campaign"), tr("Start from a built-in campaign")
    ),
    "puzzle": KindWords(
        tr("Puzzle"), tr("Puzzles"), tr("New puzzle"), tr("Start from a built-in puzzle")
    ),
    "shapes": KindWords(
        tr("Shapes"), tr("Shapes"), tr("New shape pack"), tr("Start from a built-in shape pack")
    ),
    "rules": KindWords(
        tr("Rules"), tr("Rules"), tr("New rule set"), tr("Start from a built-in rule set")
    ),
    "mode": KindWords(tr("Mode"), tr("Modes"), tr("New mode"), tr("Start from a built-in mode")),
    "theme": KindWords(
        tr("Theme"), tr("Themes"), tr("New theme"), tr("Start from a built-in theme")
    ),
}
