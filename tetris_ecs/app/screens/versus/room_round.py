"""A round in a room, played or watched, and what is kept of its match."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.screens.versus.room_cards import has_only_bots
from tetris_ecs.app.screens.versus.round_records import store_round, winner_name
from tetris_ecs.app.screens.versus.standings import PlayerTotals, StandingsScreen
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.players import Player
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.net import messages as wire
from tetris_ecs.net.board_clock import RESUME_SECONDS
from tetris_ecs.net.client import Client
from tetris_ecs.net.hosted_round import COUNTDOWN_SECONDS
from tetris_ecs.net.referee import has_begun
from tetris_ecs.net.round import ClientRound
from tetris_ecs.play.score_records import BOT
from tetris_ecs.play.series import Series
from tetris_ecs.rules.words import counted
from tetris_ecs.view.render.components import Labels

BANNER_SECONDS = 2.5


@dataclass
class MatchRecord:
    """The replay and the figures that the rounds of one match add to."""

    first_round: int
    series: Series = field(default_factory=Series)
    totals: dict[int, PlayerTotals] = field(default_factory=dict)  # By the numbers of the members.
    mods: list[Mod] = field(default_factory=list)  # Of every round. They need not be installed.

    def add(self, played: ClientRound, result: wire.Result) -> None:
        for place, (seat, game) in enumerate(zip(played.seats, played.mirrors, strict=True)):
            totals = self.totals.setdefault(seat.member, PlayerTotals(seat.name))
            totals.wins = seat.wins  # The host's count, since we may have come late.
            totals.add(game, won=place == result.winner)
            totals.gone = played.out.get(place, "")


class RoundScreen(Screen):
    """Our own board, if we have one, beside mirrors of the others. It cannot be paused."""

    repeats = False
    shows_boards = True

    def __init__(
        self,
        room: Screen,
        client: Client,
        current: ClientRound,
        record: MatchRecord,
        ask_to_leave: Callable[[str], object],
    ) -> None:
        super().__init__(stage := room.stage)
        self.room, self.client, self.round, self.record = room, client, current, record
        self._ask_to_leave = ask_to_leave
        board, self.names = current.mirrors[0].board, [seat.name for seat in current.seats]
        self.theme, mods = suggested_theme(board.rules), world_of(board).schedule.mods
        stage.use_keys_of(mods)
        record.mods += mods
        games, players = list(current.mirrors), [Player(name, None) for name in self.names]
        if current.you is not None and current.game is not None:
            games[current.you] = current.game
            if not current.seats[current.you].bot:
                players[current.you] = Player(self.names[current.you], stage.controls, alone=True)
        self.arena = Arena(stage, games, players, lambda _, aim: client.send(wire.Aimed(aim=aim)))
        self._told = set[int]()
        self._unrecorded = [] if current.you is None else [current.you]
        self._has_ended, self._ended_for = False, 0.0

    def press(self, key: str) -> None:
        if not self.arena.press(key) and key in ("escape", "pad:start"):
            self.arena.release_all()
            self._ask_to_leave("The round is not paused.")

    def release(self, key: str) -> None:
        self.arena.release(key)

    def uncover(self) -> None:
        if not self._resumes_in:
            self.arena.resume()

    @property
    def _resumes_in(self) -> float:
        """Seconds, while our own board is stopped."""
        live = self.round.live
        if live is None or live.game.over or self.round.result or self.arena.waiting:
            return 0
        return max(0, live.clock.resumes_at - self.client.clock())

    def work(self) -> None:
        current, arena = self.round, self.arena
        if arena.waiting and self.client.clock() >= current.starts_at and not current.result:
            arena.start()
        if self._resumes_in and not arena.is_resuming:
            arena.release_all()
            arena.is_resuming = True
        elif arena.is_resuming and not self._resumes_in:
            arena.resume()
        for seat in current.out.keys() - self._told:
            self._told.add(seat)
            self.stage.notices.add(current.out[seat], bad=True, topic="room")
        for place, entity in enumerate(arena.entities):
            entity.get(Labels).name = self._label(place)
        if self._has_ended or not has_begun(current.mirrors):
            return
        if current.result:
            self._store(ended=True)
        elif any(current.mirrors[seat].over for seat in self._unrecorded):
            self._store(ended=False)

    def _label(self, place: int) -> str:
        current, seat = self.round, self.round.seats[place]
        if place in current.out:
            return f"{seat.name} (gone)"
        wins = seat.wins + (1 if current.result and current.result.winner == place else 0)
        return f"{seat.name} · {counted(wins, 'win')}" if current.start.first_to > 1 else seat.name

    def _store(self, *, ended: bool) -> None:
        current, seats, self._unrecorded = self.round, self._unrecorded, []
        self._has_ended, mark = ended, "with opponents" if self.arena.people else BOT
        games, winner = current.mirrors, ""
        if current.result and current.result.called_off:
            seats = []  # Its replay is kept, and no score.
        elif current.result:
            winner = winner_name(self.names, current.result.winner)
            self.record.add(current, current.result)
        absent = [seat for seat in current.out if not games[seat].ticks]
        store_round(
            self.stage,
            self.record.series,
            games,
            self.names,
            seats,
            mark,
            ended=ended,
            winner=winner,
            absent=absent,
        )

    def update(self, seconds: float) -> None:
        self.music, self.danger = self.round.result is None, self.arena.danger
        if (result := self.round.result) is None:
            return
        self.arena.celebrate(result.winner)
        self._ended_for += min(seconds, 0.1)
        if self._ended_for <= BANNER_SECONDS:
            return
        if has_begun(self.round.mirrors) and not result.called_off:
            self._show_standings(result)
        else:
            self.stage.back_to(self.room)
        if result.problem:
            answers: Acts = {"Go on": lambda: None}
            self.stage.push(
                QuestionDialog(self.stage, self._verdict(result), result.problem, answers)
            )

    def _show_standings(self, result: wire.Result) -> None:
        stage, actions = self.stage, Acts()

        def again() -> None:
            stage.back_to(self.room)
            self.client.set_ready(True)

        lobby, is_host = self.client.lobby, self.client.session.is_local
        if self.client.seat is not None or (is_host and lobby is not None and has_only_bots(lobby)):
            actions["Rematch" if result.ends_match else "Next round"] = again
        path = self.record.series.path
        actions["Watch the replay"] = partial(open_viewer, stage, path, self.record.mods)
        actions["Back to the room"] = partial(stage.back_to, self.room)
        stage.back_to(self.room)
        cheers = result.ends_match and result.winner is not None and result.winner == self.round.you
        totals = list(self.record.totals.values())
        stage.open(StandingsScreen, self._verdict(result), totals, actions, cheers=cheers)

    def _verdict(self, result: wire.Result) -> str:
        if result.problem:
            return "A mod has stopped the round"
        if result.called_off:
            return f"No result: {result.called_off}"
        if result.winner is None:
            return "A draw"
        return f"{self.names[result.winner]} wins{'' if result.ends_match else ' the round'}"

    def draw(self, seconds: float) -> None:
        current, arena, now = self.round, self.arena, self.client.clock()
        # A stopped board is hidden, as it is in a pause, so that going away gives no time to think.
        is_stopped = bool(self._resumes_in and current.live and current.live.clock.is_away(now))
        left = max((current.starts_at - now) / COUNTDOWN_SECONDS, self._resumes_in / RESUME_SECONDS)
        arena.draw(seconds, 0 if current.result else min(1, left), hidden=is_stopped)
        if current.result is not None:
            arena.draw_banner(self._verdict(current.result))
        elif is_stopped and current.you is not None:
            arena.draw_sign(current.you, "Reconnecting…", "Your seat is kept.")
        elif self.client.session.is_away(now):
            arena.draw_banner("Reconnecting…")
        else:
            self._draw_waits()
        self._draw_corner()
        words = "stop or leave" if self.client.session.is_local and not current.result else "leave"
        draw_legend(self.stage, [LegendEntry("Esc", words, lambda: self.press("escape"))])

    def _draw_waits(self) -> None:
        current, lobby = self.round, self.client.lobby
        away = {seat.member for seat in lobby.seats if seat.away} if lobby else set()
        for place, seat in enumerate(current.seats):
            if seat.member in away and place != current.you and not current.mirrors[place].over:
                self.arena.draw_sign(place, "Away")
        if (owed := current.time_to_make_up()) is not None and owed[1] > 1:
            self.arena.draw_banner(f"{self.names[owed[0]]} has {math.ceil(owed[1])} s to make up")

    def _draw_corner(self) -> None:
        start, seat, painter = self.round.start, self.client.seat, self.painter
        words = []
        if start.first_to > 1:
            words.append(f"Round {start.round - start.first_round + 1} · first to {start.first_to}")
        if self.round.you is None:
            words.append("watching")
        elif seat is not None and not seat.is_local:
            words.append(f"ping {seat.ping_ms} ms")
        right = painter.area.right - 16
        painter.text(" · ".join(words), right, 16, painter.skin.quiet, align="right")

    def close(self) -> None:
        if not self._has_ended and has_begun(self.round.mirrors):
            self._store(ended=True)
        self.arena.close()
