"""`tetris-ecs new`, which writes a starter file."""

from typing import Annotated

import typer

from tetris_ecs.cli.output import plain
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.starters import write_starter, write_starter_bundle
from tetris_ecs.content.system_copies import SYSTEMS, source_as_mod
from tetris_ecs.rules.errors import suggest

_KINDS = (*FILE_TYPES, "bundle")


def new(
    kind: Annotated[str, typer.Argument(help=f"One of: {', '.join(_KINDS)}.")],
    name: Annotated[str, typer.Argument(help="What the menus and options will call it.")],
    system: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="SYSTEM",
            help=f"Start a mod as a copy of a built-in that it replaces: {', '.join(SYSTEMS)}.",
        ),
    ] = None,
) -> None:
    """Write a working starter file in your own folder, and print its path."""
    if kind not in _KINDS:
        raise typer.BadParameter(suggest(kind, _KINDS), param_hint="KIND")
    if system is not None and kind != "mod":
        raise typer.BadParameter("Only a mod can start from a system.", param_hint="--from")
    text = None if system is None else source_as_mod(system)
    path = write_starter_bundle(name) if kind == "bundle" else write_starter(kind, name, text)
    print(plain(path))
