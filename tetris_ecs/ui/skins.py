"""Chooses the skin to draw in."""

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.themes import DEFAULT_THEME, contrast_note, load_theme
from tetris_ecs.files.stored.settings import BY_RULES
from tetris_ecs.render.skin import Skin
from tetris_ecs.ui.notices import Notices


class Skins:
    """Loads each theme once. The default stands in for one that does not load."""

    def __init__(self, notices: Notices) -> None:
        self.notices = notices
        self.loaded = {DEFAULT_THEME: Skin(load_theme(DEFAULT_THEME))}

    def choose(self, chosen: str, suggested: str | None) -> Skin:
        """The player's theme, or the one that the rules suggest. A bad one is told of once."""
        name = (suggested or DEFAULT_THEME) if chosen == BY_RULES else chosen
        if name not in self.loaded:
            try:
                self.loaded[name] = Skin(theme := load_theme(name))
                if note := contrast_note(theme):
                    self.notices.add(note, bad=True)
            except TetrisError as error:
                self.notices.add(str(error), bad=True)
                self.loaded[name] = self.loaded[DEFAULT_THEME]
        return self.loaded[name]

    def reload(self) -> None:
        self.loaded = {DEFAULT_THEME: self.loaded[DEFAULT_THEME]}
