"""`Wire` and the real discord.py against the loopback, in this process."""

import asyncio

import discord as library
import pytest

from benchmarks.loopback.faults import LongLimit
from bot.chat.components import line
from bot.chat.delivery.budgets import Budgets, Priority
from bot.chat.delivery.updater import MessageUpdater, Runner
from bot.chat.transport.health import Health
from bot.chat.transport.wire import Trouble, Wire, WireError
from bot.metrics import Metrics
from bot.tables import SteadyClock
from tests.tables.room import HandClock


async def test_a_global_limit_longer_than_a_request_may_take_shuts_no_gate(discord, monkeypatch):
    monkeypatch.setattr(library.http.Route, "BASE", discord.environment["DISCORD_API_URL"])
    clock, channel = SteadyClock(), discord.add_channel()
    budgets = Budgets(clock)
    trace = Health([], budgets, clock, Metrics()).trace()
    async with library.Client(intents=library.Intents.none(), http_trace=trace) as client:
        await client.login(discord.token)
        wire = Wire(client, None, timeout=0.5)
        discord.faults.cue("send_message", LongLimit("global", 0.8))
        with pytest.raises(WireError, match="rate limited"):
            await wire.send(channel.id, line("First"), "1")
        await budgets.turn(None, Priority.POST)
        await wire.strict(10).send(channel.id, line("Second"), "2")
    assert [message.text for message in channel.messages.values()] == ["Second"]
    assert discord.requests["send_message"] == 2


async def test_an_edit_that_was_abandoned_is_followed_by_the_newest_state_once_more():
    clock, sent = HandClock(), []

    class Message(MessageUpdater):
        is_behind = True

        def doubt(self):
            self.is_behind = True
            super().doubt()

        def _is_behind(self):
            return self.is_behind

        async def _step(self):
            sent.append(clock.time)
            if len(sent) == 1:
                raise WireError(Trouble.PASSING, "TimeoutError", may_land=True)
            self.is_behind = False

    Message(Runner(clock)).nudge()
    await asyncio.sleep(0)
    for _ in range(5):
        clock.ring(sent[0] + 600)
        await asyncio.sleep(0)
    assert [at - sent[0] for at in sent] == [0, 0.5, 30]
