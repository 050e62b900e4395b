"""One true thing that a pass does for a hand."""

from collections.abc import Sequence

from bot.ai.counting import SUITS, by_suit
from bot.coach.reasons import Fact, Reason
from bot.engine import QUEEN_OF_SPADES, Card, SeatView, Suit


def pass_reason(view: SeatView, cards: Sequence[Card]) -> Reason:
    """The most telling fact about any three cards of the hand."""
    held, given = by_suit(view.hand), by_suit(sorted(cards))
    kept = by_suit(card for card in view.hand if card not in cards)
    exposed = tuple(card for card in given[Suit.SPADES] if card >= QUEEN_OF_SPADES)
    guards = sum(card < QUEEN_OF_SPADES for card in held[Suit.SPADES])
    if exposed and guards <= 3:
        return Reason(Fact.FEW_GUARDS if guards else Fact.NO_GUARDS, exposed, n=guards)
    high = sum(card.rank >= 12 for suit in kept for card in suit)
    if max(card.rank for card in cards) < 10 and 2 * high >= len(view.hand) - len(cards):
        return Reason(Fact.KEEPS_HIGH_CARDS, n=high)
    if voids := tuple(suit for suit in SUITS if given[suit] and not kept[suit]):
        return Reason(Fact.EMPTIES_SUITS, suits=voids)
    if tops := tuple(suit for suit in SUITS if given[suit] and held[suit][-1] in cards):
        return Reason(Fact.PASSES_HIGHEST, suits=tops)
    suit = min((suit for suit in SUITS if given[suit]), key=lambda suit: len(kept[suit]))
    return Reason(Fact.CUTS_SUIT, suits=(suit,), n=len(held[suit]), kept=len(kept[suit]))
