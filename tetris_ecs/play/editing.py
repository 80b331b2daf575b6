"""`Game.edit`: lends a program the board's own verbs between two ticks, to set up a test."""

import contextlib
from collections.abc import Iterator
from typing import Any, cast

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.processors import deliver
from tetris_ecs.engine.board.snapshot import packed_kind, packed_state
from tetris_ecs.engine.board.tick import fail
from tetris_ecs.engine.board.world import BoardWorld, world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Declared
from tetris_ecs.engine.modding.schedule import NO_MOD, BuiltIn, System
from tetris_ecs.engine.modding.setting import Setting
from tetris_ecs.play.detaching import SameIds, detached

# An edit counts as the end of the tick before, so the next tick scores its locks and clears.
_EDIT = System("edit", Phase.SPAWN, NO_MOD, Declared(lambda board: None), BuiltIn(NO_MOD))


@contextlib.contextmanager
def editing(board: Board) -> Iterator[Board]:
    """A context in which a board may be changed. Its events are delivered at the end."""
    world = world_of(board)
    with world:
        world.system = _EDIT
        try:
            yield cast(Board, TranslatingBoard(board))
        finally:
            _remake_mods_data(world)
            try:
                deliver(board)
            except (Exception, SystemExit) as error:
                fail(world, error)
            world.system = None


class TranslatingBoard:
    """A board that also takes the classes and settings which a test has imported from a mod.

    A game runs a mod's file for itself, so it has other objects of the same names.
    """

    _board: Board

    def __init__(self, board: Board) -> None:
        vars(self)["_board"] = board

    def __getattr__(self, name: str) -> Any:
        member, world = getattr(self._board, name), world_of(self._board)
        if not callable(member):
            return member
        return lambda *given, **named: member(
            *[_translated(world, each) for each in given],
            **{key: _translated(world, each) for key, each in named.items()},
        )

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._board, name, value)

    def __getitem__(self, key: Any) -> Any:
        return self._board[_translated(world_of(self._board), key)]


def _translated(world: BoardWorld, value: Any) -> Any:
    """The game's own version of a class, an instance or a setting. Anything else is unchanged."""
    if isinstance(value, type):
        return _own_class(world, value)
    if isinstance(value, Setting) and value not in world.settings:
        alike = [each for each in world.settings if each.name == value.name]
        return alike[0] if len(alike) == 1 else value
    own = _own_class(world, type(value))
    return value if own is type(value) else detached(value, own)


def _own_class(world: BoardWorld, kind: type) -> type:
    """The game's own class for a component, a state or an event."""
    schedule = world.schedule
    own: type = schedule.own_class(kind)
    if any(own in known for known in (schedule.components, schedule.states, schedule.handlers)):
        return own
    events = (each for each in (*schedule.handlers, *schedule.labels))
    return next((each for each in events if each.__qualname__ == kind.__qualname__), kind)


def _remake_mods_data(world: BoardWorld) -> None:
    """Make the mods' states and components again, as a copy of the game would.

    A field may have been given an imported enum or record, which the mod would not know as its own.
    """
    ids = SameIds()
    for mod in world.schedule.mods:
        for kind, codec in mod.states.items():
            world.states[kind] = codec.unpack(packed_state(world, kind, ids), ids)
            world.add(world.entity, world.states[kind])
        for kind, codec in mod.components.items():
            for entity, data in packed_kind(world, kind, ids):
                world.add(Entity(entity), codec.unpack(data, ids))
