"""A set of cards as one number, with a bit for each. Of two cards in a suit the higher is larger.

`bot.ai.strong` has the like, but importing that loads NumPy.
"""

from collections.abc import Iterable
from typing import Final

from bot.engine import DECK, Card, Suit


def bit(card: Card) -> int:
    return 1 << card.index


def pack(cards: Iterable[Card]) -> int:
    return sum([1 << card.index for card in cards])


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


_SUITS: Final = [pack(card for card in DECK if card.suit is suit) for suit in Suit]
HEARTS: Final = _SUITS[Suit.HEARTS]
# By card: its whole suit, and the parts of it on either side.
SUIT: Final = {bit(card): _SUITS[card.suit] for card in DECK}
BELOW: Final = {card: suit & card - 1 for card, suit in SUIT.items()}
ABOVE: Final = {card: suit & -2 * card for card, suit in SUIT.items()}
