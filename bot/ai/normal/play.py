"""Taking as few points as possible: leading, following and discarding."""

from bot.ai.counting import Count
from bot.engine import JACK_OF_DIAMONDS, Card, Suit

_SAFE = 1.0  # the expected points in a trick that is still worth winning to shed a high card


def safe_card(count: Count) -> Card:
    legal, best = count.view.legal_cards, count.view.trick.best
    if best is None:
        return min(legal, key=lambda card: _lead_cost(count, card))
    if legal[0].suit is best.card.suit:
        return _follow(count, best.card)
    return max(legal, key=lambda card: discard_gain(count, card))


def discard_gain(count: Count, card: Card) -> float:
    """How glad a seat is to be rid of a card."""
    if abs(worth := count.worth(card)) > 1:
        return 10.0 * worth
    mine, out = count.mine[card.suit], count.out[card.suit]
    if card.suit is Suit.SPADES and count.bombs:
        return 20.0 - 3 * mine.index(card) + card.rank / 10 if card > count.bombs[0] else -1.0
    if _catches_jack(count, card):
        return -2.0
    if not out:
        return 0.5 * worth
    # High cards matter most in a suit that has no low card to duck with.
    exposed = count.below(card) / len(out) + count.below(mine[0]) / len(out)
    guarded = card.suit is Suit.SPADES and any(map(count.is_bomb, mine))
    return 3 * exposed + 1.5 / len(mine) + 1.5 * worth - 4 * guarded + card.rank / 100


def _lead_cost(count: Count, card: Card) -> float:
    mine, out = count.mine[card.suit], count.out[card.suit]
    wins = _chance_wins(count, card)
    cost = wins * (_points_to_come(count, card) + count.worth(card) + 0.3)
    if count.worth(card) < 0:
        return -10.0 if not count.above(card) and cost < 0 else 10.0
    if not out:
        # Nobody can take the lead away again.
        return cost + 3
    if card.suit is Suit.SPADES:
        if any(map(count.is_bomb, mine)) or (count.bombs and mine[-1] > count.bombs[0]):
            cost += 3  # the low spades are guards
        elif count.bombs:
            cost -= 2.5  # hunt the queen
    if _catches_jack(count, card) and len(out) > 4:
        cost += 2
    return cost + 0.15 * len(mine) - 0.9 * count.below(card) / len(out)


def _follow(count: Count, best: Card) -> Card:
    legal = count.view.legal_cards
    if bombs := [card for card in legal if card < best and count.is_bomb(card)]:
        return max(bombs, key=count.worth)
    if catch := _catch_jack(count, best):
        return catch
    plain = [card for card in legal if abs(count.worth(card)) <= 1]
    if not plain:
        return min(legal, key=lambda card: (card > best) * count.worth(card))
    spare = [card for card in plain if not _catches_jack(count, card)] or plain[:1]
    under = [card for card in spare if card < best]
    if not count.on_table:
        safe = [card for card in spare if _points_to_come(count, card) < _SAFE]
        if safe and (not under or safe[-1] > under[-1]) and _worth_shedding(count, safe[-1]):
            return safe[-1]
    if under:
        return under[-1]
    # The trick may be ours anyway. If so it should cost our highest card.
    return min(
        spare,
        key=lambda card: (
            _chance_wins(count, card) * (count.on_table + _points_to_come(count, card))
            - 0.1 * count.below(card)
            - card.rank / 100
        ),
    )


def _worth_shedding(count: Count, card: Card) -> bool:
    """Winning brings the lead, which is a trap for a hand with no card to lose it again."""
    if len(count.view.tricks) < 4 or (card.suit is Suit.SPADES and count.bombs):
        return True
    exits = (other for other in count.view.hand if other is not card and count.above(other))
    return any(count.below(other) <= 1 for other in exits)


def _catch_jack(count: Count, best: Card) -> Card | None:
    """The card that wins the jack of diamonds in this trick, if that pays."""
    legal = count.view.legal_cards
    if count.worth(JACK_OF_DIAMONDS) == 0 or legal[-1] < best:
        return None
    if JACK_OF_DIAMONDS in count.view.trick.cards:
        top = [card for card in legal if card > best and not count.is_bomb(card)]
        return top[-1] if top and count.view.trick.points(count.view.rules) < 0 else None
    sure = not count.to_come or not count.above(JACK_OF_DIAMONDS)
    if JACK_OF_DIAMONDS in legal and best < JACK_OF_DIAMONDS and sure and count.on_table < 10:
        return JACK_OF_DIAMONDS
    return None


def _catches_jack(count: Count, card: Card) -> bool:
    """True of a high diamond that is worth keeping while the jack is out."""
    return (
        card.suit is Suit.DIAMONDS
        and card > JACK_OF_DIAMONDS
        and count.worth(JACK_OF_DIAMONDS) < 0
        and count.is_out(JACK_OF_DIAMONDS)
    )


def _chance_wins(count: Count, card: Card) -> float:
    """The chance that a card holds the trick, if the seats to come duck whenever they can."""
    above, below, holders = count.above(card), count.below(card), count.holders(card.suit)
    if not above:
        return 1.0
    if not below and count.to_come == count.others:
        return 0.0
    elsewhere = 1 - 1 / len(holders)
    forced_over = elsewhere**below * (1 - elsewhere**above)
    return (1 - forced_over) ** sum([seat in holders for seat in count.to_come])


def _points_to_come(count: Count, card: Card) -> float:
    """The points that the seats to come are expected to add, if this card is winning."""
    view = count.view
    if not view.tricks and not view.rules.first_trick_points:
        return 0.0
    total = 0.0
    for seat in count.to_come:
        void = count.chance_void(seat, card.suit)
        if count.out[Suit.HEARTS]:
            total += 1 - void / 2 if card.suit is Suit.HEARTS else void
        for bomb in count.bombs:
            falls = bomb < card if card.suit is Suit.SPADES else void
            total += count.chance_holds(seat, bomb) * falls * count.worth(bomb)
    return total
