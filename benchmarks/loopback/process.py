"""The unmodified `hearts-bot run`, as a process of its own that is aimed at the loopback."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import psutil

from benchmarks.loopback.people import until
from benchmarks.loopback.server import Discord

HEARTS_BOT = (sys.executable, "-m", "bot")
_ROOT = Path(__file__).parents[2]
_CORES = list(range(os.cpu_count() or 1))


class BotProcess:
    """`async with BotProcess(discord, folder, HEARTS_PACE="0")` starts it, and kills it after.

    The folder holds its database and log. No setting of the caller's reaches it.
    """

    def __init__(
        self,
        discord: Discord,
        folder: Path,
        command: Sequence[str] = (*HEARTS_BOT, "run"),
        /,
        **settings: str,
    ) -> None:
        self.discord, self.folder, self.command = discord, folder, command
        self.database = folder / "hearts.db"
        self.settings = {"DATABASE_URL": str(self.database), **settings}
        self.core: int | None = None
        self.log_path = folder / f"bot-{discord.ids.new()}.log"

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def log(self) -> str:
        return self.log_path.read_text(encoding="utf-8")

    @property
    def cpu_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def take_a_core(self) -> None:
        """From its next start the bot has one core, and this process has the others."""
        self.core = max(_CORES)
        psutil.Process().cpu_affinity([core for core in _CORES if core != self.core] or _CORES)

    async def spawn(self) -> None:
        """Start the process without waiting for it to connect."""
        # Without its record of earlier starts, or it would take the kills for a crash loop.
        for record in self.folder.glob("hearts-bot/starts-*"):
            record.unlink(missing_ok=True)
        self.process = await self._execute(self.command)
        if self.core is not None:
            psutil.Process(self.process.pid).cpu_affinity([self.core])

    async def start(self) -> None:
        """Start the process, and wait until its shards are connected and it has commands."""
        await self.spawn()
        shards = [int(shard) for shard in self.settings.get("HEARTS_SHARD_IDS", "0").split(",")]

        def is_up() -> bool:
            if self.process.returncode is not None:
                raise RuntimeError(f"The bot exited with {self.process.returncode}:\n{self.log}")
            discord = self.discord
            has_commands = discord.slash_commands(None) or any(discord.guild_commands.values())
            return all(map(discord.gateway.is_connected, shards)) and bool(has_commands)

        await until(is_up, 120)

    async def warmed_up(self) -> None:
        """Wait until it is idle: the emojis are uploaded, and the computers are compiled."""
        await until(lambda: self.discord.emojis, 60)
        before = -1.0
        while self.cpu_seconds - before > 0.015:
            before = self.cpu_seconds
            await asyncio.sleep(1)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Signal the process, and give its exit status once Discord has seen it go."""
        if self.process.returncode is None:
            self.process.send_signal(how)
        async with asyncio.timeout(30):
            status = await self.process.wait()
        await asyncio.sleep(0.05)  # its last requests and its closing socket are still to be read
        return status

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    async def run_command(self, *arguments: str) -> int:
        """Run another `hearts-bot` command with the same settings, and give its exit status."""
        return await (await self._execute((*HEARTS_BOT, *arguments))).wait()

    async def _execute(self, command: Sequence[str]) -> asyncio.subprocess.Process:
        own = ("DISCORD_", "HEARTS_", "DATABASE_")
        environment = {k: v for k, v in os.environ.items() if not k.upper().startswith(own)}
        # The addresses come last, so that no setting can aim a process away from the loopback.
        environment |= self.settings | self.discord.environment
        environment |= {"PYTHONPATH": str(_ROOT), "XDG_DATA_HOME": str(self.folder)}
        environment["DISCORD_TOKEN"] = self.settings.get("DISCORD_TOKEN", self.discord.token)
        with self.log_path.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=environment, stdout=log, stderr=log
            )
