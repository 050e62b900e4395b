"""How every seat is imagined to play in a guessed deal: crudely, but in about a microsecond.

Cards are `bits`. `cards` are the seat's legal ones, and `out` are those in other hands.
"""

from functools import lru_cache
from math import inf

from bot.ai.normal.bits import ABOVE, BELOW, HEARTS, SUIT, bit, highest, lowest, pack
from bot.engine import DECK, Rules


class Reflexes:
    def __init__(self, rules: Rules) -> None:
        points = rules.points
        self.worth = {bit(card): points.get(card, 0) for card in DECK}
        self.penalties = pack(card for card in points if points[card] > 0)
        self.bombs = pack(card for card in points if points[card] > 1)
        self.jack = pack(card for card in points if points[card] < 0)
        self.breakers = pack(filter(rules.breaks_hearts, DECK))

    def lead(self, cards: int, out: int, *, defending: bool) -> int:
        """The card least likely to win points, unless a heart is sure to stop a moon."""
        best, least = 0, inf
        while cards:
            card = cards & -cards
            cards ^= card
            above, below = out & ABOVE[card], out & BELOW[card]
            if defending and card & HEARTS and not above:
                return card
            cost = below.bit_count() / (above | below).bit_count() if above | below else 1.1
            if card & self.jack:
                cost = 2 if above else -2
            elif card & self.bombs:
                cost *= self.worth[card]
            if below & self.bombs:
                cost += 2
            if cost < least:
                best, least = card, cost
        return best

    def follow(self, cards: int, out: int, top: int, pot: int, *, last: bool) -> int:
        """Duck as high as possible, except to win the jack of diamonds."""
        under, jack = cards & BELOW[top], self.jack
        if under & self.bombs:
            return lowest(under & self.bombs)
        if pot < 0 and cards != under:
            return highest(cards)
        if cards & jack > top and (last or not out & ABOVE[jack]):
            return jack
        if under:
            return highest(under & ~jack or under)
        cards = cards & ~self.bombs & ~jack or cards
        low = cards & -cards
        return highest(cards) if last or not out & ABOVE[low] else low

    def discard(self, cards: int, out: int) -> int:
        """A penalty spade, or else the card most likely to win a trick."""
        if cards & self.bombs:
            return lowest(cards & self.bombs)
        best, most, cards = 0, -inf, cards & ~self.jack
        while cards:
            card = cards & -cards
            cards ^= card
            below = out & BELOW[card]
            gain = (below.bit_count() + 0.1) / ((out & SUIT[card]).bit_count() + 0.5)
            if card & HEARTS:
                gain += 0.2
            elif below & self.bombs:
                gain += 1
            elif below & self.jack:
                gain -= 2
            if gain > most:
                best, most = card, gain
        return best

    def shoot_lead(self, cards: int, out: int) -> int:
        """The card with the fewest above it."""
        best, fewest = 0, inf
        while cards:
            card = cards & -cards
            cards ^= card
            if (above := (out & ABOVE[card]).bit_count()) <= fewest:
                best, fewest = card, above
        return best

    def shoot(self, cards: int, out: int, top: int) -> int:
        if cards & ABOVE[top]:
            return highest(cards)
        return _weakest(cards & ~self.penalties or cards, out)

    def defend(self, cards: int, out: int, top: int, table: int, *, beaten: bool) -> int:
        """Split the penalty cards if the shooter is `beaten` or can be, and else keep stoppers."""
        if not cards & SUIT[top]:
            if cards & self.bombs:
                return lowest(cards & self.bombs)
            return highest(cards & HEARTS) if beaten and cards & HEARTS else _weakest(cards, out)
        if beaten:
            return self.follow(cards, out, top, 0, last=False)
        over = cards & ABOVE[top]
        if over and table & self.penalties:
            return highest(over & ~self.bombs or over)
        return lowest(cards)


@lru_cache(maxsize=64)
def reflexes_for(rules: Rules) -> Reflexes:
    return Reflexes(rules)


def _weakest(cards: int, out: int) -> int:
    """The card least likely to win a trick with points in it."""
    best, least = 0, inf
    while cards:
        card = cards & -cards
        cards ^= card
        below = (out & BELOW[card]).bit_count()
        use = below and below / (out & SUIT[card]).bit_count() + (card & HEARTS > 0)
        if use < least:
            best, least = card, use
    return best
