"""Backpropagation through a chain of layers, and the optimiser."""

from __future__ import annotations

from typing import Final

import numpy as np

from bot.ai.strong.network import Floats, Layer, aligned
from training import kernels

_MOMENTUM: Final = 0.9
_MEMORY: Final = 0.99
_DECAY: Final = 0.08
_NARROW: Final = 16


def initial_weights(layers: tuple[Layer, ...], rng: np.random.Generator) -> Floats:
    weights = aligned(layers[-1].end)
    for layer in layers:
        gain = 0.1 if layer.outputs < _NARROW else 1.4
        shape = (layer.inputs, layer.outputs)
        layer.matrix(weights)[:-1] = rng.normal(0, gain / layer.inputs**0.5, shape)
    return weights


def forward(layers: tuple[Layer, ...], weights: Floats, rows: Floats) -> Floats:
    """Fill in rows that start with their features, and return the last layer's outputs."""
    for layer in layers:
        matrix = layer.matrix(weights)
        np.matmul(rows[:, layer.source], matrix[:-1], out=rows[:, layer.result])
        floor = np.float32(0 if layer.rectified else -np.inf)
        kernels.add_bias(rows, layer.result.start, matrix[-1], floor)
    return rows[:, layers[-1].result]


def backward(
    layers: tuple[Layer, ...], weights: Floats, rows: Floats, slopes: Floats, gradient: Floats
) -> Floats:
    """Write these layers' part of `gradient`, and return the slopes at the first one's outputs."""
    for layer in reversed(layers):
        part = layer.matrix(gradient)
        part[-1] = 0
        kernels.gate(rows, layer.result.start, slopes, layer.rectified, part[-1])
        np.matmul(rows[:, layer.source].T, slopes, out=part[:-1])
        if layer is not layers[0]:
            slopes = np.dot(slopes, layer.matrix(weights)[:-1].T)
    return slopes


class Optimiser:
    """Climbs a gradient: Muon for the wide matrices, Adam for biases and narrow outputs."""

    def __init__(self, layers: tuple[Layer, ...], weights: Floats) -> None:
        self.layers = layers
        self.weights = weights
        self.gradient = np.zeros_like(weights)
        self.momentum = np.zeros_like(weights)
        self.power = np.zeros_like(weights)

    def arrays(self, name: str) -> dict[str, Floats]:
        """What a checkpoint needs, under names that start with `name`."""
        return {name: self.weights, f"{name}_momentum": self.momentum, f"{name}_power": self.power}

    def step(self, rate: float) -> None:
        self.momentum += (1 - _MOMENTUM) * (self.gradient - self.momentum)
        self.power += (1 - _MEMORY) * (self.gradient**2 + 1e-12 - self.power)
        change = np.divide(self.momentum, np.sqrt(self.power), dtype=np.float32)
        for layer in self.layers:
            if layer.outputs >= _NARROW:
                direction = _orthogonal(layer.matrix(self.momentum)[:-1])
                # The factor gives the step about the size of Adam's, so that one rate serves both.
                layer.matrix(change)[:-1] = 0.2 * max(direction.shape) ** 0.5 * direction
        self.weights += rate * (change - _DECAY * self.weights)


def _orthogonal(matrix: Floats) -> Floats:
    """The matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    result: Floats = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        gram = result @ result.T
        result = 3.4445 * result + (2.0315 * (gram @ gram) - 4.775 * gram) @ result
    return result
