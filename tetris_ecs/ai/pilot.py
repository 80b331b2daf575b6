"""`Pilot`: presses the keys for a bot.

It taps at most one a tick, so its games replay as usual.
"""

import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.look_ahead import LookAheadBot
from tetris_ecs.ai.paths import path_to
from tetris_ecs.ai.roster import MadeBot, bot_for
from tetris_ecs.ai.seated import SeatedBot
from tetris_ecs.ai.thinkers import blaming
from tetris_ecs.ai.threat import meter_of
from tetris_ecs.ai.view import View, claimed_cells, view_of
from tetris_ecs.engine.board.events import GarbageRose, MoveRefused, PieceLocked, PieceMoved
from tetris_ecs.engine.board.intents import Source
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.questions import IGNORE_KEYS_STEPS, Asking
from tetris_ecs.engine.board.state import Assists, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.play.game import Game
from tetris_ecs.play.placing import pick_focus, queue_taps
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.speed import TICK

if TYPE_CHECKING:
    from tetris_ecs.ai.tbp.messages import Forfeit

SLOWEST_PRESS_TICKS = 10
STILL_TICKS = 2  # A stack that has not changed for so long is at rest.
LEAST_FALL_TICKS = 60  # A piece needs so long to be thought about and steered.
LEAST_PRESSING_TICKS = 6  # Enough to hold, turn and shift most pieces.
PRESSES_AFTER_HOLD = 5  # A guess, since the way is found only once the other piece is in play.
STAGGER_TICKS = 3  # A lock, the next piece and its search each cost a frame some time.
MOST_DODGES = 2  # For one piece, or two bots could give way to each other for ever.


class Pilot:
    """Plays one game for a bot, by turning its plans into key presses at its pace.

    Before each tick, call `think` for as long as can be spared, and then `act`.
    """

    # These differ only in `OutsidePilot`.
    is_outside = False
    forfeit: "Forfeit | None" = None
    given_name = ""

    def __init__(
        self,
        game: Game,
        bot: str | MadeBot,
        pace: float | None = None,
        opening: int | None = None,
        player: int = 0,
    ) -> None:
        """Seat a bot at a game, as this `player` of a shared board.

        `opening` is the number of the place for its first piece. Bots of one kind, dealt the same
        pieces, would mirror each other, so give each a different one. It also staggers their drops.
        """
        self._opening, self._player = opening, player
        self.game, self.board, self._world = game, game.board, world_of(game)
        if isinstance(bot, str):
            bot = bot_for(bot, game.recipe)
        self.bot, self._mod = bot
        if isinstance(self.bot, SeatedBot):
            with blaming(self._mod):
                self.bot._sit(game)
        self._period = self.board.ticks_per_second / (pace or self.bot.pieces_per_second)
        self._search: Iterator[Plan | None] | None = None
        self._plan: Plan | None = None
        self._path: list[str] | None = None
        self._planned_for: object = None  # The `situation` for which the plan was made.
        self.locks = 0  # Of its own pieces.
        self._rises = self._dodges = 0
        self._paced_for, self._is_new = -1, False  # The count of locks when the pace was last set.
        self._drop_on = self._press_on = self._decide_on = self._draft_on = 0.0
        self._predicts = any(mod.predictors for mod in self._world.schedule.mods)
        self._stack_seen = (-STILL_TICKS, 0)  # The tick of its latest change, and its revision.
        self.is_dropping = False  # Its last `act` pressed a drop.
        self._world.event_listeners.append(self._hear)

    @property
    def advice(self) -> Plan | None:
        """The bot's plan once it is final, and None until then."""
        return None if self._search is not None else self._plan

    @property
    def situation(self) -> object:
        """A value that changes whenever the bot must think again: the stack, or waiting garbage."""
        return self._stack_situation, meter_of(self.board)

    @property
    def _stack_situation(self) -> tuple[int, int]:
        """A value that changes with the stack.

        Looking ahead on copies is too slow to begin again at each change of a stack that may never
        be still, as sand is not. For such a bot, only a lock or a rise of garbage is a change.
        """
        is_slow = isinstance(self.bot, LookAheadBot) or self.bot.is_given_the_game
        return self.board[Tally].pieces, self._rises if is_slow else self._world.cells.revision

    @property
    def _piece(self) -> Entity | None:
        return self.board.piece_of(self.board.players[self._player])

    def is_ready(self) -> bool:
        """Whether play can start."""
        return True

    def is_waiting(self) -> bool:
        """Whether another process is thinking for the bot, which `think` does not report."""
        return False

    def pause(self) -> None:
        """Stop thinking while the board is paused. The next `think` takes up the work again."""

    def close(self) -> None:
        """Release whatever the bot holds, once the game has ended or has been left."""

    def think_again(self) -> None:
        self._planned_for = None

    def _hear(self, event: object) -> None:
        if type(event) is PieceMoved:
            is_own = self._piece in (None, event.piece)  # Another piece is never in the way.
            if is_own and event.intent.source is not Source.PRESS and (self._path or event.dx):
                self._path = None
        elif type(event) is MoveRefused:
            if event.intent.source is Source.PRESS and self._piece in (None, event.piece):
                self._path = None
        elif type(event) is PieceLocked:
            self.locks += self.board.player_of(event.piece) == self.board.players[self._player]
        elif type(event) is GarbageRose:
            self._rises += 1

    def think(self) -> bool:
        """Do a small piece of the bot's search. Returns False if there was none to do."""
        if self.game.over:
            return False
        if self._piece is not None and self._planned_for != (situation := self.situation):
            if self._waits_for_stillness():
                return False
            self._planned_for = situation
            self._start()
        if self._piece is None or self._search is None:
            return self.bot.think_ahead()
        search, self._search = self._search, None  # It stays None if the bot fails.
        with blaming(self._mod):
            for plan in itertools.islice(search, 1):
                self._search, self._plan = search, plan or self._plan
        return True

    def _waits_for_stillness(self) -> bool:
        """Whether to let the stack come to rest first, while the piece is still well above it.

        A copy plays the stack out, but a mod's prediction can only look at it.
        """
        if not self._predicts or self.board[Assists].waits:
            return False
        if self._stack_seen[1] != (revision := self._world.cells.revision):
            self._stack_seen = self.board.ticks, revision
        rows = self.board.room_below(self._piece)
        has_time = rows * self.board.row_cost() > LEAST_FALL_TICKS * TICK
        return has_time and self.board.ticks < self._stack_seen[0] + STILL_TICKS

    def _start(self) -> None:
        board = self.board
        self._keep_pace()
        self.view = view = view_of(self.game, self._player, max(self._drop_on, board.ticks + 1))
        self._search, self._plan, self._path = self._plans(view), None, None
        if self._opening is not None and not board[Tally].pieces:
            drops = view.rests(view.stack, *view.starts[0][:3], False)
            by_cells = {rest.bits: rest for rest in reversed(drops)}
            rests = [by_cells[bits] for bits in sorted(by_cells)]
            self._search = iter([Plan(False, rests[self._opening % len(rests)])])
        # The ticks before the piece is down among the stack, where it can no longer go anywhere.
        room = max(0, self._state().y - view.moves.grid.top(view.stack))
        spare = board.lock_delay() if view.sinks else room * board.row_cost() / TICK
        self._gap = max(1, min(SLOWEST_PRESS_TICKS, self._period / 12, spare / 16))
        self._draft_on = board.ticks + spare / 2
        # A search may go on for as long as leaves time to press quickly, and for a moment anyway.
        latest = self._drop_on - max(LEAST_PRESSING_TICKS, self._period / 4)
        self._decide_on = min(max(latest, board.ticks + self._period / 8), board.ticks + spare / 3)
        if self._is_new:
            self._press_on, self._is_new = board.ticks + min(self._period / 2, spare / 3), False

    def _state(self) -> Piece:
        """The `Piece` that the bot steers. It must have one."""
        assert self._piece is not None
        return self.board.get(self._piece, Piece)

    def _keep_pace(self) -> None:
        """Set when a new piece is to drop, counting from its arrival and not from a `think`."""
        board = self.board
        if self._piece is not None and self._paced_for != self.locks:
            self._paced_for, self._is_new, self._dodges = self.locks, True, 0
            # At most a tick is carried over from a piece that was early or late.
            was_due = min(max(self._drop_on, board.ticks - 1), board.ticks + self._drop_on % 1)
            self._drop_on = was_due + self._period
            if self._opening and not self.locks:
                self._drop_on += self._opening * STAGGER_TICKS % self._period

    def _plans(self, view: View) -> Iterator[Plan | None]:
        return self.bot.think(view)

    def act(self, *, gives_way: bool = False) -> None:
        """Tap the plan's next key, if one is due.

        With `gives_way`, a drop that is only just due waits for a later tick.
        """
        board = self.board
        self.is_dropping = False
        self._keep_pace()
        if self._world.question is not None:
            # It waits long enough for a watcher to see the cards.
            # Beside a partner, it leaves the choice to the first player.
            if board[Asking].steps > 2 * IGNORE_KEYS_STEPS and not self._player:
                pick_focus(self.game)
            return
        if isinstance(self.bot, SeatedBot) and not self.game.over:
            with blaming(self._mod):
                keys = self.bot._keys()
            if keys is not None:
                queue_taps(self.game, keys)
                return
        plan, piece = self._plan, self._piece
        if plan is None or piece is None or self._planned_for != self.situation:
            return
        if board.ticks + 1 < max(self._press_on, self._settles_on(plan)):
            return
        self._search = None  # Its time is up, and the best plan so far is played.
        if self.view.sinks and not plan.hold and not board.has_landed(piece):
            return
        if self._path is None:
            first: list[str] = [Action.HOLD] if plan.hold else [*plan.taps[:1]]
            self._path = first or path_to(plan.rest, self.view)
        if self._path is None:
            self.think_again()  # Gravity or a mod has put the place out of reach.
        elif self._path:
            self._tap(action := self._path.pop(0))
            # It presses faster than usual if that is the only way to keep its pace.
            presses_left = len(self._path) + (PRESSES_AFTER_HOLD if action is Action.HOLD else 1)
            gap = min(self._gap, (self._drop_on - board.ticks - 1) // presses_left)
            self._press_on = board.ticks + 1 + (1 if action is Action.SOFT_DROP else max(1, gap))
            if action is Action.HOLD:
                self._plan, self._path = plan._replace(hold=False), None
            elif plan.taps:
                self._plan, self._path = plan._replace(taps=plan.taps[1:]), None
        elif board.ticks + 1 >= math.floor(self._drop_on + gives_way * min(2, self._period / 8)):
            self._drop(plan)

    def _settles_on(self, plan: Plan) -> float:
        """The tick until which to wait for a better plan than this."""
        if plan.is_draft:
            return self._draft_on
        if self._search is None:
            return 0
        is_tuck = self.view.moves.grid.under(self.view.stack) & plan.rest.bits
        return 0 if is_tuck else self._decide_on  # A tuck takes many more presses.

    def _drop(self, plan: Plan) -> None:
        """Drop the piece, unless a partner has since aimed at its place."""
        claimed = claimed_cells(self.game, self._player, self.view.moves)
        if plan.rest.bits & claimed and self._dodges < MOST_DODGES:
            self._dodges += 1
            self.think_again()
            return
        self.is_dropping, actions = True, self.board.actions
        self._tap(Action.HARD_DROP if Action.HARD_DROP in actions else Action.SOFT_DROP)

    def _tap(self, action: str) -> None:
        queue_taps(self.game, [action], self._player)

    def play(self) -> None:
        """Think to the end, however long that takes, and act. The result is always the same."""
        while self.think():
            pass
        self.act()
