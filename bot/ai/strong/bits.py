"""Sets of cards as integers: bit `Card.index` is set for each card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from bot.engine import ACE_OF_SPADES, DECK, JACK_OF_DIAMONDS, KING_OF_SPADES, QUEEN_OF_SPADES, Card

SUIT: Final = (1 << 13) - 1
DIAMONDS: Final = SUIT << 13
SPADES: Final = SUIT << 26
HEARTS: Final = SUIT << 39
QUEEN: Final = 1 << QUEEN_OF_SPADES.index
KING: Final = 1 << KING_OF_SPADES.index
ACE: Final = 1 << ACE_OF_SPADES.index
JACK: Final = 1 << JACK_OF_DIAMONDS.index


def pack(cards: Iterable[Card]) -> int:
    return sum(1 << card.index for card in cards)


def unpack(cards: int) -> tuple[Card, ...]:
    return tuple([card for card in DECK if cards >> card.index & 1])


def count(cards: int) -> int:
    return cards.bit_count()


def lowest(cards: int) -> int:
    """The index of the lowest card. There must be one."""
    return count((cards & -cards) - 1)


def highest(cards: int) -> int:
    """The index of the highest card. There must be one."""
    return int(cards).bit_length() - 1


def suit_of(card: int) -> int:
    """All cards of this card's suit."""
    return SUIT << (card // 13 * 13)


def below(card: int) -> int:
    """The lower cards of the same suit."""
    return suit_of(card) & ((1 << card) - 1)


def above(card: int) -> int:
    """The higher cards of the same suit."""
    return suit_of(card) & -(2 << card)


def nth(cards: int, place: int) -> int:
    """The index of the card at `place`, counted from 0 at the lowest."""
    for _ in range(place):
        cards &= cards - 1
    return lowest(cards)
