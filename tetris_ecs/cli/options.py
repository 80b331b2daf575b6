"""The game options, which several commands share."""

import re
from typing import Annotated

import typer

_PANEL = "Game options"

Rules = Annotated[
    str | None,
    typer.Option(help="A rule set's name or file; modern by default.", rich_help_panel=_PANEL),
]
Mode = Annotated[
    str | None,
    typer.Option(help="A mode, with any options: sprint:lines=20.", rich_help_panel=_PANEL),
]
Shapes = Annotated[
    str | None, typer.Option(help="A shape pack's name or file.", rich_help_panel=_PANEL)
]
Size = Annotated[
    str | None,
    typer.Option(metavar="WxH", help="The board, such as 10x20.", rich_help_panel=_PANEL),
]
StartLevel = Annotated[int | None, typer.Option(help="The first level.", rich_help_panel=_PANEL)]
Mods = Annotated[
    list[str] | None,
    typer.Option(
        "--mod", help="A mod's name or file, with any settings. Repeatable.", rich_help_panel=_PANEL
    ),
]
Seed = Annotated[
    int | None, typer.Option(help="The same seed deals the same pieces.", rich_help_panel=_PANEL)
]


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*,]\s*([0-9]{1,9})\s*", text)
    if found is None:
        raise typer.BadParameter("give a width and a height, such as 10x20.", param_hint="--size")
    return int(found[1]), int(found[2])
