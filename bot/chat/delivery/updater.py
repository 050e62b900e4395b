"""A lane keeps something in Discord up to date: one request at a time, always the newest state."""

from __future__ import annotations

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final
from weakref import WeakValueDictionary

from bot.chat.deck import Deck
from bot.chat.delivery.budgets import Budgets
from bot.chat.delivery.channels import Channel
from bot.chat.transport.wire import Trouble, Wire, WireError
from bot.club import Club
from bot.metrics import Metrics
from bot.tables import Alarm, Background, Clock, ReadFailed, Refusal, Tables

log = logging.getLogger(__name__)

_LONGEST_HOLD: Final = 4.0
_LONGEST_WAIT: Final = 30.0
_WAIT_AFTER_REFUSAL: Final = 60.0
_LANDS_WITHIN: Final = 30.0
"""Seconds in which a request that was abandoned is taken to have landed, if it ever does."""


class Holds:
    """Who is being answered. Their messages wait, since the answer brings them up to date."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}
        self._waiting: dict[int, set[Callable[[], None]]] = {}

    @contextmanager
    def answering(self, user_id: int) -> Iterator[None]:
        held = True

        def release() -> None:
            nonlocal held
            if held:
                held = False
                self._release(user_id)

        self._counts[user_id] = self._counts.get(user_id, 0) + 1
        # An answer that is stuck must not keep a turn from its player.
        lapse = asyncio.get_running_loop().call_later(_LONGEST_HOLD, release)
        try:
            yield
        finally:
            lapse.cancel()
            release()

    def postpones(self, user_id: int | None, resume: Callable[[], None]) -> bool:
        if user_id is None or user_id not in self._counts:
            return False
        self._waiting.setdefault(user_id, set()).add(resume)
        return True

    def _release(self, user_id: int) -> None:
        self._counts[user_id] -= 1
        if not self._counts[user_id]:
            del self._counts[user_id]
            for resume in self._waiting.pop(user_id, ()):
                resume()


@dataclass(slots=True)
class Depot:
    """What all lanes share."""

    wire: Wire
    budgets: Budgets
    deck: Deck
    clock: Clock
    """A steady one."""
    tables: Tables
    club: Club
    metrics: Metrics
    pictures: bool
    tasks: Background = field(default_factory=Background)
    holds: Holds = field(default_factory=Holds)
    channels: WeakValueDictionary[int, Channel] = field(default_factory=WeakValueDictionary)
    backlog: int = 0

    def channel(self, channel_id: int) -> Channel:
        return self.channels.get(channel_id) or self.channels.setdefault(
            channel_id, Channel(channel_id)
        )


class Lane(ABC):
    def __init__(self, depot: Depot) -> None:
        self._depot = depot
        self._running = self._closed = False
        self._failures = 0
        self._retry: Alarm | None = None
        self._resend: Alarm | None = None

    @property
    def is_idle(self) -> bool:
        return not self._running and self._retry is None

    def nudge(self) -> None:
        """Catch up, unless that is already under way or waiting for its next try."""
        if self.is_idle and self._is_behind():
            self._running = True
            self._depot.tasks.run(self._catch_up())

    def retry_now(self) -> None:
        self._stop_waiting()
        self.nudge()

    def close(self) -> None:
        """Finish what is under way, but try nothing again."""
        self._closed = True
        self._stop_waiting()
        if self._resend is not None:
            self._resend.cancel()
            self._resend = None

    def doubt(self) -> None:
        """What Discord shows is unknown, so send it again."""
        self.nudge()

    @abstractmethod
    def _is_behind(self) -> bool: ...

    @abstractmethod
    async def _step(self) -> None:
        """Make a request. A `WireError` that escapes is retried, later each time."""

    async def _catch_up(self) -> None:
        self._depot.backlog += 1
        try:
            while self._is_behind():
                await self._step()
                self._failures = 0
        except (WireError, Refusal, ReadFailed) as error:
            log.log(logging.INFO if self._failures else logging.WARNING, "Will retry: %s", error)
            self._wait(error)
        finally:
            self._running = False
            self._depot.backlog -= 1

    def _wait(self, error: Exception) -> None:
        backoff, clock = 2.0 ** min(self._failures, 6), self._depot.clock
        wait = min(backoff / 2, _LONGEST_WAIT)
        self._failures += 1
        if self._closed:
            return
        if isinstance(error, WireError):
            # Refusals are not retried at all soon: too many of them get an address banned.
            passing = error.trouble is Trouble.PASSING
            wait = max(wait if passing else _WAIT_AFTER_REFUSAL * backoff, error.wait)
            if error.may_land:  # on top of a newer state
                self._resend = self._resend or Alarm(clock, self.doubt)
                self._resend.set(clock.now() + _LANDS_WITHIN)
        self._retry = Alarm(clock, self.retry_now)
        self._retry.set(clock.now() + wait)

    def _stop_waiting(self) -> None:
        if self._retry is not None:
            self._retry.cancel()
            self._retry = None
