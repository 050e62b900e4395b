"""What a game that has ended counts for, for each human."""

from __future__ import annotations

from typing import NamedTuple

from bot.tables.state import Ending, Human, Kind, Options, Presence, RoundResult, Table


class Standing(NamedTuple):
    """A game won or lost. Those for whom it counts for nothing have no standing."""

    user_id: int
    human: Human
    seat: int
    won: bool
    completed: bool
    """They held the seat to the game's natural end, and chose at least half of its moves."""


class GameRecord(NamedTuple):
    table_id: int
    guild_id: int | None
    kind: Kind
    options: Options
    ending: Ending
    ended_at: float
    humans: tuple[Human, ...]
    sheet: tuple[RoundResult, ...]
    standings: tuple[Standing, ...]


def record(table: Table) -> GameRecord:
    if table.ending is None or table.ended_at is None:
        raise ValueError("the table is still open")
    return GameRecord(
        table.id,
        table.place.guild_id,
        table.kind,
        table.options,
        table.ending,
        table.ended_at,
        table.humans,
        table.sheet,
        standings(table),
    )


def standings(table: Table) -> tuple[Standing, ...]:
    if table.ending is None or not table.sheet:
        return ()
    found = []
    for human in table.humans:
        if human.user_id is None or human.seat is None:
            continue
        tally = table.tallies[human.seat]
        own_play = 2 * tally.chosen >= tally.unforced
        if (own_play or human.first_round == 1) and _counts(table, human):
            completed = own_play and human.is_playing and table.ending is Ending.FINISHED
            won = completed and human.seat in table.sheet[-1].outcome.winners
            found.append(Standing(human.user_id, human, human.seat, won, completed))
    return tuple(found)


def _counts(table: Table, human: Human) -> bool:
    """After the first round, nobody can erase their own loss."""
    if table.ending is Ending.MODERATED:
        moderator = next((other for other in table.humans if other.wants_end), None)
        if moderator is None:
            return False
        if moderator is human and human.is_playing:
            return True
    if human.presence is Presence.LEFT:
        return human.left_round != 1
    if table.ending is Ending.EXPIRED:
        return len(table.playing) == 1
    return table.ending in (Ending.FINISHED, Ending.RESIGNED)
