"""The score sheet, a page at a time. Each page's rows add up to its last."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from bot.chat import ids, names
from bot.chat.components import Accent, Component, Screen, button, row, screen, text
from bot.chat.views import endings, phrases
from bot.chat.views.phrases import listed
from bot.club import Wins
from bot.tables import Status, TableView
from bot.text import Reader, minus

_ROUNDS_A_PAGE: Final = 10
_PHONE_WIDTH: Final = 27
_SIGNS: Final = {"Start": "…", "Half": "½", "Total": "="}
"""In place of the words, when six columns leave no room."""

Row = tuple[str, Sequence[int]]


def scores_screen(table: TableView, reader: Reader, page: int | None, wins: Wins) -> Screen:
    seats, view = names.seats(table), table.round
    if view is None:
        now = ["The cards are not dealt yet."]
    elif table.status is Status.OVER:
        now = ["The last game here:", *endings.standings(table, reader, {})]
    else:
        now = [reader.small(_length(table)) or ""]
        now.append(phrases.scores(table, view, seats, reader))
    return screen(
        text("### Scores", *now),
        text(sheet(table, reader, page), win_count(wins)),
        paging(table, page, "sheet"),
        accent=Accent.QUIET,
    )


def _length(table: TableView) -> str:
    if table.format.set_deal:
        return "The daily deal is one round."
    return f"Round {table.position[0]} · to {table.rules.target}"


def win_count(wins: Wins) -> str:
    return f"Games won: {wins.won} of {wins.played}"


def sheet(table: TableView, reader: Reader, page: int | None) -> str:
    if not table.sheet:
        return "No round has finished yet."
    rows = _rows(table, _page(table, page))
    if reader.words:
        order = listed(names.seats(table))
        told = (f"{_in_words(label)}: {listed([*map(minus, row)])}." for label, row in rows)
        return "\n".join((f"Each round's points, for {order}, in that order.", *told))
    plain = names.plain_seats(table)
    for letters in range(6, 2, -1):
        heads = _headings(plain, letters)
        lines = _aligned([("", heads), *rows])
        if len(lines[0]) <= _PHONE_WIDTH:
            break
    else:
        lines = _aligned([("", heads), *((_SIGNS.get(label, label), row) for label, row in rows)])
    key = [
        f"{head} is {names.escape(name)}"
        for head, name in zip(heads, plain, strict=True)
        if head[0] == "#"
    ]
    return "\n".join(("```", *lines, "```", *[f"-# {' · '.join(key)}"] * bool(key)))


def paging(table: TableView, page: int | None, action: str) -> Component | None:
    last, page = _page(table, None), _page(table, page)
    if last == 1:
        return None
    return row(
        button("Earlier", ids.make(action, table.id, page - 1), disabled=page == 1),
        button("Later", ids.make(action, table.id, page + 1), disabled=page == last),
    )


def _page(table: TableView, page: int | None) -> int:
    last = max(-(-len(table.sheet) // _ROUNDS_A_PAGE), 1)
    return last if page is None else min(max(page, 1), last)


def _rows(table: TableView, page: int) -> list[Row]:
    first = (page - 1) * _ROUNDS_A_PAGE
    totals = table.sheet[first - 1].outcome.totals if first else (0,) * table.rules.players
    rows: list[Row] = [("Start", totals)] if first else []
    for number, result in enumerate(table.sheet[first : first + _ROUNDS_A_PAGE], first + 1):
        outcome = result.outcome
        rows.append((str(number), outcome.scores))
        if outcome.halved:
            parts = zip(outcome.totals, totals, outcome.scores, strict=True)
            rows.append(("Half", [after - before - score for after, before, score in parts]))
        totals = outcome.totals
    return [*rows, ("Total", totals)]


def _aligned(rows: Sequence[tuple[str, Sequence[object]]]) -> list[str]:
    cells = [[label, *map(str, values)] for label, values in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return [" ".join((label.ljust(first), *map(str.rjust, rest, widths))) for label, *rest in cells]


def _in_words(label: str) -> str:
    return {"Start": "Carried forward", "Half": "Halving", "Total": "Totals"}.get(
        label, f"Round {label}"
    )


def _headings(plain: Sequence[str], letters: int) -> list[str]:
    """A code block can escape nothing and align little, so odd names become seat numbers."""
    short = [
        name[0] + name[5].upper() if name[5:] in ("west", "east") else name[:letters].strip()
        for name in plain
    ]
    return [
        head if head.isascii() and head.isalnum() and short.count(head) == 1 else f"#{seat}"
        for seat, head in enumerate(short, 1)
    ]
