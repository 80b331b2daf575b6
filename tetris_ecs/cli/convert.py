"""`tetris-ecs convert`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tetris_ecs.cli.output import complain, plain
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.share_codes import (
    Imported,
    fumen_code,
    import_text,
    left_out,
    looks_like_code,
    share_code,
)
from tetris_ecs.files.kinds import code_in, read_drawing, unmistakable
from tetris_ecs.files.saving import save
from tetris_ecs.files.toml_writer import NEW_FILE, retyped


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="A puzzle, a pack, a fumen or a share code.")
    ],
    out: Annotated[Path, typer.Argument(help="A .toml, a .fumen, or a .txt for a share code.")],
    page: Annotated[
        int | None, typer.Option(min=1, help="The page of a fumen; 1 by default.")
    ] = None,
) -> None:
    """Convert between puzzle files, fumen and share codes. IN may be a file, a code or a link."""
    suffix, path = out.suffix.lower(), Path(source)
    if suffix not in (".toml", ".fumen", ".txt"):
        raise typer.BadParameter(
            "give a name that ends in .toml, .fumen or .txt.", param_hint="OUT"
        )
    if looks_like_code(source) and not os.path.isfile(source):  # noqa: PTH113 (it may be too long)
        (kind, tables), path, code = import_text(source, page or 1), Path("The code"), source
    else:
        (kind, tables), code = read_drawing(path, page or 1), code_in(path)
    if os.path.realpath(path) == os.path.realpath(out):
        raise TetrisError(f"{out} is the file that is being read. Give another name.")
    save(out, _text(Imported(kind, tables), path, suffix).encode())
    if note := left_out(code, page):
        complain(note)
    print(plain(out))


def _text(read: Imported, path: Path, suffix: str) -> str:
    if suffix == ".txt":
        return share_code(*read, path) + "\n"
    if suffix == ".toml":
        return retyped(NEW_FILE, unmistakable(*import_text(share_code(*read, path))))
    if read.kind != "puzzle":
        raise TetrisError(f"{path}: fumen cannot hold a shape pack. Write a .txt share code.")
    code, note = fumen_code(read.tables, path)
    if note:
        complain(note)
    return code + "\n"
