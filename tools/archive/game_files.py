"""Lays out the game's own package for the archive, much as a wheel does."""

import compileall
import py_compile
import shutil
from pathlib import Path

from tools.archive.target import ROOT, version


def lay_out_game(folder: Path) -> None:
    """Fill a new folder with the package, its resources and its version.

    The source goes in too, since `new mod --from` copies it and a traceback quotes it.
    """
    package, junk = folder / "tetris_ecs", shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "tetris_ecs", package, ignore=junk)
    # Unpacking may change the files' times, so the compiled code is matched to them by a hash.
    by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    if not compileall.compile_dir(package, quiet=1, ddir="tetris_ecs", invalidation_mode=by_hash):
        raise SystemExit("The game could not be compiled.")
    shutil.copytree(ROOT / "resources", package / "_resources", ignore=junk)
    (facts := folder / f"tetris_ecs-{version()}.dist-info").mkdir()
    (facts / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: tetris-ecs\nVersion: {version()}\n", "utf-8"
    )
