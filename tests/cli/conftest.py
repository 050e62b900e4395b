"""Runs the command line in this process, beside a Discord on loopback."""

import asyncio
import io
import logging
import threading
from typing import NamedTuple

import pytest
from discord import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route

from benchmarks.loopback import Discord


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        """The single line that a failed command printed."""
        assert self.status != 0
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def hearts_bot(capsys, monkeypatch):
    from bot.cli.main import main

    def call(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {name: logging.getLogger(name).level for name in (None, "bot")}
    yield call
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)


@pytest.fixture
def loopback(monkeypatch):
    """A Discord served from another thread, with the environment aimed at it."""
    for owner, name in ((Route, "BASE"), (Asset, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # put back afterwards
    loop = asyncio.new_event_loop()
    discord = loop.run_until_complete(Discord().__aenter__())
    for name, value in discord.environment.items():
        monkeypatch.setenv(name, value)
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield discord
    asyncio.run_coroutine_threadsafe(discord.__aexit__(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
