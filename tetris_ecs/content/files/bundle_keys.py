"""`bundle-keys.json`: the key that each bundle has had in this user's folder.

Scores, saved states and replays name a bundle by its key. So a bundle keeps its key under any title
and through an uninstall, and no other bundle is ever given that key.
"""

import json
from collections.abc import Container
from pathlib import Path

from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.manifest import Manifest, folded_title, is_key
from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import is_there, numbered, save, save_keeping_old
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.rules.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.rules.limits import MAX_TYPED_BYTES

KEYS_FORMAT = 1
_TABLES = ("by_id", "by_name", "by_folder")


def keys_path() -> Path:
    """The path of `bundle-keys.json`, which may not exist yet."""
    return home() / "bundle-keys.json"


class BundleKeys:
    """The stored keys, as they were when this was made. A damaged file counts as empty."""

    def __init__(self) -> None:
        self.path = keys_path()
        self.by_id: dict[str, str] = {}
        self.by_name: dict[str, str] = {}  # For those with no id: by name and author.
        self.by_folder: dict[str, str] = {}  # So that its owner may edit a manifest in place.
        self._problem: TetrisError | None = None
        try:
            if is_there(self.path):
                self.by_id, self.by_name, self.by_folder = _read(self.path)
        except TetrisError as error:
            self._problem = error
        self._stored = self._as_bytes()

    def key_of(self, manifest: Manifest) -> str | None:
        """The key that this bundle has had, if it has been here before.

        One that had no id may have been given one since. Once it has, only that id finds it.
        """
        if manifest.id in self.by_id:
            return self.by_id[manifest.id]
        key = self.by_name.get(_name_and_author(manifest))
        return None if key in self.by_id.values() else key

    def key_in_folder(self, folder: str, manifest: Manifest) -> str | None:
        """The key of the bundle that was last in this folder, unless the ids say it was another."""
        key = self.by_folder.get(folder)
        ids = [each for each, theirs in self.by_id.items() if theirs == key]
        return None if manifest.id and ids and manifest.id not in ids else key

    def free_key(self, wanted: str, taken: Container[str]) -> str:
        """A key that no bundle has or has ever had: `wanted`, with a number if need be."""
        used = {*self.by_id.values(), *self.by_name.values(), *self.by_folder.values()}
        return next(key for key in numbered(wanted) if key not in used and key not in taken)

    def note(self, manifest: Manifest, key: str) -> None:
        """Record that a bundle has this key. A copy of another does not take that one's place."""
        if manifest.id:
            self.by_id.setdefault(manifest.id, key)
        elif self.key_of(manifest) is None:
            self.by_name[_name_and_author(manifest)] = key

    def save(self) -> None:
        """Write the file, if it has changed.

        The bundles must have been locked since it was read.
        """
        if (data := self._as_bytes()) == self._stored:
            return
        if isinstance(self._problem, DiskError | NewerRelease):
            raise self._problem
        if self._problem is None:
            save(self.path, data)
        else:
            save_keeping_old(self.path, data, "damaged")
        self._stored, self._problem = data, None

    def _as_bytes(self) -> bytes:
        tables = {"format": KEYS_FORMAT} | {name: getattr(self, name) for name in _TABLES}
        return json.dumps(tables, indent=1, sort_keys=True).encode()


def _name_and_author(manifest: Manifest) -> str:
    return "\n".join(folded_title(each) for each in (manifest.name, manifest.author))


def _read(path: Path) -> list[dict[str, str]]:
    try:
        data = parse_json(read_bytes(path, MAX_TYPED_BYTES), path)
        check_format(data["format"], KEYS_FORMAT, path)
        return [{k: key for k, key in data[name].items() if is_key(key)} for name in _TABLES]
    except (ValueError, TypeError, KeyError, AttributeError):
        raise TetrisError(f"{path} is damaged.") from None
