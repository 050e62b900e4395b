"""Rows as each revision stored them: one finished game, and one stopped in mid-trick.

The files in `saved/` stand for databases in the wild, so a released one is never rewritten.
After adding a revision, save its own with `python -m tests.storage.saved_games`.
"""

import asyncio
import json
import sys
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from bot.club import Club
from bot.engine import Rules
from bot.metrics import Metrics
from bot.storage import migrate
from bot.storage.database import Database, borrowed_engine, checked_url
from bot.storage.store import Store
from bot.tables import Clock, Keeper, Kind, Limits, Options, Person, Place, Shards, Tables, game
from tests.releases import rows

FOLDER = Path(__file__).with_name("saved")
ANN, PLACE = Person(2**62 + 1, "Ann"), Place(2**62 + 2, 2**62 + 3, 2**62 + 3)


@asynccontextmanager
async def hosting(url):
    """The tables and the club on a database, with no Discord."""
    store, clock = Store(await Database.open(url)), Clock(lambda: datetime.now(UTC))
    club = Club(store, clock)
    keeper = Keeper(
        store, clock, pace=0, shards=Shards(), recorders=[club.record], metrics=Metrics()
    )
    try:
        await keeper.start()
        keeper.set_reachable(True)
        yield Tables(store, keeper, clock, Limits()), club
    finally:
        await keeper.close()
        await store.close()


async def deal(tables, target):
    options = Options(Rules(target=target))
    return await tables.open([ANN], PLACE, Kind.SOLO, options, deal=True)


async def play(tables, snapshot, until=lambda _: False):
    """Make Ann's moves, lowest cards first, to the end of the game or `until` her table is so."""
    async with asyncio.timeout(60):
        while (table := snapshot.table).ending is None:
            me = snapshot.player(ANN.id)
            if not me.is_awaited:
                await asyncio.sleep(0.005)
                snapshot = await tables.get(table.id)
            elif until(table):
                break
            elif me.cards.is_passing:
                move = (game.pass_cards, table.position, me.cards.hand[:3])
                snapshot = await tables.act(table.id, ANN, *move)
            else:
                move = (game.play_card, table.position, me.cards.legal_cards[0])
                snapshot = await tables.act(table.id, ANN, *move)
    return snapshot


def summary(snapshot):
    return {
        "position": list(snapshot.table.position),
        "totals": list(snapshot.table.totals),
        "hand": " ".join(map(str, snapshot.player(ANN.id).cards.hand)),
    }


async def _tables_at(engine, revision):
    await migrate.upgrade(engine, revision)
    schema = sa.MetaData()
    async with engine.connect() as connection:
        await connection.run_sync(schema.reflect)
    return [table for table in schema.sorted_tables if table.name != "alembic_version"]


async def restore(url, revision):
    """Make a database as `revision` left it, and return Ann's `summary` from that day."""
    saved = json.loads((FOLDER / f"{revision}.json").read_text())
    await rows.load(url, defaultdict(lambda: [[]], saved, revision=revision))
    return saved["summary"]


async def save(revision, folder):
    """Play with today's code, and keep the tables and columns that `revision` has."""
    url = checked_url(f"{folder}/played.db")
    async with hosting(url) as (tables, _):
        await play(tables, await deal(tables, 25))
        stopped = await play(tables, await deal(tables, 50), lambda t: t.position > (2, 8))
    lines = [f'"summary": {json.dumps(summary(stopped))}']
    async with (
        borrowed_engine(checked_url(f"{folder}/empty.db")) as empty,
        borrowed_engine(url) as engine,
        engine.connect() as connection,
    ):
        for table in await _tables_at(empty, revision):
            if found := (await connection.execute(table.select())).all():
                lines.append(f'"{table.name}": {json.dumps([table.c.keys(), *map(list, found)])}')
    (FOLDER / f"{revision}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or migrate.revisions()[-1:]:
        with TemporaryDirectory() as scratch:
            asyncio.run(save(wanted, scratch))
