"""The ways into the editor, and what opens when a file is dropped on the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_ecs.app.screens.navigator import open_trial, open_viewer
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.files.folders import exported_folder
from tetris_ecs.content.setups import Recipe, new_seed, with_shapes_of
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX, looks_like_replay
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

if TYPE_CHECKING:
    from tetris_ecs.app.editor.model.document import Document
    from tetris_ecs.app.editor.screen import EditorScreen


def editor_for(stage: Stage, document: "Document | None" = None) -> "EditorScreen":
    """Make an editor, without showing it. Its test play opens a trial game."""
    from tetris_ecs.app.editor.screen import EditorScreen  # Most starts never need it.

    return EditorScreen(stage, document, lambda recipe: open_trial(stage, recipe))


def draw_shape_for(stage: Stage, recipe: Recipe, restart: Callable[[Recipe], object]) -> None:
    """Open the editor on a new shape in this game's pack. Playing restarts the round with it."""
    from tetris_ecs.app.editor.model.document import Document

    document = Document.from_pack(recipe.plain_pack or recipe.setup.pack)
    index = document.add_shape()
    document.saved, document.undos = document.typed, []
    editor = editor_for(stage, document)

    def play(drawn: Recipe) -> None:
        pack = drawn.plain_pack or drawn.setup.pack
        changed = recipe._replace(plain_pack=pack).with_pack(with_shapes_of(recipe.mods, pack))
        advice = tr(
            "Either way, the shape joins this game. Saved, it is there for later games too."
        )
        editor.leave(partial(restart, changed.changed(seed=new_seed(), known_deal="")), advice)

    editor.play, editor.play_word = play, tr("Add and play")
    editor.shapes.select(index)
    stage.push(editor)


def open_file(stage: Stage, path: Path) -> None:
    """Open a replay in the viewer, offer to install a bundle, or edit any other file."""
    from tetris_ecs.app.desktop.exporting.builds import looks_like_build
    from tetris_ecs.app.editor.model.document import Document
    from tetris_ecs.app.editor.screen import EditorScreen
    from tetris_ecs.app.screens.game_export import offer_build
    from tetris_ecs.app.screens.options.games import offer_to_install
    from tetris_ecs.content.sharing.archive import is_bundle

    stage.top.blur()
    if path.suffix.lower() == REPLAY_SUFFIX or looks_like_replay(path):
        open_viewer(stage, path)
        return
    if exported_folder():
        raise TetrisError(tr("This game opens only its replays."))
    if looks_like_build(path):
        offer_build(stage, path)
        return
    if is_bundle(path):
        offer_to_install(stage, path)
        return
    Document.open(path)  # So that a bad file is refused before anything else moves.
    editor = next((each for each in stage.screens if isinstance(each, EditorScreen)), None)
    if editor is None:
        editor = stage.open(editor_for)
    stage.back_to(editor)
    editor.file_menu.open(path)
