"""What an onlooker and a seat know of a round. Neither view has a path to a hidden card."""

from __future__ import annotations

from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.rules import Rules
from bot.engine.scoring import points_taken
from bot.engine.tricks import Play, Trick


@dataclass(frozen=True, slots=True)
class PublicView:
    """What an onlooker knows. Tuples of numbers and flags are by seat."""

    rules: Rules
    number: int
    """The round's number, from 1."""
    totals: tuple[int, ...]
    """The totals before this round."""
    to_pass: tuple[int, ...]
    """The seats that have still to pass."""
    tricks: tuple[Trick, ...]
    """The finished tricks, oldest first."""
    trick: Trick
    """The trick in play, which is empty before its lead."""
    turn: int | None
    """The seat to play: None while passing and after the end."""
    hearts_broken: bool

    @property
    def is_passing(self) -> bool:
        return bool(self.to_pass)

    @property
    def is_over(self) -> bool:
        return self.turn is None and not self.to_pass

    @property
    def pass_offset(self) -> int:
        """How many seats to the left the pass goes; 0 in a hold round."""
        return self.rules.pass_offset(self.number)

    @property
    def cards_played(self) -> int:
        return len(self.tricks) * self.rules.players + len(self.trick.plays)

    @property
    def plays(self) -> tuple[Play, ...]:
        """Every card played and by whom, oldest first."""
        return tuple([play for trick in (*self.tricks, self.trick) for play in trick.plays])

    @property
    def points(self) -> tuple[int, ...]:
        """The points taken so far this round, before any moon."""
        return points_taken(self.rules, self.tricks)

    @property
    def is_settled(self) -> bool:
        """True once no play can change the scores: no scoring card is left, and no sun."""
        points = self.rules.points
        taken = sum([play.card in points for trick in self.tricks for play in trick.plays])
        if taken < len(points):
            return False
        return not self.rules.sun or len({trick.winner for trick in self.tricks}) > 1

    def taken(self, seat: int) -> tuple[Card, ...]:
        """The scoring cards that a seat has taken."""
        won = (card for trick in self.tricks if trick.winner == seat for card in trick.cards)
        return tuple(sorted(card for card in won if card in self.rules.points))

    def voids(self, seat: int) -> tuple[Suit, ...]:
        """The suits that a seat has failed to follow."""
        shown = {
            trick.plays[0].card.suit
            for trick in (*self.tricks, self.trick)
            for play in trick.plays
            if play.seat == seat and play.card.suit is not trick.suit
        }
        return tuple(sorted(shown))


@dataclass(frozen=True, slots=True)
class SeatView(PublicView):
    """What one seat knows. Cards are in order."""

    seat: int
    hand: tuple[Card, ...]
    legal_cards: tuple[Card, ...]
    """Empty unless it is this seat's turn."""
    passed: tuple[Card, ...]
    received: tuple[Card, ...]
    """Empty until every seat has passed."""

    @property
    def passes_to(self) -> int:
        return (self.seat + self.pass_offset) % self.rules.players

    @property
    def receives_from(self) -> int:
        return (self.seat - self.pass_offset) % self.rules.players

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in other hands, including any that this seat passed."""
        seen = {play.card for play in self.plays}.union(self.hand)
        return tuple([card for card in self.rules.deck if card not in seen])
