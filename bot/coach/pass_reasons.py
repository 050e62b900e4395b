"""One true thing that a pass does for a hand."""

from collections.abc import Sequence

from bot.ai.counting import SUITS, by_suit
from bot.coach.words import listed, one, several
from bot.engine import QUEEN_OF_SPADES, Card, SeatView, Suit


def pass_reason(view: SeatView, cards: Sequence[Card]) -> str:
    """The most telling fact about any three cards of the hand."""
    held, given = by_suit(view.hand), by_suit(sorted(cards))
    kept = by_suit(card for card in view.hand if card not in cards)
    exposed = [f"the {card.name}" for card in given[Suit.SPADES] if card >= QUEEN_OF_SPADES]
    guards = sum(card < QUEEN_OF_SPADES for card in held[Suit.SPADES])
    if exposed and guards <= 3:
        few = f"{'only ' if guards else ''}{several(guards, Suit.SPADES)}"
        return f"You have {few} below the queen to guard {listed(exposed)}."
    high = sum(card.rank >= 12 for suit in kept for card in suit)
    if max(card.rank for card in cards) < 10 and 2 * high >= len(view.hand) - len(cards):
        return f"This keeps {high} cards that are queens or higher, a start towards the moon."
    if voids := [suit.plural for suit in SUITS if given[suit] and not kept[suit]]:
        return f"This empties your {listed(voids)}, and an empty suit lets you discard."
    if tops := [one(suit) for suit in SUITS if given[suit] and held[suit][-1] in cards]:
        return f"This gets rid of your highest {listed(tops)}."
    suit = min((suit for suit in SUITS if given[suit]), key=lambda suit: len(kept[suit]))
    before, after = len(held[suit]), len(kept[suit])
    return f"This cuts your {suit.plural} from {before} to {after}, so you can discard sooner."
