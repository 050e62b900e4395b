"""Ranks a seat's cards or passes by the points that they are expected to cost this round."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from bot.ai.player import passable, playable
from bot.ai.strong import state as st
from bot.ai.strong.bits import lowest, pack, unpack
from bot.ai.strong.kernels import compiled
from bot.ai.strong.opinion import card_liking, pass_liking
from bot.ai.strong.reading import read
from bot.ai.strong.state import State
from bot.ai.strong.trials import Trials
from bot.engine import PASS_SIZE, Card, SeatView, format_cards

_PASSES: Final = 6


class Estimate(NamedTuple):
    """What one card or pass is expected to cost."""

    cards: tuple[Card, ...]
    points: float
    """The seat's points for the whole round, with those already taken.

    A moon counts by what it does to the standings: all scores are shifted alike until they add up
    as in any other round. In a classic game that is −13 for the shooter and 13 for the rest.
    """
    loss: float
    """Points above the best choice."""
    error: float
    """The standard error of `loss`, from its differences deal by deal."""


def rank(
    view: SeatView,
    *,
    seed: int = 0,
    deals: int = 256,
    include: Sequence[Card] = (),
    among: Sequence[Sequence[Card]] = (),
) -> tuple[Estimate, ...]:
    """Every legal card, or the likeliest passes and the pass `include`, best first.

    Each is played out by the network in the same `deals` guesses at the hidden hands. With `among`,
    only those cards or passes are estimated. Waits for `warm_up`.
    """
    if deals < 2:
        raise ValueError(f"an error needs at least 2 deals, not {deals!r}")
    allowed = passable(view) if view.is_passing else playable(view)
    state = read(view)
    named = [_checked(view, allowed, cards) for cards in (*among, include) if cards]
    choices = list(dict.fromkeys(named if among else _candidates(state) + named))
    # Equal cards share one set of trials, so that none is said to lose to its twin.
    twins = [c if view.is_passing else 1 << st.stand_in(state, lowest(c)) for c in choices]
    distinct = list(dict.fromkeys(twins))
    trials = Trials(view, seed).points(distinct, deals).astype(np.float64)
    points = trials[[distinct.index(twin) for twin in twins]]
    means = points.mean(axis=1)
    order = np.argsort(means, kind="stable")
    errors = (points - points[order[0]]).std(axis=1, ddof=1) / deals**0.5
    return tuple(
        Estimate(
            unpack(choices[i]), float(means[i]), float(means[i] - means.min()), float(errors[i])
        )
        for i in order
    )


def _candidates(state: State) -> list[int]:
    """In the network's order, which settles ties."""
    scorer = compiled().score_cards
    if state[st.PASSING]:
        return list(pass_liking(state, _PASSES, scorer))
    every_card = [pack([card]) for card in unpack(st.legal(state))]
    return [*card_liking(state, st.options(state), scorer), *every_card]


def _checked(view: SeatView, allowed: Sequence[Card], cards: Sequence[Card]) -> int:
    size, kind = (PASS_SIZE, "pass") if view.is_passing else (1, "play")
    if not len(cards) == len(set(cards).intersection(allowed)) == size:
        raise ValueError(f"{format_cards(cards)} is not a legal {kind} for seat {view.seat}")
    return pack(cards)
