"""Finds the values that keep a file from loading, so that the rest can be shown and edited.

The game's loaders stop at the first fault. So parts of the file are given to them, halving those
that they refuse, until each refused part is a single value.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from tetris_ecs.content.files.tables import Place, Tables, as_list, value_at, with_value
from tetris_ecs.rules.cells import BLOCKED, GAP_MARKS, GARBAGE
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_SHAPES

MOST_FAULTS = 40  # A file with more is refused, since it is probably not what it was taken for.
# What other keys depend on is tried before them, so that they get the blame for a mismatch.
_FIRST = ("extends", "rules", "kicks", "legend", "shape", "shapes", "mods", "size", "outline")
_LISTS_OF_TABLES = ("shape", "level", "round")

Part = tuple[Place, Any]


class Fault(NamedTuple):
    """A value that the game refuses, with its place in the file and the reason."""

    place: Place
    value: Any  # As it was typed. None if the fault is that it is missing.
    words: str


def salvaged(typed: Tables, load: Callable[[Tables], object]) -> tuple[Tables, list[Fault]]:
    """Tables that load, with each refused value left out or stood in for, and those faults."""
    salvage = _Salvage(load)
    salvage.take(_parts_of((), typed))
    salvage.try_again()
    return salvage.valid, salvage.faults


class _Salvage:
    """The tables that are known to load, as they grow."""

    def __init__(self, load: Callable[[Tables], object]) -> None:
        self.load, self.valid, self.faults = load, Tables(), list[Fault]()

    def add(self, *parts: Part) -> str:
        """Add these parts if the result loads. Otherwise return the reason."""
        tables = self.valid
        for place, value in parts:
            tables = with_value(tables, place, value)
        try:
            self.load(tables)
        except TetrisError as error:
            return str(error)
        self.valid = tables
        return ""

    def take(self, parts: list[Part]) -> bool:
        """Add each of these parts that loads. Returns False if a list is left with a gap in it."""
        if not parts or not (words := self.add(*parts)):
            return True
        if len(parts) > 1:
            return self.take(parts[: len(parts) // 2]) and self.take(parts[len(parts) // 2 :])
        [(place, value)] = parts
        if self._take_apart(place, value):
            return True
        self.faults.append(Fault(place, value, words))
        if len(self.faults) > MOST_FAULTS:
            raise TetrisError(self.faults[0].words)
        stand_in = _stand_in(place, value)
        is_stood_in_for = stand_in is not None and not self.add((place, stand_in))
        return is_stood_in_for or isinstance(place[-1], str)

    def _take_apart(self, place: Place, value: Any) -> bool:
        """Look for the fault inside a table, or inside a list of tables."""
        valid, faults = self.valid, self.faults[:]
        if isinstance(value, dict):
            start = _stand_in(place, value) or {}
            parts = _parts_of(place, dict.fromkeys(start) | value)
            is_taken = not self.add((place, start)) and self.take(parts)
        else:
            items = value if isinstance(value, list) and place[-1] in _LISTS_OF_TABLES else []
            parts = [((*place, index), item) for index, item in enumerate(items)]
            is_taken = 0 < len(parts) <= MAX_SHAPES and self.take(parts)
        if not is_taken:
            self.valid, self.faults = valid, faults
        return is_taken

    def try_again(self) -> None:
        """Retry each fault, since a value may have been refused only for want of a later one."""
        count = None
        while count != len(self.faults):
            count = len(self.faults)
            tried = (each._replace(words=self.add(each[:2])) for each in self.faults)
            self.faults = [each for each in tried if each.words]


def _parts_of(place: Place, table: Tables) -> list[Part]:
    keys = sorted(table, key=lambda key: _FIRST.index(key) if key in _FIRST else len(_FIRST))
    return [((*place, key), table[key]) for key in keys]


def _stand_in(place: Place, value: Any) -> Any:
    """A substitute for a refused value, where leaving it out would hide more than the fault."""
    match place:
        case ("shape", int(index)):
            return {"name": f"(shape {index + 1})", "cells": ""}
        case ("level", int(index)):
            return {"puzzle": f"(level {index + 1})"}
        case ("round", int()):
            return {"outline": "IIII\n"}
        case (*_, "extends"):
            return "modern"
        case ("board",) if all(isinstance(row, str) for row in as_list(value)):
            neutral = {*GAP_MARKS, BLOCKED, "\n"}
            art = "\n".join(as_list(value))
            return "".join(mark if mark in neutral else GARBAGE for mark in art)
    return None


def put_back(faults: list[Fault], before: Tables, after: Tables) -> Tables:
    """Edited tables with the refused values in them again, except where the edit replaced one."""
    typed = after
    for fault in faults:
        place = _followed(fault.place, before, after)
        if place is not None and value_at(after, place) == value_at(before, fault.place):
            typed = with_value(typed, place, fault.value)
    return typed


def _followed(place: Place, before: Tables, after: Tables) -> Place | None:
    """Where a place is after an edit, which may have moved or removed the table that it is in."""
    found: Place = ()
    for depth, step in enumerate(place):
        old, new = value_at(before, place[:depth]), value_at(after, found)
        if isinstance(step, str):
            if new is not None and not isinstance(new, dict):
                return None
            found += (step,)
        elif (item := value_at(old, (step,))) in as_list(new):
            found += (as_list(new).index(item),)
        elif len(as_list(old)) == len(as_list(new)):
            found += (step,)
        else:
            return None
    return found
