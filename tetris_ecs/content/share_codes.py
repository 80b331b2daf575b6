"""Packs and puzzles as one line of text: our own share codes, and fumen."""

import base64
import json
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content import fumen
from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.places import RULES, SHAPES
from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.content.files.toml_reader import FORMAT, check_format, folded
from tetris_ecs.content.fumen_puzzles import first_page, page_as_puzzle
from tetris_ecs.content.kind_key import without_kind
from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.content.references import NO_PACK, references_in
from tetris_ecs.content.shapes import pack_from, shape_table
from tetris_ecs.rules.errors import TetrisError, quote, stand_in_path
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_list, tr_plural

_CODE = re.compile(r"tetris-ecs-(\d{1,9}):([\w\-\s]*)", re.ASCII)
_BEFORE_CODE = re.compile(r"(?=tetris-ecs-\d{1,9}:)")
_MOST_MIB = MAX_TYPED_BYTES >> 20


class Imported(NamedTuple):
    """What a code held, as the tables that its file would have."""

    kind: str  # "shapes" or "puzzle".
    tables: Tables


def import_text(text: str, page: int = 1) -> Imported:
    """The contents of the first share code, or of a page of the first fumen, checked to load."""
    if len(text) > MAX_TYPED_BYTES:
        raise TetrisError(tr("This code is larger than the limit of {limit} MiB.", limit=_MOST_MIB))
    if found := _CODE.match([*codes_in(text), ""][0]):
        with stand_in_path(tr("The share code")) as path:
            return _from_share_code(found, path)
    if fumen.looks_like_fumen(text):
        return Imported("puzzle", page_as_puzzle(text, page))
    raise TetrisError(
        tr("{text} is not a share code or a fumen. Copy the whole of one.", text=quote(text))
    )


def codes_in(text: str) -> list[str]:
    """The different share codes in a text, followed by its fumens."""
    parts = _BEFORE_CODE.split(text[:MAX_TYPED_BYTES])
    codes = {found[0].strip(): None for found in map(_CODE.match, parts) if found}
    return [*codes, *fumen.fumens_in(text[:MAX_TYPED_BYTES])]


def left_out(text: str, page: int | None = None) -> str:
    """Sentences on what `import_text` ignores in this text. `page` is one that was chosen."""
    first, *others = codes_in(text) or [""]
    notes = []
    if others:
        notes.append(
            tr_plural(
                "It has {count} code, and only the first was taken.",
                "It has {count} codes, and only the first was taken.",
                len(others) + 1,
            )
        )
    if page is None and fumen.looks_like_fumen(first) and (note := _pages_left_out(first)):
        notes += [note, tr("The editor and `convert --page` can take another.")]
    return tr_join(" ", notes)


def _pages_left_out(code: str) -> str:
    try:
        pages = fumen.count_pages(code)
    except TetrisError:
        return tr("The fumen has further pages, and only the first was taken.")
    if pages == 1:
        return ""
    return tr_plural(
        "The fumen has {count} page, and only the first was taken.",
        "The fumen has {count} pages, and only the first was taken.",
        pages,
    )


def looks_like_code(text: str) -> bool:
    """Whether a share code or a fumen seems to be in the text. It is not decoded."""
    return bool(_CODE.search(text)) or fumen.looks_like_fumen(text)


def self_contained(tables: Tables, path: Path) -> Tables:
    """A puzzle that names no file of its author's: their rules and shapes are put inside it."""
    recipe, whole = puzzle_from(tables, path), dict(tables)
    rules, named = recipe.setup.rules, tables.get("rules", "modern")
    shapes = tables.get("shapes", rules.shapes)
    if not isinstance(named, str) or named not in RULES.built_in:
        whole["rules"] = rules.model_dump(
            mode="json", exclude_defaults=True, exclude_none=True, exclude={"shapes"}
        )
        whole["shapes"] = shapes
    if shapes not in SHAPES.built_in and recipe.plain_pack is not None:
        whole.pop("kicks", None)
        whole |= {"shapes": NO_PACK, "shape": [*map(shape_table, recipe.plain_pack.shapes)]}
    return whole


def share_code(kind: str, tables: Tables, path: Path) -> str:
    """A pack or a puzzle as one line of ASCII, which any chat or clipboard leaves as it is."""
    tables = without_kind(kind, tables, path)
    if kind == "puzzle":
        tables = changed(self_contained(tables, path), solution=None)  # It is for solving.
    else:
        pack_from(tables, path)
    text = json.dumps([kind, tables], separators=(",", ":"))
    if len(text) > MAX_TYPED_BYTES:
        raise TetrisError(
            tr(
                "This is larger than the limit of {limit} MiB for a share code. "
                "Send its file instead.",
                limit=_MOST_MIB,
            )
        )
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"tetris-ecs-{FORMAT}:{packed}"


def _from_share_code(found: re.Match[str], path: Path) -> Imported:
    check_format(int(found[1]), FORMAT, path)
    unpacker, packed = zlib.decompressobj(), "".join(found[2].split())
    packed = packed[:-1] if len(packed) % 4 == 1 else packed  # Words may follow the code.
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_TYPED_BYTES + 1)
        if len(text) > MAX_TYPED_BYTES:
            raise TetrisError(
                tr(
                    "The share code unpacks to something larger than the limit of {limit} MiB.",
                    limit=_MOST_MIB,
                )
            )
        kind, tables = parse_json(text, path)
        if not unpacker.eof or kind not in ("shapes", "puzzle") or not isinstance(tables, dict):
            raise ValueError
        json.dumps(tables, ensure_ascii=False).encode()  # Half a character could not be saved.
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise TetrisError(tr("The share code is damaged. Copy the whole of it again.")) from None
    tables = without_kind(kind, folded(tables, path), path)
    if kind == "shapes":
        pack_from(tables, path)
    else:
        _refuse_files(tables)
        puzzle_from(tables, path)
    return Imported(kind, tables)


def _refuse_files(tables: Tables) -> None:
    """Refuse a code that names a file. A stranger's code must not read anything of the user's."""
    for _, file_type, name in references_in(tables):
        if file_type in (RULES, SHAPES) and name not in file_type.built_in:
            raise TetrisError(
                tr("The share code names the file {name}. Ask for a new code.", name=quote(name))
            )


def fumen_code(tables: Tables, path: Path) -> tuple[str, str]:
    """A puzzle's fumen, and a sentence on anything that fumen has no place for."""
    setup, mods = puzzle_from(tables, path)[:2]
    code = fumen.write_page(first_page(setup))
    has_own_goal = tables.get("goal") and tables["goal"] != page_as_puzzle(code).get("goal")
    unheld = {
        tr_context("part of a puzzle", "goal"): has_own_goal,
        tr_context("part of a puzzle", "rules"): setup.rules.name != "Modern",
        tr_context("part of a puzzle", "height"): setup.height not in (20, fumen.ROWS),
        tr_context("part of a puzzle", "other queues"): setup.pattern,
        tr_context("part of a puzzle", "mods"): mods,
    }
    lost = tr_list(name for name, applies in unheld.items() if applies)
    return code, tr("Fumen has no place for these: {parts}.", parts=lost) if lost else ""
