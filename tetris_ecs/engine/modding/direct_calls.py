"""Detects whether a mod could call esper itself, bypassing the board.

A world is watched for direct writes only if one of its mods could. Watching makes each of the
board's own writes several times slower, and few mods need it.
"""

import ast
import sys

from tetris_ecs.engine.modding.mod import Mod

_IMPORTERS = {"importlib", "runpy"}  # They run code that this cannot see.
_HARMLESS = (sys.stdlib_module_names - _IMPORTERS) | {"tetris_ecs", "arcade", "pyglet"}


def may_call_esper(mod: Mod) -> bool:
    """Whether a mod might call esper itself.

    It is false only if all its source is known, never names esper, and imports nothing that might.
    """
    if mod.source is None or mod.packaged:
        return True
    texts = [mod.source] if isinstance(mod.source, str) else [text for _, text in mod.source]
    try:
        return any("esper" in text or not _imports_of(text) <= _HARMLESS for text in texts)
    except (SyntaxError, ValueError):  # A package may hold a file that it never imports.
        return True


def _imports_of(source: str) -> set[str]:
    """The packages that some source code imports from, apart from relative imports."""
    modules = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}
