"""The home screen of an exported game, which offers that game and none of ours."""

import contextlib
from functools import partial

from tetris_ecs.app.screens.navigator import (
    open_campaign,
    open_replays,
    open_scores,
    open_settings,
    open_suspended_games,
)
from tetris_ecs.app.screens.options.games import credit_words
from tetris_ecs.app.screens.options.mod_settings import setting_rows
from tetris_ecs.app.screens.options.offered import offered_game, start_offer
from tetris_ecs.app.screens.solo.puzzles import play_puzzle
from tetris_ecs.app.screens.solo.resume import resume_screen
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.showcase import Showcase
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.bundles import Bundle
from tetris_ecs.content.files.places import MODES, PUZZLES
from tetris_ecs.content.offers import GameOffer, mode_offer
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.score_records import best_for
from tetris_ecs.play.suspended_games import suspended_game_words, suspended_games
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box


class ExportedTitleScreen(Page):
    """A menu under the game's name, with a row for each of its modes and campaigns."""

    back_word = ""
    menu_width = 340

    def __init__(self, stage: Stage, bundle: Bundle) -> None:
        super().__init__(stage)
        self.bundle, self.title = bundle, bundle.manifest.name
        self.showcase = Showcase(stage)
        offers = [mode_offer(f"{bundle.key}.{name}") for name in MODES.files_of(bundle)]
        self._games = [*map(self._mode_row, offers), *self._puzzle_rows()]
        if len(self._games) == 1:
            self._games = [Button(tr("Play"), self._games[0].act)]
        self._offers: dict[Widget, GameOffer] = dict(zip(self._games, offers, strict=False))
        self._shown = offers[0] if offers else None  # The mode that plays beside the menu.
        self._can_continue = False
        self.uncover()

    def _mode_row(self, offer: GameOffer) -> Button:
        return Button(offer.title, partial(start_offer, self.stage, offer), offer.about)

    def _puzzle_rows(self) -> list[Button]:
        """A row for each campaign, and for each puzzle that is in none."""
        stage, key, rows = self.stage, self.bundle.key, []
        loose = {path: name for name, path in PUZZLES.files_of(self.bundle).items()}
        for name in (each for each in campaign_names() if each.partition(".")[0] == key):
            campaign = load_campaign(name)
            act = partial(open_campaign, stage, campaign)
            rows.append(Button(campaign.file.name, act, campaign.file.about))
            loose = {path: name for path, name in loose.items() if path not in campaign.puzzles}
        puzzles = Catalogue(PUZZLES)
        for index, name in enumerate(loose.values()):
            item, act = puzzles[f"{key}.{name}"], partial(play_puzzle, stage, [*loose], index)
            rows.append(Button(item.title, act, item.about))
        return rows

    def start_only_game(self) -> None:
        """Go straight into the game, or back to where it was left, unless there is a choice."""
        if len(self._games) != 1:
            return
        if suspended := suspended_games():
            self.stage.open(resume_screen, suspended[0][1])
        else:
            self._games[0].activate()

    def uncover(self) -> None:
        stage, suspended = self.stage, suspended_games()
        rows: list[Widget] = [*self._games]
        if suspended:
            note = suspended_game_words(suspended[0][1])
            rows.insert(0, Button(tr("Continue"), partial(open_suspended_games, stage), note=note))
        rows.append(Heading(""))
        if self._read_games():
            offers = [*self._offers.values()]
            rows.append(Button(tr("Options"), partial(stage.open, GameOptionsScreen, offers)))
        rows += [
            Button(tr("High scores"), partial(open_scores, stage)),
            Button(tr("Replays"), partial(open_replays, stage)),
            Button(tr("Settings"), partial(open_settings, stage)),
            Button(tr("Quit"), partial(stage.back_to, None)),
        ]
        has_changed, self._can_continue = self._can_continue != bool(suspended), bool(suspended)
        self.menu.fill(rows, 0 if has_changed else self.menu.focused.label)

    def _read_games(self) -> bool:
        """Note the best result of each mode, and return whether any mode has settings."""
        mods: list[Mod] = []
        for row, offer in zip(self._games, self._offers.values(), strict=False):
            with contextlib.suppress(TetrisError):  # Starting it says what is wrong.
                recipe = offered_game(self.stage, offer)
                mods += [mod for mod, _ in recipe.mods if mod not in mods]
                row.note = best.merit if (best := best_for(recipe)) else ""
        self.stage.use_keys_of(mods)  # So that the settings can change the game's own keys.
        return any(mod.settings for mod in mods)

    def back(self) -> None:
        self.menu.move_to(len(self.menu.widgets) - 1)

    def update(self, seconds: float) -> None:
        self.showcase.update(seconds)
        game = self.showcase.game
        self.leading_board = game.board if game else None  # For the game's own backdrop.

    def draw_side(self, side: Box, seconds: float) -> None:
        row, manifest = self.menu.focused, self.bundle.manifest
        offer = self._shown = self._offers.get(row, self._shown)
        self.showcase.show(offer, lambda: offer and recipe_for(mode=offer.mode))
        game = self.showcase.game
        how_to_play = game.board.setup.mode.how_to_play if game and row in self._offers else ""
        self.showcase.draw(side, seconds, "", manifest.about, [how_to_play, credit_words(manifest)])

    def close(self) -> None:
        super().close()
        self.showcase.close()


class GameOptionsScreen(Page):
    """The settings that an exported game's mods declare."""

    title = tr("Options")

    def __init__(self, stage: Stage, offers: list[GameOffer]) -> None:
        super().__init__(stage)
        self.offers = offers
        self.uncover()

    def uncover(self) -> None:
        recipes = [offered_game(self.stage, offer) for offer in self.offers]
        mods = {chosen.mod: chosen for recipe in recipes for chosen in recipe.mods}
        rows = (setting_rows(self.stage, chosen, self.uncover) for chosen in mods.values())
        self.menu.fill([row for some in rows for row in some])
