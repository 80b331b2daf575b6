"""A campaign, for its player: the levels in order, each opened by winning the one before."""

from pathlib import Path

from tetris_ecs.app.screens.solo.outcome import Outcome
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.solo.puzzles import PuzzlesScreen
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.campaigns import Campaign
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.state import Assists
from tetris_ecs.play import medals
from tetris_ecs.play.score_records import help_had
from tetris_ecs.play.stored.level_keys import KnownLevel
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.words import counted
from tetris_ecs.view.render.art import MEDAL_WIDTH, draw_medals
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import faded


class LevelScreen(PlayScreen):
    """One level being played. A win earns medals."""

    def __init__(self, stage: Stage, campaign: Campaign, index: int, level: KnownLevel) -> None:
        super().__init__(stage, level.recipe, keep_seed=not level.recipe.setup.pattern)
        self.campaign, self.index, self._level = campaign, index, level
        self.theme = campaign.theme or self.theme

    def finish(self) -> Outcome:
        if self.outcome is not None:
            return self.outcome
        achievements, game = self.stage.achievements, self.game
        marks = self.campaign.file.level[self.index]
        before = achievements.medals_held(self._level, marks)
        outcome = super().finish()
        if game.won and not game.board[Assists].practice:
            had_help = bool(help_had(game))
            earned = medals.medals_for(marks, outcome.wanted, had_help=had_help)
            achievements.solve(self._level, had_help=had_help, medals=earned)
        held = achievements.medals_held(self._level, marks)
        words = medals.next_medal_words(marks, held)
        outcome.award = medals.Award(max(0, held), held > max(0, before), words)
        return outcome


class CampaignScreen(PuzzlesScreen):
    """The levels as thumbnails, with the medals that have been won."""

    def __init__(self, stage: Stage, campaign: Campaign) -> None:
        if not campaign.puzzles:
            campaign.check()
        self.campaign, self.title, self.theme = campaign, campaign.file.name, campaign.theme
        super().__init__(stage)

    def find_paths(self) -> list[Path]:
        return list(self.campaign.puzzles)

    def reading_order(self) -> list[Path]:
        """From the first, since a level's key depends on those before it."""
        return [*self._unread]

    def level_for(self, path: Path, recipe: Recipe) -> KnownLevel:
        before = map(self.level_at, range(self.paths.index(path)))
        keys = [each.key if each else "" for each in before]
        return self.stage.achievements.level_of(recipe, self.campaign, keys)

    def held(self, index: int) -> int:
        if (level := self.level_at(index)) is None:
            return medals.NOT_WON
        return self.stage.achievements.medals_held(level, self.campaign.file.level[index])

    def is_open(self, index: int) -> bool:
        """A level that does not load holds nobody back."""
        before = (n for n in reversed(range(index)) if not self.is_broken(n))
        return self.is_solved(index) or (last := next(before, None)) is None or self.is_solved(last)

    def play(self, index: int) -> None:
        self.point(index)
        for path in self.paths[: (index := self.focus) + 1]:
            if path not in self._cards:  # Whether it is open depends on these.
                self._read(path)
        if not self.is_open(index):
            raise TetrisError(f"Level {index + 1} opens when the one before it has been won.")
        level = self.level_for(self.paths[index], load_puzzle(self.paths[index]))
        self.stage.push(screen := LevelScreen(self.stage, self.campaign, index, level))

        def go_on() -> None:
            self.stage.back_to(self)
            self.play(index + 1)

        screen.then = go_on if index + 1 < len(self.paths) else None

    def paste(self) -> None:
        """A pasted puzzle would be no part of it."""

    def legend(self) -> list[LegendEntry]:
        return [each for each in super().legend() if each.key != "Ctrl+V"]

    def progress_words(self) -> str:
        won = [self.held(n) for n in range(len(self.paths)) if self.is_solved(n)]
        most = counted(len(MEDALS) * len(self.paths), "medal")
        return f"{len(won)} of {len(self.paths)} won · {sum(won)} of {most}"

    def about(self, index: int) -> str:
        level = self.campaign.file.level[index]
        par = f"Par is {medals.amount_words(level, level.par)}." if level.par else ""
        if level.medals and (words := medals.next_medal_words(level, self.held(index))):
            par += f" {words}."
        return f"{super().about(index)} {par}" if self.is_open(index) else self.campaign.file.about

    def name_at(self, index: int) -> str:
        return f"{index + 1}. {super().name_at(index)}"

    def draw_status(self, box: Box, index: int) -> float:
        if self.is_broken(index):
            return super().draw_status(box, index)
        width = MEDAL_WIDTH * len(MEDALS)
        held = max(0, self.held(index))
        draw_medals(self.painter, box.right - width - 6, box.bottom - 18, held, len(MEDALS))
        return width

    def _draw_card(self, box: Box, index: int) -> None:
        super()._draw_card(box, index)
        if not self.is_open(index):
            painter, skin = self.painter, self.painter.skin
            painter.panel(box.inset(3).trimmed(top=30), faded(skin.panel, 0.88), 10)
            painter.text("Locked", box.mid_x, box.mid_y, skin.quiet, bold=True, align="centre")
