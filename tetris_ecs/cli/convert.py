"""`tetris-ecs convert`, which converts between puzzle files, fumen and share codes."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tetris_ecs.cli.output import complain, plain
from tetris_ecs.content.files.saving import save
from tetris_ecs.content.fumen_puzzles import pages_as_drill, pages_as_puzzle
from tetris_ecs.content.kind_key import new_file_text
from tetris_ecs.content.kinds import code_in, read_drawing
from tetris_ecs.content.share_codes import (
    Imported,
    fumen_code,
    import_text,
    left_out,
    looks_like_code,
    share_code,
)
from tetris_ecs.rules.errors import TetrisError


class SequenceAs(StrEnum):
    """What a fumen's run of pages becomes."""

    QUEUE = "queue"
    DRILL = "drill"


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="A puzzle, a pack, a fumen or a share code.")
    ],
    out: Annotated[Path, typer.Argument(help="A .toml, a .fumen, or a .txt for a share code.")],
    page: Annotated[
        int | None, typer.Option(min=1, help="The page of a fumen; 1 by default.")
    ] = None,
    sequence: Annotated[
        SequenceAs | None,
        typer.Option(help="Take the pieces that a fumen's pages place, from that page on."),
    ] = None,
) -> None:
    """Convert between puzzle files, fumen and share codes. IN may be a file, a code or a link."""
    suffix = out.suffix.lower()
    if suffix not in (".toml", ".fumen", ".txt"):
        raise typer.BadParameter(
            "give a name that ends in .toml, .fumen or .txt.", param_hint="OUT"
        )
    if sequence is SequenceAs.DRILL and suffix != ".toml":
        raise typer.BadParameter("a drill is a mode. End its name in .toml.", param_hint="OUT")
    read, path, code = read_source(source, page or 1)
    if os.path.realpath(path) == os.path.realpath(out):
        raise TetrisError(f"{out} is the file that is being read. Give another name.")
    if sequence is SequenceAs.DRILL:
        text = new_file_text("mode", pages_as_drill(code, page or 1))
    elif sequence is SequenceAs.QUEUE:
        text = _text(Imported("puzzle", pages_as_puzzle(code, page or 1)), path, suffix)
    else:
        text = _text(read, path, suffix)
    save(out, text.encode())
    if note := left_out(code, page or (1 if sequence else None)):
        complain(note)
    print(plain(out))


def read_source(source: str, page: int) -> tuple[Imported, Path, str]:
    """The contents of a file, a code or a link; its name for messages; and its code, if any."""
    if looks_like_code(source) and not os.path.isfile(source):  # noqa: PTH113 (it may be too long)
        return import_text(source, page), Path("The code"), source
    return read_drawing(path := Path(source), page), path, code_in(path)


def _text(read: Imported, path: Path, suffix: str) -> str:
    if suffix == ".txt":
        return share_code(*read, path) + "\n"
    if suffix == ".toml":
        return new_file_text(*import_text(share_code(*read, path)))
    if read.kind != "puzzle":
        raise TetrisError(f"{path}: fumen cannot hold a shape pack. Write a .txt share code.")
    code, note = fumen_code(read.tables, path)
    if note:
        complain(note)
    return code + "\n"
