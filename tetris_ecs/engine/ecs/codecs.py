"""Conversion of components to and from plain data, guided by their type annotations.

Copies, checksums and pickles all go through here: it is far quicker than `deepcopy`, and it finds
the fields typed `Entity`, whose ids change when a world is rebuilt.
"""

import dataclasses
import itertools
import operator
import types
import typing
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from tetris_ecs.engine.ecs.entity import NO_ENTITY, Entity
from tetris_ecs.rules.errors import TetrisError

Ids = Mapping[int, int]
Convert = Callable[[Any, Ids], Any]

_SCALARS = (int, float, str, bool, type(None))

# The metadata of a dataclass's field that copies keep and checksums leave out. It suits what only
# shows, and may differ from one machine to the next, as the path of a picture does.
NOT_HASHED = types.MappingProxyType({"hashed": False})


class ChecksumIds(dict[int, int]):
    """The entities' numbers for a checksum. Packing with them leaves out `NOT_HASHED` fields."""


class Codec(NamedTuple):
    """A pair of functions that convert one type to nested tuples of scalars, and back.

    Both renumber the entities that they meet.
    """

    pack: Convert
    unpack: Convert


def _same(value: Any, ids: Ids) -> Any:
    return value


def _renumber(entity: int, ids: Ids) -> int:
    return ids.get(entity, NO_ENTITY)  # It may have been deleted.


_SCALAR = Codec(_same, _same)


def codec_for(kind: Any) -> Codec:
    """The codec of a component class or a field's type. Raises if it could not be saved."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is Entity:
        return Codec(_renumber, _renumber)
    if kind in _SCALARS or origin is typing.Literal:
        return _SCALAR
    if origin in (types.UnionType, typing.Union):
        return _union(kind, arguments)
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return _sequence(origin, codec_for(arguments[0]))
    if origin is tuple:
        return _row(tuple, [codec_for(argument) for argument in arguments])
    if origin is dict:
        pairs = _sequence(dict, _row(tuple, [codec_for(argument) for argument in arguments]))
        return Codec(lambda value, ids: pairs.pack(value.items(), ids), pairs.unpack)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return Codec(
            lambda value, ids: (value if type(value) is kind else _member(kind, value))._value_,
            lambda data, ids: kind(data),
        )
    if isinstance(kind, type) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        return _record(kind)
    raise _unsavable(kind)


def _member(kind: type[Enum], value: Any) -> Enum:
    """The member for a plain value, or for a member of the same enum as a test has imported it."""
    return kind[value.name] if type(value).__qualname__ == kind.__qualname__ else kind(value)


def field_names(kind: Any) -> tuple[str, ...]:
    """The fields of a dataclass or a named tuple, in the order that they are packed."""
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return tuple(kind._fields)


def holds_entity(kind: Any) -> bool:
    """Whether a type that has a codec has a field of the type `Entity`, at any depth."""
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        return any(map(holds_entity, typing.get_type_hints(kind).values()))
    return kind is Entity or any(map(holds_entity, typing.get_args(kind)))


def _unsavable(kind: Any) -> TetrisError:
    return TetrisError(
        f"the type {getattr(kind, '__name__', kind)} cannot be saved. Use int, float, str, bool, "
        "Entity, or a list, tuple or dict that says what it holds, such as list[int]"
    )


def _union(kind: Any, arguments: tuple[Any, ...]) -> Codec:
    members = [codec_for(argument) for argument in arguments if argument is not type(None)]
    if all(member is _SCALAR for member in members):
        return _SCALAR
    if len(members) > 1:
        raise _unsavable(kind)
    pack, unpack = members[0]
    return Codec(
        lambda value, ids: None if value is None else pack(value, ids),
        lambda data, ids: None if data is None else unpack(data, ids),
    )


def _sequence(build: Callable[[Any], Any], item: Codec) -> Codec:
    if item is _SCALAR:
        return Codec(lambda value, ids: tuple(value), lambda data, ids: build(data))
    return Codec(
        lambda value, ids: tuple(map(item.pack, value, itertools.repeat(ids))),
        lambda data, ids: build([item.unpack(each, ids) for each in data]),
    )


def _row(build: Callable[[Any], Any], items: list[Codec]) -> Codec:
    if all(item is _SCALAR for item in items):
        return _sequence(build, _SCALAR)
    return Codec(
        lambda value, ids: tuple([c.pack(v, ids) for c, v in zip(items, value, strict=True)]),
        lambda data, ids: build([c.unpack(v, ids) for c, v in zip(items, data, strict=True)]),
    )


def _record(kind: type) -> Codec:
    whole = _fields_codec(kind, field_names(kind))
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    hashed = tuple(field.name for field in fields if field.metadata.get("hashed", True))
    if len(hashed) == len(fields):
        return whole
    part = _fields_codec(kind, hashed)
    return Codec(
        lambda record, ids: (part if type(ids) is ChecksumIds else whole).pack(record, ids),
        whole.unpack,
    )


def _fields_codec(kind: type, names: tuple[str, ...]) -> Codec:
    hints, items = typing.get_type_hints(kind), []
    for name in names:
        try:
            items.append(codec_for(hints[name]))
        except TetrisError as error:
            raise TetrisError(f"{kind.__name__}.{name}: {error}") from None
    row = _row(lambda values: kind(**dict(zip(names, values, strict=True))), items)
    if len(names) < 2:  # attrgetter would give no tuple.
        return Codec(lambda one, ids: row.pack([getattr(one, n) for n in names], ids), row.unpack)
    read = operator.attrgetter(*names)
    nested = [(place, item.pack) for place, item in enumerate(items) if item is not _SCALAR]

    def pack(record: Any, ids: Ids) -> tuple[Any, ...]:
        values = list(read(record))
        for place, convert in nested:
            values[place] = convert(values[place], ids)
        return tuple(values)

    return Codec(pack if nested else lambda record, ids: read(record), row.unpack)
