"""`Cells`: a set of a 10-wide board's cells, which the kernel holds in one vector register.

A lane is a column, with a bit for each of 32 rows. `&`, `|`, `^` and `~` work as on any set of
bits, and `<<` and `>>` move the cells up and down. The lanes past the board are always empty.
LLVM splits each operation as the processor needs, so all this runs on any machine.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH, LANES, ROWS = 10, 16, 32

Cells: TypeAlias = Any

_LANE, _NUMBER = ir.IntType(ROWS), ir.IntType(64)
_VECTOR = ir.VectorType(_LANE, LANES)
_INSIDE = _VECTOR([-1] * WIDTH + [0] * (LANES - WIDTH))
_NOTHING = _VECTOR([0] * LANES)


class _CellsType(types.Type):
    """numba's name for the type."""


_CELLS, _INT = _CellsType("Cells"), types.int64


@register_model(_CellsType)  # type: ignore[no-untyped-call, untyped-decorator]
class _CellsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)  # type: ignore[no-untyped-call]


def _instruction(signature: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that makes a kernel's function of one that writes its LLVM instructions."""

    def decorate(write: Callable[..., Any]) -> Any:
        typed = signature, lambda context, builder, signature, values: write(builder, *values)
        by_count = (lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed)
        return intrinsic(by_count[len(signature.args) - 1])

    return decorate


def _in_every_lane(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_NOTHING, builder.trunc(number, _LANE), _LANE(0))
    return builder.shuffle_vector(first, first, _NOTHING)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}i{ROWS}")
    return builder.call(function, values)


def _reduced(builder: Any, operation: str, vector: Any) -> Any:
    return builder.zext(_call(builder, f"vector.reduce.{operation}", _LANE, vector), _NUMBER)


def _lanes_in_use(builder: Any, cells: Any) -> Any:
    is_used = builder.icmp_unsigned("!=", cells, _NOTHING)
    return builder.zext(builder.bitcast(is_used, ir.IntType(LANES)), _NUMBER)


@_instruction(_CELLS(_INT))
def whole_rows(builder: Any, rows: Any) -> Any:
    """Every cell of some rows, given as a bit for each."""
    return builder.and_(_in_every_lane(builder, rows), _INSIDE)


@_instruction(_CELLS(_INT))
def whole_columns(builder: Any, columns: Any) -> Any:
    """Every cell of some columns, given as a bit for each."""
    flags = builder.trunc(builder.and_(columns, _NUMBER((1 << WIDTH) - 1)), ir.IntType(LANES))
    return builder.sext(builder.bitcast(flags, ir.VectorType(ir.IntType(1), LANES)), _VECTOR)


@_instruction(_INT(_CELLS))
def columns_with(builder: Any, cells: Any) -> Any:
    """A bit for each column that has any of the cells."""
    return _lanes_in_use(builder, cells)


@_instruction(_INT(_CELLS))
def rows_with(builder: Any, cells: Any) -> Any:
    """A bit for each row that has any of the cells."""
    return _reduced(builder, "or", cells)


@_instruction(_INT(_CELLS))
def count(builder: Any, cells: Any) -> Any:
    """The number of cells."""
    return _reduced(builder, "add", _call(builder, "ctpop", _VECTOR, cells))


@_instruction(_CELLS(_CELLS))
def under(builder: Any, cells: Any) -> Any:
    """The cells, and every cell that is somewhere below one of them."""
    for step in (1, 2, 4, 8, 16):
        cells = builder.or_(cells, builder.lshr(cells, _VECTOR([step] * LANES)))
    return cells


@_instruction(_CELLS(_CELLS))
def over(builder: Any, cells: Any) -> Any:
    """The cells, and every cell that is somewhere above one of them."""
    return builder.or_(cells, builder.sub(_NOTHING, cells))


@_instruction(_CELLS(_CELLS, _INT))
def sideways(builder: Any, cells: Any, dx: Any) -> Any:
    """The cells moved to the right, or left if `dx` is negative. Any that pass a wall are lost."""
    distance = _in_every_lane(builder, dx)
    for step in (1, 2, 4, 8):  # LLVM can rotate lanes only by a distance that it knows.
        rotation = _VECTOR([(lane - step) % LANES for lane in range(LANES)])
        is_needed = builder.icmp_unsigned(
            "!=", builder.and_(distance, _VECTOR([step] * LANES)), _NOTHING
        )
        cells = builder.select(is_needed, builder.shuffle_vector(cells, cells, rotation), cells)
    return builder.and_(cells, _INSIDE)


def _address(context: Any, builder: Any, array: Any, values: Any) -> Any:
    start = context.make_array(array)(context, builder, values[0]).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), values[1:2])


def _load(typing: Any, array: Any, at: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values), align=4)

    return _CELLS(array, _INT), write


def _store(typing: Any, array: Any, at: Any, cells: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, values), align=4)

    return types.void(array, _INT, _CELLS), write


# `load(array, at)` and `store(array, at, cells)`, where each row of the array has `LANES` uint32s.
load: Any = intrinsic(_load)
store: Any = intrinsic(_store)


def _define(symbol: Any, signature: Any, write: Callable[..., Any]) -> None:
    """Give `Cells` one of Python's operators."""
    function = _instruction(signature)(write)
    if len(signature.args) == 1:
        overload(symbol)(lambda a: (lambda a: function(a)) if a == _CELLS else None)
    else:
        overload(symbol)(lambda a, b: (lambda a, b: function(a, b)) if a == _CELLS else None)


for _symbol, _name in (("and_", "and_"), ("iand", "and_"), ("or_", "or_"), ("ior", "or_")):
    _define(getattr(operator, _symbol), _CELLS(_CELLS, _CELLS), getattr(ir.IRBuilder, _name))
_define(operator.xor, _CELLS(_CELLS, _CELLS), ir.IRBuilder.xor)
_define(operator.invert, _CELLS(_CELLS), lambda builder, cells: builder.xor(cells, _INSIDE))
_define(operator.lshift, _CELLS(_CELLS, _INT), lambda b, c, n: b.shl(c, _in_every_lane(b, n)))
_define(operator.rshift, _CELLS(_CELLS, _INT), lambda b, c, n: b.lshr(c, _in_every_lane(b, n)))
