"""The stages of a training run, and the settings of each step."""

from __future__ import annotations

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    """Everything that decides the weights. Steps are numbered from 1, through all three stages."""

    seed: int = 1
    steps: int = 16_000
    rounds: int = 192
    """In each batch."""
    belief_steps: int = 4_000
    """These come last, and teach the belief network to read the finished policy."""
    polish_steps: int = 16_000
    """These follow `steps`. Each takes two batches, since luck now hides what is left to learn."""

    @property
    def policy_steps(self) -> int:
        return self.steps + self.polish_steps

    @property
    def all_steps(self) -> int:
        return self.policy_steps + self.belief_steps

    def batches(self, number: int) -> int:
        return 1 if number <= self.steps else 2

    def warmth(self, number: int) -> float:
        """Falls from 1 to 0 over the last two fifths of `steps`, and again over the polish."""
        if number > self.steps:
            return (self.policy_steps - number + 1) / self.polish_steps
        return min((self.steps - number + 1) / (0.4 * self.steps), 1)

    def rate(self, number: int) -> float:
        if number > self.policy_steps:
            done = number - self.policy_steps
            return 0.01 * min(done / 50, 1 - (done - 1) / self.belief_steps)
        if number > self.steps:
            return 0.003 * min((number - self.steps) / 200, self.warmth(number))
        return 0.009 * min(number / 50, 1) * self.warmth(number) / math.sqrt(1 + number / 1000)

    def trace(self, number: int) -> float:
        """λ. The critic is trusted less once its errors matter more than luck does."""
        return 0.8 + 0.1 * min(number / 10_000, 1)

    def curiosity(self, number: int) -> float:
        """The weight of entropy."""
        return 0.005 + 0.007 * self.warmth(number)
