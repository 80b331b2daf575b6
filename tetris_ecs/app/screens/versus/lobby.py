"""Playing together on one screen: the seats of a match or of co-op, and the bots' ladder."""

from functools import partial

from tetris_ecs.app.screens.navigator import open_network, open_setup, play_screen
from tetris_ecs.app.screens.options.choices import chosen_game, versus_words
from tetris_ecs.app.screens.versus.ladder import next_rung, rung_tiles
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.app.screens.versus.seat import KeyTestScreen
from tetris_ecs.app.screens.versus.seat_cards import (
    SeatCards,
    first_to_choice,
    foot_height,
    lay_out_foot,
)
from tetris_ecs.app.screens.versus.seating import joined, with_profiles, with_seat, without_seat
from tetris_ecs.app.ui.controls import commands_lacking
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.keyboard import PLACES
from tetris_ecs.app.ui.keys import DELETE_KEYS, NAV, OF_PAD, STEPS, Nav, pad_of
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.players import AUTO, KEYBOARD, players_of
from tetris_ecs.app.ui.seat_card import JoinCard, SeatCard, SeatRow
from tetris_ecs.app.ui.spatial import SpatialScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, grid_shape, in_a_grid, in_a_row
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.setups import checked_players
from tetris_ecs.play.stored.settings import GameChoice, SeatChoice
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box

VERSUS, CO_OP, LADDER = TABS = tr("Versus"), tr("Co-op"), tr("Bot ladder")
_CO_OP_GAME = GameChoice(mode="co-op.co-op")


class LobbyScreen(SpatialScreen):
    """The screen on which people and bots take their seats, with a tab for each kind of game.

    Pressing a letter, or a button on a gamepad that has no seat, takes a seat.
    """

    title = tr("Together")
    tells_pads_apart = True
    fits_narrow = True

    def __init__(self, stage: Stage, tab: str = VERSUS) -> None:
        super().__init__(stage)
        self._first_pad = stage.last_pad  # Whoever opened the lobby has the first seat.
        self._maker, self._cards = SeatCards(stage, self.refresh), list[SeatCard]()
        self._row = SeatRow(self.refresh)
        self._next_rung = next_rung(stage)
        self._open(tab)

    def _open(self, tab: str) -> None:
        self.tab, self._row.first = tab, 0
        self._use_keys_of_game()
        self.refresh(self._first_focus())

    def _first_focus(self) -> str:
        return rung_tiles(self.stage)[next_rung(self.stage)].key if self.tab == LADDER else "Start"

    def _use_keys_of_game(self) -> None:
        """Make the seats show, test and rebind the keys that they will have in the chosen game."""
        stage = self.stage
        try:
            recipe = chosen_game(stage, self._choice)
        except TetrisError:  # The game's button says so.
            stage.use_keys_of(())
            return
        lacking = commands_lacking(recipe, in_match=not recipe.setup.partners)
        stage.use_keys_of([mod for mod, _ in recipe.mods], lacking)

    def uncover(self) -> None:
        self._use_keys_of_game()
        before, self._next_rung = self._next_rung, next_rung(self.stage)
        has_climbed = self.tab == LADDER and self._next_rung != before  # If not, they try again.
        self.refresh(self._first_focus() if has_climbed else "")

    @property
    def _choice(self) -> GameChoice:
        return _CO_OP_GAME if self.tab == CO_OP else self.stage.settings.versus

    @property
    def _shares_board(self) -> bool:
        try:
            return choose_mode(self._choice.mode).file.players is not None
        except TetrisError:  # The game's button says so.
            return False

    def lay_out(self) -> Placed:
        stage, page = self.stage, self.page
        tabs = [Pill(tab, partial(self._open, tab), lit=tab == self.tab) for tab in TABS]
        tabs.append(Pill(tr("Network"), partial(open_network, stage)))
        placed = in_a_row(self.painter, tabs, Box(page.x, page.y + 56, page.width, 36))
        if self.tab == LADDER:
            tiles, area = rung_tiles(stage), page.trimmed(top=116, bottom=16)
            in_landscape = (6, 2) if area.width >= 1000 else (4, 3)  # So that each name fits.
            shape = grid_shape(area, len(tiles)) if self.is_portrait else in_landscape
            return placed | in_a_grid(tiles, area, *shape)
        seats = page.trimmed(top=116, bottom=foot_height(page))
        return placed | self._lay_out_seats(seats) | self._lay_out_game()

    def _lay_out_seats(self, area: Box) -> Placed:
        self._cards = self._maker.make(attacks=not self._shares_board)
        kind = next((each.bot for each in self.stage.settings.seats[::-1] if each.bot), "normal")
        pills = [
            Pill(tr("Add a bot"), partial(self._add, kind)),
            Pill(tr("Add a person"), partial(self._add, "")),
        ]
        join = JoinCard(tr("Press a key or a button to join"), pills)
        return self._row.lay_out(self._cards, join, area)

    def _lay_out_game(self) -> Placed:
        stage, pills = self.stage, [Pill(tr("Test the keyboard"), self._test_keys)]
        if self.tab == VERSUS:
            game = Pill(versus_words(stage), partial(open_setup, stage, versus=True))
            game.key = "Game"
            pills.insert(0, game)
        rounds, start = None, Pill(tr("Start"), self._start, lit=True)
        if not self._shares_board:
            rounds = first_to_choice(stage.settings.first_to, lambda n: stage.change(first_to=n))
        return lay_out_foot(self.painter, self.page, pills, rounds, start)

    def _seat(self, seats: list[SeatChoice], *, is_bot: bool = False) -> None:
        """Store the seats, and slide the row so that the newest is in view."""
        self.stage.change(seats=seats)
        self.stage.speaker.play("hold")
        newest = max(place for place, seat in enumerate(seats) if bool(seat.bot) == is_bot)
        self._row.first = [card.number for card in self._maker.make(attacks=False)].index(newest)
        self.refresh()

    def _add(self, bot: str) -> None:
        seats = self.stage.settings.seats
        if not bot:  # With no key to go by, the keyboard is shared out afresh.
            seats = tuple(
                s.model_copy(update={"device": AUTO}) if s.device == KEYBOARD else s for s in seats
            )
        self._seat(with_seat(seats, SeatChoice(bot=bot)), is_bot=bool(bot))

    def _remove(self, place: int) -> None:
        self.stage.change(seats=without_seat(self.stage.settings.seats, place))
        self.refresh()

    def _joins(self, key: str) -> bool:
        """Seat whoever pressed this, if they are new. Return whether the menu should ignore it."""
        button = key.partition(OF_PAD)[0]
        is_steering = NAV.get(button) in (*STEPS, Nav.BACK)
        if self.tab == LADDER or not (key in PLACES or (pad_of(key) and not is_steering)):
            return False
        if (seats := joined(self.stage.settings.seats, key, self._first_pad)) is not None:
            self._seat(seats)
        return seats is not None or key in PLACES

    def press(self, key: str) -> None:
        button = key.partition(OF_PAD)[0]
        if self._joins(key):
            return
        if step := self.tab_step(button):
            self._open(TABS[(TABS.index(self.tab) + step) % len(TABS)])
        else:
            super().press(button)

    def more_legend(self) -> list[LegendEntry]:
        entries = [
            shortcut(
                self.stage, DELETE_KEYS, tr("remove the seat"), partial(self._remove, card.number)
            )
            for card in self._cards
            if self.menu.focused in (card, *card.rows)
        ]
        return [*entries, self.tab_entry(tr("next tab"))]

    def _test_keys(self) -> None:
        stage = self.stage
        seats = with_profiles(stage, stage.settings.seats)[0]
        stage.open(KeyTestScreen, players_of(seats, stage.controls, stage.settings.name))

    def _start(self) -> None:
        stage, now, choice = self.stage, self.stage.settings, self._choice
        keep_seed, file = bool(choice.seed), choose_mode(choice.mode).file
        if file.players is None:
            recipe = chosen_game(stage, choice)
            stage.open(MatchScreen, recipe, now.seats, now.first_to, keep_seed=keep_seed)
            return
        recipe = chosen_game(stage, choice, checked_players(file, len(now.seats)))
        bots = [seat for seat in now.seats if seat.bot]
        stage.open(play_screen, recipe, keep_seed=keep_seed, bots=bots)
