"""A network of one hidden layer, written as vector instructions so that it stays in registers.

Its weights are a row for each input, and last a row that sums the units. No step is fused or
reordered, so every processor gives the same result.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic
from numpy.typing import NDArray

UNITS = 32
Weights: TypeAlias = NDArray[np.float32]
Inputs: TypeAlias = tuple[float, ...]
Sums: TypeAlias = tuple[float, ...]  # One for each unit.

_SUMS = numba.types.UniTuple(numba.float32, UNITS)  # type: ignore[no-untyped-call]
_ROW = ir.VectorType(ir.FloatType(), UNITS)
_index = ir.IntType(32)


def _row(builder: Any, weights: Any, number: int) -> Any:
    rows = builder.bitcast(weights.data, _ROW.as_pointer())
    return builder.load(builder.gep(rows, [_index(number)]), align=4)


def _vector(builder: Any, values: list[Any]) -> Any:
    vector = _ROW(None)
    for place, value in enumerate(values):
        vector = builder.insert_element(vector, value, _index(place))
    return vector


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_index, len(lanes))(lanes))


def _add(context: Any, builder: Any, sums: Any, weights: Any, first: int, inputs: Any) -> Any:
    """`inputs` is a tuple with its types, and has the rows from `first`."""
    values, kinds = inputs
    for place, kind in enumerate(kinds):
        value = context.cast(builder, builder.extract_value(values, place), kind, numba.float32)
        spread = _lanes(builder, _vector(builder, [value]), [0] * UNITS)
        sums = builder.fadd(sums, builder.fmul(spread, _row(builder, weights, first + place)))
    return sums


def _begin(_context: Any, weights: Any, inputs: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = context.make_array(signature.args[0])(context, builder, arguments[0])
        sums = _add(context, builder, _ROW(None), rows, 0, (arguments[1], signature.args[1]))
        each = [builder.extract_element(sums, _index(unit)) for unit in range(UNITS)]
        return context.make_tuple(builder, _SUMS, each)

    return _SUMS(weights, inputs), generate


def _finish(_context: Any, weights: Any, begun: Any, inputs: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = context.make_array(signature.args[0])(context, builder, arguments[0])
        sums = _vector(builder, [builder.extract_value(arguments[1], it) for it in range(UNITS)])
        sums = _add(context, builder, sums, rows, 0, (arguments[2], signature.args[2]))
        fired = builder.select(builder.fcmp_ordered(">", sums, _ROW(None)), sums, _ROW(None))
        total, width = builder.fmul(fired, _row(builder, rows, len(inputs))), UNITS
        while width := width // 2:
            halves = (_lanes(builder, total, [*range(at, at + width)]) for at in (0, width))
            total = builder.fadd(*halves)
        return builder.fpext(builder.extract_element(total, _index(0)), ir.DoubleType())

    return numba.float64(weights, begun, inputs), generate


# The sums from inputs that several choices share, and then one choice's output from the rest.
begin = cast(Callable[[Weights, Inputs], Sums], intrinsic(_begin))
finish = cast(Callable[[Weights, Sums, Inputs], float], intrinsic(_finish))
