"""An esper world as an object."""

import itertools
import weakref
from typing import Any, NewType

import esper

Entity = NewType("Entity", int)

_serials = itertools.count(1)


class World:
    """Owns one esper world, which `with world:` selects.

    esper's current world is a module global, and reading one game while another is current
    silently returns the other's data. So every entry point, reads included, selects its world and
    restores the previous one. esper is not thread safe: use worlds from one thread only.
    """

    __slots__ = ("__weakref__", "_outer", "name")

    def __init__(self) -> None:
        self.name = f"tetris-ecs-{next(_serials)}"
        self._outer: list[str] = []
        weakref.finalize(self, _free, self.name).atexit = False

    def __enter__(self) -> None:
        outer = esper.current_world
        self._outer.append(outer)
        if outer != self.name:
            esper.switch_world(self.name)

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        outer = self._outer.pop()
        if outer != esper.current_world:
            esper.switch_world(outer)


def component_tables() -> dict[int, dict[type, Any]]:
    """The current world's own table of each entity's components, by their classes.

    This is private to esper. Replacing a component there, and then calling `esper.clear_cache`, is
    a fifth of the cost of `esper.add_component`, which is paid for every block that moves.
    """
    return esper._entities


def _free(name: str) -> None:
    # This can run in the middle of another world's tick, so it must not switch worlds.
    try:
        esper.delete_world(name)
    except (KeyError, PermissionError):
        return  # Never entered, or selected by hand and so still in use.
