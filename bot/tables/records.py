"""Between a `Table` and its rows."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from operator import attrgetter
from typing import Any, Final

from bot.engine import Card, Outcome, Play, Round, Rules, Trick, format_cards, parse_cards
from bot.storage import writes
from bot.storage.queries import StoredTable
from bot.storage.store import Row
from bot.storage.writer import Write
from bot.tables.state import (
    Dealt,
    Ending,
    Event,
    Human,
    Kind,
    Moved,
    Options,
    Place,
    Post,
    Presence,
    RoundResult,
    Status,
    Table,
    Tally,
    in_seat_order,
)

_HUMAN_FIELDS: Final = tuple(field.name for field in fields(Human))
_STATE: Final = attrgetter(*writes.STATE_COLUMNS)


def claim(kind: Kind, place: Place) -> str:
    return f"{kind}:{place.home_id}"


def changes(old: Table | None, new: Table, now: float, wake_at: float) -> list[Write]:
    """The writes that turn `old` into `new`."""
    # While Discord is down no deadline is known. Waking early does no harm.
    wake = None if new.status is Status.OVER else now if wake_at == math.inf else wake_at
    row: dict[str, Any] = {
        "reminders": new.reminders,
        "changed_at": now,
        "active_at": new.active_at,
        "waiting_since": new.waiting_since,
        "wake_at": wake,
    }
    if old is None:
        first = writes.insert_table(row | _state(new) | _identity(new))
    else:
        row |= {"key": new.id, "old_version": old.version}
        same = _STATE(old) == _STATE(new)
        first = writes.update_clock(row) if same else writes.update_table(row | _state(new))
    found = [first, *(_event(new.id, event) for event in new.unsaved)]
    if old is None or old.humans is not new.humans or old.status is not new.status:
        found += _participants(old, new)
    return found


def restore(stored: StoredTable) -> Table:
    """Rebuild a table by replaying its latest round."""
    row = stored.table
    options = Options(**{**row["options"], "rules": Rules(**row["options"]["rules"])})
    tallies = {tally["seat"]: Tally(tally["unforced"], tally["chosen"]) for tally in stored.tallies}
    seats = range(options.rules.players if stored.rounds else 0)
    table = Table(
        **{name: row[name] for name in ("id", "version", "parent_id", "host_id", "seed", "paused")},
        **{name: row[name] for name in ("created_at", "ended_at", "active_at", "waiting_since")},
        reminders=row["reminders"],
        place=Place(row["guild_id"], row["channel_id"], row["home_id"]),
        kind=Kind(row["kind"]),
        status=Status(row["status"]),
        ending=row["ending"] and Ending(row["ending"]),
        options=options,
        humans=in_seat_order(map(_read_human, stored.participants)),
        round=replay(options.rules, stored.rounds[-1], stored.moves) if stored.rounds else None,
        dealer=stored.rounds[-1]["dealer"] if stored.rounds else 0,
        sheet=tuple(_read_result(part["result"]) for part in stored.rounds if part["result"]),
        posts={slot: Post(*post) for slot, post in row["posts"].items()},
        picks={int(seat): parse_cards(cards) for seat, cards in row["picks"].items()},
        tallies=tuple(tallies.get(seat, Tally()) for seat in seats),
        moves=max((tally["last"] for tally in stored.tallies), default=0),
    )
    _check(table)
    return table


def replay(rules: Rules, row: Row, moves: Sequence[Row]) -> Round:
    state = Round.from_hands(rules, map(parse_cards, row["hands"]), row["number"], row["totals"])
    for move in moves:
        cards = parse_cards(move["cards"])
        state = state.pass_cards(move["seat"], cards) if state.is_passing else state.play(*cards)
    return state


def _check(table: Table) -> None:
    """Rows that each make sense may still describe a table that could never move."""
    if table.status is Status.OVER:
        return
    if not table.playing:
        raise ValueError("an open table has no human")
    if any(human.seat not in range(table.rules.players) for human in table.playing):
        raise ValueError("a human has no seat")
    if table.status is Status.PLAYING and not table.to_move:
        raise ValueError("a game in play has nobody to move")
    if table.round is not None and table.round.number != len(table.sheet) + 1:
        raise ValueError("a round has no result")


def _identity(table: Table) -> dict[str, Any]:
    names = ("id", "version", "parent_id", "kind", "seed", "created_at")
    return {name: getattr(table, name) for name in names} | table.place._asdict()


def _state(table: Table) -> dict[str, Any]:
    return {name: getattr(table, name) for name in writes.STATE_COLUMNS} | {
        "options": asdict(table.options),
        "picks": {str(seat): format_cards(cards) for seat, cards in table.picks.items()},
        "posts": dict(table.posts),
    }


def _participants(old: Table | None, new: Table) -> Iterator[Write]:
    before = {} if old is None else {human.id: _participant(old, human) for human in old.humans}
    for human in new.humans:
        row, old_row = _participant(new, human), before.pop(human.id, None)
        if old_row is None:
            yield writes.insert_participant(row | {"id": human.id, "table_id": new.id})
        elif row != old_row:
            yield writes.update_participant(row | {"key": human.id})
    for gone in before:
        yield writes.delete_participant({"key": gone})


def _participant(table: Table, human: Human) -> dict[str, Any]:
    sits = table.status is not Status.OVER and human.presence is not Presence.LEFT
    row = {name: getattr(human, name) for name in _HUMAN_FIELDS if name != "id"}
    return row | {"claim": claim(table.kind, table.place) if sits else None}


def _event(table_id: int, event: Event) -> Write:
    if isinstance(event, Moved):
        row = event._asdict() | {"table_id": table_id, "cards": format_cards(event.cards)}
        return writes.insert_move(row)
    if isinstance(event, Dealt):
        state = event.round
        return writes.insert_round(
            {
                "table_id": table_id,
                "number": state.number,
                "dealer": event.dealer,
                "hands": [format_cards(hand) for hand in state.dealt],
                "totals": state.totals,
            }
        )
    result = event.result
    return writes.score_round(
        {
            "key": table_id,
            "round": event.round,
            "result": asdict(result.outcome)
            | {
                "queen": result.queen,
                "last_trick": [(seat, str(card)) for seat, card in result.last_trick.plays],
                "played_out": result.played_out,
            },
        }
    )


def _read_human(row: Row) -> Human:
    values = {name: row[name] for name in _HUMAN_FIELDS if name != "presence"}
    return Human(**values, presence=Presence(row["presence"]))


def _read_result(data: Row) -> RoundResult:
    values: dict[str, Any] = {field.name: data[field.name] for field in fields(Outcome)}
    values |= {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
    trick = Trick()
    for seat, card in data["last_trick"]:
        trick = trick.add(Play(seat, Card.parse(card)))
    return RoundResult(Outcome(**values), data["queen"], trick, data["played_out"])
