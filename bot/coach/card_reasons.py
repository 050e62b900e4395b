"""One true thing that a card does. Each function yields what holds, most telling first.

A reason states facts that the seat can check. It never claims to know why the search chose.
"""

from collections.abc import Iterator

from bot.ai.counting import Count
from bot.coach.words import one, several
from bot.engine import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, SeatView, Suit


def card_reason(view: SeatView, card: Card) -> str:
    """The most telling fact about any legal card."""
    if len(view.legal_cards) == 1:
        return "It is the only card that you may play."
    if view.is_settled:
        return "No play can change the scores now, so any card will do."
    count, best = Count(view), view.trick.best
    if best is None:
        return next(_leading(count, card))
    if card.suit is not best.card.suit:
        return f"You are out of {best.card.suit.plural}, and {next(_discarding(count, card))}."
    return next((_ducking if card < best.card else _overtaking)(count, card, best.card))


def _leading(count: Count, card: Card) -> Iterator[str]:
    suit, above, below = card.suit, count.above(card), count.below(card)
    if not above:
        yield from _sure_win(count, card)
    if suit is Suit.SPADES and card < QUEEN_OF_SPADES and count.is_out(QUEEN_OF_SPADES):
        yield "The queen of spades is still out, and this may force it out without catching it."
    if above and not below:
        yield f"Every {one(suit)} still out is higher, so somebody else must take this trick."
    if len(count.mine[suit]) == 1 and above + below:
        yield f"It is your last {one(suit)}, so you can discard if {suit.plural} are led again."
    if _is_clean_start(count, card):
        yield f"Nobody has led {suit.plural} yet, so the others can probably all follow."
    yield _standing(count, card)


def _ducking(count: Count, card: Card, best: Card) -> Iterator[str]:
    if count.is_bomb(card):
        yield f"Your {card.name} goes under the {best.name}, so somebody else takes it."
    if card is max(held for held in count.mine[card.suit] if held < best):
        yield f"It is your highest {one(card.suit)} that still loses to the {best.name}."
    yield f"It stays under the {best.name}, so this trick cannot be yours."


def _overtaking(count: Count, card: Card, best: Card) -> Iterator[str]:
    view, mine = count.view, count.mine[card.suit]
    sure = not count.to_come or not count.above(card)
    if sure:
        yield from _sure_win(count, card)
    clean = not count.on_table and count.worth(card) <= 0
    if clean and not count.to_come:
        yield "You play last and the trick has no penalty card, so it is a safe one to win."
    if clean and not view.tricks and not view.rules.first_trick_points:
        yield "The rules hold penalty cards back on the first trick, so it is cheap to win."
    if mine[0] > best:
        yield f"You cannot get under the {best.name}, {_when_forced(count, card, sure)}."
    if count.on_table and count.takers in ([], [view.seat]):
        yield "Nobody else has taken a penalty card, so winning here keeps your moon alive."
    if clean and not any(card.suit in count.voids[seat] for seat in count.to_come):
        suit = card.suit.plural
        yield f"The trick has no penalty card, and nobody after you has shown out of {suit}."
    yield _standing(count, card)


def _when_forced(count: Count, card: Card, sure: bool) -> str:
    mine = count.mine[card.suit]
    if card is mine[-1]:
        return f"so you may as well spend your highest {one(card.suit)}"
    if card is mine[0] and not sure:
        return f"and your lowest {one(card.suit)} is the easiest to overtake"
    return f"and this keeps your {mine[-1].name} out of the trick"


def _sure_win(count: Count, card: Card) -> Iterator[str]:
    """What is gained by a card that cannot be beaten."""
    view = count.view
    if (worth := count.worth(JACK_OF_DIAMONDS)) and JACK_OF_DIAMONDS in (card, *view.trick.cards):
        yield f"It is sure to win the jack of diamonds, which takes {-worth} off your score."
    scores = count.on_table or count.worth(card) > 0
    if scores and len(count.takers) == 1 and count.takers != [view.seat]:
        yield "One player has every penalty card so far, and winning here stops their moon."
    if _has_begun_a_moon(count) and (scores or not view.trick.plays):
        yield "You have every penalty card so far, and this sure winner keeps your moon alive."


def _discarding(count: Count, card: Card) -> Iterator[str]:
    view, mine = count.view, count.mine[card.suit]
    if count.is_bomb(card):
        yield f"this gets rid of the {card.name}"
    if count.worth(card) > 0 and len(count.takers) == 1 and count.takers != [view.seat]:
        leader = count.takers[0]
        if leader != view.trick.winner and leader not in count.to_come:
            yield "this gives a second player a point, so nobody can shoot the moon"
    if card.suit is Suit.SPADES and card > QUEEN_OF_SPADES and count.is_out(QUEEN_OF_SPADES):
        yield "this gets rid of a spade that could catch the queen"
    if len(mine) == 1:
        yield f"this empties your {card.suit.plural} too"
    if card is mine[-1]:
        yield f"this gets rid of your highest {one(card.suit)}"
    if card.suit is Suit.HEARTS:
        yield "this gives somebody else a point"
    yield f"this shortens your {card.suit.plural} to {len(mine) - 1}"


def _has_begun_a_moon(count: Count) -> bool:
    view = count.view
    return count.takers == [view.seat] and 3 < count.penalties[view.seat] < view.rules.moon_value


def _is_clean_start(count: Count, card: Card) -> bool:
    """True of the first lead of a side suit, while the others hold three each on average."""
    fresh = all(trick.suit is not card.suit for trick in count.view.tricks)
    plenty = len(count.out[card.suit]) >= 3 * len(count.others)
    return fresh and plenty and card.suit in (Suit.CLUBS, Suit.DIAMONDS)


def _standing(count: Count, card: Card) -> str:
    """Where a card that is winning so far stands in its suit."""
    above = count.above(card)
    if not above or not count.to_come:
        return "It is sure to win this trick, so you choose the next lead."
    return f"The other hands hold {several(above, card.suit)} above it, so it may be overtaken."
