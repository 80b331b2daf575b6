"""A room on the network: its seats and ready check, and a round in play."""

from functools import partial

from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.app.versus.round_records import store_round, winner_name
from tetris_ecs.app.versus.standings import Totals
from tetris_ecs.board.engine import engine_of
from tetris_ecs.files.authored.themes import suggested_theme
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client, Round, State
from tetris_ecs.net.room import EVERY_ADDRESS, Room
from tetris_ecs.play.runner import board_of
from tetris_ecs.play.score_records import BOT
from tetris_ecs.play.series import Series
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import LARGE, MEDIUM
from tetris_ecs.rules.words import added_mods, board_words, counted
from tetris_ecs.ui.arena import Arena
from tetris_ecs.ui.dialog import Question
from tetris_ecs.ui.inputs import Toggle
from tetris_ecs.ui.legend import Entry, draw_legend
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.players import Player
from tetris_ecs.ui.screen import Screen
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Acts, Button, Widget

THINKING_SECONDS = 0.0025
BANNER_SECONDS = 2.5


class RoomScreen(Page):
    """It keeps the room going from under whatever screens are on top of it."""

    title = "Room"
    menu_width = 360
    back_word = "leave"

    def __init__(self, stage: Stage, room: Room) -> None:
        super().__init__(stage)
        assert room.client is not None
        self.room, self.client = room, room.client
        self._round: Round | None = None
        self._filled: object = ()
        self.work()

    @property
    def is_ready(self) -> bool:
        lobby = self.client.lobby
        return lobby is not None and lobby.seats[lobby.you].ready

    def set_ready(self, ready: bool) -> None:
        self.client.send(wire.Ready(ready=ready))

    def work(self) -> None:
        stage, client = self.stage, self.client
        self.room.poll(THINKING_SECONDS)
        # A result stays on show, even if the host has left since.
        has_result = stage.top is not self and client.round is not None and client.round.result
        if client.problem and self in stage.screens and not has_result:
            stage.back_to(self)
            stage.pop()
            stage.push(
                Question(stage, "You are not in the room", client.problem, {"Back": lambda: None})
            )
        elif client.round is not self._round and client.round is not None:
            self._round = client.round
            stage.back_to(self)
            stage.push(RoundScreen(self, client.round))
        elif self._filled != (state := (client.state, self.is_ready, len(self.room.bot_seats))):
            self._filled = state
            self._fill()

    def _fill(self) -> None:
        about = "The round starts when everyone is ready."
        widgets: list[Widget] = [Toggle("Ready", self.is_ready, self.set_ready, about)]
        if self.room.host is not None:
            widgets += [
                Button(f"Add a bot: {name}", partial(self._add_bot, name)) for name in BUILT_IN
            ]
            if self._bots:
                widgets.append(Button("Remove a bot", self._remove_bot))
        if self.client.state is State.JOINING:
            self.menu.fill([Button("Cancel", self.back)])
        else:
            self.menu.fill([*widgets, Button("Leave", self.back)])

    @property
    def _bots(self) -> list[Client]:
        return [each.client for each in self.room.bot_seats if each.client is not self.client]

    def _add_bot(self, name: str) -> None:
        if (lobby := self.client.lobby) and len(lobby.seats) < lobby.capacity:
            self.room.add_bot(name)

    def _remove_bot(self) -> None:
        for client in self._bots[-1:]:
            client.leave()

    @property
    def warning(self) -> str:
        """What leaving does to the others, if anything."""
        host = self.room.host
        has_guests = host is not None and any(not peer.link.is_local for peer in host.seated)
        return "You are the host. If you leave, the room closes for everyone." if has_guests else ""

    def back(self) -> None:
        if self.warning:
            self.ask_to_leave()
        else:
            super().back()

    def ask_to_leave(self, words: str = "") -> None:
        def leave() -> None:
            self.stage.back_to(self)
            self.stage.pop()

        answers: Acts = {"Stay": lambda: None, "Leave the room": leave}
        self.stage.push(Question(self.stage, "Leave?", f"{words} {self.warning}", answers))

    def draw_side(self, side: Box, seconds: float) -> None:
        painter, skin, host = self.painter, self.painter.skin, self.room.host
        lobby, recipe = self.client.lobby, self.client.recipe
        code = f"   code {host.admission.code}" if host else ""
        painter.text(
            self.room.address + code,
            side.x,
            side.y + 16,
            skin.accent,
            LARGE,
            bold=True,
            room=side.width,
        )
        if lobby is None or recipe is None:
            painter.text("Connecting…", side.x, side.y + 56, skin.quiet, MEDIUM)
            return
        words = [
            recipe.setup.mode.name,
            board_words(recipe.setup),
            *(mod.title for mod in added_mods(recipe.setup, [mod for mod, _ in recipe.mods])),
        ]
        if (missing := lobby.least - len(lobby.seats)) > 0:
            words.append(f"waiting for {counted(missing, 'more player')}")
        if host and host.listener and host.listener.bind == EVERY_ADDRESS:
            words.append("open on every address of this machine")
        painter.paragraph(" · ".join(words), side._replace(y=side.y + 38, height=40), skin.quiet)
        for index, seat in enumerate(lobby.seats):
            row = Box(side.x, side.y + 82 + 31 * index, side.width, 28)
            painter.card(row, 6)
            name = f"{seat.name} (you)" if index == lobby.you else seat.name
            y = row.mid_y
            painter.text(name, row.x + 12, y, skin.text, MEDIUM, room=row.width - 272)
            wins = f"won {seat.wins}" if seat.wins else ""
            painter.text(wins, row.right - 188, y, skin.quiet, align="right")
            painter.text(f"{seat.ping_ms} ms", row.right - 108, y, skin.quiet, align="right")
            state, color = ("Ready", skin.accent) if seat.ready else ("Not ready", skin.quiet)
            painter.text(state, row.right - 12, y, color, bold=True, align="right")

    def close(self) -> None:
        self.room.close()


class RoundScreen(Screen):
    """Our own board beside mirrors of the others. It cannot be paused."""

    repeats = False
    shows_boards = True

    def __init__(self, room: RoomScreen, current: Round) -> None:
        super().__init__(stage := room.stage)
        self.room, self.client, self.round = room, room.client, current
        board, self.names = board_of(current.game), [seat.name for seat in current.seats]
        self.theme = suggested_theme(board.rules)
        stage.use_keys_of(engine_of(board).schedule.mods)
        games, players = list(current.mirrors), [Player(name, None) for name in self.names]
        games[current.you] = current.game
        if not current.seats[current.you].bot:
            players[current.you] = Player(self.names[current.you], stage.controls, alone=True)
        self.arena = Arena(
            stage, games, players, lambda _, aim: self.client.send(wire.Aimed(aim=aim))
        )
        self.series, self._told = Series(), set[int]()
        self._recorded, self._ended_for = False, 0.0

    def press(self, key: str) -> None:
        if not self.arena.press(key) and key in ("escape", "pad:start"):
            self.arena.release_all()
            self.room.ask_to_leave("The round is not paused.")

    def release(self, key: str) -> None:
        self.arena.release(key)

    def uncover(self) -> None:
        self.arena.resume()

    def work(self) -> None:
        current = self.round
        if self.arena.waiting and self.client.clock() >= current.starts_at:
            self.arena.start()
        for seat in current.out.keys() - self._told:
            self._told.add(seat)
            self.stage.notices.add(current.out[seat], bad=True, topic="room")
            if seat < len(self.names):
                self.arena.viewports[seat].name += " (gone)"
        is_out = not self._recorded and current.mirrors[current.you].over
        if is_out or (current.result and (not self._recorded or self.series.undecided)):
            self._store()

    def _store(self) -> None:
        current, seats = self.round, [] if self._recorded else [self.round.you]
        mark, self._recorded = "with opponents" if self.arena.people else BOT, True
        winner = winner_name(self.names, current.result.winner) if current.result else ""
        games, names = current.mirrors, self.names
        store_round(self.stage, self.series, games, names, seats, mark, ended=False, winner=winner)

    def update(self, seconds: float) -> None:
        self.music, self.danger = self.round.result is None, self.arena.danger
        if (result := self.round.result) is None:
            return
        self.arena.celebrate(result.winner)
        self._ended_for += min(seconds, 0.1)
        if self._ended_for > BANNER_SECONDS:
            totals = [Totals(seat.name, seat.wins) for seat in self.round.seats]
            for seat, game in enumerate(self.round.mirrors):
                totals[seat].add(game, won=seat == result.winner)
                totals[seat].gone = self.round.out.get(seat, "")
            self._show_standings(totals)

    def _show_standings(self, totals: list[Totals]) -> None:
        stage, room = self.stage, self.room

        def again() -> None:
            stage.back_to(room)
            room.set_ready(True)

        replay = partial(
            go_to, stage, Route.VIEWER, self.series.path, engine_of(self.round.game).schedule.mods
        )
        actions: Acts = {
            "Ready for another": again,
            "Watch the replay": replay,
            "Back to the room": partial(stage.back_to, room),
        }
        stage.back_to(room)
        cheers = self.round.result is not None and self.round.result.winner == self.round.you
        go_to(stage, Route.STANDINGS, self._verdict, totals, actions, cheers=cheers)
        if self.round.result and (problem := self.round.result.problem):
            stage.push(Question(stage, self._verdict, problem, {"Go on": lambda: None}))

    @property
    def _verdict(self) -> str:
        if self.round.result and self.round.result.problem:
            return "A mod has stopped the round"
        winner = self.round.result and self.round.result.winner
        return f"{self.names[winner]} wins" if isinstance(winner, int) else "A draw"

    def draw(self, seconds: float) -> None:
        left = (self.round.starts_at - self.client.clock()) / 2
        self.arena.draw(seconds, min(1, left))
        if self.round.result is not None:
            self.arena.draw_banner(self._verdict)
        if lobby := self.client.lobby:
            ping, right = f"ping {lobby.seats[lobby.you].ping_ms} ms", self.painter.area.right - 16
            self.painter.text(ping, right, 16, self.painter.skin.quiet, align="right")
        draw_legend(self.stage, [Entry("Esc", "leave", lambda: self.press("escape"))])

    def close(self) -> None:
        if self.round.game.ticks:
            self._store()
        self.arena.close()
