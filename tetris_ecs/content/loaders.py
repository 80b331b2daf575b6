"""The loaders of each kind of file, for code that handles every kind alike.

CONTRIBUTING.md lists the steps for adding a kind.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.content.backdrops import load_backdrop
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.catalogs import load_catalog
from tetris_ecs.content.files import places
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.mod_code import load_mod, read_source
from tetris_ecs.content.modes import mode_words
from tetris_ecs.content.puzzles import load_puzzle, puzzle_words
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.themes import load_theme
from tetris_ecs.content.tunes import load_tune
from tetris_ecs.engine.modding.assets import check_pictures


class Loader(NamedTuple):
    """The two ways to load one kind of file from its path. Each raises at the first fault."""

    read: Callable[[Path], Any]  # Runs no mod. Menus show the `name` and `about` of its result.
    check: Callable[[Path], object]  # Loads all that the file names too, so it may run mods.


# In the order in which a bundle is checked, so that a fault is reported in the file that has it.
LOADERS = {
    places.SHAPES: Loader(read=load_pack, check=load_pack),
    places.BACKDROPS: Loader(read=load_backdrop, check=load_backdrop),
    places.TUNES: Loader(read=load_tune, check=lambda path: load_tune(path).check()),
    places.THEMES: Loader(read=load_theme, check=load_theme),
    places.RULES: Loader(read=load_rules, check=load_rules),
    places.WEIGHTS: Loader(read=read_toml, check=read_toml),
    places.LANGUAGES: Loader(read=load_catalog, check=load_catalog),
    places.MODS: Loader(read=read_source, check=lambda path: check_pictures(load_mod(path).assets)),
    places.MODES: Loader(read=mode_words, check=lambda path: recipe_for(mode=path)),
    places.PUZZLES: Loader(read=puzzle_words, check=load_puzzle),
    places.CAMPAIGNS: Loader(
        read=lambda path: load_campaign(path).file, check=lambda path: load_campaign(path).check()
    ),
}
