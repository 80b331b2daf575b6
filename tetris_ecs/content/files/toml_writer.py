"""Changes the values in a typed file, and leaves its comments, order and spelling as they were."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from tetris_ecs.content.files.toml_edits.matching import respelt, same
from tetris_ecs.content.files.toml_reader import FORMAT, fold_key, folded, parse_text
from tetris_ecs.content.files.typography import straightened
from tetris_ecs.rules.errors import TetrisError

NEW_FILE = f"format = {FORMAT}\n"


def retyped(text: str, wanted: dict[str, Any], *, keep: bool = False) -> str:
    """The TOML text with these values. Its other top-level keys go, unless `keep` is set."""
    # tomlkit is slow to import, and only saving needs it.
    from tetris_ecs.content.files.toml_edits.tables import edited_text

    have = parse_text(text := straightened(text))
    kept = {key: value for key, value in have.items() if keep or fold_key(key) == "format"}
    wanted = kept | respelt(wanted, have)
    return text if same(have, wanted) else edited_text(text, have, wanted)


def rewritten(text: str, wanted: dict[str, Any]) -> str:
    """TOML text with new values, as `retyped` gives it, and checked to read back as those.

    If its layout cannot be kept, the values are written afresh. The old text follows them as a
    comment, so that nothing its author typed is lost.
    """
    from tomlkit.exceptions import TOMLKitError

    with suppress(TOMLKitError):
        if _reads_as(edited := retyped(text, wanted), wanted):
            return edited
    fresh = retyped(NEW_FILE, wanted)
    folded(parse_text(fresh), Path())  # Refuses values that no layout could make readable.
    old = "".join(f"# {line}\n" for line in text.splitlines())
    return f"{fresh}\n# This file's layout could not be kept. Before it was saved, it read:\n{old}"


def _reads_as(text: str, wanted: dict[str, Any]) -> bool:
    try:
        tables = folded(parse_text(text), Path())
    except TetrisError:
        return False
    return same(tables, {key: value for key, value in wanted.items() if key != "format"})
