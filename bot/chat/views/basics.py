"""The help's pages on the game itself, which follow a table's rules."""

from __future__ import annotations

from typing import NamedTuple

from bot.chat.names import COMPUTERS
from bot.chat.views import phrases
from bot.chat.views.phrases import listed
from bot.engine import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Rules, parse_cards
from bot.text import Reader, minus

Lines = list[str | None]
"""None is left out, and an empty line ends a paragraph."""


class Subject(NamedTuple):
    """The game that a page describes, and to whom."""

    rules: Rules
    reader: Reader
    at_table: bool = False
    daily: bool = False
    hints: bool = True
    memory_aid: bool = True

    def card(self, notation: str) -> str:
        return self.reader.card(Card.parse(notation))


def aim(subject: Subject) -> Lines:
    rules, card = subject.rules, subject.card
    return [
        f"Avoid points: each heart is 1, {card('QS')} is 13, {card('KS')} is 10 and "
        f"{card('AS')} is 7."
        if rules.black_maria
        else f"Avoid points: each heart is 1, and {card('QS')} is 13.",
        f"Try to take {card('JD')} for {_jack(subject)}." if rules.jack_of_diamonds else None,
        "The daily deal is one round with no hints. Score as **low** as you can."
        if subject.daily
        else f"When someone reaches {rules.target}, the **lowest** total wins.",
        "",
        "A **trick** is one card from each player. To **lead** is to play its first card. The "
        "others follow that suit if they can, and its highest card takes the trick and its points.",
        "",
        None if subject.at_table else "`/hearts start` opens a table.",
    ]


def deal(subject: Subject) -> Lines:
    rules = subject.rules
    ways = phrases.pass_cycle(rules)
    if rules.passing == "none":
        passing: Lines = ["Nobody passes cards: you play the hand that you are dealt."]
    else:
        passing = [
            "First everyone **passes** three cards that they do not want, and then gets three.",
            f"This pass goes {ways[0]}."
            if subject.daily
            else f"The pass changes each round: {listed(ways)}.",
        ]
    return [
        f"A **round** is one deal. Each of the {rules.players} players gets {rules.hand_size} "
        f"cards, so it has {rules.hand_size} tricks.",
        "",
        *passing,
        "",
        f"Whoever holds {subject.reader.card(rules.opening_card)} leads it to the first trick.",
    ]


def tricks(subject: Subject) -> Lines:
    rules = subject.rules
    breaker = f"a heart or {subject.card('QS')}" if rules.queen_breaks_hearts else "a heart"
    return [
        "- Follow the suit led if you can. If you cannot, play anything.",
        None
        if rules.first_trick_points
        else "- Play no penalty card on the first trick, unless you have no other.",
        "- The highest card of the suit led takes the trick, and its player leads next. "
        "Aces are high.",
        f"- Hearts are **broken** once {breaker} has been played. Until then you cannot lead one, "
        "unless you hold only hearts.",
    ]


def example(subject: Subject) -> Lines:
    players, card = subject.rules.players, subject.reader.card
    leader, *others = COMPUTERS[players][1:]
    *followers, discarder = others
    clubs = parse_cards("9C 5C JC")
    return [
        f"{leader} leads {subject.card('KC')}{subject.reader.stop}",
        *(
            f"{name} follows with {card(club)}{subject.reader.stop}"
            for name, club in zip(followers, clubs, strict=False)
        ),
        f"{discarder} has no clubs, so plays {card(QUEEN_OF_SPADES)}{subject.reader.stop}",
        f"You follow with {subject.card('8C')}{subject.reader.stop}",
        "",
        f"The king is the highest club, so {leader} takes the trick and the queen's 13 points.",
    ]


def scores(subject: Subject) -> Lines:
    rules, total = subject.rules, 0 if subject.daily else 14
    shown = phrases.score_in_words if subject.reader.words else phrases.score
    line = f"> {shown('You', total, 3)}\n"
    if subject.daily:
        return [
            line,
            "Your total starts at 0, and the 3 points are from the tricks that you have taken.",
            "The daily deal ends after this one round.",
        ]
    return [
        line,
        f"Your total from earlier rounds is {total}. You have taken 3 points in this round so "
        "far, which are added when it ends.",
        "",
        f"The game ends after a round that leaves anyone at {rules.target} or more.",
        f"A total of exactly {rules.target} is halved first."
        if rules.exact_target_halves
        else None,
        "Players tied for lowest all win."
        if rules.ties == "share"
        else "If the lowest total is tied, another round is dealt.",
    ]


def moon(subject: Subject) -> Lines:
    rules, card, value = subject.rules, subject.card, subject.rules.moon_value
    spades = ["QS", "KS", "AS"] if rules.black_maria else ["QS"]
    return [
        f"Take {listed(['*every* heart', *map(card, spades)])} in one round, and you have "
        "**shot the moon**.",
        {
            "add": f"They cost you nothing, and everyone else gets {value} points.",
            "subtract": f"They cost you nothing, and {value} points come off your total.",
            "best": f"They cost you nothing, and everyone else gets {value} points. If that would "
            f"end the game with you behind, {value} come off your total instead.",
        }[rules.moon],
        "Taking every trick doubles that." if rules.sun else None,
        f"Whoever takes {card('JD')} still scores {_jack(subject)}."
        if rules.jack_of_diamonds
        else None,
    ]


def _jack(subject: Subject) -> str:
    points = subject.rules.points[JACK_OF_DIAMONDS]
    return f"minus {-points}" if subject.reader.words else minus(points)
