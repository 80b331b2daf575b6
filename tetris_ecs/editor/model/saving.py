"""Saves a document, with whatever must change in other files because of it."""

import contextlib
from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.editor.model import carrying, levels
from tetris_ecs.editor.model.desk import Desk
from tetris_ecs.editor.model.document import Document, State, tables_of, with_bundle_id
from tetris_ecs.editor.model.file_history import Change, planned
from tetris_ecs.editor.model.kinds import load
from tetris_ecs.files.authored.shapes import pack_from
from tetris_ecs.files.kinds import SHELVES, unmistakable
from tetris_ecs.files.saving import free_name, is_there
from tetris_ecs.files.tables import Tables
from tetris_ecs.files.toml_reader import decoded
from tetris_ecs.files.toml_writer import NEW_FILE, rewritten
from tetris_ecs.files.transactions import FileChange, bytes_of
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.shape import Pack


def saving_of(desk: Desk, document: Document, path: Path, *, moves_users: bool = False) -> Change:
    """The change that saves it there. With `moves_users`, what names its old file names that one.

    A version of its own file that another program has made is kept beside it.
    """
    document.check_drawn()
    desk.settle_disk()
    old_data, state, edits = bytes_of(path), _rehoused(document, path), list[carrying.Edit]()
    if path != document.path and not document.faults:
        load(document.kind, state.typed, path)  # Rules cannot take the place of those they extend.
    if document.kind == "shapes":
        # The users that it will have are those of its old file, or of the one that it replaces.
        typed, edits = _reshaping(desk, document, document.place if moves_users else path)
        state = state._replace(typed=typed)
    if moves_users:
        edits.append(carrying.moved(desk.project, SHELVES[document.kind], document.place, path))
    if desk.joining and (campaign := desk.campaign_joined_by(document)):
        edits.append(levels.joined(campaign, path, desk.joining.replaces))
    text = rewritten(document.text or NEW_FILE, state.typed)
    if len(data := text.encode()) > MAX_TYPED_BYTES:
        raise TetrisError(f"This is larger than the limit of {MAX_TYPED_BYTES >> 20} MiB.")
    files = [FileChange(path, old_data, data)]
    if path == document.path and old_data is not None and not _holds(old_data, document):
        files.insert(0, FileChange(free_name(path.parent, f"{path.name}.other"), None, old_data))
    if edits:
        desk.refresh()
    state = state._replace(path=path, text=text, saved=state.typed, saved_names={})
    return planned(desk, carrying.in_turn(*edits) if edits else None, files, {document: state})


def _rehoused(document: Document, path: Path) -> State:
    state = document.state
    typed = state.typed if path == document.path else document.as_if_in(path.parent)
    if typed != state.typed:  # Its history names files that are no longer beside it.
        state = state._replace(typed=typed, undos=[], redos=[])
    if "id" in typed and document.path not in (None, path) and is_there(document.place):
        state = with_bundle_id(
            state, None
        )  # Installing a copy must not replace what it was saved from.
    return state._replace(typed=unmistakable(document.kind, state.typed))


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


def _reshaping(desk: Desk, document: Document, used: Path) -> tuple[Tables, list[carrying.Edit]]:
    """A pack's tables as they are to be saved, and the edit that the users of `used` need."""
    old, new = saved_pack(used), document.model
    if old is None or document.faults or _names_and_symbols(old) == _names_and_symbols(new):
        return document.typed, []
    names = {shape.name for shape in new.shapes}
    renames = document.saved_names.items() if used == document.path else ()
    renamed = {was: name for name, was in renames if name in names and name != was}
    typed = document.typed
    if desk.has_drawings_of(used, old):
        typed = carrying.with_symbols_kept(typed, old, new, renamed)
    return typed, [carrying.reshaped(desk.project, used, old, pack_from(typed, used), renamed)]


def _names_and_symbols(pack: Pack) -> list[tuple[str, str]]:
    return [(shape.name, shape.symbol) for shape in pack.shapes]
