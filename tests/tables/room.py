"""Tables over a real database, with a clock that is turned by hand."""

from dataclasses import dataclass
from datetime import UTC, datetime
from types import SimpleNamespace

from sqlalchemy import text

from bot.engine import Rules, parse_cards
from bot.metrics import Metrics
from bot.storage.queries import TableQueries
from bot.tables import (
    Clock,
    Keeper,
    Kind,
    Limits,
    Options,
    Person,
    Place,
    Shards,
    Tables,
    game,
    lobby,
    rows,
)
from bot.tables.clock import STALL
from tests.engine.positions import suit

NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"
PEOPLE = [Person(2**62 + number, name) for number, name in enumerate(NAMES)]
ANN, BOB, CY, DI, ED, FLO, GUS = PEOPLE
MINUTE, HOUR = 60, 3600


def channel(number, shard=0):
    return Place((1000 + shard) << 22, 2**61 + number, 2**61 + number)


HERE = channel(0)


def options(clock=90, level="normal", hints=False, **rules):
    return Options(Rules(**rules), level, clock, fixed_players="players" in rules, hints=hints)


def a_suit_each(clubs=0):
    """A deal in which the seat with the clubs takes every trick, and so shoots the moon."""
    return [parse_cards(suit("CDSH"[(seat - clubs) % 4])) for seat in range(4)]


@dataclass(eq=False)
class Timer:
    when: float
    callback: object
    clock: "HandClock"

    def cancel(self):
        self.clock.timers.remove(self)


class HandClock(Clock):
    def __init__(self):
        super().__init__(lambda: datetime.fromtimestamp(self.time, UTC))
        self.time = 1_800_000_000.0
        self.timers = []
        self.stepped = 0.0
        self.steady = SimpleNamespace(now=lambda: self.time - self.stepped)

    def step(self, seconds):
        """Set the wall clock. Timers run on the monotonic one, so they are as far off as before."""
        self.time += seconds
        self.stepped += seconds
        for timer in self.timers:
            timer.when += seconds

    def freeze(self, seconds):
        """Let time pass in which no timer runs."""
        self.time += seconds
        self.stalls += any(timer.when < self.time - STALL for timer in self.timers)

    def call_at(self, when, callback):
        self.timers.append(Timer(when, callback, self))
        return self.timers[-1]

    def ring(self, until):
        """Move to the next timers, if they are due by `until`, and run them."""
        first = min((timer.when for timer in self.timers), default=until + 1)
        if first > until:
            return False
        self.time = max(self.time, first)
        for timer in [timer for timer in self.timers if timer.when <= self.time]:
            if timer in self.timers:  # An earlier one may have cancelled it.
                timer.cancel()
                timer.callback()
        return True


class Onlooker:
    """A watcher that remembers what it was told."""

    def __init__(self):
        self.news, self.latest = [], {}

    def loaded(self, snapshot, interrupted):
        self._note("interrupted" if interrupted else "loaded", snapshot)

    def changed(self, snapshot):
        self._note("changed", snapshot)

    def unloaded(self, table_id):
        self.news.append("unloaded")
        del self.latest[table_id]

    def _note(self, what, snapshot):
        self.news.append(what)
        self.latest[snapshot.table.id] = snapshot


class Room:
    """One process. Most methods are about `id`, the table that was opened last."""

    def __init__(self, store, clock):
        self.store, self.clock = store, clock
        self.pace, self.limits, self.shards = 0, Limits(), Shards()
        self.records = {}
        self.id = None

    async def start(self, reachable=True):
        self.metrics, self.onlooker = Metrics(), Onlooker()
        self.keeper = Keeper(
            self.store,
            self.clock,
            pace=self.pace,
            shards=self.shards,
            recorders=[self._recorder],
            metrics=self.metrics,
            steady=self.clock.steady,
        )
        self.keeper.watchers.append(self.onlooker)
        self.tables = Tables(self.store, self.keeper, self.clock, self.limits)
        await self.keeper.start()
        self.keeper.set_reachable(reachable)
        await self.wait(0)

    async def restart(self, down_for=0, *, crash=False, reachable=True, **settings):
        if crash:
            await self.keeper.tasks.join()
            self.clock.timers.clear()
        else:
            await self.keeper.close()
        self.clock.time += down_for
        vars(self).update(settings)
        await self.start(reachable)

    async def wait(self, seconds):
        until = self.clock.time + seconds
        await self.keeper.tasks.join()
        while self.clock.ring(until):
            await self.keeper.tasks.join()
        self.clock.time = until

    async def lobby(self, host, *others, place=HERE, kind=Kind.SHARED, **chosen):
        self.id = (await self.tables.open([host], place, kind, options(**chosen))).table.id
        for person in others:
            await self.join(person)
        return await self.view()

    async def deal(self, host, *others, **chosen):
        await self.lobby(host, *others, **chosen)
        return await self.act(host, lobby.deal)

    async def join(self, person):
        return (await self.tables.join(self.id, person)).table

    async def act(self, person, action, *args):
        return (await self.tables.act(self.id, person, action, *args)).table

    async def view(self):
        return (await self.tables.get(self.id)).table

    async def player(self, person):
        return (await self.tables.get(self.id)).player(person.id)

    async def human(self, person):
        return (await self.view()).human(person.id)

    async def awaited(self):
        return [human.name for human in (await self.view()).awaited]

    async def truth(self):
        return await self.keeper.peek(self.id)

    async def stored(self):
        return rows.restore(await TableQueries(self.store).table(self.id))

    async def move(self, person=None):
        """Pass or play the lowest cards, for the first awaited human unless one is named."""
        if person is None:
            human = (await self.view()).awaited[0]
            person = Person(human.user_id, human.name, human.auto_play)
        seen = await self.player(person)
        position, cards = seen.table.position, seen.cards
        if cards.is_passing:
            return await self.act(person, game.pass_cards, position, cards.hand[:3])
        return await self.act(person, game.play_card, position, cards.legal_cards[0])

    async def play(self, until=lambda table: False):
        """Everyone plays on, to the end or until something is true of the table."""
        table = await self.view()
        while table.status == "playing" and not until(table):
            assert table.is_running
            await (self.move() if table.awaited else self.wait(self.pace))
            table = await self.view()
        return table

    async def play_to_round(self, number):
        return await self.play(lambda table: table.position[0] == number)

    async def results(self):
        """What the game counted for, by name. It must have been recorded exactly once."""
        assert await self.times_recorded() == 1
        standings = self.records[self.id].standings
        assert standings == (await self.view()).standings
        return {each.human.name: "won" if each.won else "lost" for each in standings}

    async def times_recorded(self):
        query = text(f"SELECT value FROM memos WHERE value = '{self.id}'")
        return len(await self.store.read(query))

    async def sql(self, statement):
        async with self.store.database.engine.begin() as connection:
            await connection.execute(text(statement))

    def _recorder(self, record):
        async def work(connection):
            self.records[record.table_id] = record
            row = f"SELECT CAST(count(*) AS text), '{record.table_id}' FROM memos"
            await connection.execute(text(f"INSERT INTO memos (key, value) {row}"))

        return work
