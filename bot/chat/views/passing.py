"""Which way a pass goes."""

from __future__ import annotations

from typing import Final, NamedTuple

from bot.engine import PublicView, Rules
from bot.text import Reader, mark


class _Way(NamedTuple):
    name: str
    brief: str
    spoken: str


_LEFT: Final = _Way(mark("left"), mark("passing left"), mark("Passing left"))
_RIGHT: Final = _Way(mark("right"), mark("passing right"), mark("Passing right"))
_ACROSS: Final = _Way(mark("across"), mark("passing across"), mark("Passing across"))
_TWO_LEFT: Final = _Way(
    mark("two to the left"), mark("passing two to the left"), mark("Passing two to the left")
)
_TWO_RIGHT: Final = _Way(
    mark("two to the right"), mark("passing two to the right"), mark("Passing two to the right")
)


def pass_cycle(reader: Reader, rules: Rules) -> list[str]:
    return [
        reader.say(_way(offset, rules.players).name) if offset else reader.say("no pass")
        for offset in rules.pass_cycle
    ]


def pass_under_way(reader: Reader, view: PublicView) -> str:
    way = _way(view.pass_offset, view.rules.players)
    return reader.say(way.spoken if reader.words else way.brief)


def _way(offset: int, players: int) -> _Way:
    if offset in (1, players - 1):
        return _LEFT if offset == 1 else _RIGHT
    if 2 * offset == players:
        return _ACROSS
    return _TWO_LEFT if offset == 2 else _TWO_RIGHT
