"""Guesses at the hidden hands, as sets of `bits`."""

from collections.abc import Iterator
from typing import Final

from bot.ai.counting import Count
from bot.ai.normal.bits import bit, pack

_TRIES: Final = 48  # dealing around voids can come to a dead end
_STRIDES: Final = [n**0.5 for n in range(2, 242) if all(n % d for d in range(2, n))]
"""One for each card. Multiples of a prime's root spread more evenly than random numbers do, so
even a few deals put the queen in each hand about as often as they should."""


def guess_deals(count: Count) -> Iterator[list[int]]:
    """Hands by seat that fit the voids and the pass. The same view gives the same deals."""
    view, groups = count.view, _by_holders(count)
    mine = pack(view.hand)
    places = sorted(count.others * (len(view.hand) - 1) + count.to_come)
    for number in range(1, _TRIES + 1):
        hands, free = [0] * view.rules.players, places
        hands[view.seat] = mine
        for holders, cards in groups:
            fitting = [seat for seat in free if seat in holders]
            if len(fitting) < len(cards):
                break
            for card, stride in cards:
                hands[fitting.pop(int(number * stride % 1 * len(fitting)))] |= card
            free = sorted(fitting + [seat for seat in free if seat not in holders])
        else:
            yield hands


def _by_holders(count: Count) -> list[tuple[tuple[int, ...], list[tuple[int, float]]]]:
    """The unseen cards, grouped by the seats that may hold them, the hardest to place first."""
    view, strides = count.view, iter(_STRIDES)
    groups: dict[tuple[int, ...], list[tuple[int, float]]] = {}
    for cards in filter(None, count.out):
        holders = tuple(count.holders(cards[0].suit))
        for card in reversed(cards):
            seats = (view.passes_to,) if card in view.passed else holders
            groups.setdefault(seats, []).append((bit(card), next(strides)))
    return sorted(groups.items(), key=lambda group: (len(group[0]), -len(group[1])))
