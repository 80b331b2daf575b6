"""The people and bots who share one board, each with a piece of their own."""

from collections.abc import Sequence

from tetris_ecs.ai.remote.pilot import RemotePilot
from tetris_ecs.ai.roster import BUILT_IN, check_bot
from tetris_ecs.ai.thinkers import BOTS_FRAME_SECONDS, think_for
from tetris_ecs.app.screens.inspector.inspector import Inspector
from tetris_ecs.app.screens.versus.seating import with_profiles
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.players import Player, bot_title, check_clashes, left_to_right, players_of
from tetris_ecs.app.ui.seat_keys import draw_seat_keys, key_words
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.translatable import tr, tr_context, tr_join
from tetris_ecs.view.render.geometry import Box

TEAM_FOOTER = 92  # The room under the board for their names and keys.


def _bots_named_in(recipe: Recipe) -> list[SeatChoice]:
    """The bots of a game that is taken up again.

    Its setup may be from a stranger's replay, so no name in it is looked up as a file. `normal`
    stands in for any bot that is not built in.
    """
    names = (name.lower() for name in recipe.setup.bots)
    return [SeatChoice(bot=name if name in BUILT_IN else "normal") for name in names]


class Team:
    """The players of a co-op game: the lobby's people, defaults for any more, and then the bots."""

    def __init__(self, stage: Stage, recipe: Recipe, bots: Sequence[SeatChoice] = ()) -> None:
        self.stage, self._bots = stage, list(bots) or _bots_named_in(recipe)
        for seat in self._bots:
            check_bot(seat.bot, recipe)
        count = recipe.setup.players - len(self._bots)
        seated = zip(*with_profiles(stage, stage.settings.seats), strict=True)
        people = [(seat, key) for seat, key in seated if not seat.bot][:count]
        self._seats = [seat for seat, _ in people] + [SeatChoice()] * (count - len(people))
        self._seats += self._bots
        # The seat that has each lane of the board, from the left.
        self._lanes = left_to_right(players_of(self._seats, stage.controls, ""))
        # The name of each other profile that is playing, by its key.
        own = stage.settings.profile
        self.partners = {key: seat.name for seat, key in people if key is not None and key != own}
        self.pilots: list[RemotePilot] = []

    def seated_in(self, recipe: Recipe) -> Recipe:
        """The recipe with each player's handling, and the names of the bots."""
        usual = self.stage.settings.handling
        first, *others = [self._seats[seat].handling or usual for seat in self._lanes]
        bots = [bot_title(seat.bot) for seat in self._bots]
        return recipe.changed(handling=first, partners=others, bots=bots)

    def take_up(self, game: Game) -> list[Player]:
        """Seat the bots at a game, and return the player of each lane.

        Raises if two people have the same key.
        """
        seated = players_of(self._seats, self.stage.controls, self.stage.settings.name)
        players = [seated[seat] for seat in self._lanes]
        check_clashes(players)
        lanes = enumerate(self._bots, game.players - len(self._bots))
        self.close()
        self.pilots = [
            RemotePilot(self.stage.bot_workers, game, seat.bot, seat.pace, player=lane)
            for lane, seat in lanes
        ]
        return players

    def play(self, inspector: Inspector, ticks: int) -> None:
        """Run a frame's ticks with the bots' keys, and then let the bots think."""
        if not self.pilots or inspector.stopped:
            inspector.run(ticks)
            return
        for _ in range(ticks):
            for pilot in self.pilots:
                pilot.act()
            inspector.run(1)
        think_for(self.pilots, BOTS_FRAME_SECONDS)

    def close(self) -> None:
        for pilot in self.pilots:
            pilot.close()


def draw_team_keys(arena: Arena) -> None:
    """Draw each player's name and keys in a row under the shared board."""
    painter, players = arena.stage.painter, arena.players
    row = painter.area.centred(min(painter.area.width, 280 * len(players)), 0)
    width, top = row.width / len(players), painter.area.bottom - TEAM_FOOTER - 36
    for number, player in enumerate(players):
        box = Box(row.x + number * width, top + 20, width, 64).centred(min(width, 256), 64)
        piece = tr_context("a player's own, in co-op", "Piece {number}", number=number + 1)
        name, color = tr_join(" · ", (piece, player.name)), painter.skin.text
        painter.text(name, box.mid_x, top + 4, color, bold=True, align="centre", room=width)
        if player.controls is None:
            painter.text(tr("Bot"), box.mid_x, box.y + 8, painter.skin.quiet, align="centre")
        else:
            draw_seat_keys(arena.stage, player, key_words(arena.games[0].board, player), box)
