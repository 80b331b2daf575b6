"""Loads shape packs, and fills in what their authors left out."""

import colorsys
import functools
import itertools
import string
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from tetris_ecs.content.files.places import SHAPES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.rules.cells import RESERVED_MARKS, Cell, drawn, normalised, read_marks, spare_marks
from tetris_ecs.rules.color import Color, parse_color
from tetris_ecs.rules.errors import error_at, located, quote, with_suggestion
from tetris_ecs.rules.limits import MAX_SHAPE_BOX, MAX_SHAPES
from tetris_ecs.rules.shape import Corners, Kicks, Offset, Pack, Pivot, Shape, Symbol, Weight
from tetris_ecs.rules.table import (
    Name,
    OneOrMore,
    Prose,
    ShownName,
    ShownProse,
    Table,
    Word,
    fold_word,
)
from tetris_ecs.rules.translatable import tr


def _read_drawing(art: Any, known: ValidationInfo) -> dict[Cell, str]:
    return read_marks(art, MAX_SHAPE_BOX, known.data.get("legend", ()))


class ShapeEntry(Table):
    """One `[[shape]]` table."""

    name: Name
    legend: dict[Symbol, Color] = Field(default_factory=dict)  # Before `cells`, which needs it.
    cells: Annotated[dict[Cell, str], BeforeValidator(_read_drawing)]
    color: Color | None = None
    symbol: Symbol | None = None
    weight: Weight = 1
    pivot: Pivot | None = None
    spawn: Offset = (0, 0)
    kicks: Any = "auto"  # A word, a table's name, or a table; see `_kicks`.
    corners: Corners | None = None


class ShapeTables(Table):
    """What packs and puzzles both may hold."""

    name: ShownName
    about: ShownProse = ""
    author: Prose = ""
    kicks: dict[str, Kicks] = Field(default_factory=dict)
    shape: Annotated[tuple[ShapeEntry, ...], Field(max_length=MAX_SHAPES), OneOrMore] = ()


class PackFile(ShapeTables):
    """A pack as it is typed."""

    mix_with: Annotated[Name | None, Word] = None  # A built-in pack that is dealt with it.


def load_pack(named: Named) -> Pack:
    """A built-in pack by its name, or the user's by name or path."""
    path = SHAPES.find(named)
    return _built_in_pack(path.stem) if path == SHAPES.built_in.get(path.stem) else _read_pack(path)


@functools.cache
def _built_in_pack(name: str) -> Pack:
    return _read_pack(SHAPES.built_in[name])


def _read_pack(path: Path) -> Pack:
    return pack_from(read_toml(path), path)


def pack_from(data: dict[str, Any], path: Path) -> Pack:
    """Check a file's tables and finish its shapes. An unnamed pack takes the file's name."""
    tables = PackFile.read(model_fields_in("shapes", data, path), str(path))
    if not tables.shape:
        raise error_at(path, tr("there are no shapes. Add a [[shape]] with a name and cells."))
    if (usual := tables.mix_with) is not None and usual not in SHAPES.built_in:
        problem = tr("no built-in pack is called {name}.", name=quote(usual))
        raise error_at(path, "mix_with", with_suggestion(problem, usual, SHAPES.built_in))
    shapes = extended(_built_in_pack(usual) if usual else None, tables, str(path)).shapes
    return Pack.read({"name": tables.name, "about": tables.about, "shapes": shapes}, str(path))


def finish_shapes(tables: ShapeTables, source: str, taken: Iterable[str] = ()) -> list[Shape]:
    """Whole shapes from their entries. Their default symbols avoid those that are `taken`."""
    symbols = _symbols(tables.shape, taken)
    shapes = []
    for index, entry in enumerate(tables.shape):
        place = located(source, f"shape {quote(entry.name)}")
        color = entry.color or default_color(index)
        colors = [entry.legend.get(mark, color) for mark in entry.cells.values()]
        filled = {
            "cells": normalised(tuple(entry.cells)),
            "color": color,
            "colors": colors if set(colors) != {color} else (),
            "symbol": symbols[index],
            "kicks": _kicks(entry.kicks, tables.kicks, place),
        }
        typed = {key: value for key, value in entry if key != "legend"}
        shapes.append(Shape.read(typed | filled, place))
    return shapes


def extended(
    pack: Pack | None, tables: ShapeTables, source: str, taken: Iterable[str] = ()
) -> Pack:
    """A pack with more shapes. One that has the name of an older shape takes its place."""
    own = {entry.name for entry in tables.shape}
    kept = [shape for shape in (pack.shapes if pack else ()) if shape.name not in own]
    shapes = kept + finish_shapes(tables, source, [*taken, *(shape.symbol for shape in kept)])
    return Pack.read({"name": pack.name if pack else tables.name, "shapes": shapes}, source)


def shape_table(shape: Shape) -> dict[str, Any]:
    """The `[[shape]]` table that would load as this shape."""
    table = shape.model_dump(mode="json", exclude_defaults=True, exclude={"cells", "colors"})
    return table | drawing_of(dict(zip(shape.cells, shape.block_colors, strict=True)), shape.color)


def drawing_of(blocks: dict[Cell, str], color: str) -> dict[str, Any]:
    """The keys `cells` and, if any block is not in the shape's own colour, `legend`."""
    others = dict.fromkeys(each for each in blocks.values() if each != color)
    marks = dict(zip(others, spare_marks(()), strict=False))
    rows = drawn(tuple(blocks), (marks.get(each, "#") for each in blocks.values()))
    legend = {"legend": {mark: each for each, mark in marks.items()}} if marks else {}
    return legend | {"cells": "".join(f"{row}\n" for row in rows)}


def default_color(index: int) -> str:
    """The colour of a shape that has none. Hues are a golden angle apart, so neighbours differ."""
    channels = colorsys.hsv_to_rgb((0.53 + 0.381966 * index) % 1, 0.66, 0.92)
    return parse_color([round(255 * channel) for channel in channels])


def _symbols(entries: Sequence[ShapeEntry], taken: Iterable[str]) -> list[str]:
    """A symbol for each shape: its own, or else a free letter of its name, or else any."""
    used = {*RESERVED_MARKS, *taken, *(entry.symbol for entry in entries)}
    symbols = [entry.symbol or "" for entry in entries]
    spare = string.ascii_letters + "23456789" + "".join(map(chr, range(0x100, 0x300)))
    # Short names choose first, so that a shape called "T" is not beaten to it by "Tower".
    for index in sorted(range(len(entries)), key=lambda index: len(entries[index].name)):
        if not symbols[index]:
            marks = itertools.chain(entries[index].name.upper(), spare)
            symbols[index] = next(mark for mark in marks if mark.isalnum() and mark not in used)
            used.add(symbols[index])
    return symbols


def _kicks(given: Any, tables: dict[str, Any], place: str) -> Any:
    if not isinstance(given, str):
        return given
    known: dict[str, Any] = {"auto": None, "none": {}} | tables
    if fold_word(given) not in known:
        problem = tr("no table is called {name}.", name=quote(given))
        raise error_at(place, "kicks", with_suggestion(problem, given, known))
    return known[fold_word(given)]
