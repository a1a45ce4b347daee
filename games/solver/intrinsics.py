"""Three small functions that Numba lacks or compiles poorly, each in Python and in LLVM."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeVar

from numba import types
from numba.core.cgutils import false_bit
from numba.extending import lower_builtin, type_callable

Function = TypeVar("Function", bound=Callable[..., int])

NO_BIT = 64


def _compiled_as(emit: Callable[..., Any], *parameters: Any) -> Callable[[Function], Function]:
    """In compiled code, replace the function with the instructions that `emit` builds."""

    def register(function: Function) -> Function:
        def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return emit(builder, *values)

        typers = (lambda value: types.int64, lambda left, right: types.int64)
        type_callable(function)(lambda _context: typers[len(parameters) - 1])
        lower_builtin(function, *parameters)(lower)  # type: ignore[no-untyped-call]
        return function

    return register


def _emit_count(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


def _emit_lowest(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, false_bit)


def _emit_dot(builder: Any, left: Any, right: Any) -> Any:
    products = (
        builder.mul(builder.extract_value(left, index), builder.extract_value(right, index))
        for index in range(len(left.type))
    )
    return reduce(builder.add, products)


@_compiled_as(_emit_count, types.int64)
def count(bits: int) -> int:
    return bits.bit_count()


@_compiled_as(_emit_lowest, types.int64)
def lowest(bits: int) -> int:
    """The place of the lowest bit that is set, or NO_BIT."""
    return (bits & -bits).bit_length() - 1 if bits else NO_BIT


@_compiled_as(_emit_dot, types.BaseTuple, types.BaseTuple)
def dot(left: tuple[int, ...], right: tuple[int, ...]) -> int:
    """Unrolled: Numba compiles a loop over a tuple to a slow jump table."""
    return sum(a * b for a, b in zip(left, right, strict=True))
