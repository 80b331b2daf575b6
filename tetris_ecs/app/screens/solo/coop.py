"""The people who share one board, each with a piece and keys of their own."""

from tetris_ecs.app.screens.versus.seating import with_profiles
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.players import Player, check_clashes, left_to_right, players_of
from tetris_ecs.app.ui.seat_keys import draw_seat_keys, key_words
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.view.render.geometry import Box

TEAM_FOOTER = 92  # The room under the board for their names and keys.


class Team:
    """The players of a co-op game: the people in the lobby's seats, and defaults for any more."""

    def __init__(self, stage: Stage, count: int) -> None:
        self.stage = stage
        seated = zip(*with_profiles(stage, stage.settings.seats), strict=True)
        people = [(seat, key) for seat, key in seated if not seat.bot][:count]
        self._seats = [seat for seat, _ in people] + [SeatChoice()] * (count - len(people))
        # The seat that has each lane of the board, from the left.
        self._lanes = left_to_right(players_of(self._seats, stage.controls, ""))
        # The name of each other profile that is playing, by its key.
        own = stage.settings.profile
        self.partners = {key: seat.name for seat, key in people if key is not None and key != own}

    def with_handling(self, recipe: Recipe) -> Recipe:
        usual = self.stage.settings.handling
        first, *others = [self._seats[seat].handling or usual for seat in self._lanes]
        return recipe.changed(handling=first, partners=others)

    def players(self) -> list[Player]:
        """The player of each lane. Raises if two have the same key."""
        seated = players_of(self._seats, self.stage.controls, self.stage.settings.name)
        players = [seated[seat] for seat in self._lanes]
        check_clashes(players)
        return players


def draw_team_keys(arena: Arena) -> None:
    """Draw each player's name and keys in a row under the shared board."""
    painter, players = arena.stage.painter, arena.players
    row = painter.area.centred(min(painter.area.width, 280 * len(players)), 0)
    width, top = row.width / len(players), painter.area.bottom - TEAM_FOOTER - 36
    for number, player in enumerate(players):
        box = Box(row.x + number * width, top + 20, width, 64).centred(min(width, 256), 64)
        name, color = f"Piece {number + 1} · {player.name}", painter.skin.text
        painter.text(name, box.mid_x, top + 4, color, bold=True, align="centre", room=width)
        draw_seat_keys(arena.stage, player, key_words(arena.games[0].board, player), box)
