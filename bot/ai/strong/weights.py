"""The trained weights, in a NumPy archive that holds only arrays."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from bot.ai.strong.network import Floats, aligned

SHIPPED: Final = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    policy: Floats
    belief: Floats
    critic: Floats

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, allow_pickle=False, **self._asdict())

    @classmethod
    def load(cls, path: Path) -> Weights:
        with np.load(path, allow_pickle=False) as archive:
            return cls(*(_aligned_copy(archive[name]) for name in cls._fields))


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)


def _aligned_copy(values: Floats) -> Floats:
    copy = aligned(len(values))
    copy[:] = values
    return copy
