"""The figures that change as one plays: speed, attack, finesse, and the lead over one's best."""

import bisect
import operator
from collections.abc import Container

from tetris_ecs.engine.board.state import Assists
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.pace import Point, course_to_race, lead_over
from tetris_ecs.play.score_records import performance_of
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import Numeral
from tetris_ecs.view.render.components import LiveFigure, LiveFigureList
from tetris_ecs.view.render.scene_entity import SceneEntity

EVERY_TICKS = 30  # A number that changed on every frame could not be read.


def labels_for(game: Game, *, in_match: bool = False, in_replay: bool = False) -> tuple[str, ...]:
    """The labels of the figures that suit a game. A puzzle has none, nor has one with its own."""
    setup = game.board.setup
    if (setup.is_puzzle and setup.mode.goal.has_target) or world_of(game).schedule.figures:
        return ()
    if in_match:
        parts = [ScreenPart.APM, ScreenPart.PPS]
    elif in_replay or game.board[Assists].practice:
        parts = [ScreenPart.APM, ScreenPart.PPS, ScreenPart.FINESSE]
    elif setup.mode.no_loss:
        parts = [ScreenPart.PPS, ScreenPart.FINESSE]
    else:
        parts = [ScreenPart.PPS, ScreenPart.FINESSE, ScreenPart.PACE]
    shown = parts_shown(game)
    return tuple(part.upper() for part in parts if part in shown)


def lead_words(lead: float, *, is_time: bool) -> str:
    """A lead as players write it: with a minus for a better time, and a plus for a better score."""
    words = f"{-lead:+.1f}" if is_time else f"{round(lead):+,}"
    return Numeral(words.replace("-", "−"))


class LiveFigures:
    """Keeps one board's `LiveFigureList` up to date."""

    def __init__(
        self,
        game: Game,
        entity: SceneEntity,
        best: Record | None = None,
        *,
        in_match: bool = False,
        in_replay: bool = False,
    ) -> None:
        self.game, self.entity, self.in_match, self.in_replay = game, entity, in_match, in_replay
        self._best = course_to_race(best, game.board.setup.mode) if best else []
        self._as_of: object = None

    def update(
        self, *, shown: bool | str = True, exact: bool = False, unexplained: Container[str] = ()
    ) -> None:
        """Work the figures out again now and then or, if they must be `exact`, at each tick.

        `shown` is the setting. The `unexplained` figures are left out, except in a match: no coach
        follows one to explain them, and its screen is not one profile's alone.
        """
        game = self.game
        when = (game.ticks // EVERY_TICKS, game.ticks if exact else None)
        if self._as_of != (as_of := (game.pieces, when, shown, unexplained)):
            self._as_of = as_of
            labels = labels_for(game, in_match=self.in_match, in_replay=self.in_replay)
            left_out = () if self.in_match else unexplained
            labels = tuple(each for each in labels if shown and each.lower() not in left_out)
            self.entity.add(LiveFigureList(tuple(filter(None, map(self._figure, labels)))))

    def _figure(self, label: str) -> LiveFigure | None:
        if label == "PACE":
            return self._pace() if self._best else None
        return LiveFigure(label, performance_of(self.game).as_text()[label])

    def _pace(self) -> LiveFigure:
        board = self.game.board
        mode = board.setup.mode
        lead = lead_over(self._best, self._latest(), mode, board.ticks_per_second)
        if lead is None:
            return LiveFigure("PACE", "–")
        is_time = mode.rank_by == "time" and not mode.goal.seconds
        return LiveFigure("PACE", lead_words(lead, is_time=is_time), lead)

    def _latest(self) -> Point:
        """The point to compare with the best: the last clear, or the present in a timed game."""
        game, goal = self.game, self.game.board.setup.mode.goal
        if goal.seconds or not (entries := entries_of(game)):
            return Point(game.ticks, game.pieces, 0, game.score)
        rows = operator.attrgetter("garbage_lines" if goal.garbage else "lines")
        entry = entries[bisect.bisect_left(entries, rows(entries[-1]), key=rows)]
        return Point(entry.tick, game.pieces, rows(entry), entry.score)
