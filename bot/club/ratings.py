"""Ratings from finishing order. 400 points are odds of ten to one on finishing ahead."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

ANCHORS: Final[Mapping[str, int]] = MappingProxyType(
    {"easy": 1100, "normal": 1500, "hard": 1680, "expert": 1760}
)
"""The fixed rating of each computer level. `python -m benchmarks.ratings` measures the gaps."""
EASY_CEILING: Final = ANCHORS["normal"] - 100
"""No game with an `easy` seat lifts a rating past this. An unbeaten run would have no limit."""
SETTLED_AFTER: Final = 10
"""Games. Until then a rating is provisional."""

_MODEL: Final = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=5)


class Rating(NamedTuple):
    """The defaults are a newcomer's: low enough that one lucky game tops no board."""

    mu: float = 1300
    sigma: float = 150
    games: int = 0

    @property
    def is_provisional(self) -> bool:
        return self.games < SETTLED_AFTER


class Finisher(NamedTuple):
    rating: Rating
    total: float
    """The lowest finishes first. A leaver's is infinite."""
    ceiling: float = math.inf
    """A gain stops here. It never takes away what they had."""


def anchor(choices: Mapping[str, int]) -> Rating:
    """Of a computer's seat, given how many of its choices each level made."""
    total = sum(ANCHORS[level] * count for level, count in choices.items())
    return Rating(total / sum(choices.values()), sigma=0)


def rate(finishers: Sequence[Finisher]) -> list[Rating]:
    """Each one's rating after the game."""
    totals = [finisher.total for finisher in finishers]
    places = [1.0 + sum(other < total for other in totals) for total in totals]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating, _, _ in finishers]
    rated = _MODEL.rate(teams, ranks=places)
    return [
        Rating(min(new.mu, max(old.mu, ceiling)), new.sigma, old.games + 1)
        for (old, _, ceiling), (new,) in zip(finishers, rated, strict=True)
    ]
