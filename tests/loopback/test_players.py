"""The loopback's players, before a bot that is played by the test."""

import asyncio

from benchmarks.loopback import players
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits, Player


async def test_a_player_tries_again_while_the_bot_is_busy(discord, monkeypatch):
    monkeypatch.setattr(players, "_BUSY_WAIT", 0)
    start = {"name": "start", "type": 1}
    discord.commands["hearts"] = {"id": "1", "name": "hearts", "type": 1, "options": [start]}
    ann = Player(discord, "Ann", discord.add_channel(), Habits())
    starting = asyncio.create_task(ann.start())
    for words in ("I am busy.", "I am busy.", "### Hearts"):
        waiting = await until(lambda: [i for i in discord.interactions.values() if not i.original])
        waiting[0].original = discord.post(ann.channel, {"content": words})
        waiting[0].settled.set()
    await starting
    assert len(ann.interactions) == 3
