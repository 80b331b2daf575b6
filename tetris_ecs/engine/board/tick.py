"""One tick: the inputs come in, esper runs each system, and what has been scored is deleted."""

from collections.abc import Sequence
from typing import NoReturn

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import GameOver
from tetris_ecs.engine.board.locks import bring_in_late_lock, delete_scored_pieces
from tetris_ecs.engine.board.messages import (
    KEY_LABELS,
    MOMENT,
    POINTER,
    Forfeited,
    Input,
    Inspected,
    PointerMoved,
)
from tetris_ecs.engine.board.piece import Locked
from tetris_ecs.engine.board.processors import deliver, process_timed
from tetris_ecs.engine.board.questions import Asking, hear_answer
from tetris_ecs.engine.board.repeats import has_fractional_waits, repeat_held_keys
from tetris_ecs.engine.board.state import Ending, Inspection, LateLock, Tally
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.modding.blame import as_mod_error
from tetris_ecs.engine.modding.schedule import NO_MOD
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr


def step(board: Board) -> None:
    """Take in the inputs, run a tick unless a question is open, and call the step's listeners."""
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
            deferred, asking.deferred = asking.deferred, []
            _tick(board, deferred)
    except (Exception, SystemExit) as error:
        fail(world, error)
    finally:
        esper.switch_world(outer)
        for listener in world.step_listeners.copy():  # One may remove itself.
            listener(world)


def _tick(board: Board, inputs: Sequence[Input]) -> None:
    world = board._world
    world.ticks += 1
    if world.states[LateLock].waiting is not None:
        bring_in_late_lock(world)
    world.key_inputs = {}
    if inputs:
        _sort_inputs(world, inputs)
    if world.schedule.repeating:
        repeat_held_keys(world)
    if world.events:
        deliver(board)
    if world.is_watched:
        _delete_dying(world)
    if world.timings is None:
        esper.process(board)
    else:
        process_timed(board, world.timings)
    world.system, world.running = None, NO_MOD
    if world.queries[Locked,]:
        delete_scored_pieces(world)


def _delete_dying(world: BoardWorld) -> None:
    """Delete what a mod has given to `esper.delete_entity` since the last tick began."""
    try:
        esper.clear_dead_entities()
    except KeyError as error:
        problem = f"esper.delete_entity was given {error}, which is not an entity, or has gone"
        raise TetrisError(problem) from None
    world.catch_up()


def _sort_inputs(world: BoardWorld, inputs: Sequence[Input]) -> None:
    """Sort a tick's inputs: keys are left for `board.inputs`, and the rest become events."""
    moment, world.moments = 0, {}
    for each in inputs:
        if each[0] in KEY_LABELS:
            player = world.players[each[2] if len(each) > 2 else 0]
            keys = world.key_inputs.setdefault(player, [])
            if moment and has_fractional_waits(world, player):
                world.moments[player, len(keys)] = moment / 100
            keys.append(each[:2])
            moment = 0
            continue
        if each[0] == MOMENT:
            moment = each[1]
            continue
        if each[0] == POINTER:
            player = world.players[each[3] if len(each) > 3 else 0]
            world.events.append(PointerMoved(player, each[1], each[2]))
            continue
        message = world.schedule.messages[each[0]](*each[1:])
        world.events.append(message)
        # These two are not left to a handler, which a mod could replace.
        if isinstance(message, Inspected):
            world.states[Inspection].gravity_frozen = bool(message.gravity_frozen)
            world.states[Tally].cheated = True
        elif isinstance(message, Forfeited) and not (result := world.states[Ending]).over:
            result.over, result.reason = True, tr("Forfeited")
            world.events.append(GameOver(False, result.reason))


def fail(world: BoardWorld, error: BaseException) -> NoReturn:
    """End the game and raise the error, since a tick that stopped half way cannot be resumed."""
    mod_error = as_mod_error(error, world.running, world.schedule.mods, world.ticks)
    world.events.clear()
    world.system, world.running = None, NO_MOD
    if world.is_watched:
        world.catch_up()
    result = world.states[Ending]
    result.over, result.won, result.reason = True, False, tr("Stopped by an error")
    if mod_error is None:
        raise error
    raise mod_error from error
