"""`tetris-ecs bundle`, `tetris-ecs install` and `tetris-ecs uninstall`."""

import contextlib
import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tetris_ecs.cli.output import complain, plain
from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.files.bundles import bundle_named, bundles
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import CAMPAIGNS, MODES
from tetris_ecs.content.files.saving import save
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.words import counted

if TYPE_CHECKING:
    from tetris_ecs.content.sharing.archive import BundleArchive

Trust = Annotated[bool, typer.Option("--trust", help="Let a bundle's Python run, without asking.")]


def bundle(
    folder: Annotated[
        Path, typer.Argument(help="A bundle's folder or a campaign's file, or the name of either.")
    ],
    out: Annotated[Path, typer.Argument(metavar="OUT.zip", help="The file to write.")],
) -> None:
    """Pack a bundle or a campaign into one zip, with those of your own files that it needs."""
    from tetris_ecs.content.sharing.archive import ZIP_SUFFIX
    from tetris_ecs.content.sharing.campaign_export import export_to
    from tetris_ecs.content.sharing.packing import gathered

    if out.suffix.lower() != ZIP_SUFFIX:
        raise typer.BadParameter("give a name that ends in .zip.", param_hint="OUT.zip")
    folder = folder.parent if folder.name == MANIFEST else installed_folder(folder) or folder
    is_named = not os.path.lexists(folder) and str(folder) in CAMPAIGNS.names()
    if is_named or (folder.suffix.lower() == CAMPAIGNS.suffix and not folder.is_dir()):
        archive, notes = export_to(out, load_campaign(str(folder)))
    else:
        archive, notes = gathered(folder, without=out)
        save(out, archive.zipped())
    for note in notes:
        print(plain(f"{note}."))
    about = f"{archive.manifest.name}, version {archive.manifest.version}"
    print(plain(f"{out}: {about}, in {counted(len(archive.files), 'file')}."))


def installed_folder(given: Path) -> Path | None:
    """The folder of the installed bundle that a bare name stands for, if it names no file."""
    is_name = len(given.parts) == 1 and not given.suffix and not os.path.lexists(given)
    found = bundle_named(given.name) if is_name else None
    return found and found.folder


def ask_for_trust(archive: "BundleArchive", source: Path, deed: str) -> None:
    """Ask whether to trust a bundle's Python, if it has any. Raises unless the user agrees."""
    from tetris_ecs.play.stored.installing import trust_words

    if not archive.python_files:
        return
    confirm_trust(trust_words(archive), source, deed)


def confirm_trust(words: str, source: Path, deed: str) -> None:
    """Show the warning in `words`, and raise unless the user agrees at the terminal."""
    refusal = f"None of it has been run. To {deed} it, add --trust."
    if sys.stdin is None or not sys.stdin.isatty():
        raise TetrisError(f"{source}: {words} {refusal}")
    complain(words)
    if not typer.confirm("Do you trust it?", err=True):
        raise TetrisError(f"{source}: {refusal}")


def install(
    file: Annotated[Path, typer.Argument(help="A bundle's zip or folder.")], trust: Trust = False
) -> None:
    """Install a bundle, or upgrade an earlier version of it. Scores and progress are kept."""
    from tetris_ecs.content.sharing.archive import read_archive
    from tetris_ecs.play.stored import installing

    archive = read_archive(file)
    if not trust:
        ask_for_trust(archive, file, "install")
    key, words = installing.install(archive, file)
    print(plain(words))
    for name, path in list(MODES.files_of(bundles()[key]).items())[:5]:
        mode = f"{key}.{name}"
        with contextlib.suppress(TetrisError):  # Another bundle has a mode of that name.
            mode = name if MODES.find(name) == path else mode
        print(plain(f"Play it: tetris-ecs play --mode {shlex.quote(mode)}"))
    for name in [each for each in campaign_names() if each.partition(".")[0] == key][:5]:
        print(plain(f"Play it: tetris-ecs play --campaign {shlex.quote(name)}"))


def uninstall(name: Annotated[str, typer.Argument(help="As `tetris-ecs list` shows it.")]) -> None:
    """Remove a bundle. Its scores and progress are kept."""
    from tetris_ecs.play.stored import installing

    print(plain(installing.uninstall(name)))
