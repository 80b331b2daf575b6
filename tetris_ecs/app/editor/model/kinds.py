"""The kinds of file that the editor opens: how each is loaded, and what a new one holds."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.app.editor.model.faults import Fault
from tetris_ecs.content.campaigns import Campaign, campaign_from
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.files.tables import Tables, as_list, value_at
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.modes import load_mode, mode_from
from tetris_ecs.content.puzzles import puzzle_file_from, puzzle_from
from tetris_ecs.content.references import references_in
from tetris_ecs.content.rulesets import load_rules, rules_from
from tetris_ecs.content.setups import Recipe, assemble, recipe_for
from tetris_ecs.content.shapes import default_color, load_pack, pack_from
from tetris_ecs.content.themes import theme_from
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.translatable import capitalised, parts_of, tr, tr_join

# What a new document of each kind holds.
BLANKS: dict[str, Tables] = {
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


class Loaded(NamedTuple):
    """A document's tables, as the game reads them."""

    model: Any  # Its checked values, with whatever it leaves out filled in.
    recipe: Recipe  # A game that shows it.
    puzzles: tuple[Path, ...] = ()  # A campaign's levels.
    missing: tuple[Fault, ...] = ()  # Those of them whose files have gone.


def untitled(kind: str) -> Path:
    """The path that a document is taken to have until it is saved."""
    return FILE_TYPES[kind].user_folder / "untitled.toml"


def load(kind: str, tables: Tables, place: Path) -> Loaded:
    """Load tables with the game's own loaders, so that the editor takes exactly what the game does.

    The one difference is a shape that has yet to be drawn. An error does not name the file.
    """
    shapes = as_list(tables.get("shape", BLANKS[kind].get("shape")))
    try:
        return _load(kind, tables | ({"shape": [*map(_drawn, shapes)]} if shapes else {}), place)
    except TetrisError as error:
        words = without_file(str(error), place)
        is_key = words.split()[0].endswith(":")  # That stays as the file spells it.
        raise TetrisError(words if is_key else capitalised(words)) from None


def without_file(words: str, file: Path) -> str:
    """An error's text less the file's name at its start. A `tr_join` stays translatable."""
    if not words.startswith(f"{file}: "):
        return words
    separator, parts = parts_of(words)
    if not parts:
        return words.removeprefix(f"{file}: ")
    first = "" if parts[0] == str(file) else without_file(parts[0], file)
    return tr_join(separator, (first, *parts[1:]))


def _drawn(shape: Any) -> Any:
    """A shape with one block if it is empty, so that the rest can be checked."""
    return shape | {"cells": "#"} if value_at(shape, ("cells",)) == "" else shape


def _load(kind: str, tables: Tables, place: Path) -> Loaded:
    if kind == "shapes":
        pack = pack_from(tables, place)
        return Loaded(pack, _endless(load_rules("modern"), pack))
    if kind == "puzzle":
        recipe = puzzle_from(tables, place, seed=0)
        return Loaded(puzzle_file_from(tables, place), recipe)
    if kind == "rules":
        rules = rules_from(tables, place)
        return Loaded(rules, _endless(rules, load_pack(rules.shapes)))
    if kind == "mode":
        mode = mode_from(tables, place)
        return Loaded(mode.file, recipe_for(mode=mode, seed=0))
    if kind == "theme":
        return Loaded(theme_from(tables, place), recipe_for(seed=0))
    (campaign := campaign_from(tables, place)).check_shared()
    return Loaded(campaign.file, recipe_for(seed=0), campaign.puzzles, _missing(campaign, tables))


def _missing(campaign: Campaign, tables: Tables) -> tuple[Fault, ...]:
    levels = (each for each in references_in(tables) if each.file_type is PUZZLES)
    return tuple(
        Fault(
            place,
            name,
            tr("Level {number}: there is no puzzle {name}.", number=number, name=quote(name)),
        )
        for number, ((place, _, name), path) in enumerate(
            zip(levels, campaign.puzzles, strict=False), 1
        )
        if not os.path.isfile(path)  # noqa: PTH113 (Path's raises on a name that is too long)
    )


def _endless(rules: Rules, pack: Pack) -> Recipe:
    return assemble(rules, pack, load_mode("endless"), (), seed=0)
