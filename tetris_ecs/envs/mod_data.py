"""Observes the numbers in a mod's state or component, such as where its cursor is."""

import functools
from collections.abc import Iterable
from dataclasses import fields
from typing import get_type_hints

import numpy as np
from numpy.typing import NDArray

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod

MOST_VALUE = 1_000_000_000  # A field that is beyond this, either way, is observed as this.


def observable_classes(mods: Iterable[Mod]) -> dict[str, type]:
    """The mods' states and components that have numbers, by name.

    Where two share a name, each goes by "mod.Name".
    """
    found = [
        (mod.name, kind)
        for mod in mods
        for kind in (*mod.states, *mod.components)
        if number_fields(kind)
    ]
    names = [kind.__name__ for _, kind in found]
    return {
        name if names.count(name) == 1 else f"{mod}.{name}": kind
        for name, (mod, kind) in zip(names, found, strict=True)
    }


@functools.lru_cache(maxsize=256)
def number_fields(kind: type) -> tuple[str, ...]:
    """The names of a class's int, float and bool fields, in the order of their declaration."""
    hints = get_type_hints(kind)
    return tuple(each.name for each in fields(kind) if hints[each.name] in (int, float, bool))


def read_numbers(board: Board, name: str) -> NDArray[np.float32]:
    """The numbers in a state, or in the oldest entity's component. All are 0 if none has it."""
    schedule = world_of(board).schedule
    kind = observable_classes(schedule.mods)[name]
    found = [board[kind]] if kind in schedule.states else _components(board, kind)
    numbers = [getattr(found[0], each) if found else 0 for each in number_fields(kind)]
    return np.array([max(-MOST_VALUE, min(MOST_VALUE, each)) for each in numbers], np.float32)


def _components(board: Board, kind: type[object]) -> list[object]:
    return [component for _, (component,) in board.query(kind)]
