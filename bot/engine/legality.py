"""Which cards of a hand may be played, and why the others may not."""

from __future__ import annotations

from bot.engine.cards import Card, Suit
from bot.engine.rules import Rules

_HEARTS = Suit.HEARTS  # Looking up an enum member is slow in Python 3.11.


class IllegalMove(ValueError):
    """A move that the rules forbid. The message says why, in words fit for a player."""


def legal_cards(
    rules: Rules, hand: tuple[Card, ...], led: Suit | None, *, first_trick: bool, broken: bool
) -> tuple[Card, ...]:
    """For any play after the opening card. A restriction that would leave no card gives way."""
    if led is None:
        if broken:
            return hand
        return tuple([card for card in hand if card.suit is not _HEARTS]) or hand
    if following := tuple([card for card in hand if card.suit is led]):
        return following
    if first_trick and not rules.first_trick_points:
        return tuple([card for card in hand if not rules.is_penalty(card)]) or hand
    return hand


def why_illegal(
    rules: Rules, hand: tuple[Card, ...], led: Suit | None, card: Card, *, first_trick: bool
) -> str:
    """The reason that `legal_cards` left `card` out."""
    if card not in hand:
        return "That card is not in your hand."
    if led is None:
        if first_trick:
            return f"The round must open with the {rules.opening_card.name}."
        return "Hearts are not broken, so you cannot lead one yet."
    if any(held.suit is led for held in hand):
        return f"You must follow {led.plural}."
    return "No penalty card may be played on the first trick."
