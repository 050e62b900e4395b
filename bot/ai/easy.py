"""A beginner: fears high cards and points, but counts nothing and plans nothing."""

from dataclasses import dataclass
from operator import attrgetter

from bot.ai.player import dice, passable, playable
from bot.engine import PASS_SIZE, Card, SeatView

_RANK = attrgetter("rank")


@dataclass(frozen=True, slots=True)
class Easy:
    """Passes high cards, plays low ones, and throws points away when it cannot follow."""

    seed: int = 0

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        rng, points = dice(self.seed, view), view.rules.points
        feared = sorted(passable(view), key=lambda c: c.rank + points.get(c, 0) + 3 * rng.random())
        return tuple(sorted(feared[-PASS_SIZE:]))

    def choose_card(self, view: SeatView) -> Card:
        legal, best, points = playable(view), view.trick.best, view.rules.points
        if best is not None and legal[0].suit is not best.card.suit:
            return max(legal, key=lambda card: (points.get(card, 0), card.rank))
        rng = dice(self.seed, view)
        # Even a beginner keeps the queen and the jack back.
        plain = [card for card in legal if abs(points.get(card, 0)) <= 1] or legal
        if best is None:
            return rng.choice(sorted(plain, key=_RANK)[:3])
        under = [card for card in legal if card < best.card and points.get(card, 0) >= 0]
        if costly := [card for card in under if card not in plain]:
            return costly[-1]
        # Playing the lowest card wastes a chance to lose a higher one: the beginner's mistake.
        return under[-1] if under and rng.random() < 0.5 else plain[0]
