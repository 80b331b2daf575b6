"""The host's own simulation of one round. Only it decides attacks, losses and the winner."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.messages import (
    KEY_LABELS,
    MOMENT,
    POINTER,
    BombAimed,
    CardPicked,
    GarbageArrived,
    Input,
    check_input,
)
from tetris_ecs.engine.board.questions import ANSWER_KEYS, MATCH_SECONDS, Asking
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net.crossing import InFlight
from tetris_ecs.net.messages import CHECK_EVERY_TICKS, TAKEN, Letter, Played, Start
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import games_for, outcome_at_goal, sole_winner
from tetris_ecs.play.routing import Router, cancel_rows
from tetris_ecs.play.stored.recording import checksum_period
from tetris_ecs.rules.errors import ModError, TetrisError, quote
from tetris_ecs.rules.translatable import tr

LEAD_SECONDS = 1
MOST_INPUTS = 1000  # In one message.
MOST_AHEAD_SECONDS, MOST_BEHIND_SECONDS = 2, 90


def recipes_for(recipe: Recipe, start: Start) -> list[Recipe]:
    """The recipe for each seat's board in a round."""
    return [
        recipe.changed(seed=start.seed, handling=seat.handling, speed=seat.speed)
        for seat in start.seats
    ]


def has_begun(games: Iterable[Game]) -> bool:
    """Whether a round has been a contest at all, which takes two boards that have ticked."""
    return sum(game.steps > 0 for game in games) > 1


def check_period(game: Game) -> int:
    """The ticks between the checksums that a client sends, which are more on a large board."""
    return checksum_period(game.width, game.height) * CHECK_EVERY_TICKS // 600


def lead_ticks(game: Game) -> int:
    """How many ticks a board may run past the last of its ticks that the host has relayed.

    Letters are sent before relays, so a board that keeps to this has taken each letter within as
    many ticks. The deadline for taking garbage is therefore counted in the board's own ticks, and
    no outage can break it or stretch it.
    """
    return max(4, math.ceil(LEAD_SECONDS * game.board.ticks_per_second))


@dataclass(slots=True)
class Entrant:
    """The host's copy of one seat's game, with what is on its way to it and from it."""

    game: Game
    letters: deque[InFlight] = field(default_factory=deque)  # Sent, and not yet taken.
    letters_sent: int = 0
    attacks_seen: int = 0
    applied: list[tuple[int, Input]] = field(default_factory=list)  # Not yet relayed.
    relayed_to: int = 0
    dropped: bool = False

    @property
    def playing(self) -> bool:
        return not (self.dropped or self.game.over)


class Referee:
    """The host's copy of every board, on which it replays the clients' inputs and checks them."""

    def __init__(
        self, recipes: Sequence[Recipe], garbage: Sequence[float], starts_at: float
    ) -> None:
        self.games = games_for(recipes)
        self.entrants = [Entrant(game) for game in self.games]
        for game in self.games:
            world_of(game).outbox = []
        self.router = Router(garbage)
        self.starts_at, self.rate = starts_at, recipes[0].setup.rules.ticks_per_second
        self.outgoing: list[tuple[int, Letter]] = []  # For the host to send.
        self.problem = ""  # A mod's error, which ends the round for everyone.
        self._ran_at, self._stalled_seconds = starts_at, 0.0

    def hear(self, seat: int, played: Played, now: float) -> None:
        """Run a board as far as its client has. Raises if the client has broken a rule."""
        entrant, game = self.entrants[seat], self.games[seat]
        if len(played.inputs) > MOST_INPUTS:
            raise TetrisError(tr("Too many keys were pressed."))
        if played.tick > (now - self.starts_at + MOST_AHEAD_SECONDS) * self.rate:
            raise TetrisError(tr("The board is running faster than the clock."))
        if played.tick > entrant.relayed_to + lead_ticks(game):
            raise TetrisError(tr("The board played on without hearing from the host."))
        inputs, claims, period = deque(played.inputs), dict(played.checksums), check_period(game)
        while game.steps < played.tick and entrant.playing:
            given = []  # All are checked first, so that a refusal leaves the board on a whole tick.
            while inputs and inputs[0][0] == game.steps + 1:
                given += self._checked(entrant, inputs.popleft()[1])
            if entrant.letters and entrant.letters[0].due_tick <= game.steps:
                raise TetrisError(
                    tr(
                        "The board did not take its garbage within {seconds} s.",
                        seconds=LEAD_SECONDS,
                    )
                )
            game.receive(*given)
            entrant.applied += [(game.steps + 1, each) for each in given]
            try:
                game.tick()
            except ModError as error:
                self.problem = self.problem or str(error)
                return
            is_check_due = not game.steps % period
            if is_check_due and claims.get(game.steps) != recorded_checksum(world_of(game)):
                raise TetrisError(
                    tr("The board has diverged from the host's, by tick {tick}.", tick=game.steps)
                )
            if game.board[Asking].steps > (MATCH_SECONDS + 1) * self.rate:
                raise TetrisError(
                    tr("A question was left open for over {seconds} s.", seconds=MATCH_SECONDS)
                )
            self._route_messages(seat)
        if inputs and entrant.playing:
            raise TetrisError(tr("The board's inputs are out of order."))

    def _checked(self, entrant: Entrant, given: Input) -> list[Input]:
        """The inputs to apply for one that a client has reported. Raises if it is not allowed.

        Keys and their moments, the pointer, bombs and answers are the client's to choose. Letters
        come from the host's own queue.
        """
        if given[:1] == (TAKEN,):
            waiting = [(TAKEN, letter.number) for letter in entrant.letters]
            if given not in waiting:
                raise TetrisError(tr("The board took garbage that was never sent."))
            return [entrant.letters.popleft().message for _ in range(waiting.index(given) + 1)]
        board = entrant.game.board
        keys = board.actions.union(ANSWER_KEYS) if entrant.game.question else board.actions
        if check_input(world_of(board).schedule, board.setup, given) and (
            given[0] in (MOMENT, POINTER, BombAimed.label, CardPicked.label)
            or (given[0] in KEY_LABELS and given[1] in keys)
        ):
            return [given]
        raise TetrisError(tr("{input} is not an input that a player can give.", input=quote(given)))

    def _route_messages(self, seat: int) -> None:
        sender = self.entrants[seat]
        outbox = world_of(sender.game).outbox
        while outbox:
            audience, message = outbox.pop(0)
            if message[0] == GarbageArrived.label:
                sender.attacks_seen += 1
                attack = InFlight(message, sender.attacks_seen)
                cancel_rows(
                    attack, sender.letters if sender.game.board.rules.attack.cancels else ()
                )
                message = attack.message
            playing = {n: each.game.board for n, each in enumerate(self.entrants) if each.playing}
            for rival, routed in self.router.route(seat, audience, message, playing):
                target = self.entrants[rival]
                target.letters_sent += 1
                due_tick = target.game.steps + lead_ticks(target.game)
                target.letters.append(InFlight(routed, target.letters_sent, due_tick))
                sent = Letter(number=target.letters_sent, seen=target.attacks_seen, message=routed)
                self.outgoing.append((rival, sent))

    def keep_time(self, now: float) -> None:
        """Note any stall of the host, which stops every board and is no guest's fault.

        Call this at each poll.
        """
        if now - self._ran_at > LEAD_SECONDS:
            self._stalled_seconds += now - self._ran_at
        self._ran_at = now

    def check_pace(self, seat: int, now: float) -> None:
        """Raise if a board has lost so much time that the others should wait for it no longer."""
        entrant = self.entrants[seat]
        least = (now - self.starts_at - self._stalled_seconds - MOST_BEHIND_SECONDS) * self.rate
        if entrant.playing and entrant.game.steps < least:
            raise TetrisError(
                tr("The board has fallen {seconds} s behind.", seconds=MOST_BEHIND_SECONDS)
            )

    def verdict(self) -> tuple[bool, int | None]:
        """Whether the round is decided, and the winning seat if there is one.

        Boards rank by their own ticks, so one that was away must make up the time before it wins.
        """
        if self.problem:
            return True, None
        present = {
            seat: each.game
            for seat, each in enumerate(self.entrants)
            if each.game.over or not each.dropped
        }
        if any(game.won for game in present.values()):
            return outcome_at_goal(present, clocks_differ=True)
        playing = [seat for seat, game in present.items() if not game.over]
        last_loss = max((game.steps for game in present.values() if game.over), default=0)
        if len(playing) > 1 or any(present[seat].steps < last_loss for seat in playing):
            return False, None
        leaders = playing or [seat for seat, game in present.items() if game.steps == last_loss]
        return True, sole_winner(leaders)
