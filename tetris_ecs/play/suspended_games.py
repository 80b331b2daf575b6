"""Suspended games: those left unfinished, to be continued. Each is a replay in its own file.

A file is never written twice: a continued game is suspended under a new name, and then its old file
is removed. So two running copies of the game cannot overwrite or delete each other's.
"""

from pathlib import Path

from tetris_ecs.content.files.saving import remove
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import new_replay_path
from tetris_ecs.play.stored.mod_versions import archive_mods
from tetris_ecs.play.stored.profiles import profile_folder
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX, read_header, replays_in
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.rules.words import clock_text, mode_title


def new_suspended_path() -> Path:
    """An unused name in the folder of suspended games. Nothing is written yet."""
    return new_replay_path(profile_folder() / "kept")


def suspend(game: Game, path: Path, continued_from: Path | None) -> None:
    """Save the game, and only then remove the file that it was continued from."""
    archive_mods(game.recipe.mods)
    game.save_replay(path)
    if continued_from is not None:
        remove(continued_from)


def suspended_games() -> list[tuple[float, Path]]:
    """The time and path of each suspended game, the latest first."""
    # Release 0.1.0 stored one game, under this name.
    folder, name = profile_folder(), f"continue{REPLAY_SUFFIX}"
    single = [each for each in replays_in(folder) if each[1].name == name]
    return sorted([*replays_in(folder / "kept"), *single], reverse=True)


def suspended_game_words(path: Path) -> str:
    """A suspended game's mode and time played, for a menu, or else "cannot be read"."""
    try:
        header = read_header(path)
    except TetrisError:
        return tr("cannot be read")
    time_played = clock_text(header.boards[0].ticks, header.setup.rules.ticks_per_second)
    return tr_join(" · ", (mode_title(header.setup.mode.name), time_played))
