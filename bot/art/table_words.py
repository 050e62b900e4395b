"""What the table shows, in words: its captions and its alt text."""

from __future__ import annotations

from collections.abc import Sequence

from bot.art.picture import counted, listed
from bot.engine import Card, PublicView, Suit, Trick
from bot.engine.scoring import score_round


def stage(view: PublicView) -> str:
    """How far the round has come."""
    if view.is_passing:
        return "passing"
    return "over" if view.is_over else f"trick {len(view.tricks) + 1} of {view.rules.hand_size}"


def pass_direction(view: PublicView) -> str:
    """`left`, `right` or `across`; `2 left` or `2 right` at a table of five."""
    left, right = view.pass_offset, view.rules.players - view.pass_offset
    if left == right:
        return "across"
    seats, side = min((left, "left"), (right, "right"))
    return side if seats == 1 else f"{seats} {side}"


def shown_trick(view: PublicView) -> Trick:
    """The trick in play, or until its lead the last one."""
    return view.trick if view.trick.plays or not view.tricks else view.tricks[-1]


def round_points(view: PublicView) -> tuple[int, ...]:
    """This round's points by seat, with any moon applied once it is over."""
    return score_round(view.rules, view.tricks, view.totals).scores if view.is_over else view.points


def taken(view: PublicView, seat: int) -> tuple[int, list[Card]]:
    """How many hearts a seat has taken, and which other scoring cards."""
    cards = view.taken(seat)
    others = [card for card in cards if card.suit is not Suit.HEARTS]
    return len(cards) - len(others), others


def describe_table(view: PublicView, names: Sequence[str], dealer: int, lasting: bool) -> str:
    sentences = [f"Hearts table, round {view.number}, {stage(view)}"]
    if view.is_passing:
        waiting = listed([names[seat] for seat in view.to_pass])
        sentences.append(f"The pass goes {pass_direction(view)}")
        sentences += [] if lasting else [f"Waiting for {waiting}"]
    if view.turn is not None and not lasting:
        sentences.append(f"{names[view.turn]} to {'play' if view.trick.plays else 'lead'}")
        sentences.append(f"Hearts are {'' if view.hearts_broken else 'not '}broken")
    if (trick := shown_trick(view)).plays:
        title, verb = ("This", "is taking it") if view.trick.plays else ("Last", "took it")
        plays = ", ".join(f"{names[seat]} played the {card.name}" for seat, card in trick.plays)
        sentences += [f"{title} trick: {plays}", f"{names[trick.winner]} {verb}"]
    sentences += [_describe_seat(view, seat, name) for seat, name in enumerate(names)]
    return ". ".join([*sentences, f"{names[dealer]} dealt."])


def _describe_seat(view: PublicView, seat: int, name: str) -> str:
    hearts, others = taken(view, seat)
    cards = [counted(hearts, "heart")] * bool(hearts) + [f"the {card.name}" for card in others]
    text = f"{name} has {counted(view.totals[seat], 'point')}"
    if points := round_points(view)[seat]:
        text += f" and {points} this round"
    return f"{text}, and took {listed(cards)}" if cards else text
