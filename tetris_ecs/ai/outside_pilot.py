"""`OutsidePilot`: presses the keys for an outside bot, and checks each move that it suggests."""

import weakref
from collections.abc import Generator, Iterator
from threading import Event

from tetris_ecs.ai.bot import Bot, Plan
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.tbp.command import Command
from tetris_ecs.ai.tbp.conversation import Conversation
from tetris_ecs.ai.tbp.messages import Forfeit, SuggestedMove
from tetris_ecs.ai.tbp.position import TbpPosition, position_of, randomiser_of
from tetris_ecs.ai.tbp.rules import check_rules
from tetris_ecs.ai.view import View
from tetris_ecs.engine.board.messages import Forfeited
from tetris_ecs.engine.board.pieces import own_piece
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.translatable import tr

Destination = tuple[str, Cells]  # A piece's name, and where it rests.


class OutsidePilot(Pilot):
    """The pilot of an outside bot. It starts the bot's program, and so must be closed."""

    is_outside = True

    def __init__(
        self,
        game: Game,
        command: Command,
        pace: float | None,
        opening: int | None,
        thinking_seconds: float,
    ) -> None:
        check_rules(game.recipe)
        super().__init__(game, (Bot(), None), pace, opening)
        randomiser = randomiser_of(self.board)["type"]
        self.conversation = Conversation(command, randomiser, thinking_seconds)
        weakref.finalize(self, self.conversation.program.close)
        self.stopped = Event()  # Once it is set, `play` waits no longer.
        self.late_moves = 0  # Moves that were possible, but out of reach by the time they came.
        self._wanted: list[SuggestedMove] = []  # Its possible moves, the best first.
        self._wanted_for = self._late_for = self._restarted_for = self._planned_for

    @property
    def situation(self) -> object:
        """The stack alone, since the protocol has no way to tell a bot of waiting garbage."""
        return self._stack_situation

    def is_ready(self) -> bool:
        """Whether play can start: the bot has accepted the rules, or else has forfeited."""
        try:
            return self.forfeit is not None or self.conversation.is_ready()
        except Forfeit as forfeit:
            self._give_up(forfeit)
            return True
        finally:
            self.given_name = self.conversation.name

    def is_waiting(self) -> bool:
        if self.game.over or self.forfeit is not None:
            return False
        return self._search is not None and own_piece(self._world) is not None

    def think(self) -> bool:
        """Poll the bot for its move.

        It always returns False, since another process does the work and asking again at once is of
        no use.
        """
        if self.game.over:
            self.close()
        elif self.is_ready() and self.forfeit is None:
            try:
                super().think()
            except Forfeit as forfeit:
                self._give_up(forfeit)
            if self._plan is not None:
                self._search = None
        return False

    def play(self) -> None:
        """Wait for the bot's move and then act, so that no game depends on how quickly it comes."""
        while not self.is_ready() and not self.stopped.is_set():
            self.conversation.wait()
        self.think()
        while self.is_waiting() and not self.stopped.is_set():
            self.conversation.wait()
            self.think()
        self.act()

    def pause(self) -> None:
        """Stop the bot's search, which would otherwise go on until its tree fills the memory."""
        self.conversation.stop()

    def close(self) -> None:
        self.conversation.program.close()

    def _give_up(self, forfeit: Forfeit) -> None:
        """Forfeit the game. That is an input like any other, so the replay has it."""
        self.forfeit = forfeit
        self.game.tell(Forfeited())
        self.close()

    def _plans(self, view: View) -> Iterator[Plan | None]:
        """Ask the bot for its move: once a piece, and again if the stack changes under it."""
        if self._wanted_for != self._planned_for:
            self._wanted = yield from self._possible_moves(view)
            self._wanted_for = self._planned_for
            self.conversation.play(self._wanted[0])
        yield self._within_reach(view)

    def _possible_moves(self, view: View) -> Generator[None, None, list[SuggestedMove]]:
        """Wait for the bot's suggestions, and return those that are possible.

        A bot with none may have lost track of the game, so it gets a fresh start before it
        forfeits.
        """
        position, randomiser = position_of(self.board), randomiser_of(self.board)
        while True:
            while (moves := self.conversation.moves_for(position, randomiser)) is None:
                yield None
            try:
                return _possible(moves, position, view)
            except Forfeit:
                if self._restarted_for == self._planned_for:
                    raise
                self._restarted_for = self._planned_for
                self.conversation.stop()

    def _within_reach(self, view: View) -> Plan:
        """The first suggestion that the piece can still reach, or else the place nearest the best.

        Only the cells count. Bots do not agree on what is a spin, so it gets the best there is.
        """
        plans = _reachable(view)
        for move in self._wanted:
            if (plan := plans.get(_destination_of(move))) is not None:
                return plan
        if self._late_for != self._planned_for:
            self._late_for, self.late_moves = self._planned_for, self.late_moves + 1
        wanted = _destination_of(self._wanted[0])
        return plans[min(plans, key=lambda each: _distance(each, wanted))]


def _destination_of(move: SuggestedMove) -> Destination:
    return move.location.type, move.location.cells


def _reachable(view: View) -> dict[Destination, Plan]:
    """The placements that can be reached from where the piece is, at the game's speed.

    Hold is not used where it makes no difference.
    """
    return {
        (name, view.moves.grid.cells(rest.bits)): Plan(hold, rest)
        for name, rotation, place, hold, *_ in reversed(view.starts)
        for rest in view.rests(view.stack, name, rotation, place, tucks=True)
    }


def _possible(moves: list[SuggestedMove], position: TbpPosition, view: View) -> list[SuggestedMove]:
    """The moves that could be made with unlimited time. If there are none, the bot forfeits.

    The protocol tells a bot nothing of gravity, nor that hold has been used for this piece, so a
    move that is ruled out only by one of those is no fault of the bot's.
    """
    starts = {start[:3] for start in view.starts}
    for name in position.queue[0] + (position.hold or position.queue[1:2]):
        if (entry := view.moves.entry(view.stack, name)) is not None:
            starts.add((name, 0, entry))
    places = {
        (name, view.moves.grid.cells(rest.bits))
        for name, rotation, place in starts
        for rest in Reach(view.moves, view.stack, name, rotation, place).rests()
    }
    if possible := [move for move in moves if _destination_of(move) in places]:
        return possible
    best = moves[0].location
    if best.type not in {name for name, _, _ in starts}:
        raise Forfeit(tr("it played a piece that it cannot play now: {piece}", piece=best.type))
    where = f" at ({best.x}, {best.y})" if max(abs(best.x), abs(best.y)) < 1000 else ""
    move = f"{best.type} facing {best.orientation}{where}"  # In the protocol's own terms.
    raise Forfeit(tr("its move is impossible: {move}", move=move))


def _distance(one: Destination, other: Destination) -> tuple[bool, int]:
    pairs = zip(one[1], other[1], strict=True)
    return one[0] != other[0], sum(abs(x - u) + abs(y - v) for (x, y), (u, v) in pairs)
