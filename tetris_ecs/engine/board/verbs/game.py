"""The verbs about the game as a whole: time, chance, events and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tetris_ecs.engine.board import sight
from tetris_ecs.engine.board.events import GameOver, StackWiped
from tetris_ecs.engine.board.messages import as_input
from tetris_ecs.engine.board.player import Keys
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.state import Assists, Ending, Tally
from tetris_ecs.engine.board.timing import Timing
from tetris_ecs.engine.board.world import Audience
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.speed import TICK
from tetris_ecs.rules.translatable import as_text

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board

_NEVER = 10**9 * TICK


def beat_at(board: Board, tick: int) -> float:
    """The beats that have passed by a tick. Nothing is added up, so it cannot drift."""
    presenting: Presenting = board._world.states[Presenting]
    tempo = presenting.tempo or board.setup.mode.tempo
    return max(0, tick - presenting.since) * tempo / (60 * board.ticks_per_second)


def on_beat(board: Board, parts: float = 1) -> bool:
    """Whether a beat begins on this tick, or one of so many parts of a beat. One does on tick 1."""
    if isinstance(parts, bool) or not isinstance(parts, int | float) or not 0 < parts <= 1000:
        raise TetrisError(f"a beat has more than 0 parts, and at most 1000, not {quote(parts)}")
    tick = board.ticks
    is_first = tick == board._world.states[Presenting].since + 1
    return is_first or int(beat_at(board, tick) * parts) > int(beat_at(board, tick - 1) * parts)


def row_cost(board: Board) -> int:
    """The time that gravity takes to move a piece one row, in units where a tick is `TICK`."""
    world = board._world
    if world.is_watched:
        world.catch_up()
    if gravity := world.states[Timing].gravity:
        # Rounded down, so that a fraction such as 6 / 256 is never a tick late.
        return max(1, int(min(TICK / gravity, _NEVER) / board.setup.speed))
    costs = world.row_costs
    index: int = world.states[Tally].level - board.rules.level.first
    return costs[index] if -len(costs) <= index < len(costs) else costs[-1]


def lock_delay(board: Board) -> int:
    """The ticks that a piece may rest before it locks: from `Timing`, or else from the rules."""
    if is_time_stopped(board):
        return _NEVER
    ticks = board[Timing].lock_ticks
    return board.rules.lock.delay_ticks if ticks is None else ticks


def is_time_stopped(board: Board) -> bool:
    """Whether gravity is off for practice. With no hard drop, a held soft drop lets time run."""
    if not board._world.states[Assists].waits:
        return False
    is_pushed = any(Action.SOFT_DROP in keys.held for _, (keys,) in board.query(Keys))
    return Action.HARD_DROP in board.actions or not is_pushed


def roll(board: Board, n: int) -> int:
    """A random number from 0 to `n - 1`, from the stream of the mod that is running."""
    if not isinstance(n, int) or n < 1:
        raise TetrisError(f"board.roll needs a whole number of 1 or more, not {quote(n)}")
    world = board._world
    world.check_writable()
    return world.streams.roll(world.running.replaces or world.running.name, n)


def emit(board: Board, event: object) -> None:
    """Queue an event. Its handlers are called once the running system has finished."""
    board._world.check_writable()
    if isinstance(event, type):
        raise TetrisError(f"emit an event, not its class: board.emit({event.__name__}())")
    board._world.events.append(event)


def send(board: Board, message: Any, *, to: Audience = "all") -> None:
    """Deliver a message to the other boards of a match, or to one opponent, a tick later."""
    world = board._world
    world.check_writable()
    if to not in ("one", "all"):
        raise TetrisError(f'send to "one" or "all", not {quote(to)}')
    plain = as_input(world.schedule, message)
    if world.outbox is not None:
        world.outbox.append((to, plain))


def end(board: Board, reason: str, *, won: bool = False) -> None:
    """End the game. The tick runs to its end, so that the last lock still scores."""
    board._world.check_writable()
    result = board[Ending]
    if not result.over:
        result.over, result.won, result.reason = True, bool(won), as_text(reason)
        board.emit(GameOver(result.won, result.reason))


def top_out(board: Board, reason: str) -> None:
    """Lose the game because the stack is too high. In a mode with no loss, empty the stack."""
    if not board.setup.mode.no_loss:
        board.end(reason)
    elif rows := range(board._world.cells.top()):
        board.emit(StackWiped(board.describe(board.stack)))
        sight.remove_rows(board._world, rows)
