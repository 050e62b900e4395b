"""Expert's choice: the network's liking, corrected by trials where the network is unsure."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from bot.ai.strong.opinion import Liking
from bot.ai.strong.rollouts import UTILITY
from bot.ai.strong.trials import Trials
from bot.engine import SeatView

_DEALS: Final = 48


def search(view: SeatView, liking: Liking, seed: int, effort: float) -> int:
    best = max(liking.values())
    choices = [choice for choice, value in liking.items() if value > best - 5][:3]
    if len(choices) == 1:
        return choices[0]
    deals = math.ceil(_DEALS * effort)
    means = Trials(view, seed).run(choices, deals)[UTILITY].mean(axis=1)
    return choices[int(np.argmax(means + 12 / deals * np.array([liking[c] for c in choices])))]
