"""Saves a document, with whatever must change in other files because of it."""

import contextlib
from pathlib import Path

from tetris_ecs.app.editor.model import levels, propagation
from tetris_ecs.app.editor.model.document import Document, DocumentState, tables_of, with_bundle_id
from tetris_ecs.app.editor.model.file_history import Change, planned, with_line_ends_of
from tetris_ecs.app.editor.model.kinds import load
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.content.files.saving import free_name, is_there
from tetris_ecs.content.files.toml_reader import decoded
from tetris_ecs.content.files.transactions import FileChange, bytes_of
from tetris_ecs.content.kind_key import new_file_text
from tetris_ecs.content.kinds import FILE_TYPES, edited_file_text
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.translatable import tr


def saving_of(
    workspace: Workspace, document: Document, path: Path, *, moves_users: bool = False
) -> Change:
    """The change that saves a document at a path.

    With `moves_users`, whatever names its old file is made to name the new one.

    A version of its own file that another program has made is kept beside it.
    """
    document.check_drawn()
    workspace.settle_disk()
    old_data, state, edits = bytes_of(path), _rehoused(document, path), list[propagation.Edit]()
    if path != document.path and not document.faults:
        load(document.kind, state.typed, path)  # Rules cannot take the place of those they extend.
    if document.kind == "shapes":
        # The users that it will have are those of its old file, or of the one that it replaces.
        edits = _reshaping(workspace, document, document.place if moves_users else path)
    if moves_users:
        edits.append(
            propagation.moved(workspace.project, FILE_TYPES[document.kind], document.place, path)
        )
    if campaign := workspace.campaign_joined_by(document):
        edits.append(
            levels.joined(campaign, path, workspace.joining.replaces if workspace.joining else None)
        )
    if (old_text := document.text_to_start_from()) and path == document.path:
        text = edited_file_text(document.kind, state.typed, old_text, path)
    else:
        text = new_file_text(document.kind, state.typed, old_text)
    if len(data := with_line_ends_of(old_data, text).encode()) > MAX_TYPED_BYTES:
        raise TetrisError(
            tr("This is larger than the limit of {most} MiB.", most=MAX_TYPED_BYTES >> 20)
        )
    files = [FileChange(path, old_data, data)]
    if path == document.path and old_data is not None and not _holds(old_data, document):
        files.insert(0, FileChange(free_name(path.parent, f"{path.name}.other"), None, old_data))
    if edits:
        workspace.refresh()
    document.earlier_texts.append((document.saved, document.text))
    state = state._replace(path=path, text=text, saved=state.typed, saved_names={})
    return planned(
        workspace,
        propagation.in_turn(*edits) if edits else None,
        files,
        {document: state},
        as_step=bool(campaign),
    )


def _rehoused(document: Document, path: Path) -> DocumentState:
    state = document.state
    typed = state.typed if path == document.path else document.as_if_in(path.parent)
    if typed != state.typed:  # Its history names files that are no longer beside it.
        state = state._replace(typed=typed, undos=[], redos=[])
    if "id" in typed and document.path not in (None, path) and is_there(document.place):
        # Installing a copy must not replace the campaign that it was saved from.
        state = with_bundle_id(state, None)
    return state


def _holds(data: bytes, document: Document) -> bool:
    try:
        return decoded(data, document.place) == document.text
    except TetrisError:
        return False


def saved_pack(path: Path) -> Pack | None:
    """The pack in a file, as far as it loads."""
    if (data := bytes_of(path)) is not None:
        with contextlib.suppress(TetrisError):
            pack: Pack = Document("shapes", tables_of(decoded(data, path), path), path).model
            return pack
    return None


def _reshaping(workspace: Workspace, document: Document, used: Path) -> list[propagation.Edit]:
    """The edit, if any, that the users of the pack in `used` need in order to fit this one."""
    old, new = saved_pack(used), document.model
    renames = document.saved_names.items() if used == document.path else ()
    names = {shape.name for shape in new.shapes}
    renamed = {was: name for name, was in renames if name in names and name != was}
    if old is None or not (renamed or _names_and_symbols(old) != _names_and_symbols(new)):
        return []
    return [propagation.reshaped(workspace.project, used, old, new, renamed)]


def _names_and_symbols(pack: Pack) -> list[tuple[str, str]]:
    return [(shape.name, shape.symbol) for shape in pack.shapes]
