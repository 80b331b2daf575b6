"""Helpers that compile kernels with numba, and the few instructions that it has no function for."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
Field = tuple[str, Any, tuple[int, ...]]

CACHE_LINE = 64
# A kernel makes no array, so it is compiled without numba's counting of references to them.
_PART = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: Function, **options: Any) -> Function:
    """The function, compiled on its first call and cached on the disk for the next program.

    It releases the GIL. `options` are numba's.
    """
    options |= {"nogil": True, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:
        # numba found no folder to write in, as in a read-only container, so each program compiles
        # its own. A shared temporary folder would not do: anyone could leave code there to be run.
        return cast(Function, numba.njit(**options)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on the disk, with all that it calls."""
    return compiled(function, _nrt=False, no_cfunc_wrapper=True)


def inner(function: Function) -> Function:
    """Mark a function that only the kernel calls."""
    return register_jitable(**_PART)(function)


def inlined(function: Function) -> Function:
    """Mark a function to be copied into its callers, since it is small or runs on every step."""
    return register_jitable(forceinline=True, **_PART)(function)


def pasted(function: Function) -> Function:
    """Mark a large function with one caller, to be compiled only as a part of that.

    numba optimises each function with all that it calls, so every level of calls costs that again.
    """
    return register_jitable(inline="always", **_PART)(function)


def fields(kind: Any, names: str, *shape: int) -> list[Field]:
    """Fields of a record type, one for each of `names`, all of one kind and shape."""
    return [(name, kind, shape) for name in names.split()]


def source_field(files: Iterable[Path]) -> list[Field]:
    """A field that is named after a hash of these source files.

    numba's cache notices a change to the file of a function, but not to the files of those that it
    calls. It does notice a change of type.
    """
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return fields(np.bool_, f"compiled_from_{digest[:16]}")


def in_cache_lines(listed: list[Field]) -> np.dtype[Any]:
    """A record type that is padded to an odd number of cache lines.

    One field of many such records is then spread over the whole cache.
    """
    size = np.dtype(listed, align=True).itemsize
    spare = (-(-size // CACHE_LINE) | 1) * CACHE_LINE - size
    return np.dtype([*listed, *fields(np.int64, "spare", spare // 8 or 16)], align=True)


def aligned_records(count: int, kind: np.dtype[Any]) -> Any:
    """An array of zeroed records, which begins on a line of the processor's cache."""
    room = np.zeros(count * kind.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(count, kind, room, -room.ctypes.data % CACHE_LINE)


def unchecked(function: Any, *examples: object) -> Callable[..., Any]:
    """A function's compiled code for arguments like these. It must be given no other types.

    numba's usual check of each argument's type takes as long as a tick of fifty boards.
    """
    return cast(Callable[..., Any], function.compile(tuple(map(numba.typeof, examples))))


def _bit_count(typing: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


def _bit_length(typing: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zeros = builder.ctlz(values[0], context.get_constant(numba.boolean, False))
        return builder.sub(context.get_constant(numba.int64, 64), zeros)

    return numba.int64(numba.int64), build


def _spread_bits(typing: Any, cells: Any, at: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        spread = builder.zext(
            builder.bitcast(values[2], ir.VectorType(ir.IntType(1), 64)),
            ir.VectorType(ir.IntType(8), 64),
        )
        start = builder.gep(
            context.make_array(cells)(context, builder, values[0]).data, values[1:2]
        )
        builder.store(spread, builder.bitcast(start, spread.type.as_pointer()), align=1)

    return numba.void(cells, numba.int64, numba.int64), build


def _prefetch(typing: Any, array: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        byte, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        start = builder.bitcast(context.make_array(array)(context, builder, values[0]).data, byte)
        kind = ir.FunctionType(ir.VoidType(), [byte, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [builder.gep(start, values[1:]), flag(0), flag(3), flag(1)])

    return numba.void(array, numba.int64), build


def _opaque(typing: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [values[0].type])
        return builder.asm(kind, "", "=r,0", values, side_effect=False)

    return number(number), build


# As Python's own `int.bit_count` and `int.bit_length`, each in one instruction.
bit_count = cast(Callable[[int], int], intrinsic(_bit_count))
bit_length = cast(Callable[[int], int], intrinsic(_bit_length))
# `cells[at + n] = bits >> n & 1` for each n below 64, in a few instructions for all.
spread_bits = cast(Callable[[Any, int, int], None], intrinsic(_spread_bits))
# Returns its argument, but hides that from the optimiser. Otherwise the compiler turns a sum back
# into a branch, which the processor may mispredict, or steps an address for each use of a loop's
# index, however rare.
opaque = cast(Callable[[int], int], intrinsic(_opaque))
# Start to bring this byte of an array into the processor's cache. It may lie past the end.
prefetch = cast(Callable[[Any, int], None], intrinsic(_prefetch))
