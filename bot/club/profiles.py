"""A person's record, in one server or everywhere."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from bot.club.ratings import ANCHORS
from bot.storage.club.profiles import StoredProfile

LONGEST_HISTORY: Final = 1000
"""Games. A chart has fewer pixels than that."""


class Wins(NamedTuple):
    won: int
    played: int


class RatingChange(NamedTuple):
    """What one game did."""

    rating: float
    change: float
    level: str | None
    """That made most of the computers' choices."""

    @property
    def shown(self) -> tuple[int, int]:
        """The rating and its change in whole points, which add up with the rating shown before."""
        return round(self.rating), round(self.rating) - round(self.rating - self.change)


class PastTable(NamedTuple):
    id: int
    kind: str
    played_at: float
    is_open: bool
    won: bool | None
    """None unless it counts as a game."""


@dataclass(frozen=True, slots=True)
class Profile:
    wins: Wins
    streak: int
    """Wins since the last loss."""
    best_streak: int
    rounds: int
    points: int
    moons: int
    queens: int
    by_level: Mapping[str | None, Wins]
    """By the level of the computers, weakest first. None, for games without any, comes last."""

    @classmethod
    def from_stored(cls, stored: StoredProfile) -> Profile:
        def total(name: str) -> int:
            return sum(int(row[name]) for row in stored.levels)

        levels = {row["level"]: Wins(row["won"], row["played"]) for row in stored.levels}
        return cls(
            Wins(total("won"), total("played")),
            stored.streaks["current"],
            stored.streaks["best"],
            total("rounds"),
            total("points"),
            total("moons"),
            total("queens"),
            {level: levels[level] for level in (*ANCHORS, None) if level in levels},
        )
