"""What seats are called. A person's name is their text, and stays text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Final, NamedTuple

from bot.art.names import LONGEST_NAME, looks, visible_name
from bot.tables import Human, Presence, TableView

COMPUTERS: Final = {
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
    6: ("South", "Southwest", "Northwest", "North", "Northeast", "Southeast"),
}
_MARKUP: Final = re.compile(r"[\\*_~`|\[\]()<>#-]|(?<=\d)\.")
_LINKS_AND_MENTIONS: Final = re.compile(r"(@|:(?=/)|(?=/))")


def plain(human: Human) -> str:
    """For labels and pictures, where nothing is read as markup. Among others, see `people`."""
    return _shown(human.name)


@lru_cache(maxsize=4096)
def escape(name: str) -> str:
    """For text: no markup, link or mention, and no effect on the direction of what follows."""
    name = _shown(name)
    escaped = _LINKS_AND_MENTIONS.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\u200e\u2068{escaped}\u2069\u200e"
    return escaped


def name(human: Human) -> str:
    return escape(human.name or "")


def not_you(name: str) -> str:
    """A plain name for a list in which the reader is "You". Text still needs `escape`."""
    name = _shown(name)
    return f"{name} (another player)" if looks(name) & looks("You") else name


def people(table: TableView) -> dict[int, str]:
    """Plain names by `Human.id`, seated or not. They differ as those of `plain_seats` do."""
    return dict(_everyone(table).people)


def plain_seats(table: TableView) -> list[str]:
    """All different, so that nobody passes for the reader, a computer or someone else."""
    return list(_everyone(table).seats)


def seats(table: TableView, you: int | None = None) -> list[str]:
    """Escaped, by seat."""
    names = [escape(name) for name in _everyone(table).seats]
    if you is not None:
        names[you] = "You"
    return names


class _Names(NamedTuple):
    seats: tuple[str, ...]
    people: Mapping[int, str]


def _shown(name: str | None) -> str:
    return visible_name(name or "") or "Someone"


def _everyone(table: TableView) -> _Names:
    humans = [
        (human.id, human.name, None if human.presence is Presence.ADMITTED else human.seat)
        for human in table.humans
    ]
    return _told_apart(table.rules.players, tuple(humans))


@lru_cache(maxsize=2048)
def _told_apart(players: int, humans: tuple[tuple[int, str | None, int | None], ...]) -> _Names:
    """`humans` are ids, names and seats. Of those who look alike, the first seated keeps theirs."""
    seats = dict(enumerate(COMPUTERS[players]))
    seated = {seat for _, _, seat in humans}
    taken = set(looks("You")).union(*(looks(seats[seat]) for seat in seats.keys() - seated))
    own = {look for _, name, _ in humans for look in looks(_shown(name))}
    people = {}
    for human_id, raw, seat in sorted(humans, key=lambda human: human[2] is None):
        name = _shown(raw)
        if looks(name) & taken:
            name = _numbered(name, 2 if seat is None else seat + 1, taken | own)
        taken |= looks(name)
        people[human_id] = name
        if seat is not None:
            seats[seat] = name
    return _Names(tuple(seats.values()), people)


def _numbered(name: str, first: int, taken: set[str]) -> str:
    # Shortened, so that the number is not what a picture's description cuts off.
    stem = name[: LONGEST_NAME - len(" 10")].rstrip()
    names = (f"{stem} {number}" for number in count(first))
    return next(name for name in names if not looks(name) & taken)
