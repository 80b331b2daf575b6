"""`tetris-ecs shortcut`, which adds the game to the applications menu."""

from typing import Annotated

import typer

from tetris_ecs.cli.output import plain


def shortcut(
    remove: Annotated[bool, typer.Option("--remove", help="Remove it again.")] = False,
) -> None:
    """Add the game to the system's applications menu."""
    from tetris_ecs.app.desktop.branding import program_title
    from tetris_ecs.app.desktop.shortcut import add_shortcut, remove_shortcut

    if not remove:
        print(plain(f"{program_title()} is in the applications menu: {add_shortcut()}"))
    elif path := remove_shortcut():
        print(plain(f"Removed {path}"))
    else:
        print(plain(f"{program_title()} was not in the applications menu."))
