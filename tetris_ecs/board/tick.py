"""One tick: the inputs come in, esper runs each system, and each one's events are delivered.

Events go through an ordered queue of our own, because esper keeps its handlers in a set, whose
order changes from one process to the next.
"""

from collections.abc import Mapping
from tetris_ecs.ecs.system import When
from collections.abc import Callable
from tetris_ecs.ecs.schedule import System
import time
from collections.abc import Sequence
from typing import Any, NoReturn

import esper

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import GameOver
from tetris_ecs.board.locks import bring_in_late_lock, delete_scored_pieces
from tetris_ecs.board.messages import KEY_LABELS, Forfeited, Input, Inspected
from tetris_ecs.board.piece import Locked
from tetris_ecs.board.questions import Asking, hear_answer
from tetris_ecs.board.state import Inspection, LateLock, Result, Tally
from tetris_ecs.board.world import BoardWorld
from tetris_ecs.ecs.blame import as_mod_error
from tetris_ecs.ecs.declaring import is_processor, takes_board
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.schedule import NO_MOD
from tetris_ecs.ecs.system import Wanted

Turn = Callable[[Board], None]

# An event may cause others, but a chain this long, or a flood this large, will never end.
MAX_EVENT_CHAIN = 1_000
MAX_EVENTS = 200_000


def step(board: Board) -> None:
    """Take in the inputs, tick unless a question is still open, and tell the step's listeners."""
    world, outer = board._world, esper.current_world
    world.steps += 1
    world.inputs, world.inbox = world.inbox, []
    asking = world.states[Asking]
    esper.switch_world(world.name)
    try:
        if not asking.questions:
            _tick(board, world.inputs)
        elif answer := hear_answer(asking, world.inputs):
            world.events.append(answer)
            put_off, asking.put_off = asking.put_off, []
            _tick(board, put_off)
    except (Exception, SystemExit) as error:
        fail(world, error)
    finally:
        esper.switch_world(outer)
        for listener in world.step_listeners:
            listener(world)


def _tick(board: Board, inputs: Sequence[Input]) -> None:
    world = board._world
    world.ticks += 1
    if world.states[LateLock].waiting is not None:
        bring_in_late_lock(world)
    world.key_inputs = {}
    if inputs:
        _sort_inputs(world, inputs)
    if world.events:
        deliver(board)
    if world.has_mods:  # What a mod has told esper to delete goes now.
        esper.clear_dead_entities()
        world.catch_up()
    if world.timings is None:
        esper.process(board)
    else:
        _process_timed(board, world.timings)
    world.system, world.running = None, NO_MOD
    if world.queries[Locked,]:
        delete_scored_pieces(world)


def _sort_inputs(world: BoardWorld, inputs: Sequence[Input]) -> None:
    """Keys are left for `board.inputs`, and messages become events."""
    for each in inputs:
        if each[0] in KEY_LABELS:
            player = world.players[each[2] if len(each) > 2 else 0]
            world.key_inputs.setdefault(player, []).append(each[:2])
            continue
        message = world.schedule.messages[each[0]](*each[1:])
        world.events.append(message)
        # These two are not left to a handler, which a mod could replace.
        if isinstance(message, Inspected):
            world.states[Inspection].gravity_frozen = bool(message.gravity_frozen)
            world.states[Tally].cheated = True
        elif isinstance(message, Forfeited) and not (result := world.states[Result]).over:
            result.over, result.reason = True, "Forfeited"
            world.events.append(GameOver(False, result.reason))


class SystemProcessor(esper.Processor):
    """The esper processor of a system that is a function."""

    def __init__(self, turn: Turn) -> None:
        self.process = turn  # type: ignore[assignment,method-assign]


def add_processors(world: BoardWorld) -> None:
    """Give the selected world a processor for each system. Higher priorities run first."""
    for place, system in enumerate(world.schedule.systems):
        if system.is_class:
            world.running = system.mod  # Its own code runs as it is made.
            processor = _own_processor(world, system)
            world.running = NO_MOD
        else:
            processor = SystemProcessor(_turn_of(world, system, system.declared.run))
        world.processors.append(processor)
        esper.add_processor(processor, -place)


def _turn_of(world: BoardWorld, system: System, run: Callable[..., object]) -> Turn:
    """What esper calls for a system on each tick: hand it its data, run it, deliver its events.

    It must not hold the world itself, which esper would then keep alive for ever.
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
            told = deliver(board)
            for event_kind, place in system.second_turns:
                if event_kind in map(type, told):
                    world.nest(world.processors[place].process, board)
        if world.has_mods:
            world.catch_up()

    return _asleep_until(world, system.declared.when, turn) if system.declared.when else turn


def _asleep_until(world: BoardWorld, conditions: Sequence[When], turn: Turn) -> Turn:
    """The turn, taken only if the first of these conditions holds, or else one of the others."""
    (kind, field, is_tick), *others = conditions
    states, queries = world.states, world.queries
    otherwise = _asleep_until(world, others, turn) if others else None

    def turn_if_awake(board: Board) -> None:
        value = getattr(states[kind], field) if field else queries[kind,]
        if value == board._world.ticks if is_tick else value:
            turn(board)
        elif otherwise:
            otherwise(board)

    return turn_if_awake


def _source_of(world: BoardWorld, wanted: Wanted) -> Mapping[Any, Any]:
    return world.queries if isinstance(wanted, tuple) else world.states


def _own_processor(world: BoardWorld, system: System) -> esper.Processor:
    """An instance of a system that is a class. esper holds it, so `get_processor` finds it."""
    processor = system.declared.run()
    method = processor.process
    turn = _turn_of(world, system, method if takes_board(method) else lambda board: method())

    def process(board: Board | None = None, *_: object) -> None:
        """esper gives it the board. Another system may call it as it was written."""
        if board is None:
            method()
        else:
            board._world.nest(turn, board)

    processor.process = process
    return processor  # type: ignore[no-any-return]


def _process_timed(board: Board, timings: dict[str, float]) -> None:
    """`esper.process`, with a running mean for each system. esper's own rounds to whole ms."""
    world = board._world
    for system, processor in zip(world.schedule.systems, world.processors, strict=True):
        start = time.perf_counter()
        processor.process(board)
        taken = time.perf_counter() - start
        timings[system.name] = 0.95 * timings.get(system.name, taken) + 0.05 * taken


def deliver(board: Board) -> list[object]:
    """Hand out the waiting events in order, and then those that they cause. It gives them all."""
    world = board._world
    handlers, chain, count = world.schedule.handlers, 0, 0
    told: list[object] = []
    while events := world.events:
        world.events = []
        told += events
        for event in events:
            for listener in world.event_listeners:
                listener(event)
            for world.running, handler in handlers.get(type(event), ()):
                handler(board, event)
        if world.events:
            chain, count = chain + 1, count + len(world.events)
            if chain > MAX_EVENT_CHAIN or count > MAX_EVENTS:
                name = type(world.events[0]).__name__
                raise TetrisError(f"an endless chain of {name} events was stopped")
    world.running = NO_MOD
    return told


def fail(world: BoardWorld, error: BaseException) -> NoReturn:
    """End the game with an error, since a tick that stopped half way cannot be gone on from."""
    mod_error = as_mod_error(error, world.running, world.schedule.mods, world.ticks)
    world.events.clear()
    world.system, world.running = None, NO_MOD
    if world.has_mods:
        world.catch_up()
    result = world.states[Result]
    result.over, result.won, result.reason = True, False, "Stopped by an error"
    if mod_error is None:
        raise error
    raise mod_error from error
