"""The memory that many servers cost, and that each new gateway session in them costs."""

import asyncio
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import typer

from benchmarks.loopback import BotProcess, Discord, Person, report
from benchmarks.loopback.payloads import Json
from benchmarks.loopback.people import until
from benchmarks.loopback.world import Guild, User

_CHANNELS, _ROLES, _EMOJIS = 40, 30, 40


@dataclass(eq=False)
class _Furnished(Guild):
    """A server with as much in it as an ordinary one."""

    def json(self, bot: User) -> Json:
        made, first = super().json(bot), self.id + 1
        roles = [str(first + n) for n in range(_ROLES)]
        overwrites = [{"id": role, "type": 0, "allow": "1024", "deny": "0"} for role in roles[:3]]
        made["roles"] += [{"id": role, "name": "A role", "permissions": "0"} for role in roles]
        made["channels"] += [
            {"id": str(first + 100 + n), "type": 0, "name": f"channel-{n}", "position": n}
            | {"topic": "What this channel is for", "permission_overwrites": overwrites}
            for n in range(_CHANNELS)
        ]
        made["emojis"] = [{"id": str(first + 200 + n), "name": f"e{n}"} for n in range(_EMOJIS)]
        return made


async def servers(discord: Discord, folder: Path, *, count: int, sessions: int) -> list[str]:
    ann = Person(discord, "Ann", discord.add_channel())

    async def settled(bot: BotProcess) -> float:
        while not (await ann.command("hearts help")).acknowledged:
            pass
        await bot.warmed_up()
        return bot.megabytes

    async with BotProcess(discord, folder) as bot:
        await settled(bot)
        await bot.stop()
        await bot.start()  # again, so that both figures are of a start with nothing to upload
        alone = await settled(bot)
        await bot.stop()
        for guild in [discord.add_guild() for _ in range(count)]:
            discord.guilds[guild.id] = _Furnished(guild.id)
        await bot.start()
        first = last = await settled(bot)
        for _ in range(sessions):
            discord.gateway.drop(resumable=False)
            await until(discord.gateway.is_connected, 120)
            await asyncio.sleep(1)
            last = await settled(bot)
    print(f"In one server: {alone:.0f} MB")
    print(f"{count:,} more add {first - alone:.1f} MB")
    print(f"{sessions} new gateway sessions add {last - first:.1f} MB more")
    return report.missed(
        {"20 MB for servers": first - alone <= 20, "10 MB for sessions": last - first <= 10}
    )


def main(count: int = 2000, sessions: int = 16) -> None:
    report.run(partial(servers, count=count, sessions=sessions))


if __name__ == "__main__":
    typer.run(main)
