"""A built-in system's source, rewritten as a mod that replaces it."""

import ast
import textwrap
from pathlib import Path

from tetris_ecs.engine.modding.schedule import replaceable
from tetris_ecs.engine.systems import BUILT_INS
from tetris_ecs.rules.errors import TetrisError, quote, suggest

SYSTEMS = replaceable(BUILT_INS)


def source_as_mod(system: str) -> str:
    """A built-in system's file as a mod: it imports from `tetris_ecs`, and its `Mod` replaces."""
    name = Path(system.strip()).name.removesuffix(".py").lower().replace("-", "_")
    if name not in SYSTEMS:
        raise TetrisError(f"There is no built-in system {quote(system)}. {suggest(name, SYSTEMS)}")
    source = Path(SYSTEMS[name].path).read_text("utf-8")
    imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
    names = sorted(alias.name for node in imports for alias in node.names)
    lines = source.splitlines(keepends=True)
    lines[imports[0].lineno - 1 : imports[-1].end_lineno] = [_import_of(names)]
    return "".join(lines).replace(f'Mod(name="{name}")', f'Mod(replaces="{name}")')


def _import_of(names: list[str]) -> str:
    listed = ", ".join(names)
    if len(line := f"from tetris_ecs import {listed}\n") <= 100:
        return line
    return f"from tetris_ecs import (\n{textwrap.indent(textwrap.fill(listed, 96), '    ')},\n)\n"
