"""Queues as people type them: "TSZ", or a pattern such as "T, *p4" that stands for many."""

import itertools
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tetris_ecs.rules.errors import TetrisError, error_at, quote, with_suggestion
from tetris_ecs.rules.limits import MAX_PATTERN_CHARACTERS, MAX_PATTERN_QUEUES
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.streams import Streams
from tetris_ecs.rules.translatable import tr, tr_context, tr_number, tr_plural

Queue = tuple[str, ...]

_PART = re.compile(r"(\*|\[[^\[\]]*\])\s*(?:[pP](\d+)|(!))?|([^,\[\]*]+)|([\[\]])")
# In a pattern, what is left between its marks: one name, or a run of one-letter ones.
_WORD = re.compile(r"[*\]]\s*(?:[pP]\d+|!)?|\[\s*\^?|([^\s,;*\[\]](?:[^,;*\[\]]*[^\s,;*\[\]])?)")
_PATTERN_MARK = re.compile(r"[,;*\[\]]|^\^")
_NOTE = re.compile(r"^\s*#.*|\s#\s.*")  # A "#" that touches a word may be part of a shape's name.


def shape_names(queue: Any, pack: Pack) -> Any:
    """The shapes' names in a list, or in text such as "TSZ" or "T, S, Z", in any letter case."""
    return _names_among(queue, [shape.name for shape in pack.shapes])


def _names_among(queue: Any, exact: Collection[str]) -> Any:
    folded = {name.casefold(): name for name in exact}
    if isinstance(queue, str):
        words = [queue] if queue.casefold() in folded else queue.replace(",", " ").split()
        queue = [name for word in words for name in ([word] if word.casefold() in folded else word)]
    if not isinstance(queue, Iterable) or isinstance(queue, dict):
        return queue
    return [
        folded.get(name.casefold(), name) if isinstance(name, str) and name not in exact else name
        for name in queue
    ]


def queue_words(queue: Iterable[str]) -> str:
    """A queue as text: "TSZ", or "Cup, Cross" where a name is more than a letter."""
    names = list(queue)
    return ("" if all(len(name) == 1 for name in names) else ", ").join(names)


def is_pattern(queue: Any, pack: Pack) -> bool:
    """Whether a typed queue has a pattern's marks, other than in a shape's own name."""
    return _is_pattern_among(queue, [shape.name for shape in pack.shapes])


def _is_pattern_among(queue: Any, names: Collection[str]) -> bool:
    unknown = set(_names_among(queue, names)) - set(names) if isinstance(queue, str) else set()
    return not unknown.isdisjoint("*[];")


def takes_any_shape(queue: Any, names: Collection[str]) -> bool:
    """Whether a queue is a pattern with `*` or `^`, which stand for shapes without naming them."""
    return _is_pattern_among(queue, names) and not {"*", "^"}.isdisjoint(queue)


def shapes_named(queue: Any, names: Collection[str]) -> list[str]:
    """The words of a typed queue or pattern. In a valid one, each is a shape's name."""
    if _is_pattern_among(queue, names):
        words = (each[0] for each in _WORD.finditer(queue) if each[1])
        return [name for word in words for name in _names_among(word, names)]
    found = _names_among(queue, names)
    return [*map(str, found)] if isinstance(found, list) else [str(found)]


def with_shapes_renamed(queue: Any, names: Collection[str], renamed: Mapping[str, str]) -> Any:
    """A typed queue or pattern, rewritten to mean the same pieces after shapes are renamed."""
    after = [renamed.get(name, name) for name in names]

    def reworded(typed: Any) -> list[str] | None:
        before = shapes_named(typed, names)
        if isinstance(typed, str) and not set(before) <= set(names):
            return None  # A word that is no name has been read as its letters.
        wanted = [renamed.get(name, name) for name in before]
        return None if wanted == shapes_named(typed, after) else wanted

    def in_pattern(found: re.Match[str]) -> str:
        if not found[1] or (wanted := reworded(found[1])) is None:
            return found[0]
        for name in filter(_PATTERN_MARK.search, wanted):
            raise TetrisError(
                tr(
                    "The pattern {pattern} cannot name a shape {name}.",
                    pattern=quote(queue),
                    name=quote(name),
                )
            )
        # Or a name that starts with a digit would be read as part of the count before it.
        is_joined_on = queue[: found.start()][-1:] not in ",;[^ "
        return ", " * is_joined_on + ", ".join(wanted)

    if _is_pattern_among(queue, names):
        return _WORD.sub(in_pattern, queue)
    if (wanted := reworded(queue)) is None:
        return queue
    is_text = isinstance(queue, str) and _names_among(queue_words(wanted), after) == wanted
    return queue_words(wanted) if is_text else wanted


def queue_lines(text: str) -> dict[int, str]:
    """The lines of a list of queues, by their numbers, without comments and blank lines."""
    lines = (_NOTE.sub("", line).strip() for line in text.splitlines())
    return {number: line for number, line in enumerate(lines, 1) if line}


class PatternTerm(NamedTuple):
    """One part of a pattern: `taken` different pieces from `names`, in any order."""

    names: Queue
    taken: int = 1


class QueuePattern:
    """A parsed pattern, such as "T, *p4", which stands for many queues.

    It is a list of parts that follow each other. A semicolon starts an alternative list.
    """

    def __init__(self, text: str, pack: Pack) -> None:
        self.text, self._pack = text.strip(), pack
        self._quoted = quote(self.text)
        self.choices = self._read_choices(text)
        if not self.choices:
            raise TetrisError(
                tr(
                    "The pattern {pattern} has no pieces. "
                    "Try *p4, which is any four different ones.",
                    pattern=self._quoted,
                )
            )
        self._counts = [
            math.prod(math.perm(len(names), taken) for names, taken in parts)
            for parts in self.choices
        ]
        if sum(self._counts) > MAX_PATTERN_QUEUES:
            raise TetrisError(
                tr(
                    "The pattern {pattern} stands for more than the limit of {limit} queues. "
                    "Fix some of its pieces, as in T,*p6.",
                    pattern=self._quoted,
                    limit=tr_number(MAX_PATTERN_QUEUES),
                )
            )

    def _read_choices(self, text: str) -> list[list[PatternTerm]]:
        if len(text) > MAX_PATTERN_CHARACTERS:
            raise TetrisError(
                tr(
                    "The pattern {pattern} is longer than the limit of {limit} characters.",
                    pattern=self._quoted,
                    limit=tr_number(MAX_PATTERN_CHARACTERS),
                )
            )
        return [parts for each in text.split(";") if (parts := [*self._parts(each)])]

    def _parts(self, text: str) -> Iterator[PatternTerm]:
        for found in _PART.finditer(text):
            group, digits, whole, plain, bracket = found.groups()
            if bracket:
                raise TetrisError(
                    tr(
                        "The pattern {pattern} has a {bracket} without its partner.",
                        pattern=self._quoted,
                        bracket=bracket,
                    )
                )
            if plain:
                yield from (PatternTerm((name,)) for name in self._names(plain))
                continue
            names = self._group(group)
            taken = len(names) if whole else int(digits or 1)
            if not 1 <= taken <= len(names):
                raise TetrisError(
                    tr_plural(
                        "The pattern {pattern} takes {taken} of the {count} shape in {group}. "
                        "Take {count}.",
                        "The pattern {pattern} takes {taken} of the {count} shapes in {group}. "
                        "Take from 1 to {count}.",
                        len(names),
                        pattern=self._quoted,
                        taken=quote(taken),
                        group=quote(group),
                    )
                )
            yield PatternTerm(names, taken)

    def _group(self, group: str) -> Queue:
        usual = tuple(shape.name for shape in self._pack.shapes if shape.weight)
        inside = group[1:-1].strip()
        named = self._names(inside.removeprefix("^"))
        if len(set(named)) < len(named):
            raise TetrisError(
                tr(
                    "The pattern {pattern} names a shape twice in {group}. "
                    "Give it a part of its own.",
                    pattern=self._quoted,
                    group=quote(group),
                )
            )
        if group == "*" or inside.startswith("^"):
            named = tuple(name for name in usual if name not in named)
        if not named:
            raise TetrisError(
                tr(
                    "The pattern {pattern} has no shape in {group}.",
                    pattern=self._quoted,
                    group=quote(group),
                )
            )
        return named

    def _names(self, text: str) -> Queue:
        known = [shape.name for shape in self._pack.shapes]
        names = [name for part in text.split(",") for name in shape_names(part.strip(), self._pack)]
        for name in names:
            if name not in known:
                problem = tr(
                    "The pattern {pattern} has {name}, which is no shape.",
                    pattern=self._quoted,
                    name=quote(name),
                )
                raise TetrisError(with_suggestion(problem, name, known))
        return tuple(names)

    @property
    def longest(self) -> int:
        """The number of pieces in the pattern's longest queue."""
        return max(sum(part.taken for part in parts) for parts in self.choices)

    def queues(self) -> Iterator[Queue]:
        """Every queue that the pattern stands for, each once."""
        seen = set()
        for parts in self.choices:
            for orders in itertools.product(*itertools.starmap(itertools.permutations, parts)):
                if (queue := sum(orders, ())) not in seen:
                    yield queue
                if len(self.choices) > 1:  # Only then can one come twice.
                    seen.add(queue)

    def count(self) -> int:
        """The number of different queues that the pattern stands for."""
        return self._counts[0] if len(self.choices) == 1 else sum(1 for _ in self.queues())

    def deal(self, seed: int) -> Queue:
        """One of the pattern's queues, chosen at random by this seed."""
        streams = Streams(seed)
        place, queue = streams.roll("pattern", sum(self._counts)), []
        ends = itertools.accumulate(self._counts)
        for names, taken in next(
            c for c, end in zip(self.choices, ends, strict=True) if place < end
        ):
            left = list(names)
            queue += [left.pop(streams.roll("pattern", len(left))) for _ in range(taken)]
        return tuple(queue)


class QueueList(QueuePattern):
    """A pattern of many lines, each of which is another choice, as if after a semicolon.

    A puzzle's own queue is never read this way: there, a long one may be wrapped over lines.
    """

    def _read_choices(self, text: str) -> list[list[PatternTerm]]:
        choices = []
        for number, line in queue_lines(text).items():
            try:
                choices += QueuePattern(line, self._pack).choices
            except TetrisError as error:
                place = tr_context("of a text", "line {number}", number=number)
                raise error_at(place, error) from None
        return choices
