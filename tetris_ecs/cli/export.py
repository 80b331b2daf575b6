"""`tetris-ecs export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tetris_ecs.cli.bundles import installed_folder
from tetris_ecs.cli.output import plain, progress
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.folders import exports_folder
from tetris_ecs.rules.errors import TetrisError, quote, suggest


def export(
    bundle: Annotated[Path, typer.Argument(help="A bundle's name, folder or zip.")],
    builds: Annotated[
        list[Path] | None,
        typer.Option(
            "--build",
            metavar="ARCHIVE_OR_FOLDER",
            help="A build of Tetris ECS, for any system. Repeatable. By default, this program, "
            "or in a checkout what is in dist/.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Where to write. By default, exports in your folder."),
    ] = None,
) -> None:
    """Make a bundle a program of its own, for people who have neither Python nor Tetris ECS."""
    from tetris_ecs.app.desktop.exporting.game import game_to_export
    from tetris_ecs.app.desktop.exporting.joining import export_game

    source, folder = installed_folder(bundle) or bundle, out or exports_folder()
    if not os.path.lexists(source):
        remedy = suggest(bundle, bundles())
        raise TetrisError(f"There is no bundle, folder or zip {quote(str(bundle))}. {remedy}")
    if folder.resolve().is_relative_to(source.resolve()):
        raise typer.BadParameter("the next export would include this one.", param_hint="--out")
    if folder.is_file():
        raise typer.BadParameter("this is a file. Give a folder.", param_hint="--out")
    builds = builds or _usual_builds()
    game = game_to_export(source)
    for note in game.notes:
        print(plain(note))
    for build in builds:
        with progress(build.name, 100, transient=True) as show:
            path, notes = export_game(game, build, folder, lambda share: show(int(100 * share)))
        about = f"{game.manifest.name}, version {game.manifest.version}"
        size = f"{path.stat().st_size / 1e6:.0f} MB"
        print(plain(" ".join([f"{path}: {about}, in {size}.", *notes])))


def _usual_builds() -> list[Path]:
    from tetris_ecs.app.desktop.exporting.builds import builds_folder, kept_builds, own_builds

    if found := own_builds() or kept_builds():
        return found
    raise TetrisError(
        "There is no build to export with. Download the archive of Tetris ECS for each system that "
        f"you want, and give it with --build or put it in {builds_folder()}. In a checkout, "
        "`python3 tools/run.py build` makes one for this system."
    )
