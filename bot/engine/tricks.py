"""Tricks: who played what, and who takes them."""

from __future__ import annotations

from typing import NamedTuple

from bot.engine.cards import Card, Suit
from bot.engine.rules import Rules


class Play(NamedTuple):
    """One card, and the seat that played it."""

    seat: int
    card: Card


class Trick(NamedTuple):
    """The plays of one trick in order. `best` is winning so far, and is None before the lead."""

    plays: tuple[Play, ...] = ()
    best: Play | None = None

    def add(self, play: Play) -> Trick:
        best = self.best
        if best is None or (play.card.suit is best.card.suit and play.card.rank > best.card.rank):
            best = play
        # The generated constructor is Python code, and this runs for every card.
        return tuple.__new__(Trick, ((*self.plays, play), best))

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple([play.card for play in self.plays])

    @property
    def suit(self) -> Suit | None:
        """The suit led."""
        return None if self.best is None else self.best.card.suit

    @property
    def winner(self) -> int:
        """The seat that takes the trick as it stands."""
        if self.best is None:
            raise ValueError("an empty trick has no winner")
        return self.best.seat

    def points(self, rules: Rules) -> int:
        points = rules.points
        return sum([points.get(play.card, 0) for play in self.plays])
