"""`Host`: the server of a room, with its members, its game, its ready check and its matches."""

import time
from collections.abc import Callable, Iterable

from tetris_ecs.content.setups import Recipe
from tetris_ecs.net import messages as wire
from tetris_ecs.net.admission import new_code
from tetris_ecs.net.bundle_offers import OfferedBundle
from tetris_ecs.net.chat import ChatLog
from tetris_ecs.net.hosted_game import HostedGame
from tetris_ecs.net.hosted_round import HostedRound
from tetris_ecs.net.link import Link, linked_pair
from tetris_ecs.net.listener import Listener
from tetris_ecs.net.member import Member, tell
from tetris_ecs.net.pings import Pings
from tetris_ecs.net.reception import GIVEN_UP, Reception
from tetris_ecs.net.referee import has_begun
from tetris_ecs.net.room_games import check_room_game, most_seats
from tetris_ecs.net.roster import Roster
from tetris_ecs.net.scoreboard import Scoreboard
from tetris_ecs.net.session import Session, Silence
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.limits import MAX_NETWORK_SEATS
from tetris_ecs.rules.table import Table
from tetris_ecs.rules.translatable import tr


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
        self.reception = Reception(code, self._admit, self._readmit)
        self.listener: Listener | None = None
        self.members = Roster()
        self.round: HostedRound | None = None  # The one in play, or else the last.
        self.news: Callable[[str], object] = lambda words: None
        self.chat, self._pings = ChatLog(), Pings()
        self._changed, self._may_complain_at = True, 0.0
        self._is_winding_down = False
        check_room_game(recipe.setup, self.seats_to_fit)
        self._game = HostedGame(1, recipe, keep_seed=keep_seed, bundles=bundles)

    @property
    def recipe(self) -> Recipe:
        return self._game.recipe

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
        self.reception.close(reason := tr("The host has closed the room."))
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
            raise TetrisError(tr("The game can be changed between rounds."))
        check_room_game(recipe.setup, self.seats_to_fit)
        self._game = HostedGame(self._game.number + 1, recipe, keep_seed=keep_seed, bundles=bundles)
        for member in self.members:
            member.ready = member.sits_out = False
        tell(self.members, self._game.welcome)
        self._changed = True

    def stop_round(self) -> None:
        """End the round in play, if there is one, with no result. The match goes on."""
        if self.round is not None and self.is_playing:
            self._call_off(self.round, tr("the host has stopped the round"))

    def set_first_to(self, wins: int) -> None:
        self.scoreboard.first_to, self._changed = wins, True

    def set_handicap(self, number: int, **factors: float) -> None:
        """Set a member's `garbage` or `speed` handicap, from the next round on."""
        for member in self.members.numbered(number):
            vars(member).update(factors)
        self._changed = True

    def remove(self, number: int) -> None:
        """Put a member out of the room. If it is a guest, change the code, which it knows."""
        for member in self.members.numbered(number):
            if not member.session.is_local:
                self.reception.change_code(new_code())
            self._drop(member, tr("Removed by the host."))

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
                if isinstance(error, Silence) and not member.watching:
                    self._put_out(member, str(error))
                    member.hold(now)
                else:
                    self._drop(member, str(error))
        players = [each for each in self.seated if not (each.sits_out or each.is_held)]
        if self._can_start(players):
            self._start(players, now)
        elif self.round is not None:
            self._run_round(self.round, now)
        if self.reception.has_met_other_release:
            self.reception.has_met_other_release = False
            if now >= self._may_complain_at:  # Anyone can cause this, so it must not flood.
                self._may_complain_at = now + 30
                self.news(tr("Someone with another release of Tetris ECS was turned away."))
        if ping := self._pings.due(now):
            tell([each for each in self.members if not each.away], ping)
        if self._changed or ping:
            self._tell_lobby(now)

    @property
    def _players_needed(self) -> int:
        return 2 if self.scoreboard.is_under_way else self.least

    def _can_start(self, players: list[Member]) -> bool:
        if self.is_playing or self._is_winding_down or len(players) < self._players_needed:
            return False
        if self.scoreboard.waits_for_a_return():
            return False
        if self.scoreboard.forfeit and self._changed:
            return False  # Everyone is first told how the last match ended.
        asked = list(players)
        if all(player.join.bot for player in players):
            # Bots are always ready, so a host who watches them would never get back to the room.
            asked += [each for each in self.members if each.watching and each.session.is_local]
        return all(member.ready and not member.away for member in asked)

    def _tell_lobby(self, now: float) -> None:
        self._changed, seated = False, self.seated
        lobby = wire.Lobby(
            name=self.name,
            seats=tuple(member.note(now) for member in seated),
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
        if member.held_until is not None:
            if now >= member.held_until:
                raise TetrisError(tr("They have not come back."))
            return
        session = member.session
        while (text := session.take(now)) is not None:
            self._hear(member, wire.decode(text, wire.TO_HOST), now)
        for message in member.chat.take_due(now):
            self._pass_on(member, message)
        if part := member.uploads.next_part(self._game.bundles, now):
            member.send(part)
        session.keep_alive(now)
        if member.away != session.is_away(now):
            member.away, self._changed = not member.away, True
            name = member.shown_name
            self.news(
                tr("{name} is away.", name=name)
                if member.away
                else tr("{name} is back.", name=name)
            )
        seat = self.round.seat_of(member) if self.round else None
        if self.round is not None and seat is not None and not session.is_local:
            self.round.referee.check_pace(seat, now)

    def _hear(self, member: Member, message: Table, now: float) -> None:
        current, seat = self.round, self.round.seat_of(member) if self.round else None
        match message:
            case wire.Left():
                raise TetrisError(GIVEN_UP)
            case wire.Say() | wire.NewName():
                member.chat.add(message)
            case wire.NewHandling():  # A round that has started has its own copy.
                member.join = member.join.model_copy(update={"handling": message.handling})
            case wire.Ready() if seat is None and message.game == self._game.number:
                self._changed |= member.ready != message.ready
                member.ready = message.ready
            case wire.Declined() if message.game == self._game.number and not member.sits_out:
                member.sits_out = self._changed = True
            case wire.Watching() if seat is None and message.watching != member.watching:
                if self.members.has_place(self.capacity, watching=message.watching):
                    member.watching, member.ready = message.watching, False
                    self._unseat(member)
            case wire.Wanted() if message.digest in self._game.bundles:
                member.uploads.wanted.add(message.digest)
            case wire.Ping() if (ping_ms := self._pings.round_trip_ms(message, now)) is not None:
                member.ping_ms = ping_ms
            case wire.Aimed() if current and seat is not None:
                current.referee.router.seats[seat].aim = message.aim
            case wire.Played() if current and seat is not None:
                if message.round == current.start.round:
                    current.referee.hear(seat, message, now)

    def _pass_on(self, member: Member, message: wire.Say | wire.NewName) -> None:
        """Tell everyone what a member has said, or what they are now called."""
        if isinstance(message, wire.Say):
            if message.text:
                self._say(wire.Said(member=member.number, name=member.name, text=message.text))
        elif (name := self.members.free_name(message.name, member)) != member.name:
            self._announce(tr("{name} is now called {new_name}.", name=member.name, new_name=name))
            member.name, self._changed = name, True

    def _say(self, line: wire.Said) -> None:
        self.chat.add(line)
        tell(self.members, line)

    def _announce(self, words: str) -> None:
        """Give some news to the host's player, and put it in the chat for everyone."""
        self.news(words)
        self._say(wire.RoomSaid(text=words))

    def _admit(self, session: Session, join: wire.Join) -> None:
        self._welcome(member := self.members.admit(session, join, self.capacity))
        if session.is_local:
            return
        if member.watching:
            self._announce(tr("{name} has come to watch.", name=member.shown_name))
        else:
            self._announce(tr("{name} has joined.", name=member.shown_name))

    def _readmit(self, old: Session, session: Session, join: wire.Join) -> None:
        """Give a guest whose game has restarted their seat and their wins, but not their board."""
        [member] = [each for each in self.members if each.session is old]
        name = member.shown_name
        if self.round is not None:
            words = tr("{name} is out of this round: their game has restarted.", name=name)
            self.round.drop(member, words)
        member.restart(session, join)
        self._welcome(member)
        self._announce(tr("{name} is back.", name=name))

    def _welcome(self, member: Member) -> None:
        self._changed = True
        member.send(self._game.welcome)
        if self.round is not None and self.is_playing:
            self.round.show_to(member, self.clock())

    def _put_out(self, member: Member, reason: str) -> None:
        """End a member's session, and their part in any round."""
        member.send(wire.Refused(reason=(reason := self._game.redacted(reason))))
        member.session.detach(reason)
        self.news(words := tr("{name} is out. {reason}", name=member.shown_name, reason=reason))
        self._changed = True
        if self.round is not None:
            self.round.drop(member, words)

    def _drop(self, member: Member, reason: str) -> None:
        self._put_out(member, reason)
        self.reception.forget(member.session)
        self.members.remove(member)
        self._say(wire.RoomSaid(text=tr("{name} has gone.", name=member.shown_name)))
        self._unseat(member)

    def _unseat(self, member: Member) -> None:
        """Take a member out of the match. Every way of ceasing to be a player comes here."""
        self._changed = True
        self.scoreboard.unseat(member)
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
            seed=self._game.seed_for(number),
            seats=tuple(member.note(now) for member in players),
        )
        try:
            self.round = HostedRound(self.recipe, start, players, now)
        except ModError as error:
            for member in players:
                self._drop(member, str(error))
            return
        self._changed = True
        for member in self.members:
            member.ready = False
            if not member.is_held:
                self.round.show_to(member, now)

    def _run_round(self, current: HostedRound, now: float) -> None:
        current.catch_up_latecomers()
        if current.result is not None:
            return
        current.run(now)
        decided, seat = current.referee.verdict()
        if not decided:
            return
        problem = self._game.redacted(current.referee.problem)
        if not (has_begun(current.referee.games) or problem):
            self._call_off(current, tr("the round never began"))
            return
        winner = None if seat is None else current.players[seat]
        ends_match = self.scoreboard.end_round(winner, current.players, self.members)
        current.end(seat, ends_match=ends_match, problem=problem)
        self._changed = True

    def _call_off(self, current: HostedRound, why: str) -> None:
        current.end(None, ends_match=False, called_off=why)
        self.scoreboard.award_forfeit()
        self._changed = True
