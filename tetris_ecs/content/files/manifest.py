"""`bundle.toml`, and the key that a bundle's name suggests."""

import re
import secrets
import unicodedata
from typing import Annotated, Any

from pydantic import Field

from tetris_ecs.rules.errors import error_at, quote
from tetris_ecs.rules.limits import MAX_BUNDLE_FILES
from tetris_ecs.rules.table import Name, OneOrMore, Prose, ShownName, ShownProse, Table
from tetris_ecs.rules.translatable import tr

MANIFEST = "bundle.toml"
DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # No file's name, on Windows.


class Manifest(Table):
    """The keys of a `bundle.toml`."""

    id: Prose = ""  # The same in every version, and unlike any other bundle's.
    name: ShownName
    about: ShownProse = ""
    author: Prose = ""
    version: Name = "1"
    puzzles: Annotated[tuple[Prose, ...], Field(max_length=MAX_BUNDLE_FILES), OneOrMore] = ()
    modes: Annotated[tuple[Prose, ...], Field(max_length=MAX_BUNDLE_FILES), OneOrMore] = ()
    # Its themes and tunes that the menus offer only once one of its mods has unlocked them.
    locked: Annotated[tuple[Prose, ...], Field(max_length=MAX_BUNDLE_FILES), OneOrMore] = ()

    def order_of(self, folder: str) -> tuple[str, ...]:
        """The names that it lists for one of its folders."""
        return {"puzzles": self.puzzles, "modes": self.modes}.get(folder, ())


def manifest_from(tables: dict[str, Any], source: object, usual_name: str) -> Manifest:
    """The manifest in these tables, with a name that can be a folder's on any system."""
    manifest = Manifest.read({"name": usual_name[:60]} | tables, str(source))
    if not is_key(key_for(manifest.name)):
        problem = tr("{name} cannot name a bundle. Use a word.", name=quote(manifest.name))
        raise error_at(source, problem)
    return manifest


def new_bundle_id() -> str:
    """A random id, long enough that no two authors ever draw the same."""
    return secrets.token_hex(12)


def folded_title(title: str) -> str:
    """A title in lower case, with any accent that was typed apart joined to its letter."""
    return unicodedata.normalize("NFC", title).lower()


def marks_as_letters(text: str) -> str:
    """The text with an "a" for each mark on a letter, since a pattern's `\\w` leaves marks out.

    Hindi and Thai write their vowels as marks, so two words may differ in nothing else.
    """
    letters = ""
    for each in text:
        is_on_a_letter = unicodedata.category(each)[0] == "M" and letters[-1:].isalpha()
        letters += "a" if is_on_a_letter else each
    return letters


def key_for(name: str) -> str:
    """A name as one lower-case word, such as "falling-jewels"."""
    title = folded_title(name)
    words = re.finditer(r"[^\W_]+(?:_[^\W_]+)*", marks_as_letters(title))
    return "-".join(title[word.start() : word.end()] for word in words)


def is_key(text: str) -> bool:
    """Whether text is a valid key: a word from `key_for` that can name a folder on any system."""
    return bool(text) and text == key_for(text) and not DEVICES.fullmatch(text)
