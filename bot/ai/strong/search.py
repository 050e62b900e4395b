"""Expert's choice: the network's liking, corrected by trials where the network is unsure."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from bot.ai.strong.network import Floats
from bot.ai.strong.opinion import Liking
from bot.ai.strong.trials import Trials
from bot.engine import SeatView

_PLAYS: Final = 2800
"""The deals for each choice, times the cards left. A short round is cheap, so it gets more."""
_MOST_DEALS: Final = 144
_MOST_CHOICES: Final = 6
_DOUBT: Final = (3.5, 22.0)
"""How far under the best a choice may be liked and still be tried, early and late in a round.

Late trials are cheap and exact, and late is where the network overlooks things.
"""
_LIKING_POINTS: Final = 0.06
_LIKING_DEALS: Final = 2.0
"""A unit of liking is worth a little outright, and more the fewer deals speak against it."""
_HOPE: Final = 0.7
"""A choice that trails by more standard errors than this at half time is dropped."""


def search(view: SeatView, liking: Liking, seed: int, effort: float) -> int:
    """The best choice. How many deals are sampled depends on the view and `effort`, not on time."""
    deck = len(view.rules.deck)
    doubt = _DOUBT[0] + (_DOUBT[1] - _DOUBT[0]) * view.cards_played / deck
    least = max(liking.values()) - doubt
    choices = [choice for choice, value in liking.items() if value > least][:_MOST_CHOICES]
    if len(choices) == 1 or view.is_settled:
        return choices[0]
    half = math.ceil(effort * min(_PLAYS / (deck - view.cards_played), _MOST_DEALS) / 2)
    trials, likings = Trials(view, seed), np.array([liking[choice] for choice in choices])

    def merits(results: Floats, likings: Floats) -> Floats:
        weight = _LIKING_POINTS + _LIKING_DEALS / results.shape[1]
        return np.asarray(results.mean(axis=1) + weight * likings)

    first = trials.utilities(choices, half)
    merit = merits(first, likings)
    # A few deals can miss a rare swing, so no variance is taken to be zero.
    errors = np.sqrt(((first - first[merit.argmax()]).var(axis=1) + 1) / half)
    kept = np.flatnonzero(merit.max() - merit < _HOPE * errors)
    if len(kept) > 1:
        second = trials.utilities([choices[place] for place in kept], half)
        merit[kept] = merits(np.hstack([first[kept], second]), likings[kept])
    return choices[int(kept[merit[kept].argmax()])]
