"""Adds, removes and reorders the keys and tables of a typed file, each with its comments."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit.items import Comment, Trivia

from tetris_ecs.content.files.toml_edits.lines import (
    KeyPath,
    TomlLine,
    comments_over,
    heading,
    lines_of,
    text_of,
)
from tetris_ecs.content.files.toml_edits.matching import is_exact, origins, respelt, same
from tetris_ecs.content.files.toml_edits.values import comments_in, edited_item, new_item

_LONGEST_INLINE = 100  # A table of more characters gets a heading of its own.


def edited_text(text: str, have: dict[str, Any], wanted: dict[str, Any]) -> str:
    """The text that reads as `have`, edited to read as `wanted`."""
    # Any line may be moved, so the last one needs a line break too for now.
    added = "\n" if text and not text.endswith("\n") else ""
    lines = lines_of(text + added)
    _update_table(lines, (), have, wanted, exact=False)
    return text_of(lines).removesuffix(added)


def _update_table(
    lines: list[TomlLine], path: KeyPath, old: dict[str, Any], new: dict[str, Any], exact: bool
) -> None:
    new = respelt(new, old, exact)
    for key, value in new.items():
        if key not in old:
            _add(lines, (*path, key), value)
        elif not same(old[key], value, is_exact(key, exact)):
            _change(lines, (*path, key), old[key], value, is_exact(key, exact))
    for key in old:  # Last, because the keys that go show where new ones belong.
        if key not in new:
            _remove(lines, _lines_in(lines, (*path, key)))


def _change(lines: list[TomlLine], path: KeyPath, old: Any, new: Any, exact: bool) -> None:
    typed = _lines_in(lines, path)
    own = next((line for line in typed if line.key is not None and line.path == path), None)
    if own and own.is_value:
        same_form = bool(old) and isinstance(new, type(old))
        if same_form or not (_is_tables(new) or _is_long_table(new)):
            _change_value(lines, own, old, new, exact)
            return
    elif isinstance(old, dict) and isinstance(new, dict) and (new or own):
        _update_table(lines, path, old, new, exact)
        return
    elif _is_tables(old) and _is_tables(new):
        _update_tables(lines, path, old, new, exact)
        return
    _replace(lines, typed, path, new)


def _change_value(lines: list[TomlLine], line: TomlLine, old: Any, new: Any, exact: bool) -> None:
    displaced: list[str] = []
    was = line.item.trivia.copy()
    line.item = edited_item(line.item, old, new, exact, displaced)
    now = line.item.trivia
    now.indent, now.trail = was.indent, was.trail
    now.comment_ws, now.comment = was.comment_ws, was.comment
    _put_comments_over(lines, line, displaced)


def _replace(lines: list[TomlLine], typed: list[TomlLine], path: KeyPath, new: Any) -> None:
    """Write a value in another form, with all the comments of the old form over it."""
    if typed[0].is_value:
        typed = [*comments_over(lines, lines.index(typed[0])), *typed]
    comments: list[str] = []
    for line in typed:
        if not line.is_blank:
            comments += comments_in(line.item)
        if line.key is not None and line.item.trivia.comment:
            comments.append(line.item.trivia.comment)
    first = _add(lines, path, new, instead_of=typed)
    _put_comments_over(lines, first, comments)
    _remove(lines, typed)


def _update_tables(
    lines: list[TomlLine], path: KeyPath, old: list[Any], new: list[Any], exact: bool
) -> None:
    """Edit a list of [[tables]]. Those that remain take each other's places, in the new order."""
    origin = origins(old, new)
    for j, i in origin.items():
        if not same(old[i], new[j], exact):
            _update_table(lines, (*path, i), old[i], new[j], exact)
    tables: dict[object, list[TomlLine]] = {}
    for line in _lines_in(lines, path):
        tables.setdefault(line.path[len(path)], []).append(line)
    places = sorted(origin.values())
    moved = {tables[i][0]: tables[origin[j]] for i, j in zip(places, sorted(origin), strict=True)}
    lifted = {line for i in places for line in tables[i]}
    lines[:] = [
        each for line in lines for each in moved.get(line, [] if line in lifted else [line])
    ]
    previous: list[TomlLine] = []
    for j, value in enumerate(new):
        # A new table is numbered after the old ones, which keep their numbers meanwhile.
        table = tables[origin[j]] if j in origin else _new_table((*path, len(old) + j), value)
        if j not in origin and previous:
            _insert(lines, lines.index(previous[-1]) + 1, [_blank(), *table])
        elif j not in origin:
            _insert(lines, lines.index(_lines_in(lines, path)[0]), [*table, _blank()])
        previous = table
    for i in sorted(set(range(len(old))) - set(places)):
        _remove(lines, tables[i])


def _add(
    lines: list[TomlLine], path: KeyPath, value: Any, instead_of: Iterable[TomlLine] = ()
) -> TomlLine:
    """Put in a key after the others of its table, and return its first line."""
    table = path[:-1]
    inside = _lines_in(lines, table)
    # Its neighbours: the table's heading and keys, but not the keys under any deeper heading.
    near = [line for line in inside if line.key is not None and len(line.section) <= len(table)]
    if _needs_heading(path, value):
        index, added = _end_of(lines, near[-1].section if near else table), _new_tables(path, value)
    elif near:
        last = next((line for line in instead_of if line in near), near[-1])
        index, added = lines.index(last) + 1, [_new_value(path, last.section, value)]
        added[0].item.trivia.indent = last.item.trivia.indent
    elif table:  # So far it is only a part of other headings, as `a` is of [a.b].
        index = _end_of(lines, table)
        added = [_blank(), heading(table), _new_value(path, table, value)]
    else:
        opening = list(takewhile(lambda line: not line.path, lines))
        index, added = _end_of(opening, ()), [_new_value(path, (), value)]
    _insert(lines, index, added[1:] if index == 0 and added[0].is_blank else added)
    return next(line for line in added if line.is_in(path))


def _remove(lines: list[TomlLine], unwanted: list[TomlLine]) -> None:
    """Take out the lines, and with each heading the blank lines that set it apart."""
    gone = set(unwanted)
    index = 0
    while index < len(lines):
        run = list(takewhile(gone.__contains__, lines[index:])) if lines[index] in gone else []
        del lines[index : index + len(run)]
        if any(line.is_heading for line in run):
            over = list(takewhile(lambda line: line.is_blank, reversed(lines[:index])))
            under = list(takewhile(lambda line: line.is_blank, lines[index:]))
            # The wider gap is the author's own, since we only ever add one blank line.
            if over and (not under or len(text_of(over)) <= len(text_of(under))):
                index -= len(over)
                del lines[index : index + len(over)]
            else:
                del lines[index : index + len(under)]
        elif not run:
            index += 1


def _lines_in(lines: list[TomlLine], path: KeyPath) -> list[TomlLine]:
    return [line for line in lines if line.is_in(path)]


def _end_of(lines: list[TomlLine], path: KeyPath) -> int:
    """The index just after a table's last line."""
    ends = (i + 1 for i, line in enumerate(lines) if line.is_in(path) and not line.is_blank)
    return max(ends, default=0)


def _insert(lines: list[TomlLine], index: int, added: list[TomlLine]) -> None:
    lines[index:index] = added


def _put_comments_over(lines: list[TomlLine], line: TomlLine, comments: list[str]) -> None:
    indent = line.item.trivia.indent
    added = [
        TomlLine(Comment(Trivia(indent, "", each)), line.section, line.section) for each in comments
    ]
    _insert(lines, lines.index(line), added)


def _is_tables(value: Any) -> bool:
    is_list = isinstance(value, list | tuple) and bool(value)
    return is_list and all(isinstance(each, dict) for each in value)


def _is_long_table(value: Any) -> bool:
    return isinstance(value, dict) and len(repr(value)) > _LONGEST_INLINE


def _needs_heading(path: KeyPath, value: Any) -> bool:
    return (
        _is_tables(value) or _is_long_table(value) or (isinstance(value, dict) and len(path) == 1)
    )


def _blank() -> TomlLine:
    return TomlLine(tomlkit.nl())


def _new_value(path: KeyPath, section: KeyPath, value: Any) -> TomlLine:
    key = tomlkit.key([str(name) for name in path[len(section) :]])
    return TomlLine(new_item(value), path, section, key)


def _new_tables(path: KeyPath, value: Any) -> list[TomlLine]:
    """The lines of a [table] or of a list of [[tables]], with a blank line over each heading."""
    if isinstance(value, dict):
        return [_blank(), *_new_table(path, value)]
    return [line for i, each in enumerate(value) for line in _new_tables((*path, i), each)]


def _new_table(path: KeyPath, table: dict[str, Any]) -> list[TomlLine]:
    keys, subtables = [], []
    for key, value in table.items():
        if _needs_heading((*path, key), value):
            subtables += _new_tables((*path, key), value)
        else:
            keys.append(_new_value((*path, key), path, value))
    if subtables and not keys and isinstance(path[-1], str):  # [a.b] needs no [a] over it.
        return subtables[1:]
    return [heading(path), *keys, *subtables]
