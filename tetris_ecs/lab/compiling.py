"""How kernels are compiled by numba, and the few instructions that it has no function for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def compiling(**options: bool) -> Callable[[Function], Function]:
    """A decorator. What it compiles lets go of the interpreter's lock."""
    return cast(Any, numba.njit(nogil=True, error_model="numpy", **options))  # type: ignore[no-any-return]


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


def _copy_bytes(typing: Any, target: Any, source: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        to, start = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, values, strict=True)
        )
        cgutils.raw_memcpy(builder, to.data, start.data, to.nitems, to.itemsize)

    return numba.void(target, source), build


# As Python's own `int.bit_count` and `int.bit_length`, each in one instruction.
bit_count = cast(Callable[[int], int], intrinsic(_bit_count))
bit_length = cast(Callable[[int], int], intrinsic(_bit_length))
# As `target[:] = source` for contiguous arrays of one shape, which numba does a cell at a time.
copy_bytes = cast(Callable[[Any, Any], None], intrinsic(_copy_bytes))
