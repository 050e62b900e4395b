"""The compiled parts of training."""

from __future__ import annotations

from numba import njit

from bot.ai.strong import compiler
from bot.ai.strong.network import Floats
from training import guessing, selfplay, sparring

compiler.register(guessing, selfplay, sparring)
_compile = njit(**compiler.OPTIONS, nogil=True)

play_rounds = _compile(selfplay.play_rounds)
guess_rounds = _compile(guessing.guess_rounds)
critic_errors = _compile(selfplay.critic_errors)
score_slopes = _compile(selfplay.score_slopes)
sum_by_choice = _compile(selfplay.sum_by_choice)


def _add_bias(rows: Floats, start: int, bias: Floats, floor: float) -> None:
    """Add a bias to each row from `start` on, and raise what is under `floor`."""
    for index in range(len(rows)):
        row = rows[index][start:]
        for unit in range(len(bias)):
            row[unit] = max(row[unit] + bias[unit], floor)


def _gate(rows: Floats, start: int, slopes: Floats, rectified: bool, total: Floats) -> None:
    """Zero the slopes of rectified units that were off, and add the rest into `total`."""
    for index in range(len(slopes)):
        row, slope = rows[index][start:], slopes[index]
        if rectified:
            for unit in range(len(total)):
                slope[unit] *= row[unit] > 0
        for unit in range(len(total)):
            total[unit] += slope[unit]


add_bias = _compile(_add_bias)
gate = _compile(_gate)
