"""The screen on which every round of a match is played or watched, and what it asks of a source."""

from abc import ABC, abstractmethod

from tetris_ecs.app.screens.versus.round import Round, RoundResult
from tetris_ecs.app.screens.versus.round_drawing import BANNER_HEIGHT, draw_banner, draw_keys
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.clock import MOST_SECONDS
from tetris_ecs.app.ui.controls import TARGET
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.screen_hooks import ScreenHooks
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.engine.board.board import Board
from tetris_ecs.play.routing import Aim
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.banners import BANNER_MARGIN, draw_heading
from tetris_ecs.view.render.components import Labels

BANNER_SECONDS = 2.5
_AIMS = list(Aim)


class RoundSource(ScreenHooks, ABC):
    """Where a screen's rounds come from: `LocalSource` runs them, and `RoomSource` follows a host.

    The screen passes on its hooks `work`, `update`, `blur`, `uncover` and `close`, and also `press`
    for any key that no seat has a use for.
    """

    round: Round  # The one on show. A source may replace it with the next.

    @abstractmethod
    def aim(self, seat: int, aim: Aim) -> None:
        """Change whom this seat attacks."""

    @abstractmethod
    def go_on(self, result: RoundResult) -> None:
        """Move on to the next round or the standings, once the banner has been read."""

    @property
    @abstractmethod
    def hides_boards(self) -> bool:
        """Whether to hide the blocks, so that a stop gives nobody time to plan."""

    @property
    def note(self) -> str:
        """The words that follow the round's number, in the corner."""
        return ""

    @abstractmethod
    def draw_signs(self) -> None:
        """Draw any signs over the boards, while the round has no result."""

    @abstractmethod
    def draw_legend(self) -> None:
        """Draw the keys that `press` takes."""


class RoundScreen(Screen):
    """The boards of a match, from each round's countdown to the banner that says who won it."""

    repeats = False
    shows_boards = True

    def __init__(self, stage: Stage, source: RoundSource) -> None:
        super().__init__(stage)
        self.source = source
        self.theme = suggested_theme(self.arena.games[0].board.rules)
        self.leading_board = self._choose_leader()

    @property
    def round(self) -> Round:
        return self.source.round

    @property
    def arena(self) -> Arena:
        return self.source.round.arena

    def claims(self, key: str) -> bool:
        return self.arena.claims(key)

    def press(self, key: str) -> None:
        if not (self.arena.press(key) or self._change_aim(key)):
            self.source.press(key)

    def _change_aim(self, key: str) -> bool:
        """Give the next aim to whoever has this as their target key. Returns whether any has."""
        current = self.round
        for seat, aim in current.aims.items():
            if current.can_aim and self.arena.command(seat, key) == TARGET:
                current.aims[seat] = _AIMS[(_AIMS.index(aim) + 1) % len(_AIMS)]
                self.source.aim(seat, current.aims[seat])
                return True
        return False

    def release(self, key: str) -> None:
        self.arena.release(key)

    def blur(self) -> None:
        self.source.blur()

    def uncover(self) -> None:
        self.source.uncover()

    def work(self) -> None:
        self.source.work()

    def update(self, seconds: float) -> None:
        current, result = self.round, self.round.result
        self.music, self.danger = result is None, current.arena.danger
        self.source.update(seconds)
        self.leading_board, self.speed = self._choose_leader(), self.source.speed
        if result is not None and current is self.round:
            current.ended_for += min(seconds, MOST_SECONDS)
            if current.ended_for > BANNER_SECONDS:
                self.source.go_on(result)

    def _choose_leader(self) -> Board:
        """The board that the music keeps time with: a person's, until that one is out."""
        games = [*(self.arena.games[seat] for seat in self.arena.people), *self.arena.games]
        return next((game for game in games if not game.over), games[0]).board

    def draw(self, seconds: float) -> None:
        painter, current, arena = self.painter, self.round, self.arena
        area = painter.area.trimmed(top=BANNER_HEIGHT, bottom=40)
        with arena.scene.world:  # Selected once, and not by each entity.
            for seat, entity in enumerate(arena.entities):
                entity.get(Labels).name = current.label(seat)
            arena.draw_boards(seconds, area, hidden=self.source.hides_boards)
        draw_heading(painter, arena.viewports[0], alone=False)
        arena.draw_bombs()
        for seat, aim in current.aims.items():
            facts = (
                arena.viewports[seat].layout.area,
                aim,
                self.stage.using_pad,
                arena.players[seat],
            )
            painter.cached((current, seat), facts, draw_keys, current, seat)
        arena.draw_controls()
        if current.result is None:
            self.source.draw_signs()
        else:
            draw_banner(painter, current.verdict)
        self._draw_corner()
        self.source.draw_legend()

    def _draw_corner(self) -> None:
        painter, current = self.painter, self.round
        number = tr("Round {number}", number=current.number)
        goal = tr("first to {wins}", wins=current.first_to)
        words = tr_join(
            " · ", [*((number, goal) if current.first_to > 1 else ()), self.source.note]
        )
        room = BANNER_MARGIN - 16 if current.result else None  # The verdict is beside it.
        painter.text(
            words, painter.area.right - 16, 16, painter.skin.quiet, align="right", room=room
        )

    def close(self) -> None:
        self.source.close()
