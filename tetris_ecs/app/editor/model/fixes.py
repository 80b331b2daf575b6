"""The ways to fix a fault: by typing it afresh, by choosing what was meant, or by dropping it."""

import contextlib
import difflib
import json
from collections.abc import Collection
from typing import Any

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.faults import Fault
from tetris_ecs.app.ui.model_keys import drawing_from, on_one_line
from tetris_ecs.content.files.places import MODS
from tetris_ecs.content.files.tables import Tables, as_list, value_at, with_value
from tetris_ecs.content.files.toml_reader import fold_key, parse_text
from tetris_ecs.content.references import references_in, without_level
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.queues import shapes_named, with_shapes_renamed
from tetris_ecs.rules.translatable import tr

MOST_GUESSES = 6


def text_of(value: Any) -> str:
    """A value on one line, as `retyped_as` reads it. Text needs no quotes."""
    if isinstance(value, str):
        return on_one_line(value)
    return "" if value is None else _as_toml(value)


def _as_toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_as_toml(k)} = {_as_toml(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def retyped_as(typed: Tables, fault: Fault, key: str, text: str) -> Tables:
    """The tables with what has been typed in a fault's place, perhaps under another key."""
    value: Any = text.strip()
    is_drawing = fault.place[-1] in ("board", "cells", "outline") and not text.startswith("[")
    if is_drawing:
        value = drawing_from(text)
    else:
        with contextlib.suppress(TetrisError):
            value = parse_text(f"value = {text}")["value"]
    place = fault.place
    if isinstance(place[-1], str) and key != place[-1]:
        typed, place = with_value(typed, place, None), (*place[:-1], fold_key(key))
        if value_at(typed, place) is not None:
            raise TetrisError(tr("There is a key “{key}” there already.", key=key))
    return with_value(typed, place, None if value == "" else value)


def guesses(document: Document, fault: Fault) -> dict[str, Tables]:
    """Likely corrections for the name of a missing file or shape: the fixed tables, by label."""
    typed = document.typed
    for reference in references_in(typed):
        if reference.place == fault.place and reference.file_type is not MODS:
            names = _likeliest(
                reference.name, reference.file_type.names().keys() - {reference.name}
            )
            return {
                tr("Use {name}", name=name): with_value(typed, fault.place, name) for name in names
            }
    if fault.place not in (("queue",), ("hold",)) or document.kind != "puzzle":
        return {}
    known = [shape.name for shape in document.recipe.setup.pack.shapes]
    is_single = fault.place == ("hold",)
    queue = as_list(fault.value) if is_single else fault.value
    found: dict[str, Tables] = {}
    for lost in _unknown_names(queue, known)[:1]:
        # A renamed shape is likely to be one that the queue does not have yet.
        unused = [name for name in known if name not in str(queue)]
        for name in dict.fromkeys([*_likeliest(lost, unused), *_likeliest(lost, known)[:2]]):
            with contextlib.suppress(TetrisError):
                fixed = with_shapes_renamed(queue, [*known, lost], {lost: name})
                value = fixed[0] if is_single else fixed
                label = tr("Use {name} for {missing}", name=name, missing=lost)
                found[label] = with_value(typed, fault.place, value)
    return found


def _unknown_names(queue: Any, known: list[str]) -> list[str]:
    """The names in a queue that no shape has.

    Text is read as letters where a word is no name, so its words are tried as names too.
    """
    words = "".join(" " if each in ",;*[]^!" else each for each in str(queue)).split()
    named = shapes_named(queue, [*known, *(words if isinstance(queue, str) else ())])
    return [name for name in named if name not in known]


def _likeliest(name: str, among: Collection[str]) -> list[str]:
    return difflib.get_close_matches(name[:60], among, MOST_GUESSES, cutoff=0)


def without(document: Document, fault: Fault) -> Tables:
    """The tables with whatever the editor shows in its place. A level with no puzzle goes whole."""
    place = fault.place
    if place[0] == "level" and place[2:] in ((), ("puzzle",)):
        return without_level(document.typed, place)
    return with_value(document.typed, place, value_at(document.tables, place))
