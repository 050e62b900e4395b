"""A bot held to a share of a core, with newcomers opening tables whether or not it is busy."""

import asyncio
import math
import signal
import time
from functools import partial
from pathlib import Path

import typer

from benchmarks.loopback import BotProcess, Discord, report, solos
from benchmarks.loopback.audit import complaints
from benchmarks.loopback.players import Player
from benchmarks.loopback.state import RESPONSE_SECONDS
from benchmarks.loopback.world import CLICK

_THINK = 2


async def overload(
    discord: Discord, folder: Path, *, share: float, period: float, rate: float, seconds: float
) -> list[str]:
    newcomers = solos.seat(discord, int(rate * seconds), _THINK)

    async def try_to_play(player: Player) -> None:
        await player.command("hearts start", solo=True, target=500)
        while not (player.panel or player.reads("busy")) and await player.look_up(10):
            pass
        if player.panel:
            await player.play_to_the_end()

    bot = BotProcess(discord, folder)
    bot.take_a_core()
    async with bot, asyncio.TaskGroup() as group:
        await bot.warmed_up()
        tasks = [group.create_task(_throttle(bot, share, period))]
        began, cpu = time.monotonic(), bot.cpu_seconds
        for player in newcomers:
            tasks.append(group.create_task(try_to_play(player)))
            await asyncio.sleep(1 / rate)
        ended, used = time.monotonic(), bot.cpu_seconds - cpu
        await asyncio.sleep(RESPONSE_SECONDS)
        for task in tasks:
            task.cancel()
    waits = [
        math.inf if click.shown_after is None else click.shown_after
        for player in newcomers
        for click in player.interactions
        if click.kind == CLICK and click.created < ended
    ]
    in_time = sum(wait <= RESPONSE_SECONDS for wait in waits) / len(waits)
    playing = sum(player.panel is not None for player in newcomers)
    refused = sum(player.reads("busy") is not None for player in newcomers)
    print(f"{len(newcomers):,} newcomers: {playing:,} let in, {refused:,} told that it is busy")
    print(f"The bot used {used / (ended - began):.0%} of a core")
    print(f"Click to updated panel: {report.spread(waits)}; {in_time:.2%} within 3 s")
    bars = {"someone is refused": refused > 0, "99% of clicks within 3 s": in_time >= 0.99}
    return complaints(bot) + report.missed(bars)


async def _throttle(bot: BotProcess, share: float, period: float) -> None:
    """Stop the process for the rest of each period, as a container's CPU limit does."""
    while True:
        await asyncio.sleep(share * period)
        bot.process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep((1 - share) * period)
        finally:
            bot.process.send_signal(signal.SIGCONT)


def main(share: float = 0.25, period: float = 0.1, rate: float = 8, seconds: float = 180) -> None:
    report.run(partial(overload, share=share, period=period, rate=rate, seconds=seconds))


if __name__ == "__main__":
    typer.run(main)
