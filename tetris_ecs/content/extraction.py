"""Gathers the messages to translate, from Python and from data files."""

import ast
import dataclasses
import io
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from pydantic import BaseModel

from tetris_ecs.content.files.bundles import bundle_at
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import LANGUAGES, MODS, WEIGHTS
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.content.loaders import LOADERS
from tetris_ecs.content.mod_code import mod_name
from tetris_ecs.content.mod_summaries import summary_of
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import Translatable

# Which arguments of each function are messages, in Babel's notation.
KEYWORDS: dict[str, Any] = {"tr": (1,), "tr_plural": (1, 2), "tr_context": ((1, "c"), 2)}


class Template:
    """The messages that have been found so far, each with its files' names under one folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.catalog = Catalog()

    def add_python(self, path: Path) -> None:
        """Add every message that a file gives to `tr`, `tr_plural` or `tr_context`."""
        code = io.BytesIO(read_text(path).encode())
        for _, message, _, context in extract(_calls, code, KEYWORDS, options={"path": path}):
            self._add(message, context, path)

    def add_texts(self, loaded: object, path: Path) -> None:
        """Add the translatable text in what has been loaded from a file."""
        for text in translatables_in(loaded):
            if text.message and text.source == str(path):
                self._add(text.message, text.context or None, path)

    def add_folder(self, folder: Path) -> None:
        """Add the messages of a bundle, or of a folder that is laid out like one. No mod is run."""
        if bundle := bundle_at(folder):
            self.add_texts(bundle.manifest, bundle.folder / MANIFEST)
        for file_type, loader in LOADERS.items():
            for path in file_type.files_in(folder / file_type.folder).values():
                if file_type is MODS:
                    self.add_texts(summary_of(path, mod_name(path)), path)
                elif file_type not in (LANGUAGES, WEIGHTS):
                    self.add_texts(loader.read(path), path)
        for path in sorted((folder / MODS.folder).rglob("*.py")):
            self.add_python(path)

    def _add(self, message: str | tuple[str, ...], context: str | None, path: Path) -> None:
        place = path.relative_to(self.root).as_posix()
        self.catalog.add(message, locations=[(place, 0)], context=context)


def translatables_in(loaded: object) -> Iterator[Translatable]:
    """Every `Translatable` in a value, at any depth."""
    parts: Iterable[object] = ()
    if isinstance(loaded, Translatable):
        yield loaded
    elif isinstance(loaded, BaseModel):
        parts = vars(loaded).values()
    elif dataclasses.is_dataclass(loaded):
        parts = [getattr(loaded, field.name) for field in dataclasses.fields(loaded)]
    elif isinstance(loaded, Mapping):
        parts = loaded.values()
    elif isinstance(loaded, list | tuple):
        parts = loaded
    for part in parts:
        yield from translatables_in(part)


def _calls(file: Any, keywords: Any, comment_tags: Any, options: Any) -> Iterator[Any]:
    """An extraction method for Babel. Its own misses a `tr` among the values of another."""
    try:
        tree = ast.parse(file.read().decode())
    except SyntaxError as error:
        raise TetrisError(f"{options['path']}, line {error.lineno}: {error.msg}.") from None
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in KEYWORDS:
            wanted = len(KEYWORDS[name])
            texts = [each.value for each in call.args[:wanted] if isinstance(each, ast.Constant)]
            if len(texts) < wanted or not all(isinstance(text, str) for text in texts):
                raise TetrisError(
                    f"{options['path']}, line {call.lineno}: {name} needs its message in plain "
                    'quotes, and values after it, as in tr("Stage {number}", number=3).'
                )
            yield call.lineno, name, tuple(texts), []
