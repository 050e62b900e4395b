"""Which cards of a hand may be played, and why the others may not."""

from __future__ import annotations

from enum import StrEnum, auto

from bot.engine.cards import Card, Suit
from bot.engine.rules import Rules

_HEARTS = Suit.HEARTS  # Looking up an enum member is slow in Python 3.11.


class Illegal(StrEnum):
    """Why a move is forbidden."""

    MALFORMED = auto()
    """It names something that is not a card or a seat."""
    ROUND_OVER = auto()
    STILL_PASSING = auto()
    NOT_IN_HAND = auto()
    MUST_OPEN = auto()
    """With `card`."""
    HEARTS_UNBROKEN = auto()
    MUST_FOLLOW = auto()
    """With `suit`."""
    FIRST_TRICK_PENALTY = auto()
    NO_PASS = auto()
    ALREADY_PASSED = auto()
    PASS_NOT_THREE = auto()
    PASS_NOT_IN_HAND = auto()


class IllegalMove(ValueError):
    """A move that the rules forbid. The message says why, in words fit for a player.

    `reason` and `values` say the same, for those who word it themselves.
    """

    def __init__(
        self, *args: object, reason: Illegal = Illegal.MALFORMED, **values: object
    ) -> None:
        super().__init__(*args)
        self.reason, self.values = reason, values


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
) -> IllegalMove:
    """The reason that `legal_cards` left `card` out."""
    if card not in hand:
        return IllegalMove("That card is not in your hand.", reason=Illegal.NOT_IN_HAND)
    if led is None:
        if first_trick:
            message = f"The round must open with the {rules.opening_card.name}."
            return IllegalMove(message, reason=Illegal.MUST_OPEN, card=rules.opening_card)
        return IllegalMove(
            "Hearts are not broken, so you cannot lead one yet.", reason=Illegal.HEARTS_UNBROKEN
        )
    if any(held.suit is led for held in hand):
        return IllegalMove(f"You must follow {led.plural}.", reason=Illegal.MUST_FOLLOW, suit=led)
    return IllegalMove(
        "No penalty card may be played on the first trick.", reason=Illegal.FIRST_TRICK_PENALTY
    )
