"""Playing a campaign: its levels in order, each opened by winning the one before."""

from collections.abc import Sequence

from tetris_ecs.app.screens.solo.outcome import Outcome
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.solo.puzzles import PuzzleCard, PuzzlesScreen
from tetris_ecs.app.ui.grid import load_some
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.campaigns import Campaign
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.state import Assists
from tetris_ecs.play import medals
from tetris_ecs.play.score_records import assistance_of
from tetris_ecs.play.stored.level_keys import KnownLevel
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_plural
from tetris_ecs.view.render.art import MEDAL_WIDTH, draw_medals
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import faded


class LevelScreen(PlayScreen):
    """The screen on which one level is played. A win earns medals."""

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
            had_help = bool(assistance_of(game))
            earned = medals.medals_for(marks, outcome.wanted, had_help=had_help)
            achievements.solve(self._level, had_help=had_help, medals=earned)
        held = achievements.medals_held(self._level, marks)
        words = medals.next_medal_words(marks, held)
        outcome.award = medals.Award(max(0, held), held > max(0, before), words)
        return outcome


class LevelCard(PuzzleCard):
    """The card of a campaign's level, which shows its medals or that it is locked."""

    def __init__(self, screen: "CampaignScreen", index: int) -> None:
        super().__init__(screen.stage, screen.campaign.puzzles[index], screen.play)
        self.screen, self.index, self.marks = screen, index, screen.campaign.file.level[index]

    @property
    def _earlier(self) -> Sequence[PuzzleCard]:
        return self.screen.cards[: self.index]

    def level_for(self, recipe: Recipe) -> KnownLevel:
        keys = [card.level.key if card.level else "" for card in self._earlier]
        return self.stage.achievements.level_of(recipe, self.screen.campaign, keys)

    @property
    def medals_held(self) -> int:
        if self.level is None:
            return medals.NOT_WON
        return self.stage.achievements.medals_held(self.level, self.marks)

    @property
    def is_open(self) -> bool:
        """Whether it may be played. A broken level before it is passed over."""
        previous = next((card for card in reversed(self._earlier) if not card.error), None)
        return self.is_solved or previous is None or previous.is_solved

    @property
    def title(self) -> str:
        return tr_join(". ", (str(self.index + 1), self.label))

    @property
    def description(self) -> str:
        if not self.is_open:
            return self.screen.campaign.file.about
        marks = self.marks
        sentences = [super().description]
        if marks.par:
            sentences.append(tr("Par is {amount}.", amount=medals.amount_words(marks, marks.par)))
        if marks.medals and (words := medals.next_medal_words(marks, self.medals_held)):
            sentences.append(tr_context("ends a sentence", "{words}.", words=words))
        return tr_join(" ", sentences)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box, focused)
        if not self.is_open:
            painter, skin = stage.painter, stage.painter.skin
            painter.panel(box.inset(3).trimmed(top=30), faded(skin.panel, 0.88), 10)
            words, room = tr_context("a level", "Locked"), box.width - 16
            painter.text(
                words, box.mid_x, box.mid_y, skin.quiet, bold=True, align="centre", room=room
            )

    def draw_status(self, box: Box) -> float:
        if self.error:
            return super().draw_status(box)
        width, held = MEDAL_WIDTH * len(MEDALS), max(0, self.medals_held)
        draw_medals(self.stage.painter, box.right - width - 6, box.bottom - 18, held, len(MEDALS))
        return width


class CampaignScreen(PuzzlesScreen):
    """A campaign's levels as thumbnails, with the medals that have been won."""

    cards: Sequence[LevelCard]

    def __init__(self, stage: Stage, campaign: Campaign) -> None:
        if not campaign.puzzles:
            campaign.check()
        self.campaign, self.title, self.theme = campaign, campaign.file.name, campaign.theme
        super().__init__(stage)

    def list_cards(self) -> Sequence[PuzzleCard]:
        return self.cards or [LevelCard(self, index) for index in range(len(self.campaign.puzzles))]

    def load_cards(self) -> None:
        load_some(self.cards)  # In order, since a level's key depends on those before it.

    def play(self) -> None:
        index = self.menu.index
        card = self.cards[index]
        while not (card.level or card.is_loaded):  # Whether it is open depends on those before it.
            self.load_cards()
        if not card.is_open:
            raise TetrisError(
                tr("Level {number} opens when the one before it has been won.", number=index + 1)
            )
        level = card.level_for(load_puzzle(card.path))
        screen = self.stage.open(LevelScreen, self.campaign, index, level)

        def go_on() -> None:
            self.stage.back_to(self)
            self.menu.move_to(index + 1)
            self.play()

        screen.then = go_on if index + 1 < len(self.cards) else None

    def more_legend(self) -> list[LegendEntry]:
        """All but pasting, since a pasted puzzle would be no part of the campaign."""
        return [each for each in super().more_legend() if each.click != self.paste]

    def progress_words(self) -> str:
        won = [card.medals_held for card in self.cards if card.is_solved]
        levels = tr("{won} of {levels} won", won=len(won), levels=len(self.cards))
        most = len(MEDALS) * len(self.cards)
        held = tr_plural("{held} of {count} medal", "{held} of {count} medals", most, held=sum(won))
        return tr_join(" · ", (levels, held))
