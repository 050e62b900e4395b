"""One true thing that a card does. Each function yields what holds, most telling first.

A reason states facts that the seat can check. It never claims to know why the search chose.
"""

from collections.abc import Iterator

from bot.ai.counting import Count
from bot.coach.reasons import Fact, Reason
from bot.engine import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, SeatView, Suit


def card_reason(view: SeatView, card: Card) -> Reason:
    """The most telling fact about any legal card."""
    if len(view.legal_cards) == 1:
        return Reason(Fact.ONLY_CARD)
    if view.is_settled:
        return Reason(Fact.SCORES_SETTLED)
    count, best = Count(view), view.trick.best
    if best is None:
        return next(_leading(count, card))
    if card.suit is not best.card.suit:
        return next(_discarding(count, card))._replace(best=best.card)
    return next((_ducking if card < best.card else _overtaking)(count, card, best.card))


def _leading(count: Count, card: Card) -> Iterator[Reason]:
    suit, above, below = card.suit, count.above(card), count.below(card)
    if not above:
        yield from _sure_win(count, card)
    if suit is Suit.SPADES and card < QUEEN_OF_SPADES and count.is_out(QUEEN_OF_SPADES):
        yield Reason(Fact.HUNTS_QUEEN)
    if above and not below:
        yield Reason(Fact.SURE_LOSER, suits=(suit,))
    if len(count.mine[suit]) == 1 and above + below:
        yield Reason(Fact.LAST_OF_SUIT, suits=(suit,))
    if _is_clean_start(count, card):
        yield Reason(Fact.FRESH_SUIT, suits=(suit,))
    yield _standing(count, card)


def _ducking(count: Count, card: Card, best: Card) -> Iterator[Reason]:
    if count.is_bomb(card):
        yield Reason(Fact.DUCKS_WITH_PENALTY, (card,), best=best)
    if card is max(held for held in count.mine[card.suit] if held < best):
        yield Reason(Fact.HIGHEST_LOSER, suits=(card.suit,), best=best)
    yield Reason(Fact.STAYS_UNDER, best=best)


def _overtaking(count: Count, card: Card, best: Card) -> Iterator[Reason]:
    view, mine = count.view, count.mine[card.suit]
    sure = not count.to_come or not count.above(card)
    if sure:
        yield from _sure_win(count, card)
    clean = not count.on_table and count.worth(card) <= 0
    if clean and not count.to_come:
        yield Reason(Fact.LAST_TO_CLEAN_TRICK)
    if clean and not view.tricks and not view.rules.first_trick_points:
        yield Reason(Fact.CHEAP_FIRST_TRICK)
    if mine[0] > best:
        yield _when_forced(count, card, best, sure)
    if count.on_table and count.takers in ([], [view.seat]):
        yield Reason(Fact.WIN_KEEPS_MOON)
    if clean and not any(card.suit in count.voids[seat] for seat in count.to_come):
        yield Reason(Fact.NO_VOIDS_SHOWN, suits=(card.suit,))
    yield _standing(count, card)


def _when_forced(count: Count, card: Card, best: Card, sure: bool) -> Reason:
    mine = count.mine[card.suit]
    if card is mine[-1]:
        return Reason(Fact.FORCED_SPENDS_HIGHEST, suits=(card.suit,), best=best)
    if card is mine[0] and not sure:
        return Reason(Fact.FORCED_PLAYS_LOWEST, suits=(card.suit,), best=best)
    return Reason(Fact.FORCED_KEEPS_HIGHEST, (mine[-1],), best=best)


def _sure_win(count: Count, card: Card) -> Iterator[Reason]:
    """What is gained by a card that cannot be beaten."""
    view = count.view
    if (worth := count.worth(JACK_OF_DIAMONDS)) and JACK_OF_DIAMONDS in (card, *view.trick.cards):
        yield Reason(Fact.WINS_JACK, n=-worth)
    scores = count.on_table or count.worth(card) > 0
    if scores and len(count.takers) == 1 and count.takers != [view.seat]:
        yield Reason(Fact.WIN_STOPS_MOON)
    if _has_begun_a_moon(count) and (scores or not view.trick.plays):
        yield Reason(Fact.SURE_WIN_KEEPS_MOON)


def _discarding(count: Count, card: Card) -> Iterator[Reason]:
    view, mine = count.view, count.mine[card.suit]
    if count.is_bomb(card):
        yield Reason(Fact.DISCARDS_PENALTY, (card,))
    if count.worth(card) > 0 and len(count.takers) == 1 and count.takers != [view.seat]:
        leader = count.takers[0]
        if leader != view.trick.winner and leader not in count.to_come:
            yield Reason(Fact.DISCARD_STOPS_MOON)
    if card.suit is Suit.SPADES and card > QUEEN_OF_SPADES and count.is_out(QUEEN_OF_SPADES):
        yield Reason(Fact.DISCARDS_HIGH_SPADE)
    if len(mine) == 1:
        yield Reason(Fact.DISCARD_EMPTIES_SUIT, suits=(card.suit,))
    if card is mine[-1]:
        yield Reason(Fact.DISCARDS_HIGHEST, suits=(card.suit,))
    if card.suit is Suit.HEARTS:
        yield Reason(Fact.DISCARDS_HEART)
    yield Reason(Fact.DISCARD_SHORTENS_SUIT, suits=(card.suit,), kept=len(mine) - 1)


def _has_begun_a_moon(count: Count) -> bool:
    view = count.view
    return count.takers == [view.seat] and 3 < count.penalties[view.seat] < view.rules.moon_value


def _is_clean_start(count: Count, card: Card) -> bool:
    """True of the first lead of a side suit, while the others hold three each on average."""
    fresh = all(trick.suit is not card.suit for trick in count.view.tricks)
    plenty = len(count.out[card.suit]) >= 3 * len(count.others)
    return fresh and plenty and card.suit in (Suit.CLUBS, Suit.DIAMONDS)


def _standing(count: Count, card: Card) -> Reason:
    """Where a card that is winning so far stands in its suit."""
    above = count.above(card)
    if not above or not count.to_come:
        return Reason(Fact.SURE_WINNER)
    return Reason(Fact.MAY_BE_OVERTAKEN, suits=(card.suit,), n=above)
