"""Button ids: `hearts:action:table:arguments`. They hold all that a click needs.

Messages outlive releases, so an id's form never changes. Only a card button's ends in a card.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from bot.chat.declined import Declined
from bot.engine import Card
from bot.text import mark

_PREFIX: Final = "hearts"

Position = tuple[int, int]


class BadClick(Declined):
    def __init__(self) -> None:
        super().__init__(
            mark("That control is not one that I know. `/hearts hand` opens a fresh panel.")
        )


def make(action: str, table_id: int = 0, *arguments: str | int | Card | Position) -> str:
    parts = (f"{arg[0]}.{arg[1]}" if isinstance(arg, tuple) else str(arg) for arg in arguments)
    return ":".join((_PREFIX, action, str(table_id), *parts))


class Click(NamedTuple):
    """A parsed id, with the values chosen if it was a dropdown. Readers raise `BadClick`."""

    action: str
    table_id: int
    arguments: tuple[str, ...]
    values: tuple[str, ...] = ()

    @classmethod
    def parse(cls, custom_id: str, values: tuple[str, ...] = ()) -> Click:
        parts = custom_id.split(":")
        if len(parts) < 3 or parts[0] != _PREFIX:
            raise BadClick
        return cls(parts[1], number(parts[2]), tuple(parts[3:]), values)

    @property
    def value(self) -> str:
        if len(self.values) != 1:
            raise BadClick
        return self.values[0]

    def word(self, index: int) -> str:
        if index >= len(self.arguments):
            raise BadClick
        return self.arguments[index]

    def number(self, index: int) -> int:
        return number(self.word(index))

    def position(self, index: int) -> Position:
        round_number, _, played = self.word(index).partition(".")
        return number(round_number), number(played)


def number(digits: str) -> int:
    if not (digits.isascii() and digits.isdigit() and int(digits) < 2**63):
        raise BadClick
    return int(digits)


def card(notation: str) -> Card:
    try:
        return Card.parse(notation)
    except ValueError:
        raise BadClick from None
