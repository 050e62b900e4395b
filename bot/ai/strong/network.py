"""The network's shape. Its weights are one flat array, and its workings are rows of another.

A position's row is its features and then each layer's output. So is a card's row, whose first layer
also takes the position's last output. The last number in a card's row is the card's score.
"""

from __future__ import annotations

import math
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

LANES: Final = 16
"""Floats in a cache line. Rows that straddle lines take twice as long to load."""


class Layer(NamedTuple):
    """A dense layer that reads a row from `start` and writes just after its inputs."""

    offset: int
    start: int
    inputs: int
    outputs: int
    rectified: bool
    adds: bool
    """Whether what the row holds at the outputs already is added in."""

    @property
    def source(self) -> slice:
        return slice(self.start, self.start + self.inputs)

    @property
    def result(self) -> slice:
        return slice(self.source.stop, self.source.stop + self.outputs)

    @property
    def end(self) -> int:
        return self.offset + padded((self.inputs + 1) * self.outputs)

    def matrix(self, weights: Floats) -> Floats:
        """A row for each input, and then the bias."""
        size = (self.inputs + 1) * self.outputs
        return weights[self.offset : self.offset + size].reshape(-1, self.outputs)


def padded(size: int) -> int:
    return -(-size // LANES) * LANES


def chain(offset: int, widths: tuple[int, ...], *, adds: bool = False) -> tuple[Layer, ...]:
    """Layers from one width to the next. All but the last are rectified."""
    layers = []
    for index in range(len(widths) - 1):
        start, hidden = sum(widths[:index]), index < len(widths) - 2
        inputs, outputs = widths[index : index + 2]
        layers.append(Layer(offset, start, inputs, outputs, hidden, adds and not index))
        offset = layers[-1].end
    return tuple(layers)


def aligned(*shape: int) -> Floats:
    """Zeros that start on a cache line."""
    size = math.prod(shape)
    memory = np.zeros(size + LANES, np.float32)
    skip = -memory.ctypes.data // 4 % LANES
    return memory[skip : skip + size].reshape(shape)


POSITION_FEATURES: Final = 192
CARD_FEATURES: Final = 48
CONTEXT: Final = 64
POSITION_LAYERS: Final = chain(0, (POSITION_FEATURES, 192, 128, CONTEXT))
CARD_LAYERS: Final = chain(POSITION_LAYERS[-1].end, (CARD_FEATURES, CONTEXT, 48, 1), adds=True)
WEIGHTS: Final = CARD_LAYERS[-1].end
CONTEXT_AT: Final = POSITION_LAYERS[-1].result.start
SCORE_AT: Final = CARD_LAYERS[-1].result.start
POSITION_ROW: Final = CONTEXT_AT + CONTEXT
CARD_ROW: Final = padded(SCORE_AT + 1)

# A second, small network says how likely a seat is to hold a card.
BELIEF_LAYERS: Final = chain(0, (64, 64, 48, 1))
BELIEF_AT: Final = BELIEF_LAYERS[-1].result.start
BELIEF_ROW: Final = padded(BELIEF_AT + 1)

# A third, the critic, has an output for each of six seats, from the seat on turn leftwards.
CRITIC_FEATURES: Final = 256
CRITIC_LAYERS: Final = chain(0, (CRITIC_FEATURES, 192, 96, 6))
CRITIC_AT: Final = CRITIC_LAYERS[-1].result.start
CRITIC_ROW: Final = padded(CRITIC_LAYERS[-1].result.stop)


def run_layers(layers: tuple[Layer, ...], weights: Floats, row: Floats) -> None:
    for layer in layers:
        matrix = layer.matrix(weights)
        # Not `@`: BLAS would wake a thread on every core for a few microseconds of work.
        result = np.einsum("i,io->o", row[layer.source], matrix[:-1]) + matrix[-1]
        if layer.adds:
            result += row[layer.result]
        row[layer.result] = np.maximum(result, 0) if layer.rectified else result


def run_position(weights: Floats, row: Floats) -> None:
    run_layers(POSITION_LAYERS, weights, row)


def run_card(weights: Floats, row: Floats) -> None:
    run_layers(CARD_LAYERS, weights, row)


def run_belief(weights: Floats, row: Floats) -> None:
    run_layers(BELIEF_LAYERS, weights, row)


def run_critic(weights: Floats, row: Floats) -> None:
    run_layers(CRITIC_LAYERS, weights, row)
