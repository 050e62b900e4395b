"""The pass that leaves the safest hand."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from bot.ai.counting import SUITS, by_suit
from bot.engine import JACK_OF_DIAMONDS, PASS_SIZE, QUEEN_OF_SPADES, Card, Rules, SeatView, Suit

# By the number of spades below the queen that guard them.
_QUEEN_DANGER = (9.0, 8.0, 6.0, 3.5, 1.0, 0.0)
_HIGH_SPADE_DANGER = (4.5, 3.8, 2.6, 1.2, 0.4, 0.0)
_VOID_WORTH = (1.3, 0.8, 0.3)  # by the number of cards left in the suit


def safe_pass(view: SeatView) -> tuple[Card, ...]:
    """The best of all passes. Suits are judged apart, so only their best parts are combined."""
    passes: list[tuple[float, tuple[Card, ...]]] = [(0.0, ())]
    for suit, cards in zip(SUITS, by_suit(view.hand), strict=True):
        parts = _best_parts(view.rules, suit, tuple(cards))
        passes = [
            (danger + more, chosen + part)
            for danger, chosen in passes
            for more, part in parts
            if len(chosen) + len(part) <= PASS_SIZE
        ]
    return min(option for option in passes if len(option[1]) == PASS_SIZE)[1]


@lru_cache(maxsize=4096)
def _best_parts(
    rules: Rules, suit: Suit, cards: tuple[Card, ...]
) -> list[tuple[float, tuple[Card, ...]]]:
    """For each number of cards given from a suit: the least danger left, and the cards."""
    return [
        min(
            (_danger(rules, suit, [card for card in cards if card not in part]), part)
            for part in combinations(cards[-5:], size)
        )
        for size in range(min(len(cards), PASS_SIZE) + 1)
    ]


def _danger(rules: Rules, suit: Suit, kept: Sequence[Card]) -> float:
    """Roughly the points that keeping these cards of a suit will cost."""
    if suit is Suit.SPADES:
        return _spade_danger(rules, kept)
    # Each lower card lets a high one wait a round, by when it may be thrown away.
    height = sum(max(card.rank - 5 - 1.5 * guards, 0) for guards, card in enumerate(kept))
    if suit is Suit.HEARTS:
        return 0.3 * height
    danger = 0.17 * height - (_VOID_WORTH[len(kept)] if len(kept) < len(_VOID_WORTH) else 0)
    if suit is Suit.DIAMONDS and rules.jack_of_diamonds:
        danger -= sum(3.5 if c is JACK_OF_DIAMONDS else 2.2 for c in kept if c >= JACK_OF_DIAMONDS)
    return danger


def _spade_danger(rules: Rules, kept: Sequence[Card]) -> float:
    low = sum(card < QUEEN_OF_SPADES for card in kept)
    # At a small table everyone holds more spades, so a guard is worth less.
    guards = min(low * rules.players // 4, len(_QUEEN_DANGER) - 1)
    danger = -0.5 * low
    for card in kept[low:]:
        if rules.is_penalty(card):
            danger += _QUEEN_DANGER[guards]
        elif QUEEN_OF_SPADES not in kept:
            danger += _HIGH_SPADE_DANGER[guards]
    return danger
