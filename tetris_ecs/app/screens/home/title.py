"""The home screen: its sections, and a shelf of tiles for each tab of a section."""

from collections.abc import Sequence
from functools import partial

from tetris_ecs.app.screens.home.game_tiles import GameTile, OfferTile
from tetris_ecs.app.screens.home.regions import HomeRegions, landscape_regions, portrait_regions
from tetris_ecs.app.screens.home.shelves import SECTIONS
from tetris_ecs.app.screens.home.sidebar import (
    BotAtPlay,
    ScoresTicker,
    SideButton,
    draw_logo,
    lay_out_sections,
)
from tetris_ecs.app.screens.home.top_bar import LESSON_OFFER, bar_button, profile_button
from tetris_ecs.app.screens.navigator import open_settings
from tetris_ecs.app.screens.options.choices import OWN_GAME, chosen_mods
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.spatial import GridScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, Tile, grid_shape, in_a_row, with_unique_keys
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.play.coaching.first_game import first_game
from tetris_ecs.play.stored.settings import GameChoice
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box

_PROFILE_WIDTH = 208


class TitleScreen(GridScreen):
    """The home screen. It opens on the tile that was played last, so Enter starts a game."""

    back_word = ""
    fits_narrow = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.bot, self.ticker = BotAtPlay(stage), ScoresTicker()
        self.section, self.shelf = "Play", "Modes"
        self._is_drawn = False
        self._bar: Widget | None = None
        self._awaits_disk = False  # A save is waiting to be tried again.
        self._shown_for: object = None  # The profile and its last game, when the shelf was chosen.

    @property
    def tiles(self) -> Sequence[Widget]:
        return self.grid.widgets

    def uncover(self) -> None:
        stage, settings = self.stage, self.stage.settings
        stage.use_keys_of(mod for mod, _ in chosen_mods(stage))
        stage.guarded(self.ticker.read)
        stage.achievements.read()
        before, self._bar = self._bar, bar_button(stage)
        if self._shown_for != (last := (settings.profile, settings.last_played)):
            self._shown_for = last
            # Someone who had set a game up before there were tiles finds it where they left it.
            usual = first_game() if settings.game == GameChoice() else OWN_GAME
            focus = self._turn_to(settings.last_played or usual)
        else:
            self.grid.fill(self._make_tiles(self.section, self.shelf))
            focus = ""
        if self._bar.label == "Continue" and (before is None or before.label != "Continue"):
            focus = self._bar.key
        elif before is not None and self.menu.focused is before and before.key != self._bar.key:
            focus = self._turn_to(settings.last_played)
        self.refresh(focus)

    def _make_tiles(self, section: str, shelf: str) -> Sequence[Tile]:
        return with_unique_keys(SECTIONS[section][shelf](self.stage))

    def _turn_to(self, remembered: str) -> str:
        """Open the shelf that has this tile, or else the first tile's, and return its key."""
        shelves = [("Play", name) for name in ("Modes", "Custom game", "Classics", "Arcade")]
        for section, shelf in [*shelves, ("Learn", "Drills")]:
            tiles = self._make_tiles(section, shelf)
            for place, tile in enumerate(tiles):
                if tile.remembered_as and tile.remembered_as == remembered:
                    self.section, self.shelf = section, shelf
                    self.grid.fill(tiles, place)
                    return tile.key
        return self._turn_to(first_game())

    def open(self, section: str, shelf: str = "", *, enter: bool = True) -> None:
        """Show a section, or one of its shelves. With `enter`, focus the first tile in view."""
        if shelf or section != self.section:
            self.section, self.shelf = section, shelf or next(iter(SECTIONS[section]))
            self.grid.fill(self._make_tiles(section, self.shelf), 0)
        self.refresh(self.tiles[self.grid.in_view.start].key if enter and self.tiles else "")

    @property
    def _regions(self) -> HomeRegions:
        regions = portrait_regions if self.is_portrait else landscape_regions
        return regions(self.page, has_tabs=self._has_tabs)

    @property
    def _has_tabs(self) -> bool:
        return len(SECTIONS[self.section]) > 1

    def lay_out(self) -> Placed:
        stage, regions = self.stage, self._regions
        self.grid.columns, self.grid.rows = self._grid_shape(regions.tiles)
        placed = self.grid.lay_out(regions.tiles)
        tabs = [self._tab(shelf) for shelf in SECTIONS[self.section] if self._has_tabs]
        placed |= in_a_row(self.painter, tabs, regions.tabs)
        placed[profile_button(stage)] = regions.bar.trimmed(left=regions.bar.width - _PROFILE_WIDTH)
        if self._bar is not None:
            placed[self._bar] = regions.bar.trimmed(right=_PROFILE_WIDTH + 12)
        sides = [self._section_button(section) for section in SECTIONS]
        sides.append(SideButton(tr("Settings"), partial(open_settings, stage)))
        sides.append(SideButton(tr("Quit"), partial(stage.back_to, None)))
        return placed | lay_out_sections(self.painter, sides, regions.sections)

    def _grid_shape(self, area: Box) -> tuple[int, int]:
        if self.is_portrait:
            return grid_shape(area, len(self.tiles), least=3, most=8)
        return (4, 2) if area.width > 800 else (3, 3)

    def _section_button(self, section: str) -> SideButton:
        button = SideButton(section, partial(self.open, section))
        button.is_open = section == self.section
        return button

    def _tab(self, shelf: str) -> Pill:
        return Pill(shelf, partial(self.open, self.section, shelf), lit=shelf == self.shelf)

    def scroll(self, steps: int) -> None:
        if self.grid.can_scroll:  # Only `_move` may take the focus to a tab or a section.
            super().scroll(steps)

    def press(self, key: str) -> None:
        if self.run_shortcut(
            key
        ):  # First, since in some layouts its letter is among W, A, S and D.
            return
        nav = NAV.get(key)
        if step := self.tab_step(key):
            shelves = list(SECTIONS[self.section])
            self.open(self.section, shelves[(shelves.index(self.shelf) + step) % len(shelves)])
        elif nav is not None and nav in STEPS and not self.moves_in_grid(nav):
            self._move(key, nav)
        else:
            super().press(key)

    def _move(self, key: str, nav: Nav) -> None:
        """Follow an arrow key, and open any section or tab that it comes to."""
        start, end = self.menu.focused, self.menu.beside(self.menu.focused, nav)
        # Whether the arrow runs along the row or the column of sections, and not across it.
        is_along = (nav in (Nav.LEFT, Nav.RIGHT)) == self.is_portrait
        if isinstance(start, SideButton) and is_along:
            if isinstance(end, SideButton):
                super().press(key)
                if end.label in SECTIONS:
                    self.open(end.label, enter=False)
        elif self._comes_to_tabs(start, end, nav):
            self.refresh(self.shelf)
        elif isinstance(start, SideButton) and nav in (Nav.RIGHT, Nav.DOWN):
            self.open(self.section)
        elif isinstance(end, SideButton):
            self.refresh("" if is_along else self.section)
        else:
            super().press(key)
            if isinstance(end, Pill):
                self.open(self.section, end.label, enter=False)

    def _comes_to_tabs(self, start: Widget, end: Widget | None, nav: Nav) -> bool:
        """Whether an arrow enters the tabs. In portrait it does so from any column."""
        if not self.is_portrait:
            return isinstance(end, Pill) and not isinstance(start, Pill | SideButton)
        source = {Nav.UP: Tile, Nav.DOWN: SideButton}.get(nav, ())
        return self._has_tabs and isinstance(start, source)

    def more_legend(self) -> list[LegendEntry]:
        stage, tile, entries = self.stage, self.menu.focused, []
        if isinstance(tile, GameTile) and tile.has_options:
            entries.append(shortcut(stage, ("o", "pad:y"), tr("options"), tile.options))
        if isinstance(tile, OfferTile) and tile.campaign:
            entries.append(shortcut(stage, ("p",), tr("puzzles"), tile.open_puzzles))
        if self._has_tabs:
            entries.append(self.tab_entry(tr("next tab")))
        if self._bar is not None and self._bar.key == LESSON_OFFER:
            entries.append(shortcut(stage, ("l", "pad:x"), tr("lesson"), self._bar.activate))
        return entries

    def back(self) -> None:
        self.refresh("Quit")

    def update(self, seconds: float) -> None:
        if self._awaits_disk and not self.stage.retries.problem:
            self.uncover()  # A suspended game or a score may have arrived.
        self._awaits_disk = bool(self.stage.retries.problem)
        if self._is_drawn:  # The first picture is not kept waiting.
            self.bot.update(seconds)
            self.menu.load()

    def draw_page(self, seconds: float) -> None:
        self._is_drawn = True
        painter, regions = self.painter, self._regions
        self.bot.draw(regions.bot, seconds)
        painter.cached((self, "logo"), regions.logo, draw_logo, painter, regions.logo)
        self.ticker.draw(painter, regions.scores, seconds)

    def close(self) -> None:
        self.bot.scene.close()
