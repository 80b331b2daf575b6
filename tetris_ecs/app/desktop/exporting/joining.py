"""The export itself: a game goes into a build, which takes its name and its icon."""

import io
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.desktop import exe_icon
from tetris_ecs.app.desktop.branding import ICON_FILE, file_name_for
from tetris_ecs.app.desktop.exporting import mac_app
from tetris_ecs.app.desktop.exporting.archives import (
    BuildFile,
    BuildFiles,
    Report,
    write_tar,
    write_zip,
)
from tetris_ecs.app.desktop.exporting.builds import INTERNAL, Build, BuildSystem, read_build
from tetris_ecs.app.desktop.exporting.game import GameToExport
from tetris_ecs.content.files.folders import EXPORTED_GAME
from tetris_ecs.content.files.saving import NewFile
from tetris_ecs.rules.translatable import tr

_READING_SHARE = 0.3  # Of the time that an export takes.


class ExportedArchive(NamedTuple):
    """The archive that an export has written, and any notes on it."""

    path: Path
    notes: list[str]


def export_game(game: GameToExport, source: Path, folder: Path, report: Report) -> ExportedArchive:
    """Join a game to the build at `source`, in a new archive in `folder`."""
    build = read_build(source, lambda share: report(_READING_SHARE * share))
    join = _as_app if build.system is BuildSystem.MACOS else _as_program
    files = _under(game.name, join(build, game))
    is_tar = build.system is BuildSystem.LINUX  # There, not every unzipper keeps permissions.
    parts = game.name, file_name_for(game.manifest.version), build.system, build.machine
    new = NewFile(folder / ("-".join(filter(None, parts)) + (".tar.gz" if is_tar else ".zip")))
    write = write_tar if is_tar else write_zip
    with new.saving() as out:
        write(out, files, lambda share: report(_READING_SHARE + (1 - _READING_SHARE) * share))
    return ExportedArchive(new.path, _notes_on(build))


def _game_files(game: GameToExport) -> BuildFiles:
    """The folder that makes a build an exported game. `folders.exported_folder` finds it."""
    game.icon.save(png := io.BytesIO(), "PNG")
    bundle = _under(game.identity, {name: BuildFile(data) for name, data in game.files.items()})
    return _under(EXPORTED_GAME, bundle | {ICON_FILE: BuildFile(png.getvalue())})


def _as_program(build: Build, game: GameToExport) -> BuildFiles:
    """The files of the game for Linux or Windows."""
    files = build.files | _under(INTERNAL, _game_files(game))
    name, program = game.name, files.pop(build.program).data
    if build.system is BuildSystem.WINDOWS:
        name += ".exe"
        if exe_icon.has_changeable_icon(program):
            program = exe_icon.with_icon(program, game.icon)
    return {name: BuildFile(program, is_executable=True)} | files


def _as_app(build: Build, game: GameToExport) -> BuildFiles:
    """The files of the game for macOS."""
    inside, contents, beside = f"{build.program}/Contents/", BuildFiles(), BuildFiles()
    for name, file in build.files.items():
        if name.startswith(inside):
            contents[name.removeprefix(inside)] = file
        elif not name.startswith(f"{build.program}/"):
            beside[name] = file
    contents = mac_app.as_game(contents, _under("Resources", _game_files(game)), game)
    return _under(f"{game.name}.app/Contents", contents) | beside


def _under(folder: str, files: BuildFiles) -> BuildFiles:
    return {f"{folder}/{name}": file for name, file in files.items()}


def _notes_on(build: Build) -> list[str]:
    notes = []
    if build.release not in ("", version("tetris-ecs")):
        notes.append(tr("The build is of release {release}, so test it.", release=build.release))
    is_windows = build.system is BuildSystem.WINDOWS
    if is_windows and not exe_icon.has_changeable_icon(build.files[build.program].data):
        notes.append(tr("The icon of this build's .exe cannot be changed."))
    return notes
