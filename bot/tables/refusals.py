"""Why something cannot be done. Messages are one line, fit for a player, and name nobody."""

from __future__ import annotations

from bot.tables.state import Actor, Human, Status, Table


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
            "This table's record is damaged, so it was set aside. It counts for nobody. "
            "Open a new one with `/hearts start`."
        )


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("The database is not answering. Try again in a moment.")


class NotSaved(Refusal):
    def __init__(self) -> None:
        super().__init__("That could not be saved. Try again in a moment.")


def seated(table: Table, actor: Actor) -> tuple[Human, int]:
    """The actor and their seat, at a table that is open."""
    human = table.human(actor.person.id)
    if human is None or human.seat is None or not human.is_playing:
        raise NotSeated("You are not sitting at this table.")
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
