"""The bare network's liking for each card or pass."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, TypeAlias

import numpy as np

from bot.ai.strong import state as st
from bot.ai.strong.bits import count, lowest, unpack
from bot.ai.strong.kernels import compiled, is_warm
from bot.ai.strong.network import CARD_ROW, POSITION_ROW, SCORE_AT, aligned
from bot.ai.strong.policy import score_cards
from bot.ai.strong.state import State
from bot.ai.strong.weights import shipped
from bot.engine import PASS_SIZE

Liking: TypeAlias = dict[int, float]
"""Log probabilities by choice, best first. A choice is a set of one card, or of three to pass."""

Scorer: TypeAlias = Callable[..., None]
"""`score_cards`, plain or compiled."""

_ROUNDING: Final = 0.002
"""More than plain and compiled code can differ by, over the gap between two cards."""


def card_liking(state: State, cards: int, scorer: Scorer = score_cards) -> Liking:
    if count(cards) == 1:
        return {cards: 0.0}
    rows = aligned(count(cards), CARD_ROW)
    # Plain Python is several times quicker on a list than on an array.
    given = state if scorer is score_cards else np.array(state, np.int64)
    scorer(given, cards, shipped().policy, aligned(POSITION_ROW), rows)
    scores = (rows[:, SCORE_AT] - rows[:, SCORE_AT].max()).tolist()
    total = math.log(sum(map(math.exp, scores)))
    pairs = zip(unpack(cards), scores, strict=True)
    return _best_first({1 << card.index: score - total for card, score in pairs})


def first_choice(state: State, cards: int) -> int:
    """The index of the best liked card. It is the same with the compiled code as without."""
    if is_warm() and count(cards) > 1:
        (card, best), (_, second), *_ = card_liking(state, cards, compiled().score_cards).items()
        if best - second > _ROUNDING:
            return lowest(card)
    return lowest(next(iter(card_liking(state, cards))))


def pass_liking(state: State, width: int, scorer: Scorer = score_cards) -> Liking:
    """The `width` best passes, by a beam search over the three cards, which are picked in turn."""
    beam = {0: 0.0}
    for _ in range(PASS_SIZE):
        longer: Liking = {}
        for picked, so_far in beam.items():
            partial = list(state)
            for card in unpack(picked):
                st.move(partial, card.index)
            for bit, liking in card_liking(partial, st.legal(partial), scorer).items():
                known = longer.get(picked | bit)
                total = so_far + liking
                longer[picked | bit] = total if known is None else np.logaddexp(known, total)
        beam = dict(list(_best_first(longer).items())[:width])
    return beam


def _best_first(liking: Liking) -> Liking:
    return dict(sorted(liking.items(), key=lambda item: -item[1]))
