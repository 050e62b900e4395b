"""How a game ended, and what it counts as. The verdicts come from `tables`, and are only worded."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from bot.chat import names
from bot.chat.views import credit, phrases
from bot.chat.views.phrases import listed
from bot.club import EASY_CEILING, Cap, RatingChange, Wins, rating_cap
from bot.tables import LEVELS, Ending, Human, TableView, Verdict
from bot.text import Reader, minus, signed

_ENDINGS: Final = {
    Ending.EMPTIED: "Everyone left.",
    Ending.RESIGNED: "The game was given up.",
    Ending.AGREED: "The players agreed to stop.",
    Ending.STOPPED: "It was stopped, with all but one player away.",
    Ending.MODERATED: "A moderator ended it.",
    Ending.EXPIRED: "Nobody was playing.",
    Ending.HOMELESS: "Its channel is gone.",
}

# To the human themselves, and about them. A game that they played out needs no explaining.
_VERDICTS: Final = {
    Verdict.MOSTLY_AWAY: (
        "A computer made most of your moves, so it counts as a loss for you.",
        "A computer made most of {name}'s moves, so it counts as a loss for them.",
    ),
    Verdict.LEFT: (
        "You left after the first round, so it counts as a loss for you.",
        "{name} left after the first round, so it counts as a loss for them.",
    ),
    Verdict.GAVE_UP: (
        "You stopped playing after the first round, so it counts as a loss for you.",
        "{name} stopped playing after the first round, so it counts as a loss for them.",
    ),
    Verdict.FIRST_ROUND: (
        "No round was finished, so it does not count for you.",
        "No round was finished, so it does not count for {name}.",
    ),
    Verdict.LEFT_EARLY: (
        "You left in the first round, so it does not count for you.",
        "{name} left in the first round, so it does not count for them.",
    ),
    Verdict.JOINED_LATE: (
        "You missed more rounds than you played, so it does not count for you.",
        "{name} missed more rounds than they played, so it does not count for them.",
    ),
    Verdict.CALLED_OFF: ("It does not count for you.", "It does not count for {name}."),
    Verdict.DAILY_SPENT: (
        "Your one try at this deal is spent, with no score.",
        "{name}'s one try at this deal is spent, with no score.",
    ),
}
_CAPS: Final = {
    Cap.UNFINISHED: "You did not play it out, so you are rated as if you came last.",
    Cap.HINTED: "You took a hint, so this game could not raise it.",
    Cap.EASY: f"Games against easy computers raise it no higher than {EASY_CEILING}.",
}


def headline(table: TableView, you: int | None = None) -> str:
    if table.ending is not Ending.FINISHED:
        closed = "Game over" if table.round is not None else "Table closed"
        return f"### {closed}\n{_ENDINGS[table.ending or Ending.EMPTIED]}"
    if table.format.set_deal:
        return "### Game over: the daily deal is done"
    seats, winners = credit.game_names(table, you), table.sheet[-1].outcome.winners
    if len(winners) > 1:
        return f"### Game over: {listed([seats[seat] for seat in winners])} win!"
    if winners[0] in credit.unearned(table):
        return "### Game over: a computer wins"
    return f"### Game over: {phrases.verb(seats[winners[0]], 'win')}!"


def standings(
    table: TableView, reader: Reader, wins: Mapping[int, Wins], you: int | None = None
) -> list[str]:
    """Best first. Winners, and the reader, get their count of wins."""
    if not table.sheet:
        return []
    seats, totals, lines = credit.game_names(table, you), table.totals, []
    won = {standing.seat for standing in table.standings if standing.won}
    winners = set(table.sheet[-1].outcome.winners) - credit.unearned(table)
    for seat in sorted(range(len(totals)), key=totals.__getitem__):
        place = phrases.ordinal(1 + sum(total < totals[seat] for total in totals))
        if reader.words:
            points = phrases.count(totals[seat], "point")
            line = f"{phrases.verb(seats[seat], 'are')} {place}, with {points}."
        else:
            trophy = " 🏆" * (seat in winners)
            line = f"`{place}` {seats[seat]} **{minus(totals[seat])}**{trophy}"
        if seat in wins and (seat in won or seat == you):
            tally = f"Games won: {wins[seat].won} of {wins[seat].played}"
            line += f" {tally}." if reader.words else f" · {tally}"
        lines.append(line)
    return lines


def own_verdict(me: Human) -> str | None:
    return _VERDICTS[me.verdict][0] if me.verdict in _VERDICTS else None


def public_verdicts(table: TableView) -> list[str]:
    judged = [(human, human.verdict) for human in table.humans if human.verdict in _VERDICTS]
    if judged and not table.standings and table.ending is not Ending.FINISHED:
        nobody = "No round was finished, so it counts for nobody."
        return ["It counts for nobody." if table.sheet else nobody]
    people = names.people(table)
    return [
        _VERDICTS[verdict][1].format(name=names.escape(people[human.id]))
        for human, verdict in judged
        if verdict is not None
    ]


def rating(table: TableView, me: Human, change: RatingChange | None) -> list[str | None]:
    """The new rating, with the reason whenever it did not move as the places suggest."""
    standing = next((standing for standing in table.standings if standing.human == me), None)
    if standing is None:
        return []
    if change is None:
        why = "you joined late" if me.first_round > 1 else "no other seat could be rated"
        return [f"Your rating stays as it was, because {why}."]
    now, gain = change.shown
    cap, reason = rating_cap(standing, change.level), None
    held_back = not change.change or (cap is Cap.EASY and change.rating == EASY_CEILING)
    if cap is not None and (held_back or cap is Cap.UNFINISHED):
        reason = _CAPS[cap]
    elif not gain:
        reason = "You finished just where your rating predicted."
    weaker = change.level in LEVELS[: LEVELS.index(table.options.level)]
    busy = f"I was busy, so the computers mostly played as {change.level}, and are rated that way."
    return [f"Your rating is now {now} ({signed(gain)}).", reason, busy if weaker else None]
