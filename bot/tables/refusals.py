"""Why something cannot be done. Messages are one line, fit for a player, and name nobody."""

from __future__ import annotations

from typing import Any, Final

from bot.tables.state import Actor, Facts, Human, Presence, Status, Table

_WHY_NO_SEAT: Final = {
    Presence.REMOVED: "The host removed you from this table.",
    Presence.DECLINED: "The host declined your request for a seat.",
    Presence.TOO_LATE: "The game ended before you could take a seat.",
    Presence.LEFT: "You have left this table.",
    Presence.ASKING: "The host has not answered your request for a seat yet.",
    Presence.ADMITTED: "Your seat is yours from the next deal.",
}


class Refusal(Exception):
    """Nothing was changed."""


class NotSeated(Refusal):
    """A stranger tried to do what only the table's humans can."""


class TableFull(Refusal):
    """There is no seat to be had."""


class AlreadySeated(Refusal):
    def __init__(self, table_id: int | None = None) -> None:
        super().__init__("You already sit at another table in this channel. Leave that one first.")
        self.table_id = table_id


class Unavailable(Refusal):
    """The table cannot be shown at all: it is unknown or damaged, or the database is down."""


class Damaged(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "I cannot read this table: its record is damaged, or a newer version of me wrote it. "
            "It is kept, and goes on if it can be read again. `/hearts start` opens another."
        )


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("The database is not answering. Try again in a moment.")


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("I am too busy to open another table right now. Try again in a minute.")


class NotSaved(Refusal):
    def __init__(self) -> None:
        super().__init__("That could not be saved. Try again in a moment.")


class ConsequencesChanged(Refusal):
    """What would follow is not what was confirmed, so it has to be asked about."""


def not_seated(table: Facts[Any], user_id: int) -> NotSeated:
    """Says what became of the person's seat, if they ever had or wanted one."""
    human = table.human(user_id) or table.outsider(user_id)
    why = None if human is None else _WHY_NO_SEAT.get(human.presence)
    return NotSeated(why or "You are not sitting at this table.")


def seated(table: Table, actor: Actor) -> tuple[Human, int]:
    """The actor and their seat, at a table that is open."""
    human = table.human(actor.person.id)
    if human is None or human.seat is None or not human.is_playing:
        raise not_seated(table, actor.person.id)
    if table.status is Status.OVER:
        raise Refusal("This game is over.")
    return human, human.seat


def in_play(table: Table, actor: Actor) -> tuple[Human, int]:
    found = seated(table, actor)
    if table.status is Status.LOBBY:
        raise Refusal("The cards are not dealt yet.")
    return found


def require_host(table: Table, actor: Actor, deed: str) -> None:
    if table.status is Status.OVER:
        raise Refusal("This table is closed.")
    if table.host is None or table.host.user_id != actor.person.id:
        raise Refusal(f"Only the host can {deed}.")
