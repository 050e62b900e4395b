"""Shooting the moon, and stopping somebody else."""

from collections.abc import Sequence

from bot.ai.counting import SUITS, Count
from bot.ai.normal.play import discard_gain
from bot.engine import PASS_SIZE, Card, SeatView, Suit


def dominant_pass(view: SeatView) -> tuple[Card, ...] | None:
    """The pass for a moon, if the hand has hardly any other losers."""
    count = Count(view)
    losers = _losers(count)
    if len(losers) > PASS_SIZE or len(count.mine[Suit.HEARTS]) < 2:
        return None
    return moon_pass(view)


def moon_pass(view: SeatView) -> tuple[Card, ...]:
    """Give away what is likeliest to lose a trick: low hearts first, as they lose points."""
    losers = _losers(Count(view))
    order = sorted(
        view.hand, key=lambda card: (card not in losers, card.rank - 4 * (card.suit is Suit.HEARTS))
    )
    return tuple(sorted(order[:PASS_SIZE]))


def is_dominant(count: Count) -> bool:
    """True if nobody else has a penalty card, and this hand can expect to take the rest."""
    view = count.view
    if count.takers not in ([], [view.seat]) or count.penalties[view.seat] == view.rules.moon_value:
        return False
    best = view.trick.best
    if best and count.on_table and not _winning(count):
        return False
    losers = _losers(count)
    if any(view.rules.is_penalty(card) for card in losers):
        return False
    # A loser can be given up early, or to the last trick once the points are in.
    committed = count.penalties[view.seat] >= view.rules.moon_value // 2
    return len(losers) <= (len(view.hand) > 8) + committed


def shoot(count: Count) -> Card:
    """The card that best keeps a moon alive."""
    legal, best, losers = count.view.legal_cards, count.view.trick.best, _losers(count)
    if best is None:
        # Lose what must be lost while everybody can still follow.
        early = [c for c in legal if c in losers and count.worth(c) <= 0 and _is_fresh(count, c)]
        if early:
            return early[0]
        return min(legal, key=lambda c: (count.above(c), c.suit is Suit.HEARTS, -c.rank))
    winning = _winning(count)
    if winning and (count.on_table or legal[0] not in losers or not _is_fresh(count, legal[0])):
        sure = [card for card in winning if not count.to_come or not count.above(card)]
        return sure[0] if sure else winning[-1]
    return min(legal, key=lambda card: (count.worth(card) > 0, card not in losers, card.rank))


def defend(count: Count) -> Card | None:
    """The card that stops or hinders another seat's moon, if one threatens."""
    shooter, best = _threat(count), count.view.trick.best
    if shooter is None:
        return None
    legal = count.view.legal_cards
    hearts = [card for card in legal if card.suit is Suit.HEARTS]
    if best is None:
        sure = [card for card in hearts if not count.above(card)]
        return sure[0] if sure else None
    if legal[0].suit is not best.card.suit:
        if hearts and best.seat != shooter and shooter not in count.to_come:
            return hearts[-1] if len(hearts) == 1 else hearts[-2]
        # The top card of each suit may yet win a trick.
        tops = {cards[-1] for cards in count.mine if cards and count.below(cards[-1])}
        return max(legal, key=lambda c: (c not in tops, c not in hearts, discard_gain(count, c)))
    cheap = [card for card in _winning(count) if not count.is_bomb(card)]
    if cheap and count.on_table and (best.seat == shooter or shooter in count.to_come):
        return cheap[-1]
    return _spare_stopper(count, best.card) if best.seat == shooter else None


def _spare_stopper(count: Count, best: Card) -> Card | None:
    """The card to duck with instead of the highest, if that may yet beat one of the shooter's."""
    *lower, top = count.view.legal_cards
    if top > best or count.is_bomb(top) or count.above(top) > 2:
        return None
    spare = [card for card in lower if count.worth(card) >= 0]
    return spare[-1] if spare and count.below(spare[-1]) < count.below(top) else None


def _threat(count: Count) -> int | None:
    """The seat that has every penalty card so far, if it has many or seems to want more."""
    view = count.view
    if len(count.takers) > 1 or view.seat in count.takers:
        return None
    leads = [trick.plays[0] for trick in (*view.tricks, view.trick) if trick.plays]
    # A seat that wants to lose tricks does not lead high cards, least of all penalty cards.
    bold = [play for play in leads if play.card.rank >= 12 and play.seat != view.seat]
    if not count.takers:
        return next((seat for seat, card in bold if count.worth(card) > 0), None)
    shooter = count.takers[0]
    hearts = sum([card.suit is Suit.HEARTS for card in view.taken(shooter)])
    many = hearts >= (3 if count.penalties[shooter] > hearts else 6)
    return shooter if many or any(play.seat == shooter for play in bold) else None


def _winning(count: Count) -> list[Card]:
    """The legal cards that beat the trick as it stands."""
    best = count.view.trick.best
    legal = count.view.legal_cards
    return [card for card in legal if best and card.suit is best.card.suit and card > best.card]


def _is_fresh(count: Count, card: Card) -> bool:
    """True if a trick in this card's suit will probably hold no points."""
    if card.suit is Suit.HEARTS:
        return False
    return sum(count.chance_void(seat, card.suit) for seat in count.to_come) < 0.35


def _losers(count: Count) -> list[Card]:
    return [
        card
        for suit in SUITS
        for card in _suit_losers(count.mine[suit], count.out[suit], len(count.holders(suit)))
    ]


def _suit_losers(mine: Sequence[Card], out: Sequence[Card], holders: int) -> Sequence[Card]:
    """The cards left when a suit is led from the top, until one meets a higher card."""
    # The longest holding is taken to be a little over its share.
    longest = min(len(out), len(out) // max(holders, 1) + 1)
    for led, card in enumerate(reversed(mine)):
        if led < longest and card < out[-1]:
            return mine[: len(mine) - led][: longest - led]
    return ()
