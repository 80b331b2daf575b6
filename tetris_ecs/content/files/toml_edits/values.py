"""Edits what follows a key's equals sign: a list, an inline table or a single value."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import (
    Array,
    Comment,
    InlineTable,
    Item,
    Key,
    Null,
    String,
    Table,
    Trivia,
    Whitespace,
)

from tetris_ecs.content.files.toml_edits.lines import names_in, undotted
from tetris_ecs.content.files.toml_edits.matching import is_exact, origins, respelt, same, unmoved


def new_item(value: Any) -> Item:
    """A value as a person would type it: a drawing over several lines, anything else on one."""
    is_lines = isinstance(value, str) and value.endswith("\n")
    if is_lines and value.replace("\n", "").isprintable() and not {'"', "\\"} & set(value):
        return tomlkit.value(f'"""\n{value}"""')
    return _one_line_item(value)


def _one_line_item(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _one_line_item(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_one_line_item, value))
        return array
    if isinstance(value, str) and "\x1b" in value:
        # tomlkit writes this character as \e, which tomllib cannot read.
        parts = (tomlkit.string(part).as_string()[1:-1] for part in value.split("\x1b"))
        return tomlkit.value('"' + "\\u001b".join(parts) + '"')
    item: Item = tomlkit.item(value)
    return item


def edited_item(item: Item, old: Any, new: Any, exact: bool, displaced: list[str]) -> Item:
    """The item with its new value. Comments that have no place in it are added to `displaced`."""
    if same(old, new, exact):
        return item
    if isinstance(item, Array) and isinstance(new, list | tuple):
        return _edited_array(item, old, list(new), exact, displaced)
    if isinstance(item, InlineTable) and isinstance(new, dict):
        return _edited_inline_table(item, old, new, exact, displaced)
    displaced.extend(comments_in(item))
    is_literal = isinstance(item, String) and item.type.is_literal()
    if is_literal and isinstance(new, str) and new.isprintable() and "'" not in new:
        return tomlkit.string(new, literal=True)
    return new_item(new)


def comments_in(item: Item) -> Iterator[str]:
    """The comments between a value's brackets, at any depth."""
    if isinstance(item, Comment):
        yield item.trivia.comment
    elif isinstance(item, Array):
        for part in _parts(item):
            yield from comments_in(part)
    elif isinstance(item, InlineTable | Table):
        for _, part in item.value.body:
            yield from comments_in(part)


def _parts(array: Array) -> list[Item]:
    """A list's values, spaces and comments. tomlkit has no public way to read the last two."""
    return [part for part in array._iter_items() if not isinstance(part, Null)]


def _edited_inline_table(
    table: InlineTable, old: dict[str, Any], new: dict[str, Any], exact: bool, displaced: list[str]
) -> InlineTable:
    body = table.value.body
    pairs: dict[tuple[str, ...], tuple[Key, Item]] = {
        names_in(whole): (whole, value)
        for key, item in body
        if key is not None
        for whole, value in undotted(key, item)
    }

    def update(path: tuple[str, ...], old: dict[str, Any], new: Any, exact: bool) -> None:
        new = respelt(new, old, exact)
        for name in old | new:
            here, value, is_legend = (*path, name), new.get(name), is_exact(name, exact)
            if here in pairs and name in new:
                key, item = pairs[here]
                pairs[here] = key, edited_item(item, old[name], value, is_legend, displaced)
            elif name in old and value and isinstance(value, dict):  # Typed as dotted keys.
                update(here, old[name], value, is_legend)
            else:
                gone = [pairs.pop(each)[1] for each in list(pairs) if each[: len(here)] == here]
                if name in new:
                    displaced.extend(each for item in gone for each in comments_in(item))
                    pairs[here] = tomlkit.key(here), _one_line_item(value)

    update((), old, new, exact)
    # tomlkit's own adding and deleting would leave the spaces inside the braces uneven.
    padding = " " if pairs and body and isinstance(body[0][1], Whitespace) else ""
    displaced.extend(item.trivia.comment for _, item in body if isinstance(item, Comment))
    body.clear()
    for key, item in pairs.values():
        item.trivia.indent = ""
        body += [(None, Whitespace(", " if body else padding)), (key, item)]
    body.append((None, Whitespace(padding)))
    return table


@dataclass(eq=False)
class _ListItem:
    """An item of a list with the comment after it, or a comment with no item on its line."""

    space: str  # What comes before it, without the comma.
    item: Item | None
    comment: Comment | None = None

    @property
    def starts_line(self) -> bool:
        return "\n" in self.space


class _ListLayout:
    """A list's entries as they were typed, and the habits that new entries should follow.

    tomlkit's own `insert` and `del` cannot move an item together with its comment.
    """

    def __init__(self, array: Array) -> None:
        self.entries: list[_ListItem] = []
        space, comma = "", False
        for part in _parts(array):
            if isinstance(part, Whitespace):
                comma = comma or "," in part.s
                space += part.s.replace(",", "")
                continue
            if not isinstance(part, Comment):
                self.entries.append(_ListItem(space, part))
                comma = False
            elif self.entries and "\n" not in space:
                self.entries[-1].comment = part
            else:
                self.entries.append(_ListItem(space, None, part))
            space = ""
        self.closing_space = space
        self.typed = [entry for entry in self.entries if entry.item is not None]
        self.is_tall = "\n" in space or any(entry.starts_line for entry in self.entries)
        self.trailing_comma = comma if self.typed else self.is_tall
        starts = (each.space for each in self.typed + self.entries if each.starts_line)
        self.new_line = "\n" + next(starts, "    ").rpartition("\n")[2]
        self.gap = next((each.space for each in self.typed[1:] if not each.starts_line), " ")

    def _neighbours(self, index: int) -> tuple[_ListItem | None, _ListItem | None]:
        """The entries on either side of this one, if they are on its line."""
        entry, later = self.entries[index], self.entries[index + 1 : index + 2]
        before = self.entries[index - 1] if index and not entry.starts_line else None
        return before, later[0] if later and not later[0].starts_line else None

    def remove(self, entry: _ListItem) -> None:
        index = self.entries.index(entry)
        before, after = self._neighbours(index)
        del self.entries[index]
        if before:  # The comment at the end of a shared line is about the others too.
            before.comment, entry.comment = entry.comment, None
        elif index < len(self.entries):
            heir = self.entries[index]
            on_bracket_line = not entry.starts_line and heir.item is not None
            if after or on_bracket_line or entry.space.count("\n") > heir.space.count("\n"):
                heir.space = entry.space

    def insert_after(self, previous: _ListItem, entry: _ListItem) -> None:
        index = self.entries.index(previous)
        if entry.comment or (self.is_tall and not any(self._neighbours(index))):
            entry.space = self.new_line
        else:
            entry.space, entry.comment, previous.comment = self.gap, previous.comment, None
        self.entries.insert(index + 1, entry)

    def insert_first(self, entry: _ListItem) -> None:
        items = [index for index, each in enumerate(self.entries) if each.item is not None]
        index = items[0] if items else len(self.entries)
        if items and items[-1] - index >= len(items):
            # Later items have comments over them, so one over the first is no title for the list.
            while index and self.entries[index - 1].starts_line:
                index -= 1
        entry.space = self.new_line if self.is_tall else self.closing_space
        if index in items:
            first = self.entries[index]
            own_line = entry.comment or (self.is_tall and not any(self._neighbours(index)))
            entry.space, first.space = first.space, self.new_line if own_line else self.gap
        self.entries.insert(index, entry)

    def insert_comments(self, entry: _ListItem, comments: list[str]) -> None:
        index = self.entries.index(entry)
        self.entries[index:index] = [
            _ListItem(self.new_line, None, Comment(Trivia(comment=each, trail="")))
            for each in comments
        ]

    def array(self) -> Array:
        last = next((each for each in reversed(self.entries) if each.item is not None), None)
        parts: list[Item] = []
        for entry in [*self.entries, _ListItem(self.closing_space, None)]:
            # Whatever followed a comment on its line would become part of it.
            if parts and isinstance(parts[-1], Comment) and not entry.starts_line:
                entry.space = "\n" if entry.item is None else self.new_line
            parts.append(Whitespace(entry.space))
            if entry.item is not None:
                parts.append(entry.item)
                if entry is not last or self.trailing_comma:
                    parts.append(Whitespace(","))
            if entry.comment:
                parts.append(entry.comment)
        return Array(parts, Trivia())


def _edited_array(
    array: Array, old: list[Any], new: list[Any], exact: bool, displaced: list[str]
) -> Array:
    layout, origin = _ListLayout(array), origins(old, new)
    staying = unmoved(origin)
    for i in sorted(set(range(len(old))) - {origin[j] for j in staying}):
        layout.remove(layout.typed[i])
    previous = None
    for j, value in enumerate(new):
        entry = layout.typed[origin[j]] if j in origin else _ListItem("", None)
        comments: list[str] = []
        if entry.item is None:
            entry.item = _one_line_item(value)
        else:
            entry.item = edited_item(entry.item, old[origin[j]], value, exact, comments)
        if j not in staying and previous:
            layout.insert_after(previous, entry)
        elif j not in staying:
            layout.insert_first(entry)
        if comments and entry.starts_line:
            layout.insert_comments(entry, comments)
        else:
            displaced.extend(comments)
        previous = entry
    if len(layout.entries) == len(old) == len(new) == len(staying):
        # Nothing came, went or moved, so even oddly placed commas can stay as they are.
        for i, entry in enumerate(layout.entries):
            array[i] = entry.item
        return array
    return layout.array()
