"""The last tricks, where rules of thumb fail most: each card is tried in a few guessed deals."""

from itertools import islice
from typing import Final

from bot.ai.counting import Count
from bot.ai.normal import stakes
from bot.ai.normal.bits import bit
from bot.ai.normal.guessing import guess_deals
from bot.ai.normal.playout import Playout
from bot.engine import Card, SeatView, Suit

_TRICKS: Final = 4
_FEW_POINTS: Final = 4  # with no more than these to play for, the rules of thumb will do
_DEALS: Final = 20
_CALM_DEALS: Final = 6  # where only hearts are at stake
_BUDGET: Final = 700  # cards played in all trials together, which bounds the time of a move
_HABIT: Final = 0.5  # the points by which a card must beat the one that habit chose
_HOPELESS: Final = 8  # points behind, over the root of the deals tried, at which a plan is dropped


def matters(count: Count) -> bool:
    """True in the last tricks while a moon, the game or more than a few points are at stake."""
    view = count.view
    if len(view.hand) > _TRICKS:
        return False
    left = view.rules.moon_value - sum(count.penalties)
    if left > _FEW_POINTS:
        return True
    at_stake = len(count.takers) == 1 or view.rules.jack_of_diamonds or stakes.may_end(view)
    return at_stake and not view.is_settled


def best_card(count: Count, habit: Card) -> Card:
    """The card that costs least over the same deals, or `habit` if none is clearly better."""
    view, cards = count.view, _distinct(count, habit)
    if len(cards) == 1:
        return habit
    aims = (False, True) if count.takers in ([], [view.seat]) else (False,)
    spent = {(card, shoots): 0.0 for card in cards for shoots in aims}
    playout, work = Playout(count), 0
    costs: dict[stakes.Finish, float] = {}
    deals = islice(guess_deals(count), _DEALS if _swings(count) else _CALM_DEALS)
    for tried, deal in enumerate(deals, 1):
        for card, shoots in spent:
            finish = playout.finish(deal, bit(card), shoots=shoots)
            if finish not in costs:
                costs[finish] = _cost(view, finish)
            spent[card, shoots] += costs[finish] - _HABIT * (card is habit)
        work += len(spent) * (len(view.hand) * view.rules.players - len(view.trick.plays))
        if tried >= 4:
            limit = min(spent.values()) + _HOPELESS * tried**0.5
            spent = {plan: cost for plan, cost in spent.items() if cost < limit}
        if len(spent) == 1 or work >= _BUDGET:
            break
    return min(spent, key=spent.__getitem__)[0]


def _swings(count: Count) -> bool:
    """True if more than hearts is at stake: a moon, the game, or a card that is worth many."""
    view = count.view
    spades, diamonds = (count.mine[suit] + count.out[suit] for suit in (Suit.SPADES, Suit.DIAMONDS))
    big = any(abs(count.worth(card)) > 1 for card in (*view.trick.cards, *spades, *diamonds))
    return big or len(count.takers) < 2 or stakes.may_end(view)


def _distinct(count: Count, habit: Card) -> list[Card]:
    """`habit`, and one legal card for each other run that no card in play divides."""
    best = count.view.trick.best
    runs: dict[tuple[int, int, int, bool], Card] = {}
    for card in (habit, *count.view.legal_cards):
        tops = best is not None and card.suit is best.card.suit and card.rank > best.card.rank
        runs.setdefault((card.suit, count.above(card), count.worth(card), tops), card)
    return list(runs.values())


def _cost(view: SeatView, finish: stakes.Finish) -> float:
    """The seat's score above the table's mean. Winning or losing the game counts as a moon."""
    scored = stakes.scores(view, finish)
    cost = scored[view.seat] - sum(scored) / len(scored)
    if stakes.may_end(view):
        cost -= view.rules.moon_value * stakes.verdict(view, scored)
    return cost
