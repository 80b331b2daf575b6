"""`tetris-ecs edit`, which opens the editor."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tetris_ecs.app.window.launch import launch
from tetris_ecs.content.kinds import code_in
from tetris_ecs.content.share_codes import left_out

if TYPE_CHECKING:
    from tetris_ecs.app.ui.screen import Screen
    from tetris_ecs.app.ui.stage import Stage


def edit(
    file: Annotated[
        Path | None,
        typer.Argument(help="Shapes, a puzzle, rules, a mode, a theme, a campaign or a fumen."),
    ] = None,
) -> None:
    """Open the editor. The file need not exist yet."""
    from tetris_ecs.app.editor.model.document import Document

    document = None if file is None else Document.open(file, may_be_new=True)
    if file and document and (note := left_out(code_in(file))):
        document.notes.append(note)

    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.screens.opening import editor_for

        return editor_for(stage, document)

    launch(first_screen, title=False)
