"""A tomlkit document as a flat list of lines, each of which knows the key or table it belongs to.

In tomlkit's tree, the comment over a heading is the last thing in the table before. It would move
with the wrong table, and a key added to that table would come between it and its heading.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, DottedKey, Item, Key, Table, Trivia, Whitespace

# The keys that lead to a value, with an index for each [[table]]: ("shape", 2, "name").
KeyPath = tuple[str | int, ...]


@dataclass(eq=False)
class TomlLine:
    """A heading, a key with its whole value, a comment or a blank line."""

    item: Item
    path: KeyPath = ()  # For a comment, that of the table it goes with.
    section: KeyPath = ()  # The path of the heading that it is under.
    key: Key | None = None

    @property
    def is_heading(self) -> bool:
        return isinstance(self.item, Table)

    @property
    def is_value(self) -> bool:
        return self.key is not None and not self.is_heading

    @property
    def is_comment(self) -> bool:
        return isinstance(self.item, Comment)

    @property
    def is_blank(self) -> bool:
        return isinstance(self.item, Whitespace)

    def is_in(self, path: KeyPath) -> bool:
        return self.path[: len(path)] == path


def lines_of(text: str) -> list[TomlLine]:
    """The lines of TOML text that ends with a line break."""
    document = tomlkit.parse(text)
    sections: list[list[TomlLine]] = [[]]
    _flatten(document, (), sections, Counter())
    if len(sections) > 2 and document.as_string() != text:
        sections = _in_typed_order(sections, text)
    lines = [line for section in sections for line in section]
    _give_comments_to_headings(lines)
    return lines


def text_of(lines: list[TomlLine]) -> str:
    """The TOML text of the lines."""
    document = tomlkit.document()
    # `append` would sort the keys back into a tree, and add blank lines.
    document.body.extend((line.key, line.item) for line in lines)
    return document.as_string()


def heading(path: KeyPath, typed: Table | None = None) -> TomlLine:
    """The heading of a table, without its keys. It looks like `typed`, if that is given."""
    key = tomlkit.key([each for each in path if isinstance(each, str)])
    table = Table(
        Container(),
        Trivia() if typed is None else typed.trivia,
        is_aot_element=isinstance(path[-1], int),
        is_super_table=False,
        display_name=None if typed is None else typed.display_name,
    )
    return TomlLine(table, path, path, key)


def undotted(key: Key, item: Item) -> Iterator[tuple[Key, Item]]:
    """Yield the values under a key, with their whole keys. tomlkit holds `a.b = 1` as a table."""
    if not isinstance(item, Table):
        yield key, item
        return
    for inner_key, inner in item.value.body:
        if inner_key is not None:
            for rest, value in undotted(inner_key, inner):
                yield DottedKey([*key, *rest], sep=rest.sep), value


def names_in(key: Key) -> tuple[str, ...]:
    """The parts of a key, without dots or quotes."""
    return tuple(part.key for part in key)


def comments_over(lines: Sequence[TomlLine], index: int) -> Sequence[TomlLine]:
    """The comments just over a line. Those that open the file are the file's, and are left out."""
    start = index
    while start and lines[start - 1].is_comment:
        start -= 1
    return lines[start:index] if start else []


def _flatten(
    container: Container, path: KeyPath, sections: list[list[TomlLine]], counts: Counter[KeyPath]
) -> None:
    """Add a table's own lines to the last section, and a section for each heading under it."""
    own = sections[-1]
    for key, item in container.body:
        if key is None:
            own.append(TomlLine(item, path, path))
        elif isinstance(item, AoT):
            for table in item.body:
                inner = (*path, key.key, counts[*path, key.key])
                counts[*path, key.key] += 1
                sections.append([heading(inner, table)])
                _flatten(table.value, inner, sections, counts)
        elif isinstance(item, Table) and not key.is_dotted():
            named: KeyPath = (*path, key.key)
            if counts[named]:  # [shape.kicks] is part of the latest [[shape]].
                named = (*named, counts[named] - 1)
            if not item.is_super_table():
                sections.append([heading(named, item)])
            _flatten(item.value, named, sections, counts)
        else:
            for whole, value in undotted(key, item):
                own.append(TomlLine(value, (*path, *names_in(whole)), path, whole))


def _in_typed_order(sections: list[list[TomlLine]], text: str) -> list[list[TomlLine]]:
    """The sections as the text has them. tomlkit gathers [[tables]] that were typed apart."""
    left = [(text_of(section), section) for section in sections[1:]]
    ordered, position = sections[:1], len(text_of(sections[0]))
    while left:
        fitting = [each for each in left if text.startswith(each[0], position)] or left[:1]
        typed, section = longest = max(fitting, key=lambda each: len(each[0]))
        left.remove(longest)
        ordered.append(section)
        position += len(typed)
    return ordered


def _give_comments_to_headings(lines: list[TomlLine]) -> None:
    """Sort out what lies between two tables. What touches neither is the file's, and stays put."""
    start = 0  # Of the comments and blank lines since the last key or heading.
    for index, line in enumerate(lines):
        if line.is_heading:
            touching = True
            for between in lines[start:index]:
                touching = touching and between.is_comment
                between.path = between.path if touching else ()
            for comment in comments_over(lines, index):
                comment.path = comment.section = line.path
        if line.key is not None:
            start = index + 1
    for closing in lines[start:]:
        closing.path = ()
