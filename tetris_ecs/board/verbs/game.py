"""The part of `Board` that is about the game as a whole: time, chance, events and the end."""

from collections.abc import Iterable
from typing import Any

from tetris_ecs.board.blocks import Block, Position
from tetris_ecs.board.engine import Audience
from tetris_ecs.board.events import GameOver, StackWiped, Vanished
from tetris_ecs.board.player import Keys
from tetris_ecs.board.state import Assists, Result, Tally
from tetris_ecs.board.timing import Timing
from tetris_ecs.board.verbs.entities import EntityVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.speed import TICK

_NEVER = 10**9 * TICK


class GameVerbs(EntityVerbs):
    """Time, chance, events and the end."""

    @property
    def ticks(self) -> int:
        """The number of this tick, from 1."""
        return self._engine.ticks

    @property
    def over(self) -> bool:
        """Whether the game has ended. The tick on which it does still runs to its end."""
        return self._states[Result].over  # type: ignore[no-any-return]

    def row_cost(self) -> int:
        """How long gravity takes over one row at this level, where a tick is `TICK`."""
        if gravity := self._states[Timing].gravity:
            # Rounded down, so that a fraction such as 6 / 256 is never a tick late.
            return max(1, int(min(TICK / gravity, _NEVER) / self.setup.speed))
        costs = self._engine.row_costs
        index: int = self._states[Tally].level - self._engine.first_level
        return costs[index] if -len(costs) <= index < len(costs) else costs[-1]

    def lock_delay(self) -> int:
        """How many ticks a piece may rest before it locks: by `Timing`, or else by the rules."""
        if self._states[Assists].waits and self._is_waiting():
            return _NEVER
        ticks: int | None = self._states[Timing].lock_ticks
        return self.rules.lock.delay_ticks if ticks is None else ticks

    def _is_waiting(self) -> bool:
        """With gravity off and no hard drop, time runs while soft drop is held, to let it lock."""
        is_pushed = any(Action.SOFT_DROP in keys.held for _, (keys,) in self.query(Keys))
        return Action.HARD_DROP in self.actions or not is_pushed

    def roll(self, n: int) -> int:
        """A random number from 0 to `n - 1`, from the stream of the mod that is running."""
        if not isinstance(n, int) or n < 1:
            raise TetrisError(f"board.roll needs a whole number of 1 or more, not {quote(n)}")
        engine = self._engine
        engine.check_writable()
        return engine.streams.roll(engine.running.replaces or engine.running.name, n)

    def emit(self, event: object) -> None:
        """Tell every handler of this event's class, once the running system has finished."""
        self._engine.check_writable()
        if isinstance(event, type):
            raise TetrisError(f"emit an event, not its class: board.emit({event.__name__}())")
        self._engine.events.append(event)

    def send(self, message: Any, *, to: Audience = "all") -> None:
        """Deliver a message to the other boards of a match, or to one opponent, a tick later."""
        self._engine.check_writable()
        if to not in ("one", "all"):
            raise TetrisError(f'send to "one" or "all", not {quote(to)}')
        plain = self._engine.as_input(message)
        if self._engine.outbox is not None:
            self._engine.outbox.append((to, plain))

    def describe(self, blocks: Iterable[Entity]) -> Vanished:
        """The `Position` and `Block` of blocks that are about to go, for the event that tells."""
        return tuple([(self.get(each, Position), self.get(each, Block)) for each in blocks])

    def end(self, reason: str, *, won: bool = False) -> None:
        """End the game. The tick runs to its end, so that the last lock still scores."""
        self._engine.check_writable()
        result = self[Result]
        if not result.over:
            result.over, result.won, result.reason = True, bool(won), str(reason)
            self.emit(GameOver(result.won, result.reason))

    def top_out(self, reason: str) -> None:
        """Lose because the stack is too high or, in a mode with no loss, start an empty one."""
        if not self.setup.mode.no_loss:
            self.end(reason)
        elif rows := range(self._sight.top()):
            self.emit(StackWiped(self.describe(e for y in rows for e in self._sight.row(y))))
            self._sight.remove_rows(rows)
