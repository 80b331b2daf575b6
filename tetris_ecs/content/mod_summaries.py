"""What a mod says of itself, found by reading its code and not by running it.

Menus and listings show every mod that is installed, and none may run before the user asks for it.
"""

import ast
import functools
import importlib.machinery
import importlib.util
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from tetris_ecs.content.files.bundles import bundle_of
from tetris_ecs.content.files.places import MODS, entry_points
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.content.mod_code import load_error, read_source
from tetris_ecs.content.mods import mod_names
from tetris_ecs.engine.modding.wording import about_in, label_from, title_from
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import Translatable, authored


class ModSummary(NamedTuple):
    """The parts of a `Mod` that are written out in its text. One that is computed is missing."""

    title: str
    about: str = ""
    needs: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # The text of its settings and actions, which needs no `tr`.


def installed_summary(name: str) -> ModSummary:
    """The summary of an installed mod, by one of `mod_names`."""
    if (path := MODS.names().get(name)) is not None:
        return summary_of(path, name)
    if (path := _module_file(entry_points()[name].module)) is None:
        return ModSummary(authored(title_from(name)))
    return _summary(name, title_from(name), (path, read_text(path)))


def summary_of(path: Path, name: str) -> ModSummary:
    """The summary of a mod's file or package. Raises if that is not valid Python."""
    source, bundle = read_source(path), bundle_of(path)
    texts = (
        [(path, source)] if isinstance(source, str) else [(path.parent / n, t) for n, t in source]
    )
    usual_title = title_from(name.removeprefix(f"{bundle.key}.") if bundle else name)
    return _summary(name, usual_title, *sorted(texts, key=lambda each: each[0] != path))


@functools.lru_cache(maxsize=256)  # Menus ask about every mod each time that they open.
def _summary(name: str, usual_title: str, *texts: tuple[Path, str]) -> ModSummary:
    """The summary of a mod with these files, of which the first is its main one."""
    trees = []
    for path, text in texts:
        try:
            trees.append(ast.parse(text, str(path)))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if not trees:  # It may never import the others.
                raise load_error(name, str(path), error) from None
    nodes = [node for tree in trees for node in ast.walk(tree)]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    source = str(texts[0][0])
    return ModSummary(
        _title_in(calls, source) or authored(usual_title, source),
        authored(about_in(ast.get_docstring(trees[0])), source),
        _strings_after("needs", calls),  # Only a mod has needs, whatever `Mod` was imported as.
        tuple(bot.lower() for node in nodes if (bot := _bot_offered_by(node))),
        tuple(authored(label, source) for call in calls for label in _labels_in(call)),
    )


def _title_in(calls: list[ast.Call], source: str) -> str:
    """The title that `Mod` is given, with or without `tr`, or "" if none is written out."""
    given = [call for call in calls if _is_named(call.func, "Mod")]  # Cards have titles too.
    if not (strings := _strings_after("title", given)):
        return ""
    title = authored(strings[-1], source)
    written = [value for call in given for value in _values_after("title", call)][-1]
    if isinstance(written, ast.Call) and _is_named(written.func, "tr_context"):
        cast(Translatable, title).context = "".join(_literals(written.args[:1]))
    return title


def _labels_in(call: ast.Call) -> Iterator[str]:
    """The text that a call of `mod.setting` or `mod.action` puts in the menus without a `tr`."""
    if _is_named(call.func, "setting"):
        yield from map(label_from, _name_in(call))
        yield from _unmarked_after("about", call)
        yield from _unmarked_after("choices", call)
    elif _is_named(call.func, "action") and _values_after("label", call):
        yield from _unmarked_after("label", call)
    elif _is_named(call.func, "action"):
        yield from map(label_from, _name_in(call))


def _name_in(call: ast.Call) -> list[str]:
    """The name that a setting or an action is declared under, if that is written out."""
    return _literals([*call.args[:1], *_values_after("name", call)])


def _unmarked_after(keyword: str, call: ast.Call) -> list[str]:
    """The plain string, or the list of them, that a call passes under this keyword."""
    values = _values_after(keyword, call)
    return _literals(item for value in values for item in getattr(value, "elts", [value]))


def _values_after(keyword: str, call: ast.Call) -> list[ast.expr]:
    return [each.value for each in call.keywords if each.arg == keyword]


def _literals(nodes: Iterable[ast.AST]) -> list[str]:
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [value for value in constants if isinstance(value, str)]


def _strings_after(keyword: str, calls: list[ast.Call]) -> tuple[str, ...]:
    """The string literals, at any depth, that these calls pass under this keyword."""
    values = [value for call in calls for value in _values_after(keyword, call)]
    return tuple(_literals(node for value in values for node in ast.walk(value)))


def _bot_offered_by(node: ast.AST) -> str:
    """The name of the class in `@mod.bot` or `mod.bot(Name)`, or "" for any other node."""
    match node:
        case ast.ClassDef(name=name) if any(_is_named(e, "bot") for e in node.decorator_list):
            return name
        case ast.Call(
            func=ast.Attribute(attr="bot"), args=[ast.Name(id=name) | ast.Attribute(attr=name)]
        ):
            return name
    return ""


def _is_named(node: ast.expr, name: str) -> bool:
    return name in (getattr(node, "id", None), getattr(node, "attr", None))


def _module_file(module: str) -> Path | None:
    """A module's file, found without running its package as `importlib.util.find_spec` would."""
    top, *inner = module.split(".")
    spec = importlib.util.find_spec(top)
    for part in inner:
        folders = spec and spec.submodule_search_locations
        spec = importlib.machinery.PathFinder.find_spec(part, [*folders]) if folders else None
    origin = Path(spec.origin or "") if spec else Path()
    return origin if origin.suffix == MODS.suffix else None


def mods_offering_bots() -> dict[str, str]:
    """The name of each installed mod's bot, with that mod's name. The first keeps a name."""
    found: dict[str, str] = {}
    for name in mod_names():
        try:
            found = dict.fromkeys(installed_summary(name).bots, name) | found
        except TetrisError:  # The Mods screen and `list` tell of it.
            continue
    return found
