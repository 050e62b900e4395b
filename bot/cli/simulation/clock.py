"""Who moves the simulated clock, and when the bot counts as idle.

SimCord sleeps through any timer that is due within seconds, and takes a task that waits on a lock
or a future for a stuck one. This bot always has such timers and tasks. So here no timer fires by
itself: tests jump from one to the next, and the demo follows the wall clock.
"""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Final
from unittest.mock import patch

import aiosqlite
import discord
import simcord
from simcord._settlement import _active_callbacks, _next_virtual_timer, _run_due_virtual_callbacks

from bot.cli.simulation.traffic import Traffic

_INSTANT: Final = 0.05
"""Timers this near, such as the gap between commits, are part of the action that set them."""
_SETTLE_TIMEOUT: Final = 120.0
"""Real seconds that the bot may stay busy, compiling included, before it counts as stuck."""
_RESPONSE_DEADLINE: Final = 3.0
_TICK: Final = 0.02


class SteppedEnv(simcord.Env):
    """Time stands still while the bot works, and passes only when asked to."""

    backend: Traffic

    def __init__(self, bot: discord.Client) -> None:
        sharded = isinstance(bot, discord.AutoShardedClient) and bot.shard_count is None
        super().__init__(bot, shard_count=1 if sharded else None, settle_timeout=_SETTLE_TIMEOUT)
        self.backend = Traffic()
        self._queries: set[asyncio.Future[None]] = set()

    @contextmanager
    def watching_the_database(self) -> Iterator[None]:
        """aiosqlite works in a thread of its own, which SimCord cannot see."""

        def watched(call: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
            async def query(*args: Any, **kwargs: Any) -> Any:
                done = asyncio.get_running_loop().create_future()
                self._queries.add(done)
                try:
                    return await call(*args, **kwargs)
                finally:
                    self._queries.discard(done)
                    done.set_result(None)

            return query

        with ExitStack() as stack:
            for name in ("_connect", "_execute", "close"):
                method = watched(getattr(aiosqlite.Connection, name))
                stack.enter_context(patch.object(aiosqlite.Connection, name, method))
            yield

    async def wait(self, seconds: float) -> None:
        """Let time pass, stopping at each timer until the bot has dealt with it."""
        end = self._virtual_time + seconds
        await self._idle()
        while (due := self._next_timer()) <= end:
            self._move_clock(due)
            await self._idle()
        self._move_clock(end)

    async def complete(self, work: Coroutine[Any, Any, None]) -> None:
        """Await the bot's start or end, which may itself need time to pass."""
        task = asyncio.create_task(work)
        try:
            async with asyncio.timeout(_SETTLE_TIMEOUT):
                while not (await asyncio.wait([task], timeout=_TICK))[0]:
                    await self.wait(_INSTANT)
        finally:
            task.cancel()
            await asyncio.wait([task])
        task.result()

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Leave the timer to the simulated clock alone."""

    async def _settle_internal(self, **_: Any) -> None:
        await self.wait(_INSTANT)

    def _next_timer(self) -> float:
        due = _next_virtual_timer(self._settlement_state())
        return math.inf if due is None else due

    async def _idle(self) -> None:
        """Return once the bot can do nothing more until time passes or somebody acts."""
        state, give_up, quiet_turns = (
            self._settlement_state(),
            time.monotonic() + _SETTLE_TIMEOUT,
            0,
        )
        while quiet_turns < 2:
            if time.monotonic() > give_up:
                raise TimeoutError(f"the bot was still busy after {_SETTLE_TIMEOUT:.0f} s")
            _run_due_virtual_callbacks(state, give_up)
            await asyncio.sleep(0)
            quiet_turns += 1
            if any((c.when or 0) <= state.virtual_time for c in _active_callbacks(state)):
                quiet_turns = 0
            elif threads := [*self._queries, *self._work.executors]:
                quiet_turns = 0
                await asyncio.wait(threads, timeout=1, return_when=asyncio.FIRST_COMPLETED)


class LiveEnv(SteppedEnv):
    """Time passes as it does on the wall, and an action returns as soon as it is answered."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock._epoch = discord.utils.utcnow()
        self._latest: list[Any] = []
        self._register_dispatch_observer(self._latest.append)

    async def keep_time(self) -> None:
        started = time.monotonic()
        while True:
            self._move_clock(time.monotonic() - started)
            if self._started:
                _run_due_virtual_callbacks(self._settlement_state(), math.inf)
            await asyncio.sleep(_TICK)

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _settle_internal(self, **_: Any) -> None:
        give_up = time.monotonic() + _RESPONSE_DEADLINE
        await asyncio.sleep(0)
        while self._latest and time.monotonic() < give_up:
            if self._latest[-1].responded:
                break
            await asyncio.sleep(_TICK)
        self._latest.clear()
