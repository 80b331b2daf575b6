"""`Runner`: what drives a `Game`. The project's own screens, bots and tools may use it too."""

from collections.abc import Iterable, Mapping
from typing import Protocol

import esper

from tetris_ecs.board.board import Board
from tetris_ecs.board.dealing import deal_first_pieces
from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.events import GameStarted
from tetris_ecs.board.messages import PRESS, RELEASE, CardPicked, Input
from tetris_ecs.board.piece import Fall
from tetris_ecs.board.player import Intents, Keys
from tetris_ecs.board.questions import MATCH_SECONDS, Asking
from tetris_ecs.board.saved_states import Fields, saved_states, start_saved_states
from tetris_ecs.board.snapshot import Snapshot, restore, take_snapshot
from tetris_ecs.board.state import Result
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.schedule import schedule_for
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.files.stored.tracks import Track, checksum_period
from tetris_ecs.play.journal import Journal
from tetris_ecs.rules.speed import TICK
from tetris_ecs.search.grid import StackReader
from tetris_ecs.systems import BUILT_INS

MOST_PLACING_TICKS = 1_000_000
MOST_QUESTIONS_IN_A_ROW = 100
MOST_WAITING_TICKS = 8  # A mod may leave an intent waiting after every tick.


class Ticking(Protocol):
    """A `Match`."""

    @property
    def over(self) -> bool: ...

    def tick(self) -> None: ...


class Runner:
    """Feeds one board its inputs, ticks it, and records it."""

    def __init__(self, recipe: Recipe, snapshot: Snapshot | None = None) -> None:
        """A new game or, from a snapshot, one that goes on from there and is not recorded."""
        schedule = schedule_for(BUILT_INS, tuple(chosen.mod for chosen in recipe.mods))
        settings = {key: value for chosen in recipe.mods for key, value in chosen.settings.items()}
        self.recipe = recipe
        self.match: Ticking | None = None  # That this board is seated in.
        self.board = board = Board(recipe.setup, schedule, settings)
        self.engine = engine = engine_of(board)
        self.reader, self.journal = StackReader(board), Journal(board)
        self.saved_at_start: dict[str, Fields] = {}
        self.track = None if snapshot else Track(checksum_period(board.width, board.height))
        with engine.world:
            if snapshot is not None:
                restore(engine, snapshot)
                board.handling = engine.handling
            try:
                engine.add_processors()
                if snapshot is None:
                    start_saved_states(engine)
                    self.saved_at_start = saved_states(engine)
                    deal_first_pieces(board)
                    board.emit(GameStarted())
                    engine.deliver(board)
            except (Exception, SystemExit) as error:
                self._fail(error)

    def twin(self) -> "Runner":
        """A copy, for looking ahead. It is not recorded."""
        return Runner(self.recipe, take_snapshot(self.engine))

    def receive(self, *inputs: Input) -> None:
        """Queue inputs for the next tick."""
        if not self.board.over:
            self.engine.inbox += inputs

    def tell(self, message: object) -> None:
        """Queue a message for the next tick."""
        self.receive(self.engine.as_input(message))

    def tick(self) -> bool:
        """Run one step, unless the game is over. True if it did."""
        engine, outer = self.engine, esper.current_world
        if engine.states[Result].over:
            return False
        esper.switch_world(engine.world.name)
        try:
            engine.step(self.board)
            if self.journal.unscored:
                self.journal.end_tick()
        except (Exception, SystemExit) as error:
            self._fail(error)
        finally:
            esper.switch_world(outer)
            if self.track is not None:
                self.track.record(engine)
        return True

    def _fail(self, error: BaseException) -> None:
        """A tick that stopped half way cannot be gone on from, so the game ends with it."""
        mod_error, result = self.engine.as_mod_error(error), self.board[Result]
        self.engine.events.clear()
        result.over, result.won, result.reason = True, False, "Stopped by an error"
        if mod_error is None:
            raise error
        raise mod_error from error

    def tick_together(self) -> None:
        """Run one step of this board and, while its match goes on, of the others too."""
        if self.match is not None and not self.match.over:
            self.match.tick()
        else:
            self.tick()

    def tap(self, actions: Iterable[str]) -> None:
        """Queue a press and a release of each, for the next tick."""
        for action in map(str, actions):
            self.receive((PRESS, action), (RELEASE, action))

    def play(self, presses: Iterable[str]) -> None:
        """Tap these actions in one tick, and run on to the player's next piece, or a question."""
        play_together({self: presses})

    def has_locked_since(self, locks: int) -> bool:
        """Whether its count of locks has changed from this, or there is no lock to wait for."""
        has_changed = self.engine.pieces.own_locks != locks
        return has_changed or self.board.over or self.engine.question is not None

    def is_between_pieces(self) -> bool:
        """Whether it is waiting out an entry delay or a clear."""
        is_stopped = self.board.over or self.engine.question is not None
        return self.engine.pieces.own is None and not is_stopped

    def can_wait(self) -> bool:
        """Whether the piece, if there is one, can go to the same places after one more tick."""
        board, body = self.board, self.engine.pieces.own
        if body is None or board.over:
            return True
        if board.has_landed(body.entity):
            return False
        fall = body.table.get(Fall)
        rows = (fall.progress + TICK) // board.row_cost() if fall else 0
        return not rows or min(y for _, y in body.cells) - rows > self.engine.sight.top()

    def pick_focus(self) -> None:
        """Answer the open question with the card that has the focus, on the next step."""
        self.tell(CardPicked(self.engine.states[Asking].focus))

    def hurry(self) -> None:
        """In a match, call this before each step, so that no question stays open for long."""
        if self.engine.states[Asking].steps >= MATCH_SECONDS * self.board.ticks_per_second:
            self.pick_focus()

    def pass_questions(self) -> None:
        """For a program that only places pieces: answer any question, and run on to a piece."""
        for _ in range(MOST_QUESTIONS_IN_A_ROW):
            if self.engine.question is None:
                return
            self.pick_focus()
            self.tick_together()
            run_to_pieces({self: -1})

    def has_waiting_input(self) -> bool:
        """Whether the next tick would act on something that has been pressed already."""
        return bool(self.engine.inbox or self.engine.player_table[Intents].pending)

    def let_input_through(self) -> None:
        """Act on what was pressed before, and then let go of every key."""
        self.pass_questions()
        for _ in range(MOST_WAITING_TICKS):
            if not self.has_waiting_input():
                break
            self.tick_together()
            self.pass_questions()
        self.receive(*[(RELEASE, action) for action in self.engine.player_table[Keys].held])


def play_together(presses: Mapping[Runner, Iterable[str]], waiting: Iterable[Runner] = ()) -> None:
    """Tap each board's actions in the same tick, and run on to their next pieces.

    Several boards are of one match. Those that are `waiting` have no piece yet.
    """
    locks = {runner: runner.engine.pieces.own_locks for runner in presses}
    for runner, actions in presses.items():
        runner.tap(actions)
    run_to_pieces(locks | dict.fromkeys(waiting, -1), at_least_once=True)


def run_to_pieces(locks: Mapping[Runner, int], *, at_least_once: bool = False) -> None:
    """Tick until each board has a piece since its count of locks, or until their match ends.

    It stops sooner if one has its piece and cannot wait for another's, which would cost it a move.
    """
    first = next(iter(locks))
    match = first.match if first.match is not None and not first.match.over else None
    if at_least_once:
        first.tick_together()
    for _ in range(MOST_PLACING_TICKS):
        if all(runner.has_locked_since(count) for runner, count in locks.items()) and (
            not any(map(Runner.is_between_pieces, locks)) or not all(map(Runner.can_wait, locks))
        ):
            return
        if match is not None and match.over:
            return
        first.tick_together()
    raise TetrisError("The piece never locks. A mod may be holding it up.")


class HasRunner(Protocol):
    """A `Game`."""

    _runner: Runner


def runner_of(game: HasRunner) -> Runner:
    """What drives a game. Unlike `Game`, it may change from one release to the next."""
    return game._runner


def steps_of(game: HasRunner) -> int:
    """Its ticks, and its waits for an answer. Recordings and the network count in these."""
    return game._runner.engine.steps


def board_of(game: HasRunner) -> Board:
    """A game's board, to be read."""
    return game._runner.board
