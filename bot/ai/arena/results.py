"""Adding up a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

_Z95 = 1.96


class Figure(NamedTuple):
    """An estimate, and half the width of its 95% interval."""

    value: float
    within: float

    @classmethod
    def mean(cls, samples: Sequence[float]) -> "Figure":
        return cls.ratio(samples, [1] * len(samples))

    @classmethod
    def ratio(cls, tops: Sequence[float], bottoms: Sequence[float]) -> "Figure":
        """One sum over another, from independent pairs."""
        value = sum(tops) / sum(bottoms)
        if len(tops) < 2:
            return cls(value, inf)
        spread = stdev(top - value * bottom for top, bottom in zip(tops, bottoms, strict=True))
        return cls(value, _Z95 * spread / fmean(bottoms) / sqrt(len(tops)))

    def __format__(self, spec: str) -> str:
        within = "?" if self.within == inf else format(self.within, spec.lstrip("+"))
        return f"{self.value:{spec}} ± {within}"


@dataclass(slots=True)
class Tally:
    """What one side did with one set of cards, over all its seats and seatings."""

    contests: int = 0
    """The rounds played, or the games."""
    wins: float = 0
    rounds: int = 0
    seat_rounds: int = 0
    points: int = 0
    moons: int = 0
    moves: int = 0
    seconds: float = 0


class Side(NamedTuple):
    """One player's figures. Points and moons are for one seat in one round."""

    points: float
    win_rate: Figure
    moon_rate: Figure
    seconds_per_move: float


class Result(NamedTuple):
    """A match's figures. The margin is how many points a round A takes fewer than B."""

    contests: int
    rounds: int
    margin: Figure
    a: Side
    b: Side


def summarise(sets: Sequence[tuple[Tally, Tally]]) -> Result:
    """Seatings of the same cards are not independent, so each set counts as one sample."""
    first, second = zip(*sets, strict=True)
    rounds = [tally.rounds for tally in first]
    gaps = [a.rounds * (b.points / b.seat_rounds - a.points / a.seat_rounds) for a, b in sets]
    contests = sum(tally.contests for tally in first)
    return Result(contests, sum(rounds), Figure.ratio(gaps, rounds), _side(first), _side(second))


def _side(tallies: Sequence[Tally]) -> Side:
    seat_rounds = [tally.seat_rounds for tally in tallies]
    return Side(
        sum(tally.points for tally in tallies) / sum(seat_rounds),
        Figure.ratio([tally.wins for tally in tallies], [tally.contests for tally in tallies]),
        Figure.ratio([tally.moons for tally in tallies], seat_rounds),
        sum(tally.seconds for tally in tallies) / sum(tally.moves for tally in tallies),
    )
