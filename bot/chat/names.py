"""What seats are called. A person's name is their text, and stays text."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Final

from bot.tables import Human, Presence, TableView

_COMPUTERS: Final = {
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
    6: ("South", "Southwest", "Northwest", "North", "Northeast", "Southeast"),
}
_MARKUP: Final = re.compile(r"[\\*_~`|\[\]()<>#-]|(?<=\d)\.")
_CONTROLS: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LINKS_AND_MENTIONS: Final = re.compile(r"(@|:(?=/)|(?=/))")


def plain(human: Human) -> str:
    """For labels and pictures, where nothing is read as markup."""
    return _CONTROLS.sub("", human.name or "").strip() or "Someone"


@lru_cache(maxsize=4096)
def escape(name: str) -> str:
    """For text: no markup, link or mention, and no effect on the direction of what follows."""
    name = _CONTROLS.sub("", name).strip() or "Someone"
    escaped = _LINKS_AND_MENTIONS.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\u200e\u2068{escaped}\u2069\u200e"
    return escaped


def name(human: Human) -> str:
    return escape(human.name or "")


def plain_seats(table: TableView) -> list[str]:
    """All different, so that nobody passes for the reader, a computer or someone else."""
    names = list(_COMPUTERS[table.rules.players])
    humans = {
        h.seat: h
        for h in table.humans
        if h.seat is not None and h.presence is not Presence.ADMITTED
    }
    taken = {"you", *(name.casefold() for seat, name in enumerate(names) if seat not in humans)}
    for seat, human in humans.items():
        name = plain(human)
        while name.casefold() in taken:
            name = f"{name} {seat + 1}"
        taken.add(name.casefold())
        names[seat] = name
    return names


def seats(table: TableView, you: int | None = None) -> list[str]:
    """Escaped, by seat."""
    names = [escape(name) for name in plain_seats(table)]
    if you is not None:
        names[you] = "You"
    return names
