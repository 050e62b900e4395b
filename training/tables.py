"""The rounds that training plays: their rules, totals, deals and players."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from bot.ai.strong import state as st
from bot.ai.strong.reading import undealt
from bot.engine import Rules
from training.sparring import DUCKER, LEARNER, SHOOTER

PAST_SELVES: Final = 8

_KINDS: Final = 4096
_HOUSE_RULES: Final[dict[str, dict[Any, float]]] = {
    "target": {100: 0.6, 50: 0.25, 150: 0.1, 25: 0.03, 300: 0.02},
    "queen_breaks_hearts": {False: 0.7, True: 0.3},
    "moon": {"add": 0.6, "subtract": 0.2, "best": 0.2},
    "sun": {False: 0.8, True: 0.2},
    "jack_of_diamonds": {False: 0.65, True: 0.35},
    "black_maria": {False: 0.7, True: 0.3},
    "exact_target_halves": {False: 0.8, True: 0.2},
    "ties": {"share": 0.8, "play_on": 0.2},
    "three_player_lead": {"3C": 0.5, "2C": 0.5},
}


def _pick(rng: np.random.Generator, chances: dict[Any, float]) -> Any:
    return list(chances)[rng.choice(len(chances), p=list(chances.values()))]


def table_kinds(rng: np.random.Generator, kinds: int = _KINDS) -> NDArray[np.int64]:
    """Undealt rounds to draw from. Most are for four players with plain scoring."""
    rounds = []
    for _ in range(kinds):
        players = _pick(rng, {4: 0.79, 3: 0.07, 5: 0.07, 6: 0.07})
        rules = Rules(players=players, first_trick_points=bool(rng.integers(2)))
        if rng.random() < 0.35:
            rules = replace(rules, **{name: _pick(rng, by) for name, by in _HOUSE_RULES.items()})
        rounds.append(undealt(rules, int(rng.choice(rules.pass_cycle)), [0] * players))
    return np.array(rounds, np.int64)


def deal_rounds(kinds: NDArray[np.int64], size: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Dealt rounds. Half start a game, and the others come from anywhere in one."""
    states = kinds[rng.integers(len(kinds), size=size)]
    players, target = states[:, [st.PLAYERS]], states[:, [st.TARGET]]
    cards = 1 << rng.permuted(np.tile(np.arange(52), (size, 1)), axis=1) & states[:, [st.DEALT]]
    holders = np.cumsum(cards > 0, axis=1) % players
    for seat in range(st.MAX_SEATS):
        states[:, st.HAND + seat] = (cards * (holders == seat)).sum(axis=1)
    states[:, st.TURN] = rng.integers(players[:, 0])
    seated = np.arange(st.MAX_SEATS) < players
    top = target * rng.random((size, 1)) ** 0.6 * (rng.random((size, 1)) < 0.5)
    totals = rng.normal(0, 2.3, seated.shape) * np.sqrt(top)
    totals += top - np.where(seated, totals, -np.inf).max(axis=1, keepdims=True)
    states[:, st.TOTAL : st.TOTAL + st.MAX_SEATS] = np.maximum(totals, -0.1 * top) * seated
    return states


def draw_lineups(size: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Who plays each seat. Seat 0 is always the learner, and usually the others are too."""
    shape = (size, st.MAX_SEATS)
    kind = rng.choice(4, size=(size, 1), p=(0.62, 0.15, 0.15, 0.08))
    past = rng.integers(1, PAST_SELVES + 1, size=shape)
    others = np.select([kind == 1, kind >= 2], [past, DUCKER], LEARNER)
    lineups: NDArray[np.int64] = np.where(rng.random(shape) < 0.65, others, LEARNER)
    shooting = np.flatnonzero(kind == 3)
    lineups[shooting, rng.integers(1, 4, size=len(shooting))] = SHOOTER
    lineups[:, 0] = LEARNER
    return lineups


def draw_haze(size: int, rng: np.random.Generator) -> NDArray[np.float32]:
    """A temperature for each seat. Half play sharply, and half as loosely as a person may."""
    shape = (size, st.MAX_SEATS)
    return np.where(rng.random(shape) < 0.5, 0.1, rng.uniform(2, 10, shape)).astype(np.float32)
