"""`Host`: the server of a room, with its members, its game, its ready check and its matches."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from tetris_ecs.content.files.places import PACKAGE_FILE
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.net import messages as wire
from tetris_ecs.net.admission import new_code
from tetris_ecs.net.bundle_offers import OfferedBundle
from tetris_ecs.net.hosted_round import HostedRound
from tetris_ecs.net.link import Link, linked_pair
from tetris_ecs.net.listener import Listener
from tetris_ecs.net.member import Member, tell
from tetris_ecs.net.reception import Reception
from tetris_ecs.net.referee import has_begun
from tetris_ecs.net.room_games import check_room_game, most_seats
from tetris_ecs.net.scoreboard import Scoreboard
from tetris_ecs.net.session import Session
from tetris_ecs.play.game import game_from
from tetris_ecs.play.make_replay import mod_notes, portable
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.limits import MAX_NETWORK_SEATS, MAX_SPECTATORS
from tetris_ecs.rules.table import Table

PING_SECONDS = 1


class Host:
    """The server of a room. It seats newcomers, and starts a round when the players are ready.

    Call `poll` often.
    """

    def __init__(
        self,
        recipe: Recipe,
        code: str,
        capacity: int | None = None,
        *,
        name: str = "Room",
        first_to: int = 1,
        keep_seed: bool = False,
        bundles: Iterable[OfferedBundle] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Open a room. With no `capacity`, it has as many seats as its game allows."""
        if capacity is not None and not 2 <= capacity <= MAX_NETWORK_SEATS:
            raise TetrisError(f"A room has 2 to {MAX_NETWORK_SEATS} seats, not {capacity}.")
        self.name, self.clock, self._capacity = name, clock, capacity
        self.scoreboard = Scoreboard(first_to)
        self.least = 2  # Seats that must be taken before a match starts.
        self.reception = Reception(code, self._admit)
        self.listener: Listener | None = None
        self.members: list[Member] = []
        self.round: HostedRound | None = None  # The one in play, or else the last.
        self.news: Callable[[str], object] = lambda words: None
        self._numbers, self._games = itertools.count(1), 0
        self._pings = deque([(0, 0.0)], 8)  # Each one's number and time.
        self._changed, self._may_complain_at = False, 0.0
        self._is_winding_down = False
        self.change_game(recipe, keep_seed=keep_seed, bundles=bundles)

    @property
    def capacity(self) -> int:
        return self._capacity or most_seats(self.recipe.setup)

    @property
    def seats_to_fit(self) -> int:
        """How many boards any new game must have room for."""
        return self._capacity or max(2, len(self.seated))

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if not member.watching]

    @property
    def guests(self) -> list[Member]:
        """The members who are in another process."""
        return [member for member in self.members if not member.session.is_local]

    @property
    def result(self) -> wire.Result | None:
        """The result of the last round, until the next one starts."""
        return None if self.round is None else self.round.result

    @property
    def is_playing(self) -> bool:
        return self.round is not None and self.round.result is None

    @property
    def has_told_everyone(self) -> bool:
        """Whether every member has read the last result. One that is away has not."""
        return self.round is None or all(map(self.round.has_told, self.members))

    def listen(self, bind: str, port: int) -> Listener:
        self.listener = Listener(bind, port)
        return self.listener

    def local_link(self) -> Link:
        ours, theirs = linked_pair()
        self.reception.greet(ours, self.clock())
        return theirs

    def close(self) -> None:
        self.reception.close(reason := "the host has closed the room")
        for member in self.members:
            member.send(wire.Refused(reason=reason))
            member.session.detach(reason)
        if self.listener is not None:
            self.listener.close()

    def wind_down(self) -> None:
        """Start no further round, and stop reporting who leaves."""
        self._is_winding_down, self.news = True, lambda words: None

    # What the host's player can do.

    def change_game(
        self, recipe: Recipe, *, keep_seed: bool = False, bundles: Iterable[OfferedBundle] = ()
    ) -> None:
        """Change the room's game, and ask everyone again whether they are ready.

        The match goes on, with its wins.
        """
        if self.is_playing:
            raise TetrisError("The game can be changed between rounds.")
        check_room_game(recipe.setup, self.seats_to_fit)
        game_from(recipe)  # A mod that cannot start is refused before anyone is told.
        self.recipe, self.keep_seed, self._games = recipe, keep_seed, self._games + 1
        self._bundles = {each.offer.digest: each for each in bundles}
        self._welcome = wire.Welcome(
            game=self._games,
            setup=portable(recipe.setup),
            mods=mod_notes(recipe.mods),
            offers=tuple(each.offer for each in self._bundles.values()),
        )
        for member in self.members:
            member.ready = member.sits_out = False
        tell(self.members, self._welcome)
        self._changed = True

    def stop_round(self) -> None:
        """End the round in play, if there is one, with no result. The match goes on."""
        if self.round is not None and self.is_playing:
            self._call_off(self.round, "the host has stopped the round")

    def set_first_to(self, wins: int) -> None:
        self.scoreboard.first_to, self._changed = wins, True

    def set_handicap(self, number: int, **factors: float) -> None:
        """Set a member's `garbage` or `speed` handicap, from the next round on."""
        for member in self._numbered(number):
            vars(member).update(factors)
        self._changed = True

    def remove(self, number: int) -> None:
        """Put a member out of the room. If it is a guest, change the code, which it knows."""
        for member in self._numbered(number):
            if not member.session.is_local:
                self.reception.change_code(new_code())
            self._drop(member, "removed by the host")

    def _numbered(self, number: int) -> list[Member]:
        return [member for member in self.members if member.number == number]

    # Members.

    def poll(self) -> None:
        now = self.clock()
        while self.listener is not None and self.listener.arrivals:
            self.reception.greet(self.listener.arrivals.popleft(), now)
        self.reception.poll(now)
        if self.round is not None:
            self.round.referee.keep_time(now)
        for member in self.members[:]:
            try:
                self._serve(member, now)
            except TetrisError as error:
                self._drop(member, str(error).rstrip("."))
        players = [member for member in self.seated if not member.sits_out]
        if self._can_start(players):
            self._start(players, now)
        elif self.round is not None:
            self._run_round(self.round, now)
        if self.reception.has_met_other_release:
            self.reception.has_met_other_release = False
            if now >= self._may_complain_at:  # Anyone can cause this, so it must not flood.
                self._may_complain_at = now + 30
                self.news("Someone with another release of Tetris ECS was turned away.")
        if pinging := now - self._pings[-1][1] >= PING_SECONDS:
            self._pings.append((number := self._pings[-1][0] % 1_000_000 + 1, now))
            tell([each for each in self.members if not each.away], wire.Ping(number=number))
        if self._changed or pinging:
            self._tell_lobby()

    @property
    def _players_needed(self) -> int:
        return 2 if self.scoreboard.is_under_way else self.least

    def _can_start(self, players: list[Member]) -> bool:
        if self.is_playing or self._is_winding_down or len(players) < self._players_needed:
            return False
        if self.scoreboard.forfeit and self._changed:
            return False  # Everyone is first told how the last match ended.
        asked = list(players)
        if all(player.join.bot for player in players):
            # Bots are always ready, so a host who watches them would never get back to the room.
            asked += [each for each in self.members if each.watching and each.session.is_local]
        return all(member.ready and not member.away for member in asked)

    def _tell_lobby(self) -> None:
        self._changed, seated = False, self.seated
        lobby = wire.Lobby(
            name=self.name,
            seats=tuple(member.note() for member in seated),
            spectators=tuple((each.number, each.name) for each in self.members if each.watching),
            least=self._players_needed,
            capacity=self.capacity,
            first_to=self.scoreboard.first_to,
            forfeit=self.scoreboard.forfeit,
            you=None,
        )
        for member in (each for each in self.members if not each.away):
            you = None if member.watching else seated.index(member)
            member.send(lobby.model_copy(update={"you": you}))

    def _serve(self, member: Member, now: float) -> None:
        session = member.session
        while (text := session.take(now)) is not None:
            self._hear(member, wire.decode(text, wire.TO_HOST), now)
        if part := member.uploads.next_part(self._bundles, now):
            member.send(part)
        session.keep_alive(now)
        if member.away != session.is_away(now):
            member.away, self._changed = not member.away, True
            self.news(f"{member.name} is {'away' if member.away else 'back'}.")
        seat = self._seat_in_round(member)
        if self.round is not None and seat is not None and not session.is_local:
            self.round.referee.check_pace(seat, now)

    def _seat_in_round(self, member: Member) -> int | None:
        players = self.round.players if self.round is not None and self.is_playing else []
        return players.index(member) if member in players else None

    def _hear(self, member: Member, message: Table, now: float) -> None:
        current, seat = self.round, self._seat_in_round(member)
        match message:
            case wire.Left():
                raise TetrisError("the seat was given up")
            case wire.Ready() if seat is None and message.game == self._games:
                self._changed |= member.ready != message.ready
                member.ready = message.ready
            case wire.Declined() if message.game == self._games and not member.sits_out:
                member.sits_out = self._changed = True
            case wire.Watching() if seat is None and message.watching != member.watching:
                if self._has_place(watching=message.watching):
                    member.watching, member.ready = message.watching, False
                    self._unseat(member, "is only watching")
            case wire.Wanted() if message.digest in self._bundles:
                member.uploads.wanted.add(message.digest)
            case wire.Ping() if message.number in (sent_at := dict(self._pings)):
                member.ping_ms = round(1000 * (now - sent_at[message.number]))
            case wire.Aimed() if current and seat is not None:
                current.referee.router.seats[seat].aim = message.aim
            case wire.Played() if current and seat is not None:
                if message.round == current.start.round:
                    current.referee.hear(seat, message, now)

    def _has_place(self, *, watching: bool) -> bool:
        others = sum(member.watching == watching for member in self.members)
        return others < (MAX_SPECTATORS if watching else self.capacity)

    def _admit(self, session: Session, join: wire.Join) -> None:
        if not self._has_place(watching=join.watching):
            if join.watching:
                raise TetrisError(f"the room is full, with {MAX_SPECTATORS} watching")
            remedy = ". You can still watch" if self._has_place(watching=True) else ""
            raise TetrisError(f"the room is full, with {self.capacity} seats taken{remedy}")
        wanted, taken = join.name[:56] or "Player", {other.name for other in self.members}
        names = itertools.chain([wanted], (f"{wanted} {number}" for number in itertools.count(2)))
        name = next(name for name in names if name not in taken)
        self.members.append(
            member := Member(next(self._numbers), name, join, session, join.watching)
        )
        self._changed = True
        member.send(self._welcome)
        if self.round is not None and self.is_playing:
            self.round.show_to(member, self.clock())
        if not session.is_local:
            self.news(f"{name} has {'come to watch' if member.watching else 'joined'}.")

    def _redacted(self, words: str) -> str:
        """A message that is fit to send: short enough, and without the host's own folders."""
        for mod, _ in self.recipe.mods:
            path = Path(mod.path)
            own = path.parent if path.name == PACKAGE_FILE else path
            words = words.replace(str(own), own.name) if mod.path else words
        return words[:900]

    def _drop(self, member: Member, reason: str) -> None:
        member.send(wire.Refused(reason=(reason := self._redacted(reason))))
        member.session.detach(reason)
        self.reception.forget(member.session)
        self.members.remove(member)
        self.news(words := f"{member.name} is out: {reason}.")
        self._unseat(member, "has gone")
        if self.round is not None:
            self.round.drop(member, words)

    def _unseat(self, member: Member, how: str) -> None:
        """Take a member out of the match. Every way of ceasing to be a player comes here."""
        self._changed = True
        self.scoreboard.unseat(member, how)
        if not self.is_playing:
            self.scoreboard.award_forfeit()

    # Rounds.

    def _start(self, players: list[Member], now: float) -> None:
        number = self.round.start.round + 1 if self.round else 1
        self.scoreboard.prepare_round(number, players, self.members)
        start = wire.Start(
            round=number,
            first_round=self.scoreboard.first_round,
            first_to=self.scoreboard.first_to,
            seed=self.recipe.setup.seed + number - 1 if self.keep_seed else new_seed(),
            seats=tuple(member.note() for member in players),
        )
        try:
            self.round = HostedRound(self.recipe, start, players, now)
        except ModError as error:
            for member in players:
                self._drop(member, str(error).rstrip("."))
            return
        self._changed = True
        for member in self.members:
            member.ready = False
            self.round.show_to(member, now)

    def _run_round(self, current: HostedRound, now: float) -> None:
        current.catch_up_latecomers()
        if current.result is not None:
            return
        current.run(now)
        decided, seat = current.referee.verdict()
        if not decided:
            return
        problem = self._redacted(current.referee.problem)
        if not (has_begun(current.referee.games) or problem):
            self._call_off(current, "the round never began")
            return
        winner = None if seat is None else current.players[seat]
        ends_match = self.scoreboard.end_round(winner, current.players, self.members)
        current.end(seat, ends_match=ends_match, problem=problem)
        self._changed = True

    def _call_off(self, current: HostedRound, why: str) -> None:
        current.end(None, ends_match=False, called_off=why)
        self.scoreboard.award_forfeit()
        self._changed = True
