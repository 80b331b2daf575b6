"""Copies of components, for a program that reads a game from outside."""

import copy
from typing import Any, TypeVar

from tetris_ecs.engine.board.blocks import Neighbours
from tetris_ecs.engine.ecs.codecs import codec_for

T = TypeVar("T")


class SameIds(dict[int, int]):
    """A mapping of entities for a codec, which leaves every id as it is."""

    def get(self, entity: int, default: Any = None) -> int:
        return entity

    __missing__ = get


def detached(component: Any, kind: type[T]) -> T:
    """A copy of a component, as an instance of `kind`, sharing nothing mutable with the game."""
    if isinstance(kind, type) and not isinstance(component, kind):
        # The program has imported the mod's file, and so has a class of its own for this.
        plain = codec_for(type(component)).pack(component, SameIds())
        component = codec_for(kind).unpack(plain, SameIds())
    elif isinstance(component, Neighbours):  # There may be 40,000, and `deepcopy` is slow.
        component = Neighbours(component.left, component.right, component.up, component.down)
    elif not isinstance(component, tuple):
        component = copy.deepcopy(component)
    return component  # type: ignore[no-any-return]
