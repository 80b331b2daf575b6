"""The screen of a room on the network, between its rounds."""

from functools import partial

from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.app.screens.options.choices import chosen_game
from tetris_ecs.app.screens.versus.room_cards import (
    few_names,
    has_only_bots,
    room_cards,
    waiting_words,
)
from tetris_ecs.app.screens.versus.room_round import RoomSource
from tetris_ecs.app.screens.versus.room_setup import RoomSetupScreen
from tetris_ecs.app.screens.versus.round import MatchRecord
from tetris_ecs.app.screens.versus.round_screen import RoundScreen
from tetris_ecs.app.screens.versus.seat_cards import first_to_choice, lay_out_foot
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.inputs import Toggle
from tetris_ecs.app.ui.seat_card import JoinCard, SeatRow
from tetris_ecs.app.ui.spatial import SpatialScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, in_a_row
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.setups import Recipe, added_mods
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import OfferedBundle, bundles_to_offer, lacking
from tetris_ecs.net.discovery import EVERY_ADDRESS
from tetris_ecs.net.host import Host
from tetris_ecs.net.member import Member
from tetris_ecs.net.room import Room
from tetris_ecs.net.round import ClientRound
from tetris_ecs.play.stored.settings import Settings
from tetris_ecs.rules.words import board_words
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM, SMALL

THINKING_SECONDS = 0.0025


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

    title = "Room"
    back_word = "leave"

    def __init__(self, stage: Stage, room: Room) -> None:
        super().__init__(stage)
        assert room.client is not None
        self.room, self.client, self.host = room, room.client, room.host
        self._row, self._record = SeatRow(self.refresh), MatchRecord()
        self._round: ClientRound | None = None
        self._lobby: wire.Lobby | None = None  # The one that is on show.
        self._welcome: wire.Welcome | None = None
        self._offers: list[wire.Offer] = []  # Of bundles that are not installed.
        self._fetching: wire.Offer | None = None
        self._forfeit = ""  # The last one that was announced.
        self._choices_before: object = None  # While the host is choosing another game.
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
        self.room.poll(THINKING_SECONDS)
        if client.lobby is not None and client.lobby.forfeit != self._forfeit:
            self._forfeit = client.lobby.forfeit
            if self._forfeit and self._round is not None:
                stage.notices.add(self._forfeit, topic="room")
        if client.round is not self._round and client.round is not None:
            self._begin(client.round)
        # A result stays on show, even if the host has left since.
        has_result = stage.top is not self and client.round is not None and client.round.result
        if client.problem and self in stage.screens and not has_result:
            self._leave()
            stage.open(
                QuestionDialog, "You are not in the room", client.problem, {"Back": lambda: None}
            )
        elif stage.top is self:
            self._follow_room()

    def _begin(self, current: ClientRound) -> None:
        before, self._round = self._round, current
        self.stage.back_to(self)
        if before is None or before.start.first_round != current.start.first_round:
            self._record = MatchRecord()
        source = RoomSource(self, self.client, current, self._record, self.ask_to_leave)
        self.stage.open(RoundScreen, source)

    def _follow_room(self) -> None:
        client, was_joining = self.client, self._lobby is None
        if client.welcome is not self._welcome and client.welcome is not None:
            self._welcome = client.welcome
            self._offers = [] if self.host else lacking(client.welcome.offers)
            self._fetching = None
        if self._fetching and (download := client.downloads[self._fetching.digest]).is_whole:
            self._offers.remove(self._fetching)
            self._fetching = None
            self.stage.notices.add(download.install())
        if client.lobby != self._lobby or self._fetching:
            self._lobby = client.lobby
            self.refresh("Ready" if was_joining else "")
        if self._choices_before is not None:
            before, self._choices_before = self._choices_before, None
            if before != _game_choices(self.stage.settings):
                self.room.change_game(*room_game(self.stage))

    def uncover(self) -> None:
        self.refresh()

    def lay_out(self) -> Placed:
        page, lobby, host = self.page, self._lobby, self.host
        if lobby is None:
            return lay_out_foot(self.painter, page, [Pill("Cancel", self.back)], None, None)
        join = None
        if host is not None and len(lobby.seats) < lobby.capacity:
            join = JoinCard(("Friends join", "with the code"), [*map(self._bot_pill, BUILT_IN)])
        cards = room_cards(lobby, host, self.ask_to_remove)
        placed = self._lay_out_top(Box(page.x, page.y + 56, page.width, 36))
        placed |= self._row.lay_out(cards, join, page.trimmed(top=116, bottom=112))
        return placed | self._lay_out_buttons(lobby)

    def _bot_pill(self, bot: str) -> Pill:
        pill = Pill(f"{bot.capitalize()} bot", partial(self.room.add_bot, bot))
        pill.key = f"Add a bot: {bot}"
        return pill

    def _lay_out_top(self, row: Box) -> Placed:
        if self.host is None:
            return in_a_row(self.painter, map(self._offer_pill, self._offers[:1]), row)
        pills = [Pill("Copy the invitation", self._copy)]
        if any(guest.watching for guest in self.host.guests):
            pills.append(Pill("Spectators", self._list_spectators))
        placed = in_a_row(self.painter, pills, row)
        listed = Toggle("Listed", self.room.announcement is not None, self.room.announce)
        listed.size, listed.radius = SMALL, 10
        return placed | {listed: row._replace(x=placed[pills[-1]].right + 8, width=168)}

    def _offer_pill(self, offer: wire.Offer) -> Pill:
        size = f"{offer.size / 1e6:.1f} MB" if offer.size >= 1e5 else f"{-(-offer.size // 1000)} KB"
        words = f"Install the bundle {offer.name[:32]} ({size}, no Python)"
        if offer == self._fetching:
            words = f"Fetching {offer.name[:32]}: {self.client.downloads[offer.digest].share:.0%}"
        pill = Pill(words, partial(self._fetch, offer))
        pill.key = "Install the bundle"
        return pill

    def _fetch(self, offer: wire.Offer) -> None:
        if self._fetching is None:
            self._fetching = offer
            self.client.fetch(offer)

    def _lay_out_buttons(self, lobby: wire.Lobby) -> Placed:
        client, seat, main = self.client, self.client.seat, None
        pills: list[Pill] = []
        if self.host is not None:
            pills.append(Pill("Change the game", self._choose_game))
        if seat is not None:
            pills.append(Pill("Only watch", partial(client.send, wire.Watching(watching=True))))
            if not seat.sits_out:
                act = partial(client.set_ready, not seat.ready)
                main = Pill("Wait for me" if seat.ready else "Ready", act)
        elif len(lobby.seats) < lobby.capacity:
            main = Pill("Take a seat", partial(client.send, wire.Watching(watching=False)))
        if seat is None and self.host is not None and has_only_bots(lobby):
            pills += [main] if main else []
            main = Pill("Start", partial(client.set_ready, True))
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
        self.client.set_ready(False)
        self._choices_before = _game_choices(self.stage.settings)
        self.stage.open(RoomSetupScreen, self.host.seats_to_fit)

    def _copy(self) -> None:
        self.stage.clipboard.text = str(self.room.invitation)
        words = "The invitation is on the clipboard. It has the code, so send it only to friends."
        self.stage.notices.add(words, topic="room")

    def _list_spectators(self) -> None:
        assert self.host is not None
        answers: Acts = {"Back": lambda: None}
        answers |= self._removals([guest for guest in self.host.guests if guest.watching])
        self.stage.open(QuestionDialog, "Spectators", "", answers)

    def _removals(self, guests: list[Member]) -> Acts:
        return {
            f"Remove {guest.name}": partial(self.ask_to_remove, guest.number, guest.name)
            for guest in guests
        }

    def ask_to_remove(self, number: int, name: str) -> None:
        """Ask whether to remove a guest. One of the host's own bots is removed at once."""
        assert self.host is not None
        remove = partial(self.host.remove, number)
        if number not in {guest.number for guest in self.host.guests}:
            remove()
            return
        words = "The room gets a new code, so that they cannot come back. Everyone else stays."
        answers: Acts = {"Keep them": lambda: None, "Remove them": remove}
        self.stage.open(QuestionDialog, f"Remove {name}?", words, answers)

    def back(self) -> None:
        if self.host is not None and self.host.guests:
            self.ask_to_leave()
        else:
            super().back()

    def ask_to_leave(self, words: str = "") -> None:
        """Ask whether to leave. The host may instead stop the round, or remove an absent guest."""
        guests = self.host.guests if self.host is not None else []
        title, answers = "Leave?", Acts({"Stay": lambda: None})
        if self.host is not None and self.host.is_playing:
            title = "Stop or leave?"
            answers["Stop the round, with no result"] = self.host.stop_round
        answers["Leave the room"] = self._leave
        answers |= self._removals([guest for guest in guests if guest.away])
        if guests:
            words += " You are the host. If you leave, the room closes for everyone."
        self.stage.open(QuestionDialog, title, words, answers)

    def _leave(self) -> None:
        self.stage.leave(self)

    def draw_page(self, seconds: float) -> None:
        painter, skin, page, lobby = self.painter, self.painter.skin, self.page, self._lobby
        used = self._draw_code(self.host) if self.host is not None else 0
        self.draw_title(lobby.name if lobby else self.title, page.width - used - 24)
        if lobby is None:
            words = f"Connecting to {self.room.address}…"
            painter.text(words, page.x, page.y + 74, skin.quiet, MEDIUM, room=page.width)
        else:
            y, half = page.bottom - 88, page.width / 2
            words, color = (
                self._trouble or waiting_words(lobby),
                skin.danger if self._trouble else skin.text,
            )
            used = painter.text(words, page.right, y, color, align="right", room=1.5 * half)
            painter.text(
                self._game_words(lobby), page.x, y, skin.quiet, room=page.width - used - 24
            )

    def _draw_code(self, host: Host) -> float:
        painter, skin, page = self.painter, self.painter.skin, self.page
        x, y, room = page.right, page.y + 16, page.width / 4
        code = host.reception.code
        x -= painter.text(code, x, y, skin.accent, LARGE, bold=True, align="right", room=room) + 12
        words = f"{self.room.address} · code"
        x -= painter.text(words, x, y + 3, skin.quiet, MEDIUM, align="right", room=1.4 * room)
        return page.right - x

    @property
    def _trouble(self) -> str:
        if self.client.session.is_away(self.client.clock()):
            return "The connection was lost. Reconnecting to the host…"
        announcement = self.room.announcement
        if announcement is not None and announcement.problem:
            return f"The room cannot be listed: {announcement.problem}."
        return self.client.why_sitting_out

    def _game_words(self, lobby: wire.Lobby) -> str:
        if self._welcome is None:
            return ""
        setup, mods = self._welcome.setup, self.client.recipe.mods if self.client.recipe else ()
        words = [setup.mode.name, board_words(setup)]
        words += [mod.title for mod in added_mods(setup, [mod for mod, _ in mods])]
        if self.host is None:
            words.append(f"first to {lobby.first_to}")
        if lobby.spectators:
            words.append(f"watched by {few_names([name for _, name in lobby.spectators])}")
        if self.host and self.host.listener and self.host.listener.bind == EVERY_ADDRESS:
            words.append("open on every address of this machine")
        return " · ".join(words)

    def close(self) -> None:
        self.room.close()
