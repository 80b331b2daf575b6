"""A round that the host of a room runs, and that we play in or watch."""

import math
from collections.abc import Callable
from functools import partial

from tetris_ecs.app.screens.versus.room_cards import has_only_bots, standings_news
from tetris_ecs.app.screens.versus.room_chat import RoomChat
from tetris_ecs.app.screens.versus.room_typing import ChatBar, ChatScreen
from tetris_ecs.app.screens.versus.round import Contestant, MatchRecord, Round, RoundResult
from tetris_ecs.app.screens.versus.round_drawing import draw_banner, draw_sign
from tetris_ecs.app.screens.versus.round_screen import RoundSource
from tetris_ecs.app.ui.controls import commands_lacking
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.keys import key_label
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.players import Player
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net import messages as wire
from tetris_ecs.net.board_clock import RESUME_SECONDS
from tetris_ecs.net.hosted_round import COUNTDOWN_SECONDS
from tetris_ecs.net.referee import has_begun
from tetris_ecs.net.round import ClientRound
from tetris_ecs.play.routing import Aim
from tetris_ecs.rules.translatable import tr, tr_context


class RoomSource(RoundSource):
    """Follows one round of a room: our own board, if we have one, and mirrors of the others.

    The client runs the games, so the round cannot be paused.
    """

    def __init__(
        self,
        room: Screen,
        chat: RoomChat,
        remote: ClientRound,
        record: MatchRecord,
        ask_to_leave: Callable[[str], object],
    ) -> None:
        self.stage = stage = room.stage
        self.room, self.remote, self._ask_to_leave = room, remote, ask_to_leave
        self.chat, self.client = chat, chat.client
        lacking = commands_lacking(remote.mirrors[0].recipe, in_match=True)
        stage.use_keys_of(world_of(remote.mirrors[0]).schedule.mods, lacking)
        games, players = (
            list(remote.mirrors),
            [Player(seat.shown_name, None) for seat in remote.seats],
        )
        if (you := remote.you) is not None and remote.game is not None:
            games[you] = remote.game
            if not remote.seats[you].bot:
                players[you] = Player(remote.seats[you].shown_name, stage.controls, alone=True)
        self.round = Round(
            stage,
            record,
            games,
            players,
            [Contestant(seat.member - 1, seat.shown_name, seat.wins) for seat in remote.seats],
            number=remote.start.round - remote.start.first_round + 1,
            first_to=remote.start.first_to,
        )
        self.round.recorded = remote.mirrors  # The host's version of our board is what counts.
        self.round.unscored = [] if you is None else [you]
        self.round.arena.countdown.left = self._countdown_left
        if remote.live is not None:
            self.round.arena.until_tick = remote.live.until_tick

    def press(self, key: str) -> None:
        if key in ("escape", "pad:start"):
            self.round.arena.release_all()
            self._ask_to_leave("" if self.remote.result else tr("The round is not paused."))
        elif key in ("enter", "num_enter", "pad:back") and not self.client.is_in_play:
            self.round.arena.release_all()
            self.stage.open(ChatBar, self.chat)

    def aim(self, seat: int, aim: Aim) -> None:
        self.client.send(wire.Aimed(aim=aim))

    def uncover(self) -> None:
        if not self.round.arena.is_stopped:
            self.round.arena.start()

    @property
    def _resumes_in(self) -> float:
        """The seconds until our own board runs again, or 0 if it has not been stopped."""
        live = self.remote.live
        if live is None or live.game.over or self.remote.result or self.round.arena.waiting:
            return 0
        return max(0, live.clock.resumes_at - self.client.clock())

    @property
    def _countdown_left(self) -> float:
        """The share that is left of the countdown to the start, or to our board's resuming."""
        if self.remote.result:
            return 0
        to_start = (self.remote.starts_at - self.client.clock()) / COUNTDOWN_SECONDS
        return min(1, max(to_start, self._resumes_in / RESUME_SECONDS))

    def work(self) -> None:
        self._follow_clock()
        self._follow_news()

    def _follow_clock(self) -> None:
        arena, remote = self.round.arena, self.remote
        if arena.waiting and self.client.clock() >= remote.starts_at and not remote.result:
            arena.start()
        was_stopped = arena.is_stopped
        arena.countdown.left = self._countdown_left
        if arena.is_stopped and not was_stopped:
            arena.release_all()
        elif was_stopped and not arena.is_stopped:
            arena.start()

    def _follow_news(self) -> None:
        """Tell the round of whoever has been dropped or has gone out, and of the result."""
        current, remote = self.round, self.remote
        for seat, why in remote.out.items():
            if current.contestants[seat].gone != why:
                current.contestants[seat].gone = why
                self.stage.notices.add(why, bad=True, topic="room")
        if current.result is not None:
            return
        if (sent := remote.result) is not None:
            result = RoundResult(
                sent.winner, sent.ends_match, called_off=sent.called_off, problem=sent.problem
            )
            current.end(result, has_begun=has_begun(remote.mirrors))
        elif has_begun(remote.mirrors):
            current.store_those_out()

    def go_on(self, result: RoundResult) -> None:
        self.stage.back_to(self.room)
        if has_begun(self.remote.mirrors) and not result.called_off:
            self._show_standings(result)
        if result.problem:
            answers: Acts = {tr("Go on"): lambda: None}
            self.stage.open(QuestionDialog, self.round.verdict, result.problem, answers)

    def _show_standings(self, result: RoundResult) -> None:
        client, going_on = self.client, Acts()
        back = partial(self.stage.back_to, self.room)

        def play_again() -> None:
            back()
            client.set_ready(True)

        hosts_bots = client.session.is_local and client.lobby and has_only_bots(client.lobby)
        if client.seat is not None or hosts_bots:
            going_on[tr("Rematch") if result.ends_match else tr("Next round")] = play_again
        has_won = result.winner is not None and result.winner == self.remote.you
        cheers = result.ends_match and has_won
        leaving: Acts = {tr("Chat"): partial(self.stage.open, ChatScreen, self.chat)}
        leaving[tr("Back to the room")] = back
        for seat in client.lobby.seats if client.lobby else ():
            if totals := self.round.record.totals.get(seat.member - 1):
                totals.gone = ""  # They may have dropped out of the round, but not of the match.
        status = partial(standings_news, client)
        self.round.show_standings(going_on, leaving, cheers=cheers, status=status)

    @property
    def hides_boards(self) -> bool:
        """Whether we are cut off from the host, with our board stopped."""
        live = self.remote.live
        return bool(self._resumes_in and live and live.clock.is_away(self.client.clock()))

    @property
    def note(self) -> str:
        if self.remote.you is None:
            return tr("watching")
        seat = self.client.seat
        return "" if seat is None or seat.is_local else tr("ping {ms} ms", ms=seat.ping_ms)

    def draw_signs(self) -> None:
        painter, you = self.stage.painter, self.remote.you
        if self.hides_boards and you is not None:
            viewport = self.round.arena.viewports[you]
            draw_sign(painter, viewport, tr("Reconnecting…"), tr("Your seat is being held."))
        elif self.client.session.is_away(self.client.clock()):
            draw_banner(painter, tr("Reconnecting…"))
        else:
            self._draw_who_is_awaited()

    def _draw_who_is_awaited(self) -> None:
        painter, remote, lobby = self.stage.painter, self.remote, self.client.lobby
        away = {seat.member for seat in lobby.seats if seat.away} if lobby else set()
        for place, seat in enumerate(remote.seats):
            if seat.member in away and place != remote.you and not remote.mirrors[place].over:
                draw_sign(
                    painter,
                    self.round.arena.viewports[place],
                    tr_context("a player who cannot be reached", "Away"),
                )
        place, seconds = remote.time_to_make_up() or (0, 0)
        if seconds > 1:
            name, left = self.round.names[place], math.ceil(seconds)
            words = tr("Waiting {seconds} s for {name} to catch up", seconds=left, name=name)
            draw_banner(painter, words)

    def draw_legend(self) -> None:
        can_stop = self.client.session.is_local and not self.remote.result
        words = tr("stop or leave") if can_stop else tr("leave")
        chat_key = key_label("pad:back" if self.stage.using_pad else "enter")
        entries = [
            LegendEntry(
                "" if self.client.is_in_play else chat_key, tr("chat"), partial(self.press, "enter")
            ),
            LegendEntry(key_label("escape"), words, partial(self.press, "escape")),
        ]
        draw_legend(self.stage, entries)

    def close(self) -> None:
        if self.remote.result is not None:  # It may have come with the start of the next round.
            self._follow_news()
        elif has_begun(self.remote.mirrors):
            self.round.store_unfinished()
        self.round.close()
