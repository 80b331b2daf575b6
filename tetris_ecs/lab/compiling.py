"""How kernels are compiled by numba, and the few instructions that it has no function for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def compiling(**options: Any) -> Callable[[Function], Function]:
    """A decorator. What it compiles lets go of the interpreter's lock."""
    decorator = numba.njit(nogil=True, error_model="numpy", **options)
    return cast(Callable[[Function], Function], decorator)


def compiled(function: Function) -> Function:
    """Compiled on its first call, and kept on the disk for the next program."""
    return compiling(cache=True)(function)


def _bit_count(typing: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


def _bit_length(typing: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zeros = builder.ctlz(values[0], context.get_constant(numba.boolean, False))
        return builder.sub(context.get_constant(numba.int64, 64), zeros)

    return numba.int64(numba.int64), build


def _spread_bits(typing: Any, cells: Any, at: Any, bits: Any, count: Any) -> Any:
    if not isinstance(count, numba.types.IntegerLiteral):
        return None

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        size = count.literal_value
        low = builder.trunc(values[2], ir.IntType(size))
        spread = builder.zext(
            builder.bitcast(low, ir.VectorType(ir.IntType(1), size)),
            ir.VectorType(ir.IntType(8), size),
        )
        start = builder.gep(
            context.make_array(cells)(context, builder, values[0]).data, values[1:2]
        )
        builder.store(spread, builder.bitcast(start, spread.type.as_pointer()), align=1)

    return numba.void(cells, numba.int64, numba.int64, count), build


def _prefetch(typing: Any, array: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        byte, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        start = builder.bitcast(context.make_array(array)(context, builder, values[0]).data, byte)
        kind = ir.FunctionType(ir.VoidType(), [byte, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [builder.gep(start, values[1:]), flag(0), flag(3), flag(1)])

    return numba.void(array, numba.int64), build


# As Python's own `int.bit_count` and `int.bit_length`, each in one instruction.
bit_count = cast(Callable[[int], int], intrinsic(_bit_count))
bit_length = cast(Callable[[int], int], intrinsic(_bit_length))
# `cells[at + n] = bits >> n & 1` for each n below a constant count, in a few instructions for all.
spread_bits = cast(
    Callable[[Any, int, int, int], None], intrinsic(prefer_literal=True)(_spread_bits)
)
# Start to bring this byte of an array into the processor's cache. It may lie past the end.
prefetch = cast(Callable[[Any, int], None], intrinsic(_prefetch))
