"""Two processes on one PostgreSQL. One is killed, and then the database crashes, in mid-game."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import typer

from benchmarks.loopback import BotProcess, Discord, report
from benchmarks.loopback.audit import audit, lost_moves
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits
from benchmarks.postgres import Cluster
from bot.chat.deck import EMOJI_NAMES


def shard_processes(discord: Discord, folder: Path, url: str) -> list[BotProcess]:
    discord.gateway.shard_count = 2
    settings = {"DATABASE_URL": url, "HEARTS_PACE": "0.02", "HEARTS_SHARD_COUNT": "2"}
    return [BotProcess(discord, folder, HEARTS_SHARD_IDS=shard, **settings) for shard in "01"]


async def shards(
    discord: Discord, folder: Path, *, cluster: Cluster, parties: int, rounds: int
) -> list[str]:
    crowd = Crowd(discord, Habits(think=0.05, patience=2), target=50)
    bots, problems, done = shard_processes(discord, folder, cluster.url), list[str](), 0

    async def play_a_while() -> None:
        wanted = len(crowd.sightings) + 50 * parties
        await until(lambda: len(crowd.sightings) >= wanted, 120)

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        await asyncio.gather(*map(stack.enter_async_context, bots))
        playing = group.create_task(crowd.play(parties, lambda: done < rounds))
        while done < rounds:
            await play_a_while()
            await bots[done % 2].kill()
            problems += await lost_moves(crowd.sightings, cluster.url)
            await bots[done % 2].start()
            await play_a_while()
            await asyncio.to_thread(cluster.restart, crash=done % 2 == 0)
            done += 1
        await asyncio.wait_for(playing, 600)
        problems += await audit(crowd, *bots)
    finished = Counter(discord.gateway.shard_of(g.channel.guild) for g in crowd.games if g.is_over)
    syncs, uploads = discord.requests["sync_commands"], discord.requests["create_emoji"]
    print(f"{rounds} kills and {rounds} restarts of PostgreSQL, during {parties} games at a time")
    print(f"{len(crowd.games)} games: {finished[0]} finished on shard 0, {finished[1]} on shard 1")
    print(f"{len(crowd.sightings):,} moves seen on screen and checked against the database")
    print(f"{syncs} command sync, {uploads} emoji uploads")
    print(f"429s provoked: {dict(discord.rate_limited) or 0}")
    return problems + report.missed(
        {
            "games finish on both shards": len(finished) == 2,
            "the commands are synced once": syncs == 1,
            "each emoji is uploaded once": uploads == len(EMOJI_NAMES),
            "the two keep within the bot's budget": not discord.rate_limited["global"],
        }
    )


def main(parties: int = 16, rounds: int = 4) -> None:
    with Cluster() as cluster:
        report.run(partial(shards, cluster=cluster, parties=parties, rounds=rounds))


if __name__ == "__main__":
    typer.run(main)
