"""The kinds of file that the editor opens: how each is loaded, and what a new one holds."""

from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.editor.model.shapes import Table
from tetris_ecs.files.authored.campaigns import campaign_from
from tetris_ecs.files.authored.modes import load_mode, mode_from
from tetris_ecs.files.authored.puzzles import PuzzleFile, puzzle_from
from tetris_ecs.files.authored.rulesets import load_rules, rules_from
from tetris_ecs.files.authored.setups import Recipe, assemble, recipe_for
from tetris_ecs.files.authored.shapes import default_color, load_pack, pack_from
from tetris_ecs.files.authored.themes import theme_from
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.shape import Pack

# What a new document of each kind holds.
BLANKS: dict[str, Table] = {
    "shapes": {
        "name": "My shapes",
        "shape": [{"name": "Shape", "color": default_color(0), "cells": ""}],
    },
    "puzzle": {"name": "My puzzle", "goal": {"lines": 1}},
    "rules": {"name": "My rules", "extends": "modern"},
    "mode": {"name": "My mode", "goal": {"lines": 20}},
    "theme": {"name": "My theme"},
    "campaign": {"name": "My campaign"},
}

NOUNS = {kind: kind for kind in BLANKS} | {"shapes": "pack of shapes", "rules": "rule set"}


class Loaded(NamedTuple):
    """A document's tables, as the game reads them."""

    model: Any  # Its checked values, with whatever it leaves out filled in.
    recipe: Recipe  # A game that shows it.


def load(kind: str, tables: Table, place: Path) -> Loaded:
    """By the game's own loaders, so that the editor takes exactly what the game does."""
    if kind == "shapes":
        pack = pack_from(tables, place)
        return Loaded(pack, _endless(load_rules("modern"), pack))
    if kind == "puzzle":
        recipe = puzzle_from(tables, place, seed=0)
        return Loaded(PuzzleFile.read({"name": recipe.setup.mode.name} | tables), recipe)
    if kind == "rules":
        rules = rules_from(tables, place)
        return Loaded(rules, _endless(rules, load_pack(rules.shapes)))
    if kind == "mode":
        mode = mode_from(tables, place)
        return Loaded(mode.file, recipe_for(mode=mode, seed=0))
    if kind == "theme":
        return Loaded(theme_from(tables, place), recipe_for(seed=0))
    return Loaded(campaign_from(tables, place).file, recipe_for(seed=0))


def _endless(rules: Rules, pack: Pack) -> Recipe:
    return assemble(rules, pack, load_mode("endless"), (), seed=0)
