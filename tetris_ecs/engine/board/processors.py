"""Wraps each system as an esper processor, and delivers the events that the systems emit.

Events go through an ordered queue of our own, because esper keeps its handlers in a set, whose
order changes from one process to the next.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import esper

from tetris_ecs.engine.board.world import BoardWorld, TimedTurn
from tetris_ecs.engine.ecs.declaring import takes_board
from tetris_ecs.engine.ecs.system import Wanted, When
from tetris_ecs.engine.modding.schedule import NO_MOD, System
from tetris_ecs.rules.errors import TetrisError, quote, suggest

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board

TurnFunction = Callable[["Board"], None]
Run = Callable[..., object]  # A system's own function, of `board` and then its data.

# An event may cause others, but a chain this long, or a flood this large, will never end.
MAX_EVENT_CHAIN = 1_000
MAX_EVENTS = 200_000


class SystemProcessor(esper.Processor):
    """The esper processor of a system that is a function."""

    def __init__(self, turn: TurnFunction) -> None:
        self.process = turn  # type: ignore[method-assign]


def add_processors(world: BoardWorld) -> None:
    """Give the selected world a processor for each system. Higher priorities run first."""
    for place, system in enumerate(world.schedule.systems):
        if system.is_class:
            world.running = system.mod  # Its own code runs as it is made.
            processor, run = _own_processor(world, system)
            world.running = NO_MOD
        else:
            run = system.declared.run
            processor = SystemProcessor(_turn_of(world, system, run))
        world.processors.append(processor)
        world.functions.append(run)
        esper.add_processor(processor, -place)


def _turn_of(world: BoardWorld, system: System, run: Run) -> TurnFunction:
    """The function that esper calls for a system on each tick.

    It passes the system its data, runs it, and delivers its events. It must hold no reference to
    the world itself, which esper would then keep alive for ever.
    """
    sources = [(_source_of(world, wanted), wanted) for wanted in system.declared.wants]

    def turn(board: Board) -> None:
        world, arguments = board._world, [board]
        world.system = system
        world.running = system.mod
        for source, wanted in sources:
            arguments.append(source[wanted])
        run(*arguments)
        if world.events:
            delivered = deliver(board)
            for event_kind, place in system.second_turns:
                if event_kind in map(type, delivered):
                    _nest(world.processors[place].process, board)
        if world.is_watched:
            world.catch_up()

    return _asleep_until(world, system.declared.when, turn)


def _asleep_until(
    world: BoardWorld, conditions: Sequence[When], turn: TurnFunction
) -> TurnFunction:
    """Wrap a turn so that it is taken only if one of the conditions holds, or there are none."""
    if not conditions:
        return turn
    (kind, field, is_tick), *others = conditions
    states, queries = world.states, world.queries
    otherwise = _asleep_until(world, others, turn) if others else None

    def turn_if_awake(board: Board) -> None:
        value = getattr(states[kind], field) if field else queries[kind,]
        if (value == board._world.ticks) if is_tick else value:
            turn(board)
        elif otherwise:
            otherwise(board)

    return turn_if_awake


def _source_of(world: BoardWorld, wanted: Wanted) -> Mapping[Any, Any]:
    return world.queries if isinstance(wanted, tuple) else world.states


def _own_processor(world: BoardWorld, system: System) -> tuple[esper.Processor, Run]:
    """An instance of a system that is a class, and its method as a function of `board`.

    esper holds the instance itself, so that `esper.get_processor` finds it.
    """
    processor = system.declared.run()
    method = processor.process
    run = method if takes_board(method) else lambda board: method()
    turn = _turn_of(world, system, run)

    def process(*arguments: Any, **named: Any) -> None:
        """Take a turn if given the board alone, as by esper.

        Otherwise call it as it was written.
        """
        if len(arguments) == 1 and not named:
            _nest(turn, arguments[0])
        else:
            method(*arguments, **named)

    processor.process = process
    return processor, run


def _nest(turn: TurnFunction, board: Board) -> None:
    """Run one system's turn in the middle of another's."""
    world = board._world
    outer = world.system, world.running
    if world.is_watched:
        world.catch_up()
    turn(board)
    world.system, world.running = outer


def run_system(board: Board, name: str) -> None:
    """Run another system now, by its name, such as "gravity". One that is asleep is skipped."""
    world = board._world
    world.check_writable()
    names = [system.name for system in world.schedule.systems]
    if name not in names:
        raise TetrisError(f"{quote(name)} is no system of this game. {suggest(name, names)}")
    system, run = world.schedule.systems[names.index(name)], world.functions[names.index(name)]

    def call(board: Board) -> None:
        caller, world.running = world.running, system.mod
        run(board, *[_source_of(world, wanted)[wanted] for wanted in system.declared.wants])
        world.running = caller

    _asleep_until(world, system.declared.when, call)(board)


def deliver(board: Board) -> list[object]:
    """Call the handlers of the waiting events, and of those that they cause. Returns them all."""
    world = board._world
    handlers, chain, count = world.schedule.handlers, 0, 0
    delivered: list[object] = []
    while events := world.events:
        world.events = []
        delivered += events
        for event in events:
            for listener in world.event_listeners:
                listener(event)
            for mod, handler in handlers.get(type(event), ()):
                world.running = mod
                handler(board, event)
        if world.events:
            chain, count = chain + 1, count + len(world.events)
            if chain > MAX_EVENT_CHAIN or count > MAX_EVENTS:
                name = type(world.events[0]).__name__
                raise TetrisError(f"an endless chain of {name} events was stopped")
    world.running = NO_MOD
    return delivered


def process_timed(board: Board, timings: dict[str, TimedTurn]) -> None:
    """Run every system, as `esper.process` does, and time each one for the inspector.

    esper's own `timed_process` rounds to whole milliseconds.
    """
    world = board._world
    for system, processor in zip(world.schedule.systems, world.processors):
        woken: list[Board] = []
        _asleep_until(world, system.declared.when, woken.append)(board)
        start = time.perf_counter()
        processor.process(board)
        seconds = time.perf_counter() - start
        if system.name in timings:
            seconds = 0.95 * timings[system.name].seconds + 0.05 * seconds
        timings[system.name] = TimedTurn(seconds, slept=not woken)
