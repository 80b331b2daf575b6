"""Reads a mod's source for what it could call: esper itself, or one of the board's verbs.

A world is watched for direct writes only if one of its mods could bypass the board. Watching makes
each of the board's own writes several times slower, and few mods need it.
"""

import ast
import contextlib
import functools
import sys

from tetris_ecs.engine.modding.mod import Mod, ModSource

_IMPORTERS = {"importlib", "runpy"}  # They run code that this cannot see.
_HARMLESS = (sys.stdlib_module_names - _IMPORTERS) | {"tetris_ecs", "arcade", "pyglet"}


def may_call_esper(mod: Mod) -> bool:
    """Whether a mod might call esper itself.

    It is false only if all its source is known, never names esper, and imports nothing that might.
    """
    if mod.source is None or mod.packaged:
        return True
    texts = texts_of(mod.source)
    try:
        return any("esper" in text or not _imports_of(text) <= _HARMLESS for text in texts)
    except (SyntaxError, ValueError):  # A package may hold a file that it never imports.
        return True


def names_used_by(mod: Mod) -> frozenset[str]:
    """The attributes and keyword arguments in a mod's code. There are none if it has no source."""
    return frozenset() if mod.source is None else _names_in(mod.source)


@functools.lru_cache(maxsize=128)
def _names_in(source: ModSource) -> frozenset[str]:
    names = set()
    for text in texts_of(source):
        with contextlib.suppress(SyntaxError, ValueError):  # Such a file is never imported.
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.Attribute):
                    names.add(node.attr)
                elif isinstance(node, ast.keyword) and node.arg:
                    names.add(node.arg)
    return frozenset(names)


def texts_of(source: ModSource) -> list[str]:
    """The text of each of a mod's files."""
    return [source] if isinstance(source, str) else [text for _, text in source]


def _imports_of(source: str) -> set[str]:
    """The packages that some source code imports from, apart from relative imports."""
    modules = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}
