"""`tetris-ecs new`."""

from typing import Annotated

import typer

from tetris_ecs.cli.output import plain
from tetris_ecs.ecs.errors import suggest
from tetris_ecs.files.kinds import SHELVES
from tetris_ecs.files.starters import write_starter


def new(
    kind: Annotated[str, typer.Argument(help=f"One of: {', '.join(SHELVES)}.")],
    name: Annotated[str, typer.Argument(help="What the menus and options will call it.")],
) -> None:
    """Write a working starter file in your own folder, and print its path."""
    if kind not in SHELVES:
        raise typer.BadParameter(suggest(kind, SHELVES), param_hint="KIND")
    print(plain(write_starter(kind, name)))
