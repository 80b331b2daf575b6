"""`Lanes`: several integers that compiled code works on at once, with SIMD instructions.

They take Python's operators, lane by lane, and a plain integer stands for itself in every lane. A
comparison gives 1 or 0, and `>>` shifts zeros in. LLVM splits them to suit the processor, so the
results are the same on any.
"""

# numba's interface for new types has no annotations.
# mypy: disable-error-code="no-untyped-call"

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES_BYTES = 64
WORD_LANES = LANES_BYTES // 8  # How many `int64` one `Lanes` holds.


class Lanes(types.Type):
    """The numba type of a vector of signed integers of one size."""

    def __init__(self, element: Any) -> None:
        self.element = element
        count = 8 * LANES_BYTES // element.bitwidth
        self.vector = ir.VectorType(ir.IntType(element.bitwidth), count)
        super().__init__(f"Lanes({element})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, kind.vector)


def _as_lanes(context: Any, builder: Any, value: Any, given: Any, kind: Lanes) -> Any:
    """A value that is `Lanes` already, or else an integer copied into every lane."""
    if isinstance(given, Lanes):
        return value
    number, index = context.cast(builder, value, given, kind.element), ir.IntType(32)
    first = builder.insert_element(kind.vector(None), number, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, kind.vector.count)(None))


def _define(function: Any, instruction: Callable[[Any, Any, Any], Any]) -> None:
    """Let a function of two values take `Lanes`, on either side or on both."""

    def typer(one: Any, other: Any) -> Any:
        return next((each for each in (one, other) if isinstance(each, Lanes)), None)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs, kind = zip(values, signature.args, strict=True), signature.return_type
        return instruction(builder, *(_as_lanes(context, builder, *each, kind) for each in pairs))

    type_callable(function)(lambda context: typer)
    for kinds in (Lanes, Lanes), (Lanes, types.Integer), (types.Integer, Lanes):
        lower_builtin(function, *kinds)(build)


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, one, other: builder.zext(builder.icmp_signed(sign, one, other), one.type)


def _choice(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, *both: builder.select(builder.icmp_signed(sign, *both), *both)


def lowest(one: Any, other: Any) -> Any:
    """The lower of two values, in each lane. Only compiled code can call it."""


def highest(one: Any, other: Any) -> Any:
    """The higher of two values, in each lane. Only compiled code can call it."""


_INSTRUCTIONS = {"and": "and_", "or": "or_", "lshift": "shl", "rshift": "lshr"}
for _name in ("add", "sub", "mul", "xor", *_INSTRUCTIONS):
    for _form in (f"__{_name}__", f"__i{_name}__"):
        _define(getattr(operator, _form), getattr(ir.IRBuilder, _INSTRUCTIONS.get(_name, _name)))
_define(operator.eq, _comparison("=="))
_define(operator.le, _comparison("<="))
_define(lowest, _choice("<"))
_define(highest, _choice(">"))


def _address(context: Any, builder: Any, array: Any, values: Any, vector: Any) -> Any:
    start = builder.gep(context.make_array(array)(context, builder, values[0]).data, values[1:2])
    return builder.bitcast(start, vector.as_pointer())


def _load(typing: Any, array: Any, at: Any) -> Any:
    kind = Lanes(array.dtype)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values, kind.vector), align=1)

    return kind(array, types.int64), build


def _store(typing: Any, array: Any, at: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = ir.VectorType(context.get_data_type(array.dtype), lanes.vector.count)
        if isinstance(array.dtype, types.Float):  # Most processors convert only from 32 bits.
            narrow = ir.VectorType(ir.IntType(32), vector.count)
            resize = builder.trunc if lanes.element.bitwidth > 32 else builder.sext
            converted = builder.sitofp(resize(values[2], narrow), vector)
        else:
            converted = builder.trunc(values[2], vector)
        builder.store(converted, _address(context, builder, array, values, vector), align=1)

    return types.void(array, types.int64, lanes), build


def _repeated(typing: Any, number: Any) -> Any:
    kind = Lanes(types.unliteral(number))

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_lanes(context, builder, values[0], kind.element, kind)

    return kind(kind.element), build


def _flags(builder: Any, value: Any) -> Any:
    """An integer with a bit for each lane that is not 0."""
    flags = builder.icmp_signed("!=", value, value.type(None))
    return builder.bitcast(flags, ir.IntType(value.type.count))


def _has_any(typing: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flags = _flags(builder, values[0])
        return builder.icmp_unsigned("!=", flags, flags.type(0))

    return types.boolean(lanes), build


def _used_lanes(typing: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(_flags(builder, values[0]), ir.IntType(64))

    return types.int64(lanes), build


def _only_lanes(typing: Any, lanes: Any, wanted: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        count = lanes.vector.count
        flags = builder.trunc(values[1], ir.IntType(count))
        flags = builder.bitcast(flags, ir.VectorType(ir.IntType(1), count))
        return builder.select(flags, values[0], lanes.vector(None))

    return lanes(lanes, types.int64), build


def _rotated(typing: Any, lanes: Any, distance: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value, vector = values[0], lanes.vector
        distances = _as_lanes(context, builder, values[1], types.int64, lanes)
        # LLVM can rotate only by a distance that it knows, so each power of two is tried.
        for step in (1 << power for power in range(vector.count.bit_length() - 1)):
            sources = [(lane - step) % vector.count for lane in range(vector.count)]
            order = ir.VectorType(ir.IntType(32), vector.count)(sources)
            has_step = builder.and_(distances, vector([step] * vector.count))
            is_needed = builder.icmp_signed("!=", has_step, vector(None))
            value = builder.select(is_needed, builder.shuffle_vector(value, value, order), value)
        return value

    return lanes(lanes, types.int64), build


def _call_llvm(builder: Any, name: str, *values: Any, result: Any = None) -> Any:
    vector = values[0].type
    kind = ir.FunctionType(result or vector, [each.type for each in values])
    name = f"llvm.{name}.v{vector.count}{vector.element}"
    return builder.call(get_or_insert_function(builder.module, kind, name), values)


def _reduction(operation: str) -> Callable[[Any], int]:
    def typed(typing: Any, lanes: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            name, element = f"vector.reduce.{operation}", lanes.vector.element
            return builder.zext(_call_llvm(builder, name, *values, result=element), ir.IntType(64))

        return types.int64(lanes), build

    return cast(Callable[[Any], int], intrinsic(typed))


def _bit_counts(typing: Any, lanes: Any) -> Any:
    return lanes(lanes), lambda context, builder, _, values: _call_llvm(builder, "ctpop", *values)


def _bit_lengths(typing: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zeros = _call_llvm(builder, "ctlz", values[0], ir.IntType(1)(0))
        return builder.sub(lanes.vector([lanes.element.bitwidth] * lanes.vector.count), zeros)

    return lanes(lanes), build


# `load(array, at)` is the items from `at` on, and `store(array, at, lanes)` writes them, converted
# to the array's type. The array must be contiguous, and neither checks its length.
load = cast(Callable[[Any, int], Any], intrinsic(_load))
store = cast(Callable[[Any, int, Any], None], intrinsic(_store))
# One number in every lane. The lanes are of that number's size.
repeated = cast(Callable[[Any], Any], intrinsic(_repeated))
# Whether any lane is not 0.
has_any = cast(Callable[[Any], bool], intrinsic(_has_any))
# As `int.bit_count` and `int.bit_length`, in each lane.
bit_counts = cast(Callable[[Any], Any], intrinsic(_bit_counts))
bit_lengths = cast(Callable[[Any], Any], intrinsic(_bit_lengths))
# The sum of the lanes, and the bits that are set in any of them. Neither is ever negative.
total, all_bits = _reduction("add"), _reduction("or")
# A bit for each lane that is not 0.
used_lanes = cast(Callable[[Any], int], intrinsic(_used_lanes))
# `only_lanes(lanes, bits)` has 0 in each lane whose bit is not set.
only_lanes = cast(Callable[[Any, int], Any], intrinsic(_only_lanes))
# `rotated(lanes, n)` has each value `n` lanes further on, and the last ones come round.
rotated = cast(Callable[[Any, int], Any], intrinsic(_rotated))
