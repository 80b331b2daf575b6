"""Finds the theme, the tune and the backdrop that a game asks for at present."""

from dataclasses import replace

from tetris_ecs.content.files.places import THEMES
from tetris_ecs.content.references import NAMING_KEYS
from tetris_ecs.content.themes import Theme, load_theme, with_backdrop
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.presenting import Presenting, presentations_of
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.presentation import Presentation

FILE_KEYS = ("theme", "tune", "backdrop")
PLAYERS_OWN = Presentation()  # It asks for nothing.


def file_names(mod: Mod, presentation: Presentation) -> dict[str, str]:
    """The names that find a presentation's files, by key. Its mod's own bundle comes first."""
    names = {key: name for key in FILE_KEYS if (name := getattr(presentation, key))}
    for key, name in names.items():
        if (own := f"{mod.bundle}.{name}") in NAMING_KEYS[key].names():
            names[key] = own
    return names


def presentation_of(board: Board) -> Presentation:
    """What a board asks for, from its mode and its mods. This lists folders, so keep the answer."""
    mode = board.setup.mode
    names = {"tune": mode.tune or "", "backdrop": mode.backdrop or ""}
    if not (number := board[Presenting].number):
        return Presentation(tune=names["tune"], backdrop=names["backdrop"])
    mod, declared = presentations_of(world_of(board).schedule)[number - 1]
    if declared.theme:  # That has a backdrop of its own.
        del names["backdrop"]
    return replace(declared, **names | file_names(mod, declared))  # type: ignore[arg-type]


def declared_tunes(board: Board) -> list[str]:
    """The name of the tune of each presentation that a game's mods declare, or "" for none."""
    return [
        file_names(mod, Presentation(tune=each.tune)).get("tune", "")
        for mod, each in presentations_of(world_of(board).schedule)
    ]


def presented_theme(players: Theme, presentation: Presentation) -> Theme:
    """The theme that a game is shown in, for a player who has chosen this one."""
    theme = players
    if presentation.theme:
        theme = load_theme(THEMES.installed(presentation.theme))
        if players.is_high_contrast:  # They need it to play, so they take only the backdrop.
            theme = players.model_copy(update={"backdrop": theme.backdrop})
    return with_backdrop(theme, presentation.backdrop) if presentation.backdrop else theme
