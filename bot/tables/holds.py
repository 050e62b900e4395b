"""Stopping a table's clock while its players cannot use it. It starts again in full."""

from __future__ import annotations

from dataclasses import replace

from bot.tables.refusals import Reason, Refusal, seated
from bot.tables.state import Actor, Hold, Table


def set_hold(table: Table, hold: Hold, on: bool) -> Table:
    """A lock outranks an unseen turn, which it would cause anyway."""
    if table.ending or (table.hold is hold) == on:
        return table
    if table.hold is Hold.LOCKED and hold is Hold.UNSEEN:
        return table
    return replace(table, hold=hold if on else None)


def move_out(table: Table, actor: Actor, channel_id: int) -> Table:
    """Carry on in another channel. Its home stays, and with it the claims on its seats."""
    seated(table, actor)
    if table.hold is not Hold.LOCKED:
        raise Refusal(Reason.NOT_LOCKED)
    return replace(table, place=table.place._replace(channel_id=channel_id), hold=None)
