"""The tiles that start a game. Each finds the player's best only once it is in view."""

import contextlib
import time
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tetris_ecs.app.screens.navigator import open_campaign, open_setup
from tetris_ecs.app.screens.options import offered
from tetris_ecs.app.screens.options.choices import OWN_GAME, chosen_game
from tetris_ecs.app.ui.grid import LOADING_SECONDS
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Tile
from tetris_ecs.content.campaigns import Campaign, campaign_beside, load_campaign
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.offers import MEDALS, TODAY, GameOffer, today
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.setting import Setting
from tetris_ecs.play.medals import NOT_WON
from tetris_ecs.play.score_records import best_for, with_known_deal
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.achievements import UNAIDED, WITH_HELP
from tetris_ecs.play.stored.level_keys import KnownLevel
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import as_text, tr, tr_join, tr_plural
from tetris_ecs.rules.words import board_words, goal_words, mode_title
from tetris_ecs.view.render.diagram import draw_thumbnail
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter

_PLAIN_PICTURE = ("...LLL....", "...L......", "..........", "OO.....SS.", "OOTTT.SS..")
NOT_PLAYED = tr("Not played")


class GameTile(Tile):
    """The base of a tile that starts a game.

    A subclass writes `find`. An error there is reported in full only when the tile is chosen.
    """

    verb = tr("play")
    thumbnail: Setup | None = None  # The puzzle whose board is shown in place of a picture.

    def load(self) -> None:
        try:
            self.find()
        except TetrisError:
            self.note = tr("Cannot be read")

    def find(self) -> None:
        """Read what the tile shows, such as the player's best result."""
        raise NotImplementedError

    def options(self) -> None:
        """Open whatever changes this game."""

    def draw_picture(self, painter: Painter, box: Box) -> None:
        if self.thumbnail is None:
            super().draw_picture(painter, box)
        else:
            draw_thumbnail(painter, box.inset(4), self.thumbnail, 5)


class OfferTile(GameTile):
    """The tile of a mode, a classic, a drill or an installed game."""

    def __init__(self, stage: Stage, offer: GameOffer) -> None:
        act = partial(offered.start_offer, stage, offer)
        super().__init__(offer.title, act, offer.about, offer.picture or _PLAIN_PICTURE)
        self.stage, self.offer, self.remembered_as = stage, offer, offer.key
        self.has_options = offer.key != TODAY and not offer.is_drill
        self.medals = 0, len(offer.medals)
        self._cover = ""

    @cached_property
    def campaign(self) -> str:
        """The name of the campaign that comes with its game, or ""."""
        return campaign_beside(self.offer.mode)

    def open_puzzles(self) -> None:
        open_campaign(self.stage, load_campaign(self.campaign))

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box, focused)
        if self._cover:
            try:
                stage.painter.cover(self._cover, self.picture_box(box).inset(-8).trimmed(bottom=10))
            except TetrisError as error:
                self._cover = ""
                stage.notices.report_once(str(error))

    def draw_picture(self, painter: Painter, box: Box) -> None:
        if not self._cover:
            super().draw_picture(painter, box)

    def find(self) -> None:
        offer = self.offer
        with contextlib.suppress(TetrisError):  # Its `picture` shows instead. `check` says why.
            self._cover = choose_mode(offer.mode).cover_path()
        recipe = offered.offered_game(self.stage, offer)
        best = best_for(recipe)
        self.note = best.merit if best else NOT_PLAYED
        if changes := _changed_settings(recipe, offer):  # They last, and may cost it its medals.
            self.about = changes
        self.medals = offered.medals_held(offer), len(offer.medals)
        if offer.key == TODAY and (days := history.days_running(today())):
            self.about = tr_plural("{count} day running", "{count} days running", days)

    def options(self) -> None:
        """Open the set-up screen on this game, unless the custom game is this one already."""
        stage, own, choice = self.stage, self.stage.settings.game, offered.choice_of(self.offer)
        is_own = (own.mode.partition(":")[0], own.rules) == (choice.mode, choice.rules)
        open_setup(stage, start=None if is_own else choice)


def _setting_words(setting: Setting[Any], value: object) -> str:
    """A setting's label and value. The mod's own copy of a choice is the translatable one."""
    if isinstance(value, bool):
        value = tr("On") if value else tr("Off")
    shown = next((each for each in setting.choices or () if each == value), value)
    return tr_join(" ", (setting.label, as_text(shown)))


def _changed_settings(recipe: Recipe, offer: GameOffer) -> str:
    """The settings of a game's own mods that the player has changed, as in "Start level 500"."""
    if not (recipe.setup.game and any(each.changed_values for each in recipe.mods)):
        return ""
    usual = {each.mod.name: each.values for each in offered.unmodified_game(offer).mods}
    return tr_join(
        " · ",
        (
            _setting_words(mod.settings[name], value)
            for mod, values in recipe.mods
            for name, value in values.items()
            if value != usual.get(mod.name, values).get(name)
        ),
    )


class OwnGameTile(GameTile):
    """The tile of the custom game that the player has set up."""

    has_options = True
    remembered_as = OWN_GAME

    def __init__(self, stage: Stage) -> None:
        super().__init__(tr("Your game"), self._play, picture=_PLAIN_PICTURE)
        self.stage = stage

    def _play(self) -> None:
        try:
            offered.start_own_game(self.stage)
        except TetrisError:  # Its files have gone, perhaps. The set-up screen can mend that.
            self.options()
            raise
        self.stage.change(last_played=OWN_GAME)

    def find(self) -> None:
        choice = self.stage.settings.game
        recipe = chosen_game(self.stage, choice)
        self.about = tr_join(" · ", (mode_title(recipe.setup.mode.name), board_words(recipe.setup)))
        best = best_for(with_known_deal(recipe) if choice.seed else recipe)
        self.note = best.merit if best else NOT_PLAYED

    def options(self) -> None:
        open_setup(self.stage)


class PuzzleTile(GameTile):
    """The tile of a puzzle, which shows its board. A win earns three medals, or one with help."""

    def __init__(self, stage: Stage, paths: Sequence[Path], index: int) -> None:
        super().__init__(paths[index].stem, self._play)
        self.stage, self._paths, self._index = stage, paths, index

    def _play(self) -> None:
        from tetris_ecs.app.screens.solo.puzzles import play_puzzle  # Most starts never need it.

        play_puzzle(self.stage, self._paths, self._index)

    def find(self) -> None:
        recipe = load_puzzle(self._paths[self._index])
        self.label, self.thumbnail = recipe.setup.mode.name, recipe.setup
        self.about = goal_words(recipe.setup.mode.goal)
        solved = self.stage.achievements.solved(self.stage.achievements.level_of(recipe))
        unaided, helped = solved >= UNAIDED, solved == WITH_HELP
        self.note = (
            tr("Solved") if unaided else tr("Solved with help") if helped else tr("Not solved")
        )
        self.medals = len(MEDALS) if unaided else int(helped), len(MEDALS)


class CampaignTile(GameTile):
    """The tile of a campaign. It shows the next level, and the medals that every level has."""

    verb = tr("open")

    def __init__(self, stage: Stage, name: str) -> None:
        super().__init__(name, lambda: open_campaign(stage, load_campaign(name)))
        self.stage, self._name = stage, name
        self._campaign: Campaign | None = None
        self._levels: list[KnownLevel] = []  # Those that have been read so far.

    def find(self) -> None:
        """Read a few levels in each frame, since there may be two hundred."""
        campaign = self._campaign = self._campaign or load_campaign(self._name)
        self.label, self.about = campaign.file.name, campaign.file.about
        achievements, deadline = self.stage.achievements, time.perf_counter() + LOADING_SECONDS
        while len(self._levels) < len(campaign.puzzles):
            if time.perf_counter() > deadline:
                self.is_loaded = False
                return
            recipe = load_puzzle(campaign.puzzles[len(self._levels)])
            earlier = [level.key for level in self._levels]
            self._levels.append(achievements.level_of(recipe, campaign, earlier))
        held = [*map(achievements.medals_held, self._levels, campaign.file.level)]
        self.note = tr(
            "{won} of {levels} won", won=len(held) - held.count(NOT_WON), levels=len(held)
        )
        self.medals = max(0, min(held, default=0)), len(MEDALS)
        if held:
            self.thumbnail = self._levels[held.index(min(held))].recipe.setup
