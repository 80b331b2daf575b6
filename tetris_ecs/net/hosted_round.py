"""One round at the host, which passes the referee's decisions on to players and spectators."""

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net import messages as wire
from tetris_ecs.net.member import Member, tell
from tetris_ecs.net.referee import Referee, lead_ticks, recipes_for

COUNTDOWN_SECONDS = 2.0
RELAY_SECONDS = 1 / 30
MOST_UNREAD = 64  # Messages. So a latecomer is sent the past no faster than it can run it.


class HostedRound:
    """A round that the host is running, with what each member has been sent of it.

    Call `run` after reading the players' messages, until there is a `result`.
    """

    def __init__(
        self, recipe: Recipe, start: wire.Start, players: list[Member], now: float
    ) -> None:
        self.start, self.players = start, players
        garbage = [seat.garbage for seat in start.seats]
        self.referee = Referee(recipes_for(recipe, start), garbage, now + COUNTDOWN_SECONDS)
        self.result: wire.Result | None = None
        self._audience: list[Member] = []  # The members who are sent each move as it is made.
        self._latecomers: dict[Member, list[int]] = {}  # The tick that each has of each board.
        self._outs: list[wire.Out] = []
        self._result_numbers: dict[Member, int] = {}  # The result's number in each one's session.
        self._relayed_at = now
        self._recordings = [game.recording for game in self.referee.games if game.recording]

    def seat_of(self, member: Member) -> int | None:
        """A member's seat while the round is in play, unless they have been dropped from it."""
        if self.result is not None or member not in self.players:
            return None
        seat = self.players.index(member)
        return None if self.referee.entrants[seat].dropped else seat

    def show_to(self, member: Member, now: float) -> None:
        """Start sending the round to a member, from its first tick however long ago that was."""
        if any(recording.last_checksum for recording in self._recordings):
            return  # The round is too long for a replay, so not all of it has been recorded.
        you = self.seat_of(member)
        left = max(0.0, min(COUNTDOWN_SECONDS, self.referee.starts_at - now))
        member.send(self.start.model_copy(update={"you": you, "countdown_seconds": left}))
        self._latecomers[member] = [0] * len(self.players)
        self.catch_up_latecomers()

    def drop(self, member: Member, words: str) -> None:
        self._audience = [each for each in self._audience if each is not member]
        self._latecomers.pop(member, None)
        self._result_numbers.pop(member, None)
        if (seat := self.seat_of(member)) is not None:
            self.referee.entrants[seat].dropped = True
            self._relay()
            self._outs.append(wire.Out(seat=seat, reason=words))
            tell(self._audience, self._outs[-1])

    def run(self, now: float) -> None:
        self._send_letters()
        if now - self._relayed_at >= RELAY_SECONDS:
            self._relayed_at = now
            self._relay()

    def end(
        self, winner: int | None, *, ends_match: bool, problem: str = "", called_off: str = ""
    ) -> None:
        self._relay()
        self.result = wire.Result(
            winner=winner,
            checksums=tuple(recorded_checksum(world_of(game)) for game in self.referee.games),
            problem=problem,
            called_off=called_off,
            ends_match=ends_match,
        )
        for member in self._audience:
            self._tell_result(member, self.result)

    def _tell_result(self, member: Member, result: wire.Result) -> None:
        member.send(result)
        self._result_numbers[member] = member.session.sent

    def has_told(self, member: Member) -> bool:
        """Whether a member has read the round's result, or is not owed it."""
        unread, number = member.session.unread, self._result_numbers.get(member, 0)
        return member not in self._latecomers and not (unread and unread[0][0] <= number)

    def _send_letters(self) -> None:
        for seat, letter in self.referee.outgoing:
            self.players[seat].send(letter)
        self.referee.outgoing.clear()

    def _relay(self) -> None:
        self._send_letters()  # First, as `lead_ticks` explains.
        boards = []
        for seat, entrant in enumerate(self.referee.entrants):
            if (tick := entrant.game.steps) > entrant.relayed_to:
                boards.append((seat, tick, tuple(entrant.applied)))
                entrant.applied, entrant.relayed_to = [], tick
        if boards:
            tell(self._audience, wire.Relay(boards=tuple(boards)))

    def catch_up_latecomers(self) -> None:
        """Send each latecomer more of the past. One that has caught up joins the audience."""
        present = [entrant.relayed_to for entrant in self.referee.entrants]
        for member, ticks in list(self._latecomers.items()):
            if len(member.session.unread) < MOST_UNREAD:
                self._send_past(member, ticks, present)
            if ticks == present:
                del self._latecomers[member]
                self._audience.append(member)
                for out in self._outs:
                    member.send(out)
                if self.result is not None:
                    self._tell_result(member, self.result)

    def _send_past(self, member: Member, ticks: list[int], present: list[int]) -> None:
        boards = []
        for seat, game in enumerate(self.referee.games):
            if (tick := min(present[seat], ticks[seat] + lead_ticks(game))) > ticks[seat]:
                inputs = self._recordings[seat].inputs_between(ticks[seat], tick)
                boards.append((seat, tick, tuple(inputs)))
                ticks[seat] = tick
        if boards:
            member.send(wire.Relay(boards=tuple(boards)))
