"""The key `kind`, by which a TOML file says what it is, as in `kind = "puzzle"`.

It describes the file and not the game, so it is a field of no model. Every loader takes it out
here, which keeps it out of setups, replays, share codes and the editor's forms.
"""

from pathlib import Path

from tetris_ecs.content.files.places import TOML_KINDS
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.files.toml_writer import NEW_FILE, rewritten
from tetris_ecs.rules.errors import error_at, quote, with_suggestion
from tetris_ecs.rules.table import fold_word
from tetris_ecs.rules.translatable import tr


def declared_kind(tables: Tables, path: Path) -> str | None:
    """The kind that a file says it is, or None if it does not say. An unknown one is refused."""
    if "kind" not in tables:
        return None
    kind = fold_word(typed := tables["kind"])
    if not isinstance(kind, str) or kind not in TOML_KINDS:
        problem = tr("{kind} is not a kind of file.", kind=quote(typed))
        raise error_at(path, "kind", with_suggestion(problem, typed, TOML_KINDS))
    return kind


def without_kind(kind: str, tables: Tables, path: Path) -> Tables:
    """A file's tables without the key. A file that says it is of another kind is refused."""
    if (declared := declared_kind(tables, path)) is None:
        return tables
    if declared != kind:
        problem = tr(
            'this file says that its kind is "{found}", and "{wanted}" is needed here. '
            'Give another file, or write kind = "{wanted}".',
            found=declared,
            wanted=kind,
        )
        raise error_at(path, "kind", problem)
    return {key: value for key, value in tables.items() if key != "kind"}


def model_fields_in(kind: str, tables: Tables, path: Path) -> Tables:
    """A file's tables as its model takes them. A file with no `name` is called by its file name."""
    return {"name": path.stem[:60]} | without_kind(kind, tables, path)


def new_file_text(kind: str, tables: Tables, text: str = "") -> str:
    """The TOML for a new file, which says its kind. For a copy, `text` is the original's."""
    return rewritten(text or NEW_FILE, {"kind": kind} | tables)
