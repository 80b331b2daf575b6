"""Several people on one board, each with a piece and keys of their own."""

from collections.abc import Callable, Sequence
from typing import Any

from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.versus.seating import with_profiles
from tetris_ecs.app.ui.controls import ASSISTS, PAUSE, RESTART
from tetris_ecs.app.ui.keys import OF_PAD
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.players import check_clashes, left_to_right, players_of
from tetris_ecs.app.ui.seat import Seat
from tetris_ecs.app.ui.seat_keys import draw_seat_keys, key_words
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.view.render.geometry import Box

_FOOTER = 92


def screen_class_for(recipe: Recipe) -> type[PlayScreen]:
    """The screen for one board, whether one person plays it or several."""
    return SharedScreen if recipe.setup.partners else PlayScreen


class SharedScreen(PlayScreen):
    """Its players are the people in the lobby's seats, with usual ones for any that are lacking."""

    tells_pads_apart = True
    footer = _FOOTER

    def __init__(self, stage: Stage, recipe: Recipe, **options: Any) -> None:
        count, seated = recipe.setup.players, with_profiles(stage, stage.settings.seats)
        people = [(seat, key) for seat, key in zip(*seated, strict=True) if not seat.bot][:count]
        self.people = [seat for seat, _ in people] + [SeatChoice()] * (count - len(people))
        # Which of the people has each lane of the board, from the left.
        self._lanes = left_to_right(players_of(self.people, stage.controls, (), ""))
        super().__init__(stage, recipe, **options)
        own = stage.settings.profile
        self.partners = {key: seat.name for seat, key in people if key is not None and key != own}

    def _handled(self, recipe: Recipe) -> Recipe:
        usual = self.stage.settings.handling
        first, *others = [self.people[seat].handling or usual for seat in self._lanes]
        return recipe.changed(handling=first, partners=others)

    def _seats_for(self, game: Game) -> Sequence[Seat]:
        stage, mods = self.stage, world_of(game).schedule.mods
        players = players_of(self.people, stage.controls, mods, stage.settings.name)
        self.players = [players[seat] for seat in self._lanes]
        check_clashes(self.players)
        return [Seat(game, number) for number in range(game.players)]

    def _action_of(self, seat: Seat, key: str) -> str | None:
        return self.players[seat.player].command(key)

    def claims(self, key: str) -> bool:
        actions = self.game.board.actions
        return any(player.command(key) in actions for player in self.players)

    def restart_by(self, key: str, restart: Callable[[], object] | None = None) -> None:
        """The key must always be held, since it lies among the players' own."""
        self.hold.begin(key, restart or self.restart)

    def press(self, key: str) -> None:
        button = key.partition(OF_PAD)[0]
        command = self.stage.controls.command(button)
        if self.claims(key):
            self._steer(key)
        elif command == RESTART:
            self.restart_by(key)
        elif command in (PAUSE, None, *ASSISTS):
            super().press(button)

    def draw(self, seconds: float) -> None:
        super().draw(seconds)
        if not self.stage.top.side_panel:
            self.painter.cached((self, "keys"), (self.players, self.painter.area), self._draw_keys)

    def _draw_keys(self) -> None:
        painter, words = self.painter, key_words(self.game.board)
        row = painter.area.centred(min(painter.area.width, 280 * len(self.players)), 0)
        width, top = row.width / len(self.players), painter.area.bottom - _FOOTER - 36
        for number, player in enumerate(self.players):
            box = Box(row.x + number * width, top + 20, width, 64).centred(min(width, 256), 64)
            name, color = f"Piece {number + 1} · {player.name}", painter.skin.text
            painter.text(name, box.mid_x, top + 4, color, bold=True, align="centre", room=width)
            draw_seat_keys(self.stage, player, words, box)

    def legend(self) -> dict[str, LegendEntry]:
        usual = super().legend()
        return {PAUSE: usual[PAUSE], RESTART: usual[RESTART]._replace(meaning="hold to restart")}
