"""Holds back the figures that have not been explained to the profile in use."""

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.coaching.figures import EXPLANATIONS
from tetris_ecs.play.coaching.skill import STRONG_LINES, Skill, skill_in
from tetris_ecs.play.coaching.suitable_games import can_be_coached
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import assistance_of
from tetris_ecs.rules.screen_parts import ScreenPart


def unexplained_figures(stage: Stage) -> frozenset[ScreenPart]:
    """The figures that the profile is not shown yet."""
    if stage.settings.figures is True:
        return frozenset()
    return frozenset(part for part in EXPLANATIONS if not stage.achievements.knows(part))


class FigureGate:
    """Watches a player's own game, and lets every figure through if they play like an old hand."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._game: Game | None = None
        self._judged_at_lines = 0
        self._has_shown_skill = False

    def watch(self, game: Game | None) -> None:
        self._game, self._judged_at_lines = game, 0

    def unexplained(self) -> frozenset[ScreenPart]:
        """The figures to hold back at this moment."""
        unexplained, game = unexplained_figures(self.stage), self._game
        if unexplained and game is not None and not self._has_shown_skill:
            self._judge(game)
        return frozenset() if self._has_shown_skill else unexplained

    def _judge(self, game: Game) -> None:
        if game.lines >= STRONG_LINES and game.lines != self._judged_at_lines:
            self._judged_at_lines = game.lines
            is_strong = skill_in(game) is Skill.STRONG and not assistance_of(game)
            self._has_shown_skill = is_strong and can_be_coached(game)

    def save(self) -> None:
        """Remember any skill that was shown. A save in the middle of play could cost a frame."""
        if self._has_shown_skill:
            self.stage.achievements.learn_all_figures()
