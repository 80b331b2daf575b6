"""The choice of the skin that screens are drawn in."""

from dataclasses import replace

from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.content.files.places import BACKDROPS
from tetris_ecs.content.presentations import PLAYERS_OWN, presented_theme
from tetris_ecs.content.themes import (
    DEFAULT_THEME,
    Ghost,
    Grid,
    Theme,
    contrast_note,
    load_theme,
)
from tetris_ecs.engine.modding.presentation import Presentation
from tetris_ecs.play.stored.settings import BY_RULES
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.skin import Skin


class Skins:
    """A cache of themes and their skins. The default stands in for a theme that does not load."""

    def __init__(self, notices: Notices) -> None:
        self.notices = notices
        self._themes = {DEFAULT_THEME: load_theme(DEFAULT_THEME)}
        self._skins: dict[tuple[str, Presentation, Ghost, Grid, bool], Skin] = {}

    def choose(
        self,
        chosen: str,
        suggested: str | None,
        *,
        ghost: Ghost = "outline",
        grid: Grid = "lines",
        backdrop: bool = True,
        presentation: Presentation = PLAYERS_OWN,
    ) -> Skin:
        """The skin of the player's theme, or of the rules'. A bad theme is reported once.

        A game's `presentation` takes the place of that theme, or of its backdrop, if it loads.
        The same arguments give the same object, since a new skin has everything drawn afresh.
        """
        name = (suggested or DEFAULT_THEME) if chosen == BY_RULES else chosen
        key = name, presentation, ghost, grid, backdrop
        if key not in self._skins:
            theme = self._presented(self._theme(name), presentation, backdrop)
            self._skins[key] = Skin(theme, ghost=ghost, grid=grid, backdrop=backdrop)
        return self._skins[key]

    def _presented(self, theme: Theme, presentation: Presentation, has_backdrop: bool) -> Theme:
        try:
            wanted = presentation if has_backdrop else replace(presentation, backdrop="")
            return presented_theme(theme, wanted)
        except TetrisError as error:
            self.notices.report_once(str(error))
            return theme

    def _theme(self, name: str) -> Theme:
        if name not in self._themes:
            try:
                self._themes[name] = load_theme(name)
                if note := contrast_note(self._themes[name]):
                    self.notices.add(note, bad=True)
            except TetrisError as error:
                self.notices.add(str(error), bad=True)
                self._themes[name] = self._themes[DEFAULT_THEME]
        return self._themes[name]

    def reload(self) -> None:
        """Forget every theme whose file may have been edited."""
        self._themes = {DEFAULT_THEME: self._themes[DEFAULT_THEME]}
        self._skins = {key: skin for key, skin in self._skins.items() if key[0] == DEFAULT_THEME}

    def reload_backdrops(self) -> None:
        """Forget every skin whose backdrop or presentation may have been edited or installed."""
        self._skins = {
            key: skin
            for key, skin in self._skins.items()
            if key[1] == PLAYERS_OWN and skin.theme.backdrop in BACKDROPS.built_in
        }
