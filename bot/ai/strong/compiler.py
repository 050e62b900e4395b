"""Teaches Numba the plain functions of this package. Only `build` and training import it.

Numba's own matrix product needs SciPy, and calling NumPy's would take the GIL at every move, so a
layer is written here as vector instructions. It skips inputs that are zero, as most are.
"""

# Numba's own annotations do not cover calls to intrinsics.
# mypy: allow-untyped-calls, disable-error-code=call-arg

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, Final

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from bot.ai.strong import (
    belief,
    bits,
    critic,
    features,
    kernels,
    network,
    payoff,
    policy,
    rollouts,
    sampling,
    state,
)
from bot.ai.strong.network import Layer

OPTIONS: Final[Any] = {
    "_nrt": False,  # Nothing is allocated, so counting references would be pure cost.
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}

_FLOAT: Final = ir.FloatType()
_INDEX: Final = ir.IntType(64)
_BIT: Final = ir.IntType(1)
_FAST: Final = ("contract",)
_MOST_SUMS: Final = 192 if "+avx512f" in kernels.processor().features else 96
"""Running sums that stay in registers: twelve vectors of them."""
_replaced: Final[set[Callable[..., Any]]] = set()


def register(*modules: ModuleType) -> None:
    """Let compiled code call the functions that these modules define."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _replaced:
                register_jitable(**OPTIONS)(function)


def replace(function: Callable[..., Any], twin: Callable[..., Any]) -> None:
    """Compile calls to `function` as calls to `twin`. `register` then passes over it."""
    _replaced.add(function)
    overload(function, jit_options=OPTIONS, strict=False)(lambda *_: twin)


def replace_layers(function: Callable[..., None], layers: tuple[Layer, ...]) -> None:
    """Compile `function(weights, row)` as these layers."""

    @intrinsic
    def run(_: Any, weights: Any, row: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            weights_at, row_at = (
                context.make_array(kind)(context, builder, value).data
                for kind, value in zip(signature.args, arguments, strict=True)
            )
            for layer in layers:
                for block in _blocks(layer.outputs):
                    _emit_block(builder, layer, block, weights_at, row_at)

        contiguous = weights.layout == row.layout == "C"
        return (types.void(weights, row), emit) if contiguous else None

    replace(function, lambda weights, row: run(weights, row))


def _vector_at(builder: Any, floats: Any, index: int, width: int) -> Any:
    place = builder.gep(floats, [_INDEX(index)])
    return builder.bitcast(place, ir.VectorType(_FLOAT, width).as_pointer())


def _blocks(outputs: int) -> list[range]:
    """A layer's outputs, in the fewest equal blocks that are each at most `_MOST_SUMS` wide."""
    size = outputs // math.ceil(outputs / _MOST_SUMS)
    return [range(first, first + size) for first in range(0, outputs, size)]


def _emit_block(builder: Any, layer: Layer, block: range, weights: Any, row: Any) -> None:
    # One sum for each cache line of outputs. LLVM takes a single wider vector apart.
    lanes = min(network.LANES, layer.outputs)
    vector = ir.VectorType(_FLOAT, lanes)

    def load(floats: Any, index: int, width: int = lanes) -> Any:
        return builder.load(_vector_at(builder, floats, index, width), align=4)

    sums = {}
    for at in block[::lanes]:
        total = load(weights, layer.offset + layer.inputs * layer.outputs + at)
        if layer.adds:
            total = builder.fadd(total, load(row, layer.result.start + at))
        sums[at] = _variable(builder, total)
    for first in range(0, layer.inputs, 64):
        inputs = load(row, layer.start + first, min(64, layer.inputs - first))
        with _each_nonzero(builder, inputs) as place:
            index = builder.add(place, _INDEX(first))
            value = builder.load(builder.gep(row, [builder.add(index, _INDEX(layer.start))]))
            single = builder.insert_element(vector(None), value, _INDEX(0))
            everywhere = ir.VectorType(ir.IntType(32), lanes)(None)
            spread = builder.shuffle_vector(single, single, everywhere)
            line = builder.gep(weights, [builder.mul(index, _INDEX(layer.outputs))])
            for at, running in sums.items():
                product = builder.fmul(spread, load(line, layer.offset + at), flags=_FAST)
                builder.store(builder.fadd(builder.load(running), product, flags=_FAST), running)
    for at, running in sums.items():
        total, zero = builder.load(running), vector(None)
        if layer.rectified:
            total = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
        builder.store(total, _vector_at(builder, row, layer.result.start + at, lanes), align=4)


@contextmanager
def _each_nonzero(builder: Any, values: Any) -> Iterator[Any]:
    """A loop over the places of a vector that are not zero."""
    nonzero = builder.fcmp_ordered("!=", values, values.type(None))
    mask = builder.zext(builder.bitcast(nonzero, ir.IntType(values.type.count)), _INDEX)
    pending, turns = _variable(builder, mask), builder.ctpop(mask)
    counter = _variable(builder, _INDEX(0))
    test, body, end = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    builder.position_at_end(test)
    builder.cbranch(builder.icmp_signed("<", builder.load(counter), turns), body, end)
    builder.position_at_end(body)
    left = builder.load(pending)
    builder.store(builder.and_(left, builder.sub(left, _INDEX(1))), pending)
    yield builder.cttz(left, _BIT(1))
    builder.store(builder.add(builder.load(counter), _INDEX(1), flags=["nsw"]), counter)
    builder.branch(test)
    builder.position_at_end(end)


def _variable(builder: Any, value: Any) -> Any:
    with builder.goto_entry_block():  # LLVM moves only the entry block's variables to registers.
        variable = builder.alloca(value.type)
    builder.store(value, variable)
    return variable


@intrinsic
def _count(_: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def _highest(_: Any, cards: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.sub(_INDEX(63), builder.ctlz(values[0], _BIT(0)))

    return types.int64(types.int64), emit


@intrinsic
def _put(_: Any, row: Any, at: Any, values: Any) -> Any:
    """`features.put` in straight code. Numba would loop, with a jump for each value."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        start = context.make_array(row)(context, builder, arguments[0]).data
        first = builder.gep(start, [arguments[1]])
        for place, kind in enumerate(values):
            value = builder.extract_value(arguments[2], place)
            single = context.cast(builder, value, kind, types.float32)
            builder.store(single, builder.gep(first, [_INDEX(place)]))
        return builder.add(arguments[1], _INDEX(len(values)))

    return (types.int64(row, types.int64, values), emit) if row.layout == "C" else None


replace(features.put, lambda row, at, values: _put(row, at, values))
replace(bits.count, lambda cards: _count(cards))
replace(bits.highest, lambda cards: _highest(cards))
replace_layers(network.run_position, network.POSITION_LAYERS)
replace_layers(network.run_card, network.CARD_LAYERS)
replace_layers(network.run_belief, network.BELIEF_LAYERS)
replace_layers(network.run_critic, network.CRITIC_LAYERS)
register(bits, state, payoff, features, policy, critic, belief, sampling, rollouts)
