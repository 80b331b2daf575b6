"""One tick: the inputs come in, esper runs each system, and each one's events are delivered.

Events go through an ordered queue of our own, because esper keeps its handlers in a set, whose
order changes from one process to the next.
"""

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

# An event may cause others, but a chain this long, or a flood this large, will never end.
MAX_EVENT_CHAIN = 1_000
MAX_EVENTS = 200_000


def step(board: Board) -> None:
    """Take in the inputs, tick unless a question is still open, and tell the step's listeners."""
    world = board._world
    world.steps += 1
    world.inputs, world.inbox = world.inbox, []
    asking = world.states[Asking]
    try:
        with world:
            if not asking.questions:
                _tick(board, world.inputs)
            elif answer := hear_answer(asking, world.inputs):
                world.events.append(answer)
                put_off, asking.put_off = asking.put_off, []
                _tick(board, put_off)
    except (Exception, SystemExit) as error:
        fail(world, error)
    finally:
        for listener in world.step_listeners.copy():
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
    if world.timings is None:
        esper.process(board)
    else:
        _process_timed(board, world.timings)
    if world.queries[Locked,]:
        delete_scored_pieces(world)


def _sort_inputs(world: BoardWorld, inputs: Sequence[Input]) -> None:
    """Keys are left for `board.inputs`, and messages become events."""
    for each in inputs:
        if each[0] in KEY_LABELS:
            player = world.players[each[2] if len(each) > 2 else 0]
            world.key_inputs[player] = (*world.key_inputs.get(player, ()), each[:2])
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
    """One system's turn in one game: it sleeps, or is handed its data and run."""

    def __init__(self, world: BoardWorld, place: int) -> None:
        """It keeps no hold on the world, which esper would then keep alive for ever."""
        self.system = system = world.schedule.systems[place]
        self.when = system.declared.when
        self.second_turns = world.schedule.second_turns[place]
        self.sources: list[tuple[Any, Wanted]] = [
            (world.queries if isinstance(wanted, tuple) else world.states, wanted)
            for wanted in system.declared.wants
        ]
        self.ran_on = -1  # A tick.
        self.run = system.declared.run
        self.in_esper: esper.Processor = self
        if is_processor(self.run):
            self._stand_behind(self.run())

    def _stand_behind(self, own: esper.Processor) -> None:
        """A system that is a class is put in esper itself, so that `get_processor` finds it."""
        method, turn = own.process, self.process
        self.run = method if takes_board(method) else lambda board: method()
        # esper gives it the board. Another processor may call it as it was written.
        own.process = lambda board=None, *_: method() if board is None else turn(board)  # type: ignore[method-assign]
        self.in_esper = own

    def process(self, board: Board) -> None:
        world = board._world
        if world.has_mods:
            world.catch_up()
        if self.when:
            for kind, field, is_tick in self.when:
                value = getattr(world.states[kind], field) if field else world.queries[kind,]
                if value == world.ticks if is_tick else value:
                    break
            else:
                return
        arguments: list[object] = [board]
        for source, wanted in self.sources:
            arguments.append(source[wanted])
        outer, running = world.system, world.running
        world.system, world.running, self.ran_on = self.system, self.system.mod, world.ticks
        self.run(*arguments)
        if world.events:
            told = deliver(board)
            for event_kind, place in self.second_turns:
                if event_kind in map(type, told):
                    world.processors[place].process(board)
        world.system, world.running = outer, running


def add_processors(world: BoardWorld) -> None:
    """Give the selected world a processor for each system. Higher priorities run first."""
    for place, system in enumerate(world.schedule.systems):
        world.running = system.mod  # Its class may fail as it is made.
        world.processors.append(processor := SystemProcessor(world, place))
        esper.add_processor(processor.in_esper, priority=-place)
    world.running = NO_MOD


def _process_timed(board: Board, timings: dict[str, float]) -> None:
    """`esper.process`, with a running mean for each system. esper's own rounds to whole ms."""
    esper.clear_dead_entities()
    for processor in board._world.processors:
        start, name = time.perf_counter(), processor.system.name
        processor.process(board)
        taken = time.perf_counter() - start
        timings[name] = 0.95 * timings.get(name, taken) + 0.05 * taken


def deliver(board: Board) -> list[object]:
    """Hand out the waiting events in order, and then those that they cause. It gives them all."""
    world = board._world
    handlers, told, chain, count = world.schedule.handlers, list[object](), 0, 0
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
    result = world.states[Result]
    result.over, result.won, result.reason = True, False, "Stopped by an error"
    if mod_error is None:
        raise error
    raise mod_error from error
