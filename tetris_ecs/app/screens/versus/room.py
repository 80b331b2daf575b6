"""The screen of a room on the network, between its rounds."""

from functools import partial

from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.ai.thinkers import BOTS_FRAME_SECONDS
from tetris_ecs.app.screens.navigator import open_settings
from tetris_ecs.app.screens.options.choices import chosen_game
from tetris_ecs.app.screens.versus.room_bundles import BundleOffers
from tetris_ecs.app.screens.versus.room_cards import has_only_bots, room_cards
from tetris_ecs.app.screens.versus.room_chat import ChatPanel, RoomChat
from tetris_ecs.app.screens.versus.room_layout import cards_beside_chat, cards_over_chat
from tetris_ecs.app.screens.versus.room_questions import ask_to_leave, list_spectators
from tetris_ecs.app.screens.versus.room_round import RoomSource
from tetris_ecs.app.screens.versus.room_setup import RoomSetupScreen
from tetris_ecs.app.screens.versus.room_status import draw_code, draw_status
from tetris_ecs.app.screens.versus.room_typing import ChatBar, ChatScreen, ChatTyping
from tetris_ecs.app.screens.versus.round import MatchRecord
from tetris_ecs.app.screens.versus.round_screen import RoundScreen
from tetris_ecs.app.screens.versus.seat_cards import first_to_choice, lay_out_foot
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.inputs import Toggle
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.seat_card import JoinCard, SeatRow
from tetris_ecs.app.ui.spatial import SpatialScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, in_a_row
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.setups import Recipe
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import OfferedBundle, bundles_to_offer
from tetris_ecs.net.room import Room
from tetris_ecs.net.round import ClientRound
from tetris_ecs.play.stored.settings import Settings
from tetris_ecs.play.stored.shown_names import name_for_key
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL

_LEAST_CHAT_WIDTH = 208


def room_game(stage: Stage) -> tuple[Recipe, bool, list[OfferedBundle]]:
    """The game that is chosen for versus, whether it keeps its seed, and its bundles."""
    choice = stage.settings.versus
    recipe, is_whole = chosen_game(stage, choice), choose_mode(choice.mode).file.is_whole_game
    parts = () if is_whole else (choice.rules, choice.shapes)
    return recipe, bool(choice.seed), bundles_to_offer(recipe, choice.mode, *parts)


def _game_choices(settings: Settings) -> object:
    return settings.versus, settings.mods, settings.mod_settings


class RoomScreen(SpatialScreen):
    """A room's seats and buttons. It polls the room even while other screens are on top."""

    title = tr("Room")
    back_word = tr("leave")

    def __init__(self, stage: Stage, room: Room) -> None:
        super().__init__(stage)
        assert room.client is not None
        self.room, self.client, self.host = room, room.client, room.host
        self._row, self._record = SeatRow(self.refresh), MatchRecord()
        self._round: ClientRound | None = None
        self._lobby: wire.Lobby | None = None  # The one that is on show.
        self.chat, self._bundles = RoomChat(stage, self.client), BundleOffers(stage, self.client)
        self._chat_box: Box | None = None  # Where there is room for it.
        self._forfeit = ""  # The last one that was announced.
        self._settings_before: Settings | None = None  # While a screen of choices is open.
        self._has_new_game = False  # One that was chosen during a round waits for its end.
        room.retries, room.bot_workers = stage.retries, stage.bot_workers
        if self.host is not None:
            self.host.news = self._tell_news
            self.host.poll()  # It seats us, so the first frame has the room.
        self.refresh()

    def _tell_news(self, words: str) -> None:
        """Show the host's news of who comes and goes, except in a round, which shows its own."""
        if self.stage.top is self:
            self.stage.notices.add(words, topic="room")

    def work(self) -> None:
        stage, client = self.stage, self.client
        if self._has_new_game and self.host is not None and not self.host.is_playing:
            self._has_new_game = False
            self.room.change_game(*room_game(stage))
        self.room.poll(BOTS_FRAME_SECONDS)
        if client.lobby is not None and client.lobby.forfeit != self._forfeit:
            self._forfeit = client.lobby.forfeit
            if self._forfeit and self._round is not None:
                stage.notices.add(self._forfeit, topic="room")
        current = client.round
        # A round starts without asking a spectator, who sees it once they have left the settings.
        is_busy = self._settings_before is not None and current and current.you is None
        if current is not None and current is not self._round and not is_busy:
            self._begin(current)
        self._follow_chat()
        # A result stays on show, even if the host has left since.
        has_result = stage.top is not self and client.round is not None and client.round.result
        if client.problem and self in stage.screens and not has_result:
            self._leave()
            title = tr("You are not in the room")
            stage.open(QuestionDialog, title, client.problem, {tr("Back"): lambda: None})
        elif stage.top is self or isinstance(stage.top, ChatScreen):
            self._follow_room()

    def _begin(self, current: ClientRound) -> None:
        before, self._round = self._round, current
        was_typing = isinstance(self.stage.top, ChatTyping)
        self.stage.back_to(self)
        if before is None or before.start.first_round != current.start.first_round:
            self._record = MatchRecord()
        source = RoomSource(self, self.chat, current, self._record, self._ask_to_leave)
        self.stage.open(RoundScreen, source)
        if was_typing and current.you is None:
            self.stage.open(ChatBar, self.chat)

    def _follow_room(self) -> None:
        if self._bundles.update() or self.client.lobby != self._lobby:
            was_joining, self._lobby = self._lobby is None, self.client.lobby
            self.refresh("Ready" if was_joining else "")

    def _follow_chat(self) -> None:
        """Show new lines as notices, unless the chat is in view or the player is busy."""
        top = self.stage.top
        if top is self and self._chat_box is not None:
            self.chat.mark_read()
        elif not (isinstance(top, ChatTyping) or self.client.is_in_play):
            self.chat.tell_next()

    def _step_out(self) -> None:
        """Prepare for a screen of choices, under which no round may start."""
        self.client.set_ready(False)
        self._settings_before = self.stage.settings

    def uncover(self) -> None:
        before, now, self._settings_before = self._settings_before, self.stage.settings, None
        if before is not None:
            if now.handling != before.handling:
                self.client.send(wire.NewHandling(handling=now.handling))
            if now.name != before.name:
                self.room.rename(now.name)
            self._has_new_game |= _game_choices(now) != _game_choices(before)
        self.refresh()

    def lay_out(self) -> Placed:
        page, lobby = self.page, self._lobby
        if lobby is None:
            return lay_out_foot(self.painter, page, [Pill(tr("Cancel"), self.back)], None, None)
        placed = self._lay_out_top(Box(page.x, page.y + 56, page.width, 36))
        placed |= self._lay_out_seats(lobby, page.trimmed(top=116, bottom=112))
        return placed | self._lay_out_buttons(lobby)

    def _lay_out_seats(self, lobby: wire.Lobby, body: Box) -> Placed:
        """Place the cards, and the chat in the room that they leave, if that is enough."""
        cards, join = room_cards(self.stage, self.client, self.host), None
        if self.host is not None and len(lobby.seats) < lobby.capacity:
            join = JoinCard(tr("Friends join with the code"), [*map(self._bot_pill, BUILT_IN)])
        arrange = cards_over_chat if body.height > body.width else cards_beside_chat
        placed, rest = arrange(self._row, cards, join, body)
        self._chat_box = rest if rest.width >= _LEAST_CHAT_WIDTH else None
        return placed | ({ChatPanel(self.chat, self._open_chat): rest} if self._chat_box else {})

    def _bot_pill(self, bot: str) -> Pill:
        pill = Pill(
            tr_context("a skill, such as Easy", "{skill} bot", skill=name_for_key(bot)),
            partial(self.room.add_bot, bot),
        )
        pill.key = f"Add a bot: {bot}"
        return pill

    def _lay_out_top(self, row: Box) -> Placed:
        if self.host is None:
            return in_a_row(self.painter, self._bundles.pills(), row)
        pills = [Pill(tr("Copy the invitation"), self._copy)]
        if any(guest.watching for guest in self.host.guests):
            pills.append(Pill(tr("Spectators"), partial(list_spectators, self.stage, self.host)))
        placed = in_a_row(self.painter, pills, row)
        listed = Toggle(
            tr_context("in the list of rooms", "Listed"),
            self.room.announcement is not None,
            self.room.announce,
        )
        listed.size, listed.radius = SMALL, 10
        width = max(168, self.painter.measure(listed.label) + 120)
        return placed | {listed: row._replace(x=placed[pills[-1]].right + 8, width=width)}

    def _lay_out_buttons(self, lobby: wire.Lobby) -> Placed:
        client, seat, main = self.client, self.client.seat, None
        pills: list[Pill] = []
        if self.host is not None:
            pills.append(Pill(tr("Change the game"), self._choose_game))
        pills.append(Pill(tr("Settings"), self._open_settings))
        if self._chat_box is None:
            pills.append(Pill(self.chat.label, self._open_chat))
            pills[-1].key = "Chat"
        if seat is not None:
            pills.append(Pill(tr("Only watch"), partial(client.send, wire.Watching(watching=True))))
            if not seat.sits_out:
                act = partial(client.set_ready, not seat.ready)
                main = Pill(tr("Wait for me") if seat.ready else tr("Ready"), act)
        elif len(lobby.seats) < lobby.capacity:
            main = Pill(tr("Take a seat"), partial(client.send, wire.Watching(watching=False)))
        if seat is None and self.host is not None and has_only_bots(lobby):
            pills += [main] if main else []
            main = Pill(tr("Start"), partial(client.set_ready, True))
        if main is not None:
            main.key, main.lit = "Ready", seat is None or not seat.ready
        rounds = first_to_choice(lobby.first_to, self._set_first_to) if self.host else None
        return lay_out_foot(self.painter, self.page, pills, rounds, main)

    def _set_first_to(self, wins: int) -> None:
        assert self.host is not None
        self.host.set_first_to(wins)
        self.stage.change(first_to=wins)

    def _choose_game(self) -> None:
        assert self.host is not None
        self._step_out()
        self.stage.open(RoomSetupScreen, self.host.seats_to_fit)

    def _open_settings(self) -> None:
        self._step_out()
        open_settings(self.stage)

    def _open_chat(self) -> None:
        self.stage.open(ChatScreen, self.chat, lambda: self._chat_box)

    def more_legend(self) -> list[LegendEntry]:
        chat = shortcut(self.stage, ["t", "pad:y"], tr("chat"), self._open_chat)
        return [] if self._lobby is None else [chat]

    def _copy(self) -> None:
        self.stage.clipboard.text = str(self.room.invitation)
        words = tr(
            "The invitation is on the clipboard. It has the code, so send it only to friends."
        )
        self.stage.notices.add(words, topic="room")

    def back(self) -> None:
        if self.host is not None and self.host.guests:
            self._ask_to_leave()
        else:
            super().back()

    def _ask_to_leave(self, words: str = "") -> None:
        ask_to_leave(self.stage, self.host, self._leave, words)

    def _leave(self) -> None:
        self.stage.leave(self)

    def draw_page(self, seconds: float) -> None:
        painter, page, lobby = self.painter, self.page, self._lobby
        used = draw_code(painter, page, self.room)
        self.draw_title(lobby.name if lobby else self.title, page.width - used - 24)
        if lobby is None:
            words = tr("Connecting to {address}…", address=self.room.address)
            painter.text(words, page.x, page.y + 74, painter.skin.quiet, MEDIUM, room=page.width)
        else:
            draw_status(painter, page, self.room, lobby)

    def close(self) -> None:
        self.room.close()
