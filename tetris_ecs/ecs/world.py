"""An esper world as an object."""

import itertools
import weakref
from typing import NewType

import esper

Entity = NewType("Entity", int)
NO_ENTITY = Entity(0)  # esper counts from 1.

_serials = itertools.count(1)


class World:
    """Owns one esper world, which `with world:` selects.

    esper's current world is a module global, and reading one game while another is current
    silently returns the other's data. So whatever calls esper selects its world first, and then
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


def _free(name: str) -> None:
    # This can run in the middle of another world's tick, so it must not switch worlds.
    try:
        esper.delete_world(name)
    except (KeyError, PermissionError):
        return  # Never entered, or selected by hand and so still in use.
