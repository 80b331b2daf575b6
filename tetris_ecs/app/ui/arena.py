"""Several boards on one screen, with the keys of the people who are playing them."""

from collections.abc import Callable, Sequence

from tetris_ecs.app.ui import touch
from tetris_ecs.app.ui.answering import answer_by, offer_cards
from tetris_ecs.app.ui.bomb import BombSight
from tetris_ecs.app.ui.controls import BOMB, TARGET
from tetris_ecs.app.ui.keys import OF_PAD
from tetris_ecs.app.ui.live_figures import LiveFigures
from tetris_ecs.app.ui.players import Player, left_to_right
from tetris_ecs.app.ui.seat import Seat
from tetris_ecs.app.ui.seat_keys import draw_seat_keys, key_words
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.game import Game
from tetris_ecs.play.routing import Aim
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.art import gold
from tetris_ecs.view.render.banners import BANNER_MARGIN, draw_countdown, draw_heading
from tetris_ecs.view.render.components import (
    Alarm,
    Hidden,
    HowToPlay,
    Labels,
    Quiet,
    Victory,
    Waiting,
)
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import fitting_size
from tetris_ecs.view.render.painter import MEDIUM, SMALL
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.skin import faded

HEADER, FOOTER = 48, 44  # The header is kept clear for the banner.


class Arena:
    """What local and network rounds share: it draws the boards, and sends each key to its seat."""

    def __init__(
        self,
        stage: Stage,
        games: Sequence[Game],
        players: Sequence[Player],
        aimed: Callable[[int, Aim], object],
    ) -> None:
        self.stage, self.games, self.players, self.aimed = stage, games, players, aimed
        self.people = [seat for seat, player in enumerate(players) if player.controls is not None]
        order = left_to_right(players)
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.scene.people, self.scene.footer = len(self.people), FOOTER
        shown = self.scene.show(*(games[seat].board for seat in order))
        self.entities = [shown[order.index(seat)] for seat in range(len(games))]
        self.viewports = [entity.viewport for entity in self.entities]
        for seat, entity in enumerate(self.entities):
            entity.get(Labels).name = players[seat].name
            entity.add(Waiting())
            entity.mark(Quiet, seat not in (self.people or [0]))
            entity.mark(HowToPlay, seat in self.people)
        self.seats = {seat: Seat(games[seat]) for seat in self.people}
        self.bombs = {
            seat: BombSight(stage, games[seat], self.viewports[seat]) for seat in self.people
        }
        self._figures = [
            LiveFigures(game, entity, in_match=len(games) > 1)
            for game, entity in zip(games, self.entities, strict=True)
        ]
        self.aims = dict.fromkeys(self.people, Aim.TURNS)
        self.can_aim = len(games) > 2 and games[0].board.rules.attack.to == "one"
        self.waiting, self.is_resuming = True, False  # Through a countdown, no key is heard.

    def start(self) -> None:
        self.waiting = False
        for entity in self.entities:
            entity.remove(Waiting)
        for number, seat in self.seats.items():
            seat.start_with(self._held_by(number))

    @property
    def danger(self) -> float:
        """That of whichever person, or failing any the first bot, is nearest to the top."""
        return max(self.entities[seat].get(Alarm).level for seat in self.people or [0])

    def celebrate(self, winner: int | None) -> None:
        """The round has been decided."""
        if winner is not None and not self.entities[winner].has(Victory):
            self.entities[winner].add(Victory())
            if winner in (self.people or [winner]) and not self.games[winner].over:
                self.stage.speaker.play("win")

    def resume(self) -> None:
        self.is_resuming = False
        for number, seat in self.seats.items():
            if not self.waiting and self.bombs[number].aim is None:
                seat.resume_with(self._held_by(number))

    def _held_by(self, seat: int) -> list[tuple[str, str | None]]:
        return [(key, self.players[seat].command(key)) for key in self.stage.held]

    def press(self, key: str) -> bool:
        """Whether it was someone's key, or was for a bomb."""
        for number, seat in self.seats.items():
            player, bomb = self.players[number], self.bombs[number]
            if player.alone and player.command(key) is None and answer_by(key, seat.game):
                return True
            if (command := player.command(key)) is None and not player.alone:
                continue
            # On a shared keyboard the arrows and Space are someone's, so only commands can aim.
            button = key.partition(OF_PAD)[0] if player.alone or player.pad else ""
            is_live = not (self.waiting or self.is_resuming)
            if is_live and bomb.press(button, command):
                seat.release_all()
            elif command == TARGET and self.can_aim:
                self.aims[number] = [*Aim, Aim.TURNS][[*Aim].index(self.aims[number]) + 1]
                self.aimed(number, self.aims[number])
            elif command not in seat.game.board.actions:
                continue
            elif is_live:
                seat.press(key, command)
            return True
        return False

    def release(self, key: str) -> None:
        for seat in self.seats.values():
            seat.release(key)

    def release_all(self) -> None:
        for seat in self.seats.values():
            seat.release_all()

    def draw(self, seconds: float, countdown: float, *, hidden: bool = False) -> None:
        stage, painter = self.stage, self.stage.painter
        area, buttons = painter.area.trimmed(top=HEADER, bottom=40), False
        if stage.settings.screen_buttons and any(player.alone for player in self.players):
            area, buttons = area.trimmed(left=touch.WIDTH - 16, right=touch.WIDTH - 16), True
        for entity in self.entities:
            entity.mark(Hidden, hidden)
        for seat, viewport in enumerate(self.viewports):
            if not viewport.layout.compact:
                self._figures[seat].update(shown=stage.settings.figures)
        self.scene.draw(0 if hidden else seconds, area, calm=stage.settings.calm)
        draw_heading(painter, self.viewports[0], alone=False)
        for seat in self.people:
            self.bombs[seat].draw()
            offer_cards(stage, self.games[seat], self.entities[seat])
            facts = self.viewports[seat].layout.area, self.aims[seat], stage.using_pad
            painter.cached((self, seat), facts, self._draw_keys, seat)
        if countdown > 0 and not hidden:
            for seat in self.people or [0]:
                draw_countdown(painter, self.viewports[seat], countdown)
        if buttons and not stage.covered:
            touch.draw_touch_buttons(stage, self.games[0].board.actions, {})

    def _draw_keys(self, seat: int) -> None:
        board = self.games[seat].board
        words = key_words(board) | ({BOMB: "bomb"} if board.rules.bomb.count else {})
        words |= {TARGET: f"attack {self.aims[seat]}"} if self.can_aim else {}
        layout = self.viewports[seat].layout
        area = layout.area.scaled(layout.zoom)
        under = Box(area.x, area.bottom, area.width, min(FOOTER, area.height / 3))
        draw_seat_keys(self.stage, self.players[seat], words, under)

    def draw_mark(self, seat: int) -> None:
        """Show that this board is someone's next target."""
        layout = self.viewports[seat].layout
        self.stage.painter.outline(
            layout.well.inset(-5).scaled(layout.zoom), self.stage.painter.skin.accent, 9
        )

    def draw_sign(self, seat: int, title: str, words: str = "") -> None:
        """Dim a board that has stopped, and say why."""
        painter, skin, layout = (
            self.stage.painter,
            self.stage.painter.skin,
            self.viewports[seat].layout,
        )
        well = layout.well.scaled(layout.zoom)
        painter.panel(well, faded(skin.well, 0.7), 0)
        size, room = SMALL if layout.compact else MEDIUM, well.width - 8
        painter.text(
            title, well.mid_x, well.mid_y, skin.text, size, bold=True, align="centre", room=room
        )
        for index, line in enumerate(painter.wrap(words, room - 16)[:6]):
            painter.text(line, well.mid_x, well.mid_y + 32 + 20 * index, skin.quiet, align="centre")

    def draw_banner(self, words: str) -> None:
        """Between the heading and the round's number, above every board."""
        painter, room = self.stage.painter, self.stage.painter.area.width - 2 * BANNER_MARGIN
        size, color = fitting_size(painter, words, room), gold(painter.skin)
        x, y = painter.area.mid_x, HEADER / 2 + 2
        painter.text(words, x, y, color, size, bold=True, align="centre", room=room)

    def close(self) -> None:
        self.scene.close()
