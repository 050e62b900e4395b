"""Cards and their notation: rank then suit, as in `QS` and `TD`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import total_ordering
from typing import Final, NoReturn

_RANK_LETTERS: Final = "23456789TJQKA"
_FACE_NAMES: Final = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


class Suit(IntEnum):
    """The suits, in the order that a hand is sorted."""

    CLUBS = 0
    DIAMONDS = 1
    SPADES = 2
    HEARTS = 3

    @property
    def letter(self) -> str:
        return "CDSH"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♠♥"[self]

    @property
    def plural(self) -> str:
        return self.name.lower()


@total_ordering
class Card:
    """One of 52 shared instances, ordered by suit and then rank (2 to 14, ace high)."""

    __slots__ = ("_text", "index", "rank", "suit")

    rank: int
    suit: Suit
    index: int
    """The card's place in `DECK`: `suit * 13 + rank - 2`."""
    _text: str

    def __new__(cls, rank: int, suit: Suit) -> Card:
        if not (is_whole(rank, range(2, 15)) and is_whole(suit, range(4))):
            raise ValueError(f"no card has rank {rank!r} and suit {suit!r}")
        return DECK[suit * 13 + rank - 2]

    @staticmethod
    def parse(text: str) -> Card:
        """Read `QS`, `qs`, `10D` or `Q♠`."""
        # Phones add a variation selector to a typed suit symbol.
        spelling = str(text).strip().upper().rstrip("\ufe0e\ufe0f")
        if spelling not in _SPELLINGS:
            raise ValueError(f"{text!r} is not a card: write a rank and a suit, such as QS or 10D")
        return _SPELLINGS[spelling]

    @property
    def rank_label(self) -> str:
        """The rank as printed on the card: `10`, `Q`."""
        return "10" if self.rank == 10 else self._text[0]

    @property
    def name(self) -> str:
        """The card in words: `queen of spades`, `7 of clubs`."""
        return f"{_FACE_NAMES.get(self.rank, self.rank)} of {self.suit.plural}"

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Card.parse({self._text!r})"

    def __hash__(self) -> int:
        # Not the address, so that sets of cards iterate alike in every process.
        return self.index

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[type[Card], tuple[int, Suit]]:
        return Card, (self.rank, self.suit)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")


def is_whole(number: object, among: range) -> bool:
    """Like `number in among`, which alone would let 2.0 through. NumPy's integers count."""
    return hasattr(number, "__index__") and number in among


def require_cards(things: Iterable[object], error: type[ValueError] = ValueError) -> None:
    """Name the first thing that is not a `Card`, which is most often a card's text."""
    for thing in things:
        if not isinstance(thing, Card):
            raise error(f"{thing!r} is not a Card: read text with Card.parse.")


def _print_card(rank: int, suit: Suit) -> Card:
    card = object.__new__(Card)
    text = _RANK_LETTERS[rank - 2] + suit.letter
    fields = {"rank": rank, "suit": suit, "index": suit * 13 + rank - 2, "_text": text}
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


DECK: Final = tuple(_print_card(rank, suit) for suit in Suit for rank in range(2, 15))

_SPELLINGS: Final = {
    rank + suit: card
    for card in DECK
    for rank in (str(card)[0], card.rank_label)
    for suit in (card.suit.letter, card.suit.symbol)
}

QUEEN_OF_SPADES: Final = Card.parse("QS")
KING_OF_SPADES: Final = Card.parse("KS")
ACE_OF_SPADES: Final = Card.parse("AS")
JACK_OF_DIAMONDS: Final = Card.parse("JD")


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces."""
    return tuple(map(Card.parse, text.split()))


def format_cards(cards: Iterable[Card]) -> str:
    """The inverse of `parse_cards`."""
    return " ".join(map(str, cards))
