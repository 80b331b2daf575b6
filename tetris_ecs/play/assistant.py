"""The practice tools for one game: undo, a switch for gravity, edits and garbage.

Every change reaches the board as an input, so the game's replay shows it too.
"""

import dataclasses
import json
import random
from collections.abc import Callable, Sequence

from tetris_ecs.engine.board.assists import (
    MOST_QUEUED,
    Assisted,
    BoardPasted,
    CellPainted,
    HandlingSet,
    QueueSet,
)
from tetris_ecs.engine.board.messages import RELEASE, GarbageArrived, key_input
from tetris_ecs.engine.board.player import Keys
from tetris_ecs.engine.board.state import Assists, Pressure
from tetris_ecs.play.game import Game
from tetris_ecs.play.garbage_script import GarbageScript
from tetris_ecs.play.timeline import Timeline
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.queues import shape_names
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

_BURSTS = (1, 1, 2, 2, 4)  # The rows of one attack, as an opponent might send them.
_MOST_ENTRY_TICKS = 120  # For which a paste is tried, if its piece has yet to enter.


class Assistant:
    """The practice tools of one game, and the player's choices about them.

    After an undo or a redo, `game` is a new object, and the choices carry over to it.
    """

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        assists = timeline.game.board[Assists]
        self.waits, self.practice = assists.waits, assists.practice
        self.rows_a_minute = 0.0
        self.has_rewound = False
        self._handling: Handling | None = None
        self._dice, self._owed, self._burst = random.Random(timeline.game.seed), 0.0, 1
        self._ticks, self._garbage = timeline.game.ticks, GarbageScript()

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def is_allowed(self) -> bool:
        """Whether this game has undo and a switch for gravity. Any can be turned into practice."""
        setup = self.game.board.setup
        return self.practice or setup.mode.no_loss or setup.is_puzzle

    def mark(self) -> None:
        """Mark the game as assisted from now on, and tell it the present choices."""
        self.game.tell(Assisted(self.waits, self.practice))

    def set_waiting(self, waits: bool) -> None:
        self.waits = waits
        self.mark()

    def begin_practice(self) -> None:
        self.practice = True
        self.mark()

    def take_over(self, handling: Handling) -> None:
        """Continue a game from a replay, as practice and with the player's own handling."""
        self._handling, self.practice = handling, True
        self._rewind(lambda: None)

    def undo(self) -> None:
        if not self.timeline.can_undo:
            raise TetrisError(tr("There is no piece to undo."))
        self._rewind(self.timeline.undo)

    def redo(self) -> None:
        if not self.timeline.can_redo:
            raise TetrisError(tr("There is no piece to redo."))
        self._rewind(self.timeline.redo)

    def _rewind(self, step: Callable[[], object]) -> None:
        """Move to another point of the game by calling `step`, and restore the choices there.

        The keys that were down at that point are released, since nobody is holding them.
        """
        self._garbage.before_rewind(self.game)
        step()
        self._garbage.after_rewind(self.game)
        game, self.has_rewound = self.game, True
        for number, player in enumerate(game.board.players):
            held = game.board.get(player, Keys).held
            game.receive(*(key_input(RELEASE, action, number) for action in held))
        if self._handling is not None:
            game.tell(HandlingSet(json.dumps(dataclasses.asdict(self._handling))))
        if self._garbage.send_due(self.game):  # It has waited once already, so skip the wait.
            game.tell(Assisted(True, self.practice))
            game.tick(1 + game.board.rules.attack.wait_ticks)
        self._ticks = self.game.ticks
        self.mark()

    def follow(self) -> None:
        """Keep the undo history and the garbage up to date. Call this after running any ticks."""
        game = self.game
        if self.is_allowed:
            self.timeline.follow()
        minutes = (game.ticks - self._ticks) / game.board.ticks_per_second / 60
        self._ticks = game.ticks
        if self._garbage.is_catching_up:
            self._garbage.send_due(game)
            return
        # Late in a duel the board makes each attack larger, so fewer give the chosen rate.
        self._owed += self.rows_a_minute * minutes / game.board[Pressure].garbage
        if self._owed >= self._burst:
            game.tell(GarbageArrived(self._burst))
            self._owed, self._burst = self._owed - self._burst, self._dice.choice(_BURSTS)

    def paint(self, cells: list[tuple[int, int]], symbol: str) -> None:
        """Fill these cells with blocks of a symbol, or empty them if the symbol is ""."""
        self._edit(*(CellPainted(x, y, symbol) for x, y in cells))

    def clear_board(self) -> None:
        rows = enumerate(reversed(self.game.rows()))
        self.paint([(x, y) for y, row in rows for x, mark in enumerate(row) if mark != "."], "")

    def set_queue(self, text: str) -> None:
        """Set the coming pieces from text such as "TSZ" or "t, s, z", as `queue` takes it."""
        if names := shape_names(text.strip(), self.game.board.setup.pack):
            self._check_shapes(names)
            self._edit(QueueSet(json.dumps(names)))

    def _check_shapes(self, queue: Sequence[str], held: str = "") -> None:
        forms = self.game.board.setup.shape_set.forms
        for name in filter(None, (*queue, held)):
            if name not in forms:
                problem = tr("There is no shape {name}.", name=quote(name))
                raise TetrisError(tr_join(" ", (problem, suggest(name, forms))))
        if len(queue) > MOST_QUEUED:
            raise TetrisError(
                tr_plural(
                    "That is {count} piece, past the limit of {limit}.",
                    "That is {count} pieces, past the limit of {limit}.",
                    len(queue),
                    limit=MOST_QUEUED,
                )
            )

    def paste(self, rows: Sequence[str], queue: Sequence[str] = (), held: str = "") -> None:
        """Replace the stack and, if there is a queue, the pieces. One undo takes it all back."""
        game = self.game
        self._check_shapes(queue, held)
        if len(rows) > game.height:
            raise TetrisError(
                tr_plural(
                    "Its stack is {count} row high, on a board of {height}.",
                    "Its stack is {count} rows high, on a board of {height}.",
                    len(rows),
                    height=game.height,
                )
            )
        if held and Action.HOLD not in game.board.actions:
            raise TetrisError(
                tr("It has {shape} in the hold, and these rules have no hold.", shape=held)
            )
        pasted = BoardPasted("\n".join(rows), json.dumps([*queue]), held)
        if rows and game.question is None and self._would_top_out(pasted):
            raise TetrisError(tr("Its stack leaves no room for the first piece to enter."))
        self._edit(pasted)

    def _would_top_out(self, pasted: BoardPasted) -> bool:
        """Whether a paste would lose the game, be wiped, or have its piece enter inside it."""
        trial = self.game.unrecorded_copy()
        trial.tell(Assisted(True, True))
        trial.tell(pasted)
        for _ in range(_MOST_ENTRY_TICKS):
            trial.tick()
            if trial.piece is not None:
                break
        is_buried = trial.piece is not None and any(
            trial.board.at(x, y) is not None for x, y in trial.piece.cells
        )
        return is_buried or (trial.over and not trial.won) or not trial.board.stack

    def _edit(self, *messages: object) -> None:
        """Send edits to the board, and run the tick that applies them while the piece waits."""
        if self.game.question is not None:
            raise TetrisError(tr("Take a card first."))
        game = self.game
        for message in (Assisted(True, True), *messages):
            game.tell(message)
        game.tick()
        self.mark()
