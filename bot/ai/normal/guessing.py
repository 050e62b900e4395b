"""Guesses at the hidden hands, as sets of `bits`."""

from collections.abc import Iterator, Sequence
from typing import Final

from bot.ai.counting import Count
from bot.ai.normal.bits import ABOVE, BELOW, bit, pack

_Groups = list[tuple[tuple[int, ...], list[tuple[int, float]]]]

_TRIES: Final = 48  # dealing around voids can come to a dead end
_STRIDES: Final = [n**0.5 for n in range(2, 242) if all(n % d for d in range(2, n))]
"""One for each card. Multiples of a prime's root spread more evenly than random numbers do, so
even a few deals put the queen in each hand about as often as they should."""
_OPEN_MINDED: Final = 3  # one deal in this many ignores the doubts, as anyone may play oddly


def guess_deals(count: Count) -> Iterator[list[int]]:
    """Hands by seat that fit the voids and the pass. The same view gives the same deals."""
    view = count.view
    known = [0] * view.rules.players
    likely, possible = _by_holders(count, _doubts(count)), _by_holders(count, known)
    known[view.seat] = pack(view.hand)
    places = sorted(count.others * (len(view.hand) - 1) + count.to_come)
    for number in range(1, _TRIES + 1):
        deal = _deal(likely, known, places, number) if number % _OPEN_MINDED else None
        if deal := deal or _deal(possible, known, places, number):
            yield deal


def _deal(groups: _Groups, known: list[int], free: list[int], number: int) -> list[int] | None:
    """None at a dead end. `free` names a seat once for each card that it is to get."""
    hands = known[:]
    for holders, cards in groups:
        fitting = [seat for seat in free if seat in holders]
        if len(fitting) < len(cards):
            return None
        for card, stride in cards:
            hands[fitting.pop(int(number * stride % 1 * len(fitting)))] |= card
        free = sorted(fitting + [seat for seat in free if seat not in holders])
    return hands


def _doubts(count: Count) -> list[int]:
    """By seat, the cards that it would probably have played by now if it had them."""
    view = count.view
    doubts, bombs = [0] * view.rules.players, pack(count.bombs)
    for number, trick in enumerate((*view.tricks, view.trick)):
        top = 0
        for seat, played in trick.plays:
            card = bit(played)
            if not top or card & ABOVE[top]:
                top = card
            elif count.is_bomb(played):
                continue
            elif card & BELOW[top]:
                doubts[seat] |= ABOVE[card] & BELOW[top]
            else:
                # The first trick may forbid a penalty spade.
                doubts[seat] |= ABOVE[card] & ~bombs | (bombs if number else 0)
    return doubts


def _by_holders(count: Count, doubts: Sequence[int]) -> _Groups:
    """The unseen cards, grouped by the seats that may hold them, the hardest to place first."""
    view, strides = count.view, iter(_STRIDES)
    groups: dict[tuple[int, ...], list[tuple[int, float]]] = {}
    for cards in filter(None, count.out):
        holders = tuple(count.holders(cards[0].suit))
        for card in reversed(cards):
            mask = bit(card)
            likely = tuple([seat for seat in holders if not doubts[seat] & mask])
            seats = (view.passes_to,) if card in view.passed else likely or holders
            groups.setdefault(seats, []).append((mask, next(strides)))
    return sorted(groups.items(), key=lambda group: (len(group[0]), -len(group[1])))
