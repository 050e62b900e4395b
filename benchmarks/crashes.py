"""`kill -9` at random moments of concurrent games: no move or win is lost, and all finish."""

import asyncio
import shutil
import time
from functools import partial
from pathlib import Path
from random import Random

import typer

from benchmarks.loopback import BotProcess, Discord, report
from benchmarks.loopback.audit import audit, lost_moves, pings_left
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits
from benchmarks.loopback.reading import Sighting

_KILLS_AT_START_UP = 0.1


async def crashes(
    discord: Discord,
    folder: Path,
    *,
    kills: int,
    parties: int,
    target: int,
    pace: float,
    seed: int = 0,
) -> list[str]:
    rng, problems, started = Random(seed), list[str](), time.monotonic()
    crowd = Crowd(discord, Habits(think=0.01, patience=0.5), target=target)
    checked: set[Sighting] = set()
    done = 0
    async with (
        BotProcess(discord, folder, HEARTS_PACE=str(pace)) as bot,
        asyncio.TaskGroup() as group,
    ):
        playing = group.create_task(crowd.play(parties, lambda: done < kills))
        while done < kills:
            if rng.random() < _KILLS_AT_START_UP and done:
                await bot.spawn()
                await asyncio.sleep(rng.uniform(0, 2))
            else:
                if done:
                    await bot.start()
                await until(partial(_has_moved_on, crowd, len(crowd.sightings)), 60)
                await asyncio.sleep(rng.uniform(0, 1))
            await bot.kill()
            done += 1
            # At once, since after a restart a computer would make a lost move again, the same way.
            fresh, checked = crowd.sightings - checked, set(crowd.sightings)
            problems += await lost_moves(fresh, _copy(bot.database))
        await bot.start()
        await asyncio.wait_for(playing, 600)
        problems += await audit(crowd, bot)
    print(f"{kills} kills in {time.monotonic() - started:.0f} s, during {parties} games at a time")
    print(f"{sum(game.is_over for game in crowd.games)} of {len(crowd.games)} games finished")
    print(f"{len(crowd.sightings):,} moves seen on screen and checked against the database")
    # A kill between sending a ping and storing its id leaves it in the channel. It still works.
    print(f"{pings_left(crowd)} pings were never deleted")
    return problems


def _has_moved_on(crowd: Crowd, sightings: int) -> bool:
    return len(crowd.sightings) > sightings


def _copy(database: Path) -> str:
    """Reading the database itself would recover its log, which is the bot's job."""
    copy = database.parent / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for file in database.parent.glob(f"{database.name}*"):
        shutil.copy(file, copy)
    return str(copy / database.name)


def main(kills: int = 200, parties: int = 16, target: int = 50, seed: int = 1) -> None:
    report.run(partial(crashes, kills=kills, parties=parties, target=target, pace=0.01, seed=seed))


if __name__ == "__main__":
    typer.run(main)
