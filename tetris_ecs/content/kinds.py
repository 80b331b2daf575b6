"""Tells what kind of file a user has given: by its `kind`, or else by its other keys."""

from pathlib import Path

from tetris_ecs.content.campaigns import CampaignFile
from tetris_ecs.content.files.places import BACKDROPS, MODS, TOML_KINDS
from tetris_ecs.content.files.tables import Tables, value_at
from tetris_ecs.content.files.toml_reader import folded, parse_text, read_text, read_toml
from tetris_ecs.content.files.toml_writer import rewritten
from tetris_ecs.content.kind_key import declared_kind, without_kind
from tetris_ecs.content.modes import ModeFile
from tetris_ecs.content.puzzles import PuzzleFile, puzzle_from
from tetris_ecs.content.shapes import PackFile, pack_from
from tetris_ecs.content.share_codes import Imported, import_text, looks_like_code
from tetris_ecs.content.themes import Palette, Theme
from tetris_ecs.content.tunes import TuneFile
from tetris_ecs.rules.errors import TetrisError, either, error_at, quote, with_suggestion
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.translatable import tr, tr_join

FILE_TYPES = TOML_KINDS | {BACKDROPS.kind: BACKDROPS, MODS.kind: MODS}
# The keys by which a file without `kind` is recognised. A kind that is not here must be declared.
# Such files depend on this order: of the kinds that fit equally well, the first is taken.
_KEYS = {
    "shapes": [*PackFile.model_fields],
    "puzzle": [*PuzzleFile.model_fields],
    "rules": [*Rules.model_fields, "extends"],
    "theme": [*Theme.model_fields],
    "mode": [*ModeFile.model_fields],
    "campaign": [*CampaignFile.model_fields],
    "tune": [*TuneFile.model_fields],
}
_COMMON_KEYS = {"name", "about", "author", "version", "id", "theme", "mods"}


def kind_of_file(tables: Tables, path: Path) -> str:
    """The kind of a TOML file that has been read. It is refused if that cannot be told."""
    first, *others = kinds = _possible_kinds(tables, path)
    if others and tables.keys() <= {"name", "about"}:
        problem = (
            tr("the file has only a name or a description, so nothing says what it is.")
            if tables
            else tr("the file is empty, so nothing says what it is.")
        )
        remedy = tr("`tetris-ecs new KIND NAME` writes one to start from.")
        raise error_at(path, tr_join(" ", (problem, remedy)))
    if others and not tables.keys() <= {*_KEYS[first]}:
        # It has a mistake, and the loader of the wrong kind would suggest the wrong remedy.
        known = [key for kind in kinds for key in _KEYS[kind]]
        unknown = [key for key in tables if key not in known]
        problem = tr("its keys belong to different kinds of file.")
        if unknown:
            problem = tr("unknown key {key}.", key=quote(unknown[0]))
            problem = with_suggestion(problem, unknown[0], known)
        choices = either(f'"{kind}"' for kind in kinds)
        remedy = tr("To say what the file is, add kind = {choices}.", choices=choices)
        raise error_at(path, tr_join(" ", (problem, remedy)))
    return first


def _possible_kinds(tables: Tables, path: Path) -> list[str]:
    """The kind that a file declares, or else those that have the most of its keys.

    A tie is broken by the name of its folder, if that can be done.
    """
    if kind := declared_kind(tables, path) or _kind_by_form(tables):
        return [kind]
    counts = {kind: len(tables.keys() & keys) for kind, keys in _KEYS.items()}
    best = [kind for kind, count in counts.items() if count == max(counts.values())]
    return [kind for kind in best if FILE_TYPES[kind].folder == path.absolute().parent.name] or best


def _kind_by_form(tables: Tables) -> str | None:
    """The kind that the form of a value shows, where the names of the keys would mislead."""
    if isinstance(tables.get("board"), dict):  # A puzzle's is a drawing.
        return "rules"
    if isinstance(tables.get("level"), list) or value_at(tables, ("level", "puzzle")):
        return "campaign"  # A rule set's `level` is one table, with no puzzle.
    # These two are common mistakes, which the right loader explains.
    if isinstance(tables.get("shapes"), list) and tables.keys() - {"shapes"} <= {*_KEYS["shapes"]}:
        return "shapes"  # It has [[shapes]] for [[shape]].
    if tables.keys() & Palette.model_fields.keys() - {"line"}:  # That may be a slip for "lines".
        return "theme"  # It has no [colors] above its colours.
    return None


def kind_if_ours(tables: Tables, path: Path) -> str | None:
    """The kind of a file that nobody has named, or None if it may be another program's."""
    kind = _possible_kinds(tables, path)[0]
    if "kind" in tables:
        return kind
    known = tables.keys() & _KEYS[kind]
    is_ours = 2 * len(known) > len(tables) and known - _COMMON_KEYS
    return kind if is_ours else None


def edited_file_text(kind: str, tables: Tables, text: str, path: Path) -> str:
    """An existing file's text with these tables. It gains `kind` only if it would be mistaken."""

    def is_recognised(tables: Tables) -> bool:
        try:
            return kind_of_file(tables, path) == kind
        except TetrisError:
            return False

    old = folded(parse_text(text, path), path)
    if "kind" in old or (is_recognised(old) and not is_recognised(tables)):
        tables = {"kind": old.get("kind", kind)} | tables
    return rewritten(text, tables)


def code_in(path: Path) -> str:
    """The text of a file that holds a share code or a fumen. For any other file, nothing."""
    suffix = path.suffix.lower()
    text = "" if suffix == ".toml" else read_text(path)
    is_code = suffix == ".fumen" or (looks_like_code(text) and " = " not in text)
    return text if is_code else ""


def read_drawing(path: Path, page: int = 1) -> Imported:
    """A pack or a puzzle that is known to load, from its own file or from one that holds a code."""
    if code := code_in(path):
        try:
            return import_text(code, page)
        except TetrisError as error:
            raise error_at(path, error) from None
    tables = read_toml(path)
    kind = kind_of_file(tables, path)
    if kind not in ("shapes", "puzzle"):
        raise TetrisError(
            f"{path}: this is a {FILE_TYPES[kind].noun}. Give a shape pack or a puzzle."
        )
    (pack_from if kind == "shapes" else puzzle_from)(tables, path)
    return Imported(kind, without_kind(kind, tables, path))
