"""A finished round with all hands face up: its summary, and each trick. Trick 0 is the pass."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.chat import ids
from bot.chat.components import (
    MOST_OPTIONS,
    Accent,
    Component,
    Screen,
    Style,
    beside,
    button,
    divider,
    line,
    option,
    row,
    screen,
    select,
    text,
)
from bot.chat.views import credit, hand, phrases
from bot.chat.views.phrases import listed
from bot.club import PastTable, Preferences
from bot.coach import Mistake, Review
from bot.engine import Card, Round
from bot.tables import TableView
from bot.text import Reader, minus, signed

Opinions = dict[int, tuple[Card, ...]]
"""By trick, what `hard` would have done instead. It stands in when there is no search."""


class Study(NamedTuple):
    table: TableView
    rounds: range
    """Those of this table that the reader may review."""
    round: Round
    seat: int
    chosen: frozenset[int]
    """The decisions that the reader made for themselves."""
    verdict: Review | Opinions
    reader: Reader
    preferences: Preferences

    @property
    def names(self) -> list[str]:
        return credit.round_names(self.table, self.round.number, you=self.seat)

    @property
    def steps(self) -> range:
        return range(0 if any(self.round.passes) else 1, len(self.round.tricks) + 1)

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.verdict.mistakes if isinstance(self.verdict, Review) else ()

    def opinion(self, trick: int) -> tuple[Card, ...] | None:
        return None if isinstance(self.verdict, Review) else self.verdict.get(trick)

    def mistake(self, trick: int) -> Mistake | None:
        return next((each for each in self.mistakes if each.trick == trick), None)

    def step_id(self, *arguments: int | str) -> str:
        return ids.make("step", self.table.id, self.round.number, *arguments)


def summary(study: Study) -> Screen:
    reader, number, mistakes = study.reader, study.round.number, study.mistakes
    title = "the daily deal" if study.table.format.set_deal else f"round {number}"
    scores = zip(study.names, study.round.scores(), strict=True)
    if reader.words:
        scored = listed([f"{name} scored {minus(score)}" for name, score in scores]) + "."
    else:
        scored = " · ".join(f"{name}\u00a0**{signed(score)}**" for name, score in scores)
    named: list[Component | None] = [
        beside(
            f"**{_step_name(each.trick).capitalize()}** cost {_cost(each)}.\n"
            + _advice(each, reader),
            button(f"See {_step_name(each.trick)}", study.step_id(each.trick)),
        )
        for each in mistakes
    ]
    if mistakes:
        note = "Costs are averages over the deals that fitted what you knew then."
    elif study.chosen and not isinstance(study.verdict, Review):
        named = [text("**The expert is not available, so I cannot say what your choices cost.**")]
        note = "The steps show wherever the hard computer would have chosen otherwise."
    else:
        named = [_no_mistakes(study)]
        note = "Choices are judged on what you knew then, and close calls are not counted."
    return screen(
        text(
            f"### Review of {title}",
            phrases.moon(study.table.sheet[number - 1], study.names, reader),
            scored,
        ),
        divider(),
        *named,
        text(reader.small(note)),
        row(
            button("Step through", study.step_id(study.steps[0], "first"), Style.PRIMARY),
            button("Other games", ids.make("games", 0, 0)),
        ),
        _other_rounds(study),
    )


def step(study: Study, trick: int) -> Screen:
    reader, steps, state = study.reader, study.steps, study.round
    trick = min(max(trick, steps[0]), steps[-1])
    where = f"trick {trick} of {steps[-1]}" if trick else "the pass"
    mistake = study.mistake(trick)
    remark = None
    if mistake is not None:
        remark = "> " + f"{_advice(mistake, reader)} That cost {_cost(mistake)}.".replace(
            "\n", "\n> "
        )
    elif opinion := study.opinion(trick):
        deed = "played" if trick else "passed"
        remark = f"> The hard computer would have {deed} {reader.cards(opinion)}."
    jumps = (
        option(_step_name(each).capitalize(), each, _step_note(study, each), chosen=each == trick)
        for each in steps
    )
    return screen(
        text(f"### Round {state.number}, {where}", *_moves(study, trick), remark),
        divider(),
        text(*_hands(study, trick)),
        row(
            button("Previous", study.step_id(max(trick - 1, 0)), disabled=trick == steps[0]),
            button("Next", study.step_id(trick + 1), Style.PRIMARY, disabled=trick == steps[-1]),
            button("Summary", ids.make("summary", study.table.id, state.number)),
        ),
        select(study.step_id(), "Go to a trick", jumps),
        accent=Accent.YOUR_MOVE if mistake else Accent.FELT,
    )


def games(found: Sequence[PastTable], offset: int) -> Screen:
    """`found` runs one past the page, if there is another."""
    if not found:
        return line("There are no more games to review.")
    newer = ids.make("games", 0, max(offset - MOST_OPTIONS, 0))
    older, is_last = ids.make("games", 0, offset + MOST_OPTIONS), len(found) <= MOST_OPTIONS
    turning = button("Newer", newer, disabled=not offset), button("Older", older, disabled=is_last)
    return screen(
        text("### Your games", "Choose one to review. The latest is first."),
        select(ids.make("games"), "Choose a game", map(_game_option, found[:MOST_OPTIONS])),
        row(*turning) if offset or not is_last else None,
    )


def _no_mistakes(study: Study) -> Component | None:
    told = "**No clear mistakes.** No other choice would clearly have saved you points."
    return text(told if study.chosen else "A computer made all of your moves in this round.")


def _advice(mistake: Mistake, reader: Reader) -> str:
    deed = "played" if mistake.trick else "passed"
    gap = " " if reader.words or mistake.trick else "\n"
    return (
        f"You {deed} {reader.cards(mistake.played)}.{gap}Better was {reader.cards(mistake.better)}."
    )


def _cost(mistake: Mistake) -> str:
    return f"about {mistake.loss:.1f} points"


def _step_name(trick: int) -> str:
    return f"trick {trick}" if trick else "the pass"


def _step_note(study: Study, trick: int) -> str | None:
    notes = []
    if trick and (points := study.round.tricks[trick - 1].points(study.round.rules)):
        winner = study.round.tricks[trick - 1].winner
        name = credit.plain_round_names(study.table, study.round.number, study.seat)[winner][:32]
        notes.append(f"{name} took {phrases.count(points, 'point')}")
    if study.mistake(trick):
        notes.append("A costly choice")
    if study.opinion(trick):
        notes.append("The hard computer differs")
    return " · ".join(notes) or None


def _moves(study: Study, trick: int) -> list[str]:
    reader, seats, state = study.reader, study.names, study.round
    if not trick:
        offset, stop = state.rules.pass_offset(state.number), "." * reader.words
        return [
            f"{seats[seat]} passed {reader.cards(state.passes[seat])} "
            f"to {_as_object(seats[(seat + offset) % len(seats)])}{stop}"
            for seat in _from(study.seat, len(seats))
        ]
    taken = state.tricks[trick - 1]
    deed = " played" * reader.words
    plays = [f"{seats[seat]}{deed} {reader.card(card)}" for seat, card in taken.plays]
    points = phrases.count(taken.points(state.rules), "point")
    return [phrases.join(reader, plays), f"**{seats[taken.winner]}** took it, with {points}."]


def _hands(study: Study, trick: int) -> list[str]:
    """As they were before the step, starting with whoever led."""
    reader, state = study.reader, study.round
    before, first = state.tricks[: max(trick - 1, 0)], study.seat
    held: Sequence[Sequence[Card]] = state.dealt
    if trick:
        to_come = [play for each in state.tricks[trick - 1 :] for play in each.plays]
        held = [sorted(p.card for p in to_come if p.seat == seat) for seat in range(len(held))]
        first = to_come[0].seat
    lines = []
    for seat in _from(first, len(held)):
        name, suits = study.names[seat], hand.by_suit(held[seat], study.preferences)
        points = sum(each.points(state.rules) for each in before if each.winner == seat)
        tally = f", with {phrases.count(points, 'point')} so far" * bool(points)
        if reader.words:
            told = (f"{reader.suit(cards[0].suit)} {reader.ranks(cards)}." for cards in suits)
            lines.append(" ".join((f"{name} held these cards{tally}.", *told)))
        else:
            lines += [f"-# {name}{tally}", "\u2009".join(_close(reader, cards) for cards in suits)]
    return lines


def _close(reader: Reader, cards: Sequence[Card]) -> str:
    """Emojis need no space between them, and without it 13 fit across a phone."""
    return ("" if reader.emoji(cards[0]) else " ").join(map(reader.card, cards))


def _as_object(name: str) -> str:
    return "you" if name == "You" else name


def _from(first: int, players: int) -> list[int]:
    return [(first + offset) % players for offset in range(players)]


def _other_rounds(study: Study) -> Component | None:
    rounds, number = study.rounds, study.round.number
    if len(rounds) == 1:
        return None
    # A long game has more rounds than a dropdown has room, so it shows those around this one.
    start = max(0, min(rounds.index(number) - MOST_OPTIONS // 2, len(rounds) - MOST_OPTIONS))
    choices = (
        option(f"Round {each}", each, _round_note(study, each), chosen=each == number)
        for each in rounds[start : start + MOST_OPTIONS]
    )
    return select(ids.make("summary", study.table.id), "Choose a round", choices)


def _round_note(study: Study, number: int) -> str:
    result = study.table.sheet[number - 1]
    score = minus(result.outcome.scores[study.seat])
    return (
        f"A computer scored {score} for you"
        if study.seat in result.stood_in
        else f"You scored {score}"
    )


def _game_option(table: PastTable) -> Component:
    when = datetime.fromtimestamp(table.played_at, UTC)
    kind = {"daily": "Daily deal", "solo": "Solo game"}.get(table.kind, "Shared game")
    outcome = (
        ", in play" if table.is_open else {True: ", won", False: ", lost", None: ""}[table.won]
    )
    return option(f"{when.day} {when:%b %Y, %H:%M} UTC", table.id, kind + outcome)
