"""Seats named for whoever played them, which is not always whose they are now."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from bot.chat import names
from bot.tables import Ending, TableView


def round_names(table: TableView, number: int, you: int | None = None) -> list[str]:
    """Escaped, by seat, for a finished round. `you` is the reader's seat."""
    return [*map(names.escape, plain_round_names(table, number, you))]


def plain_round_names(table: TableView, number: int, you: int | None = None) -> list[str]:
    then = replace(table, humans=tuple(h for h in table.humans if h.first_round <= number))
    return _names(then, table.sheet[number - 1].stood_in, you)


def game_names(table: TableView, you: int | None = None) -> list[str]:
    """Escaped, by seat, for a game that is over."""
    return [*map(names.escape, plain_game_names(table, you))]


def plain_game_names(table: TableView, you: int | None = None) -> list[str]:
    return _names(table, unearned(table), you)


def unearned(table: TableView) -> set[int | None]:
    """The humans' seats whose place in a finished game is a computer's doing."""
    humans = table.humans if table.ending is Ending.FINISHED else ()
    return {human.seat for human in humans if human.verdict and not human.verdict.is_by_own_play}


def _names(table: TableView, computers: Collection[int | None], you: int | None) -> list[str]:
    found = names.plain_seats(table)[:]
    for seat, name in enumerate(found):
        if table.human_at(seat) is None:
            continue
        if seat in computers:
            found[seat] = "Computer in your seat" if seat == you else f"Computer for {name}"
        elif seat == you:
            found[seat] = "You"
    return found
