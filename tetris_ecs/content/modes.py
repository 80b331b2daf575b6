"""Loads modes. One that names its rules, shapes and mods is a whole game."""

import functools
import os
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from tetris_ecs.content.files.places import MODES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.references import NAMING_KEYS
from tetris_ecs.engine.modding.assets import ASSETS
from tetris_ecs.rules.cells import art_lines
from tetris_ecs.rules.errors import TetrisError, error_at, quote, suggest
from tetris_ecs.rules.limits import MAX_SHARING
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.ruleset import Rows, Side
from tetris_ecs.rules.table import (
    AS_DRAWING,
    Int,
    OneOrMore,
    Prose,
    Real,
    ShownProse,
    Table,
    explained,
)
from tetris_ecs.rules.translatable import authored, cut_short, tr
from tetris_ecs.rules.words import title_with_options

# What may follow a mode's name, as in "sprint:lines=20", and the key that each one sets.
_GOAL_OPTIONS = ("lines", "score", "seconds", "pieces")
_MODE_OPTIONS = {"rows": "garbage_rows", "height": "junk_height", "fixed_level": "fixed_level"}
# The keys that name files which change no outcome, so that a game can do without them.
PRESENTATION_KEYS = ("tune", "backdrop")

_Players = Annotated[Int, Field(ge=1, le=MAX_SHARING)]


class Sharing(Table):
    """`[players]`: how many share the one board."""

    least: _Players = explained(2, "The fewest people who share the board")
    most: _Players = explained(MAX_SHARING, "The most people who share it")
    columns_each: Rows = explained(0, "The board is this much wider for each player past the least")

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.most < self.least:
            raise ValueError(
                tr(
                    "most is {most}, below least. Make it {least} or more.",
                    most=self.most,
                    least=self.least,
                )
            )
        return self


class ModeFile(Mode):
    """A mode as it is typed, before the rules, shapes and mods that it names are loaded."""

    rules: Any = explained(
        None, "The rule set: a name, a file beside it, or a table that holds one"
    )
    shapes: Prose | None = explained(None, "The pack: a name, or a file beside it")
    mods: Annotated[tuple[Prose, ...], Field(max_length=64), OneOrMore] = explained(
        (),
        "Names of mods that are installed or in its bundle, with any settings, as in "
        "`tide:seconds=4`. Never paths",
    )
    size: tuple[Side, Side] | None = explained(None, "The board's width and height")
    players: Sharing | None = explained(None, "Several people share one board")
    # The rest are for the menus alone.
    picture: Annotated[
        tuple[Prose, ...], BeforeValidator(art_lines), Field(max_length=12), AS_DRAWING
    ] = explained(
        (),
        "For its tile: up to 12 rows, drawn with the letters `IOTSZJL`, `X` and `.`. Lower "
        "case is an outline",
    )
    cover: Prose = explained(
        "", "For its tile, in place of `picture`: a PNG or a JPEG in its bundle's `assets`"
    )
    medals: Annotated[tuple[Real, ...], Field(max_length=3), OneOrMore] = explained(
        (), "What bronze, silver and gold take: seconds, points, or the figure that it ranks by"
    )
    former_medals: Annotated[tuple[Real, ...], Field(max_length=3), OneOrMore] = explained(
        (), "What `medals` were before you raised them, so that players keep those that they had"
    )
    tagline: ShownProse = explained(
        "", "A few words for its tile, in place of the first sentence of `about`"
    )
    drill: bool = explained(False, "Its tile is under Learn")
    fixed_level_in_menus: bool = explained(
        False, "It holds one speed when it is started from a menu"
    )

    @property
    def is_whole_game(self) -> bool:
        return any((self.rules, self.shapes, self.mods, self.size, self.players, self.round))


class ChosenMode(NamedTuple):
    """A mode with its options applied, and the file that says what else it is played with."""

    mode: Mode
    file: ModeFile
    path: Path

    @property
    def tagline(self) -> str:
        """The words for its tile, which have no full stop."""
        words = self.file.tagline or self.file.about.partition(". ")[0]
        return authored(words.removesuffix("."), str(self.path))

    def cover_path(self) -> str:
        """The path of the picture for its tile, or "" if it has none. A missing one is refused."""
        name, folder = self.file.cover, self.path.absolute().parent.parent / ASSETS
        if name and (any(mark in name for mark in "/\\:") or not os.path.isfile(folder / name)):  # noqa: PTH113
            problem = tr("there is no file {name} in {folder}.", name=quote(name), folder=folder)
            raise error_at(self.path, "cover", problem)
        return str(folder / name) if name else ""


def load_mode(named: Named) -> Mode:
    """A built-in mode by its name, or any other by name or path."""
    return choose_mode(named).mode


def mode_words(path: Path) -> ModeFile:
    """A mode's file with its words as they are shown: its tagline, and those of rules it holds."""
    chosen = choose_mode(path)
    if isinstance(rules := chosen.file.rules, dict):
        words = {key: text for key in ("name", "about") if isinstance(text := rules.get(key), str)}
        rules = rules | {key: authored(text.strip(), str(path)) for key, text in words.items()}
    return chosen.file.model_copy(update={"tagline": chosen.tagline, "rules": rules})


def choose_mode(named: Named) -> ChosenMode:
    """A mode with its file, by its name or its path and any options. No mod is run."""
    if isinstance(named, str) and named in MODES.built_in:
        return _built_in_mode(named)
    return _read_mode(named)


@functools.cache
def _built_in_mode(name: str) -> ChosenMode:
    return _read_mode(name)


def _as_drill(file: ModeFile) -> ModeFile:
    """The mode with a drill's defaults, if it has rounds: under Learn, and ranked by time."""
    if not file.round:
        return file
    usual: dict[str, Any] = {"drill": True, "rank_by": "time"}
    changes = {key: value for key, value in usual.items() if key not in file.model_fields_set}
    return file.model_copy(update=changes)


def mode_from(tables: dict[str, Any], path: Path) -> ChosenMode:
    """A mode from the tables of its file. No mod is run."""
    file = _as_drill(ModeFile.read(model_fields_in("mode", tables, path), str(path)))
    values = {key: getattr(file, key) for key in Mode.model_fields}
    for key in PRESENTATION_KEYS:
        values[key] = _lasting_name(path, key, values[key]) if values[key] else None
    return ChosenMode(Mode.read(values), file, path)


def _lasting_name(path: Path, key: str, name: str) -> str:
    """The name that finds a mode's tune or backdrop from a replay or a room, which have no path."""
    file_type = NAMING_KEYS[key]
    if file_type.is_path(name):
        problem = tr(
            "{name} is a path. Put the file in the folder {folder}, and give only its name, with "
            "no {suffix}.",
            name=quote(name),
            folder=file_type.folder,
            suffix=file_type.suffix,
        )
        raise error_at(path, key, problem)
    return file_type.full_name(name, path)


def _read_mode(named: Named) -> ChosenMode:
    name, options = split_settings(named)
    mode, file, path = mode_from(read_toml(found := MODES.find(name)), found)
    data = mode.model_dump()
    for key, value in options.items():
        if key in _GOAL_OPTIONS:
            data["goal"][key] = value
        elif key in _MODE_OPTIONS:
            data[_MODE_OPTIONS[key]] = value
        else:
            remedy = suggest(key, (*_GOAL_OPTIONS, *_MODE_OPTIONS))
            if file.mods or file.round:
                remedy += " For a setting of one of its mods, give that mod with --mod."
            raise TetrisError(f"A mode has no option {quote(key)}. {remedy}")
    if "rows" in options and mode.goal.garbage:
        data["goal"]["garbage"] = options["rows"]
    changed = Mode.read(data, f"The mode {quote(named)}")
    if changed != mode:
        title = cut_short(title_with_options(mode.name, options), 60)
        mode = changed.model_copy(update={"name": title})
    return ChosenMode(mode, file, path)
