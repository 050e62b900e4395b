"""The public table. It is given only what an onlooker knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from bot import art
from bot.chat import ids, names
from bot.chat.components import (
    Component,
    Screen,
    Style,
    button,
    divider,
    row,
    screen,
    text,
)
from bot.chat.views import credit, endings, phrases
from bot.chat.views.lobby import public_lobby
from bot.chat.views.rules import summary
from bot.club import Wins
from bot.engine import PublicView
from bot.tables import DAY, Ending, Presence, Status, TableView
from bot.text import Reader

_BUTTON_NAME: Final = 9
"""Letters of a name that let two buttons share a phone's row."""


def public_table(
    table: TableView, reader: Reader, wins: Mapping[int, Wins], picture: art.Picture | None
) -> Screen:
    if table.status is Status.LOBBY:
        return public_lobby(table)
    seats, view = names.seats(table), table.round
    if view is None or table.status is Status.OVER:
        moon = None
        if table.ending is Ending.FINISHED:
            moon = phrases.moon(
                table.sheet[-1], credit.round_names(table, len(table.sheet)), reader
            )
        return screen(
            text(endings.headline(table), moon),
            picture,
            text(*endings.standings(table, reader, wins), *endings.public_verdicts(table)),
            row(*closing_buttons(table)),
        )
    result = phrases.round_result(table, reader) if phrases.fresh_result(table) else ()
    last = phrases.last_trick(table, view.tricks[-1], seats, reader) if view.tricks else None
    can_join = table.format.joinable and (
        table.free_seats or len(table.playing) < len(table.humans)
    )
    return screen(
        text(
            f"### {phrases.awaiting(table, seats)}",
            *phrases.progress(table, view, reader),
            *result,
        ),
        picture,
        text(phrases.trick(view, seats, reader, columns=2), last),
        divider(),
        text(
            *(_seat(table, view, seat, seats[seat], reader) for seat in range(len(seats))),
            *phrases.absences(table),
            reader.small(summary(table.options)),
        ),
        row(
            button("My hand", ids.make("hand", table.id), Style.PRIMARY),
            button("Scores", ids.make("sheet", table.id)),
            button("Join", ids.make("join", table.id)) if can_join else None,
            button("Resume", ids.make("resume", table.id), Style.SUCCESS) if table.paused else None,
        ),
        *requests(table),
    )


def closing_buttons(table: TableView) -> list[Component]:
    rematch = "Rematch" if table.round is not None else "New table"
    buttons = [button(rematch, ids.make("rematch", table.id), Style.PRIMARY)]
    if table.sheet:
        buttons.append(button("Review", ids.make("review", table.id, len(table.sheet))))
        buttons.append(button("Scores", ids.make("sheet", table.id)))
    return buttons


def requests(table: TableView) -> list[Component | None]:
    """For the host to answer."""
    asking = [human for human in table.humans if human.presence is Presence.ASKING]
    people, found = names.people(table), []
    for human in asking:
        name = people[human.id]
        name = name if len(name) <= _BUTTON_NAME else f"{name[: _BUTTON_NAME - 3]}…{name[-2:]}"
        approve = button(f"Approve {name}", ids.make("admit", table.id, human.id), Style.SUCCESS)
        decline = f"Decline {name}" if len(asking) > 1 else "Decline"
        found.append(row(approve, button(decline, ids.make("decline", table.id, human.id))))
    return found


def ping(table: TableView, user_id: int) -> Screen:
    deed = "pass" if table.round is not None and table.round.is_passing else "play"
    # A ping is never edited, and an outage would soon make a short clock's deadline wrong.
    timed = table.clock == DAY and table.deadline
    deadline = f" Time is up <t:{int(timed)}:R>." if timed else ""
    hand = button("My hand", ids.make("hand", table.id, "ping"), Style.PRIMARY)
    content = f"<@{user_id}> it is your turn to {deed} at Hearts.{deadline}"
    if table.status is Status.LOBBY:
        content = f"<@{user_id}> your table is waiting for you to deal. Soon anyone at it can."
    return Screen([*filter(None, [row(hand)])], mentions=(user_id,), content=content)


def scene(table: TableView) -> object:
    """What `draw` would show, which holds for a whole trick. None if there is nothing to show."""
    view, result = table.round, phrases.fresh_result(table)
    if view is None or table.ending:
        return table.ending if table.ending is Ending.FINISHED else None
    if result is not None and result.outcome.shooter is not None:
        return "moon", view.number
    if view.is_passing or view.tricks:
        return view.number, len(view.tricks), names.plain_seats(table)
    return None


def draw(table: TableView) -> art.Picture | None:
    """The picture for the public table. It blocks."""
    seats, result = names.plain_seats(table), phrases.fresh_result(table)
    if table.ending is Ending.FINISHED:
        totals = [past.outcome.totals for past in table.sheet]
        winners = table.sheet[-1].outcome.winners
        return art.game_over_picture(
            credit.plain_game_names(table), totals, winners, table.rules.target
        )
    if table.round is None or table.status is Status.OVER:
        return None
    if result is not None and result.outcome.shooter is not None:
        return art.moon_picture(credit.plain_round_names(table, len(table.sheet)), result.outcome)
    return art.table_picture(table.round, seats, table.dealer, lasting=True)


def _seat(table: TableView, view: PublicView, seat: int, name: str, reader: Reader) -> str:
    level, human = table.level_at(seat), table.human_at(seat)
    notes = [] if human is None or human.is_present else [str(human.presence)]
    notes += [f"{level} computer"] * (level is not None) + ["dealer"] * (seat == table.dealer)
    total, points = table.totals[seat], view.points[seat]
    if reader.words:
        who = f"{name}, {', '.join(notes)}," if notes else name
        return phrases.score_in_words(who, total, points)
    return " · ".join((phrases.score(name, total, points), *notes))
