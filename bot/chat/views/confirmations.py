"""Asking before someone leaves or ends a game, with what follows for each person."""

from __future__ import annotations

from bot.chat import ids, names
from bot.chat.components import Accent, Screen, Style, button, divider, row, screen, text
from bot.chat.views.directory import describe
from bot.chat.views.phrases import listed
from bot.tables import Ending, Presence, Prospect, Stop, TableView, Verdict

_CHANGED = "> Things have changed since you were asked, so nothing was done."


def confirm(table: TableView, user_id: int, prospect: Prospect, *, again: bool) -> Screen:
    if prospect.stop is Stop.LEAVE:
        title, deed = "Leave this game?", ids.make("leave", table.id, prospect.seal)
        buttons = button("Leave", deed, Style.DANGER), ids.make("refresh", table.id)
    else:
        title, deed = "End this game?", _end_id(table, prospect)
        buttons = button("End the game", deed, Style.DANGER), ids.make("stay", table.id)
    return screen(
        text(*_heading(title, table, again), *_consequences(table, user_id, prospect)),
        row(buttons[0], button("Keep playing", buttons[1])),
        accent=Accent.QUIET,
    )


def vote_or_moderate(
    table: TableView, user_id: int, vote: Prospect, force: Prospect, *, again: bool
) -> Screen:
    """For a moderator who has a seat, and so can end a game in either way."""
    return screen(
        text(*_heading("End this game?", table, again), *_consequences(table, user_id, vote)),
        row(button("Ask the others", _end_id(table, vote), Style.PRIMARY)),
        divider(),
        text("Or, as a moderator, you can end it now.", *_counts(table, user_id, force)),
        row(button("End it as a moderator", _end_id(table, force), Style.DANGER)),
        divider(),
        row(button("Keep playing", ids.make("stay", table.id))),
        accent=Accent.QUIET,
    )


def staying_away(verdict: Verdict | None) -> str:
    """What a leaver's game counts as unless they come back."""
    if verdict is Verdict.LEFT:
        return "If you stay away, it counts as a loss for you."
    return (
        "If you stay away, it does not count for you. If you return it can, "
        "and a win needs half of your seat's moves to be your own."
    )


def _heading(title: str, table: TableView, again: bool) -> list[str | None]:
    return [f"### {title}", f"-# {names.escape(describe(table))}", _CHANGED if again else None]


def _end_id(table: TableView, prospect: Prospect) -> str:
    return ids.make("end", table.id, prospect.stop, prospect.seal)


def _consequences(table: TableView, user_id: int, prospect: Prospect) -> list[str]:
    people = names.people(table)
    if prospect.ending is None and prospect.stop is Stop.LEAVE:
        mine = next((human.verdict for human in prospect.humans if human.user_id == user_id), None)
        if prospect.company:
            return ["The game goes on without you.", staying_away(mine)]
        free = "Everyone else is away, so `/hearts end` would stop it at no cost to you."
        return [staying_away(mine), free]
    if prospect.ending is None:
        asked = listed([names.escape(people[h.id]) for h in prospect.company if not h.wants_end])
        how = f"It ends once you have the agreement of {asked}."
    elif prospect.stop is Stop.LEAVE and prospect.company:
        how = "The others want to stop, so your leaving ends it."
    else:
        how = {
            Ending.EMPTIED: "You are the last human here, so leaving ends it for good.",
            Ending.AGREED: "The others have agreed to stop, so it ends now.",
            Ending.STOPPED: "Everyone else is away, so it ends now.",
        }.get(prospect.ending, "It ends now.")
    return [how, *_counts(table, user_id, prospect)]


def _counts(table: TableView, user_id: int, prospect: Prospect) -> list[str]:
    judged = [(human, human.verdict) for human in prospect.humans if human.verdict is not None]
    if any(verdict is Verdict.DAILY_SPENT for _, verdict in judged):
        return ["**That spends your one try at this deal, and you get no score.**"]
    if all(verdict.counts == "nothing" for _, verdict in judged):
        return ["It counts for nobody."]
    people, lines = names.people(table), []
    for human, verdict in sorted(judged, key=lambda pair: pair[0].user_id != user_id):
        name, loses = names.escape(people[human.id]), verdict.counts == "loss"
        if human.user_id == user_id:
            lost = "**The first round is over, so it counts as a loss for you.**"
            lines.append(lost if loses else "It does not count for you.")
        elif not loses:
            lines.append(f"It does not count for {name}.")
        else:
            left = human.presence is Presence.LEFT
            lines.append(f"It counts as a loss for {name}{', who left' * left}.")
    return lines
