"""Card counting: what a careful player works out from one seat's view."""

from collections.abc import Iterable

from bot.engine import Card, SeatView, Suit

SUITS = tuple(Suit)


def by_suit(cards: Iterable[Card]) -> tuple[list[Card], ...]:
    """Cards split into the four suits, keeping their order."""
    suits: tuple[list[Card], ...] = ([], [], [], [])
    for card in cards:
        suits[card.suit].append(card)
    return suits


class Count:
    """The facts of a position. Lists of cards run from low to high."""

    def __init__(self, view: SeatView) -> None:
        rules = view.rules
        self.view = view
        self.points = points = rules.points
        self.voids: list[set[Suit]] = [set() for _ in range(rules.players)]
        self.penalties = [0] * rules.players
        """The worth of the penalty cards that each seat has taken."""
        seen = set(view.hand)
        for trick in (*view.tricks, view.trick):
            led, worth = trick.suit, 0
            for seat, card in trick.plays:
                seen.add(card)
                worth += max(points.get(card, 0), 0)
                if led is not None and card.suit is not led:
                    self.voids[seat].add(led)
            if len(trick.plays) == rules.players:
                self.penalties[trick.winner] += worth
        self.on_table = worth
        """The worth of the penalty cards in the trick in play."""
        self.mine = by_suit(view.hand)
        self.out = by_suit(card for card in rules.deck if card not in seen)
        """The cards in other hands, by suit."""
        self.others = [(view.seat + step) % rules.players for step in range(1, rules.players)]
        self.to_come = self.others[: rules.players - 1 - len(view.trick.plays)]
        """The seats that play to this trick after this one."""
        self.takers = [seat for seat, taken in enumerate(self.penalties) if taken]
        """The seats that have taken a penalty card. Two of them rule out a moon."""
        self.bombs = [card for card in self.out[Suit.SPADES] if self.is_bomb(card)]
        """The penalty spades in other hands."""

    def worth(self, card: Card) -> int:
        return self.points.get(card, 0)

    def is_bomb(self, card: Card) -> bool:
        """True of the queen of spades, and of the king and ace where they score."""
        return self.points.get(card, 0) > 1

    def is_out(self, card: Card) -> bool:
        return card in self.out[card.suit]

    def above(self, card: Card) -> int:
        """How many higher cards of its suit are in other hands."""
        return sum([other.rank > card.rank for other in self.out[card.suit]])

    def below(self, card: Card) -> int:
        return len(self.out[card.suit]) - self.above(card)

    def holders(self, suit: Suit) -> list[int]:
        """The other seats that may still hold a suit."""
        return [seat for seat in self.others if suit not in self.voids[seat]]

    def chance_holds(self, seat: int, card: Card) -> float:
        """The chance that a seat holds one of the cards that are out."""
        if card in self.view.passed:
            return float(seat == self.view.passes_to)
        holders = self.holders(card.suit)
        return 1 / len(holders) if seat in holders else 0.0

    def chance_void(self, seat: int, suit: Suit) -> float:
        """The chance that a seat cannot follow a suit."""
        holders, out = self.holders(suit), self.out[suit]
        if seat not in holders:
            return 1.0
        passed = sum([card in out for card in self.view.passed])
        if passed and seat == self.view.passes_to:
            return 0.0
        return (1 - 1 / len(holders)) ** (len(out) - passed)
