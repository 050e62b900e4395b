"""A backup taken while games run is restored, and its games play on to their ends."""

import asyncio
import shutil
import time
from functools import partial
from pathlib import Path

import typer

from benchmarks.loopback import BotProcess, Discord, report
from benchmarks.loopback.audit import audit, lost_moves
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits


async def restore(discord: Discord, folder: Path, *, games: int) -> list[str]:
    # Slowly until the restore, so that the backup holds every game in mid-play.
    habits, backup = Habits(think=1, patience=2), folder / "backup.db"
    crowd = Crowd(discord, habits, target=100)
    async with BotProcess(discord, folder, HEARTS_PACE="0.02") as bot, asyncio.TaskGroup() as group:
        playing = group.create_task(crowd.play(games, lambda: len(crowd.games) < games))
        await until(lambda: sum(game.is_dealt for game in crowd.games) == games, 120)
        await until(lambda: len(crowd.sightings) >= 10 * games, 120)
        before, started = set(crowd.sightings), time.monotonic()
        if await bot.run_command("backup", str(backup)):
            raise RuntimeError(f"The backup failed:\n{bot.log}")
        seconds, during = time.monotonic() - started, len(crowd.sightings) - len(before)
        await bot.kill()
        for file in bot.database.parent.glob(f"{bot.database.name}*"):
            file.unlink()
        shutil.copy(backup, bot.database)
        problems = await lost_moves(before, str(backup))
        crowd.sightings, habits.think = set(before), 0  # Later moves are rightly undone.
        await bot.start()
        await asyncio.wait_for(playing, 1200)
        problems += await audit(crowd, bot)
    print(f"The backup took {seconds:.1f} s, in which {during:,} moves were seen")
    print(f"{len(before):,} moves seen before it were looked for in it")
    print(f"{sum(game.is_over for game in crowd.games)} of {games} restored games finished")
    return problems + report.missed({"games ran during the backup": during > 0})


def main(games: int = 100) -> None:
    report.run(partial(restore, games=games))


if __name__ == "__main__":
    typer.run(main)
