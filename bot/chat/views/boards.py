"""Leaderboards, and the lines and paging that the daily board shares with them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from bot.chat import ids, names
from bot.chat.components import (
    Component,
    Screen,
    Style,
    button,
    divider,
    option,
    row,
    screen,
    select,
    text,
)
from bot.chat.views import phrases
from bot.club import SETTLED_AFTER, SHORTEST_RANKED, Board, Line, Measure, Period
from bot.text import Reader

PERIOD_NAMES: Final = {
    Period.TODAY: "today",
    Period.WEEK: "this week",
    Period.MONTH: "this month",
    Period.ALL: "all time",
}

_TITLES: Final = {
    Measure.RATING: "Highest rating",
    Measure.WINS: "Most wins",
    Measure.MOONS: "Most moons",
}
_CONDITIONS: Final = {
    Measure.RATING: "A rated game here,",
    Measure.WINS: "A win here, in a game",
    Measure.MOONS: "A moon here, in a game",
}
_MEDALS: Final = {1: " 🥇", 2: " 🥈", 3: " 🥉"}


def leaderboard_screen(board: Board, measure: Measure, period: Period, reader: Reader) -> Screen:
    def value(line: Line) -> str:
        games = phrases.count(line.games, "game")
        if measure is not Measure.RATING:
            counted = phrases.count(line.value, measure.removesuffix("s"))
            return f"{counted} in {games}" if reader.words else f"**{line.value}** in {games}"
        provisional = line.games < SETTLED_AFTER
        if reader.words:
            return f"a {'provisional ' * provisional}rating of {line.value}"
        return f"**{line.value}**{'?' * provisional}"

    notes = [
        f"{_CONDITIONS[measure]} to {SHORTEST_RANKED} or more with no easy computer, "
        "puts you on this board."
    ]
    if measure is Measure.RATING and not reader.words:
        notes += ["A ? marks a provisional rating."] * any("?" in value(x) for x in board.lines)
    periods = (option(name.capitalize(), k, chosen=k is period) for k, name in PERIOD_NAMES.items())
    measures = (
        button(
            each.capitalize(),
            ids.make("board", 0, each, period),
            Style.PRIMARY if each is measure else Style.PLAIN,
        )
        for each in Measure
    )
    return screen(
        text(f"### {_TITLES[measure]}, {PERIOD_NAMES[period]}"),
        text(*board_lines(board, value, reader)),
        divider(),
        text(reader.small(" ".join(notes))),
        paging(board, ids.make("board", 0, measure, period)),
        row(*measures),
        select(ids.make("board", 0, measure), "Choose a period", periods),
    )


def board_lines(board: Board, value: Callable[[Line], str], reader: Reader) -> list[str | None]:
    """The reader's own line is added if it is on another page."""

    def written(line: Line) -> str:
        mine = board.reader is not None and line.user_id == board.reader.user_id
        name = "You" if mine else names.escape(names.not_you(line.name))
        if reader.words:
            return f"{phrases.verb(name, 'are')} {phrases.ordinal(line.place)}, with {value(line)}."
        medal = _MEDALS.get(line.place, "")
        return (
            f"`{phrases.ordinal(line.place)}` {'**You**' if mine else name} · {value(line)}{medal}"
        )

    if not board.lines:
        return ["Nobody is on it yet."]
    lines: list[str | None] = [*map(written, board.lines)]
    if board.pages > 1:
        lines.append(reader.small(f"Page {board.page + 1} of {board.pages}."))
    if board.reader is not None and board.reader not in board.lines:
        lines.append(written(board.reader))
    return lines


def paging(board: Board, custom_id: str) -> Component | None:
    if board.pages == 1:
        return None
    return row(
        button("Previous", f"{custom_id}:{max(board.page - 1, 0)}", disabled=board.page == 0),
        button("Next", f"{custom_id}:{board.page + 1}", disabled=board.page + 1 == board.pages),
    )
