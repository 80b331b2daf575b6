"""`Pilot`: presses the keys for a bot.

It taps at most one a tick, so its games replay as usual.
"""

import itertools
import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from tetris_ecs.ai.bot import Plan, View
from tetris_ecs.ai.roster import MadeBot, bot_error, check_bot, make_bot
from tetris_ecs.ai.seated import SeatedBot
from tetris_ecs.engine.board.events import MoveRefused, PieceMoved
from tetris_ecs.engine.board.intents import Source
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.pieces import in_hold, own_piece, upcoming
from tetris_ecs.engine.board.questions import IGNORE_KEYS_STEPS, Asking
from tetris_ecs.engine.board.state import Incoming, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.placing import pick_focus, queue_taps
from tetris_ecs.play.search.placements import moves_of, starts_of
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.speed import TICK

if TYPE_CHECKING:
    from tetris_ecs.ai.tbp.messages import Forfeit

SLOWEST_PRESS_TICKS = 10
TUCK_TICKS = 4  # With no lock delay, a row must take this long for a tuck to be safe.
_turns = itertools.count()


def view_of(game: Game) -> View:
    """The `View` that a bot gets of this game, with the stack as a bitboard."""
    board = game.board
    moves, world, tally = moves_of(board), world_of(board), board[Tally]
    stack, blocked, _ = game.reader.read(moves.grid.stride)
    cost, has_lock_delay = board.row_cost(), board.lock_delay() >= TUCK_TICKS
    starts, previews = starts_of(board, moves, stack), upcoming(world, board.rules.deal.previews)
    return View(
        moves,
        stack,
        blocked,
        starts if previews or board.held else starts[:1],
        previews,
        in_hold(world),
        can_tuck=has_lock_delay or cost >= TUCK_TICKS * TICK,
        sinks=has_lock_delay and cost < TICK,
        incoming=sum(attack.rows for attack in board[Incoming].attacks),
        difficult_in_a_row=tally.difficult_in_a_row,
        clears_in_a_row=tally.clears_in_a_row,
    )


class Pilot:
    """Plays one game for a bot, by turning its plans into key presses at its pace.

    Before each tick, call `think` for as long as can be spared, and then `act`.
    """

    # These differ only in `OutsidePilot`.
    is_outside = False
    forfeit: "Forfeit | None" = None
    given_name = ""

    def __init__(
        self, game: Game, bot: str | MadeBot, pace: float | None = None, opening: int | None = None
    ) -> None:
        """Seat a bot at a game. `opening` is the number of the place for its first piece.

        Bots of one kind, dealt the same pieces, would mirror each other, so give each a different
        `opening`.
        """
        self._opening = opening
        self.game, self.board, self._world = game, game.board, world_of(game)
        if isinstance(bot, str):
            if game.players > 1:
                check_bot(bot, game.recipe)
            bot = make_bot(bot, self._world.schedule.mods)
        self.bot, self._mod = bot
        if isinstance(self.bot, SeatedBot):
            with self._blaming_its_mod():
                self.bot._sit(game)
        self._period = self.board.ticks_per_second / (pace or self.bot.pieces_per_second)
        self._search: Iterator[Plan | None] | None = None
        self._plan: Plan | None = None
        self._path: list[Action] | None = None
        self._planned_for = (-1, -1)  # The plan's count of locks, and its revision of the stack.
        self._pieces, self._is_new = -1, False
        self._drop_on = self._press_on = 0.0
        self.is_dropping = False  # Its last `act` pressed a drop.
        self._world.event_listeners.append(self._hear)

    @property
    def advice(self) -> Plan | None:
        """The bot's plan once it is final, and None until then."""
        return None if self._search is not None else self._plan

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
        self._planned_for = (-1, -1)

    def _hear(self, event: object) -> None:
        own = self.board.piece_of(self.board.players[0])
        if isinstance(event, PieceMoved) and own is not None and event.piece != own:
            return  # Another piece in play is never in the way.
        if type(event) is PieceMoved and event.intent.source is not Source.PRESS:
            self._path = None if self._path or event.dx else self._path
        elif type(event) is MoveRefused and event.intent.source is Source.PRESS:
            self._path = None

    def think(self) -> bool:
        """Do a small piece of the bot's search. Returns False if there was none to do."""
        board = self.board
        if own_piece(self._world) is None or self.game.over:
            return False
        if self._planned_for != (situation := (board[Tally].pieces, self._world.cells.revision)):
            self._planned_for = situation
            self._start()
        if self._search is None:
            return False
        search, self._search = self._search, None  # It stays None if the bot fails.
        with self._blaming_its_mod():
            for plan in itertools.islice(search, 1):
                self._search, self._plan = search, plan or self._plan
        return True

    @contextmanager
    def _blaming_its_mod(self) -> Iterator[None]:
        """A context for the bot's own code, in which any error is blamed on the bot's mod."""
        try:
            yield
        except Exception as error:
            if self._mod is None:
                raise
            raise bot_error(self._mod, error) from error

    def _start(self) -> None:
        board = self.board
        self.view = view = view_of(self.game)
        self._search, self._plan, self._path = self._plans(view), None, None
        if self._opening is not None and not board[Tally].pieces:
            drops = view.rests(view.stack, *view.starts[0][:3], False)
            by_cells = {rest.bits: rest for rest in reversed(drops)}
            rests = [by_cells[bits] for bits in sorted(by_cells)]
            self._search = iter([Plan(False, rests[self._opening % len(rests)])])
        # The ticks before the piece is down among the stack, where it can no longer go anywhere.
        room = max(0, board[Piece].y - view.moves.grid.top(view.stack))
        spare = board.lock_delay() if view.sinks else room * board.row_cost() / TICK
        self._gap = max(1, min(SLOWEST_PRESS_TICKS, self._period / 12, spare / 16))
        self._keep_pace()
        if self._is_new:
            self._press_on, self._is_new = board.ticks + min(self._period / 2, spare / 3), False

    def _keep_pace(self) -> None:
        """Set when a new piece is to drop, counting from its arrival and not from a `think`."""
        board = self.board
        if own_piece(self._world) is not None and self._pieces != board[Tally].pieces:
            self._pieces, self._is_new = board[Tally].pieces, True
            self._drop_on = max(self._drop_on, board.ticks - 1) + self._period
            self._drop_on = min(self._drop_on, board.ticks + self._period)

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
            if board[Asking].steps > 2 * IGNORE_KEYS_STEPS:
                pick_focus(self.game)
            return
        if isinstance(self.bot, SeatedBot) and not self.game.over:
            with self._blaming_its_mod():
                keys = self.bot._keys()
            if keys is not None:
                queue_taps(self.game, keys)
                return
        if board.ticks + 1 < self._press_on or self._plan is None or not own_piece(self._world):
            return
        if self._planned_for != (board[Tally].pieces, self._world.cells.revision):
            return
        self._search = None  # Its time is up, and the best plan so far is played.
        if self.view.sinks and not self._plan.hold and not board.has_landed():
            return
        if self._path is None:
            self._path = [Action.HOLD] if self._plan.hold else self._find_path(self._plan)
        if self._path is None:
            self.think_again()  # Gravity or a mod has put the place out of reach.
        elif self._path:
            self._tap(action := self._path.pop(0))
            self._press_on = board.ticks + 1 + (1 if action is Action.SOFT_DROP else self._gap)
            if action is Action.HOLD:
                self._plan, self._path = self._plan._replace(hold=False), None
        elif board.ticks + 1 >= math.floor(self._drop_on + gives_way * min(2, self._period / 8)):
            self.is_dropping = True
            self._tap(Action.HARD_DROP if Action.HARD_DROP in board.actions else Action.SOFT_DROP)

    def _find_path(self, plan: Plan) -> list[Action] | None:
        view, piece = self.view, self.board[Piece]
        pose = view.moves.poses(piece.name)[plan.rest.rotation]
        if pose.bits << plan.rest.place != plan.rest.bits:
            return None  # It is not the piece that was planned for.
        place = view.moves.place_of(piece.name, piece.rotation, piece.x, piece.y)
        if plan.rest.spin and piece.turn and (piece.rotation, place) == plan.rest[:2]:
            return []
        found = Reach(
            view.moves, view.stack, piece.name, piece.rotation, place, sinks=view.sinks
        ).path(plan.rest)
        return found and found[0]

    def _tap(self, action: Action) -> None:
        queue_taps(self.game, [action])

    def play(self) -> None:
        """Think to the end, however long that takes, and act. The result is always the same."""
        while self.think():
            pass
        self.act()


class Thinker(Protocol):
    """Anything that works a little at a time. `think` returns whether there is more to do."""

    def think(self) -> bool: ...


def think_for(thinkers: Sequence[Thinker], seconds: float) -> bool:
    """Let each think in turn, for about this long in all. Returns whether all have finished."""
    deadline, busy = time.perf_counter() + seconds, deque(thinkers)
    busy.rotate(next(_turns) % max(1, len(busy)))  # So that the same one is not always first.
    while busy and time.perf_counter() < deadline:
        if (thinker := busy.popleft()).think():
            busy.append(thinker)
    return not busy
