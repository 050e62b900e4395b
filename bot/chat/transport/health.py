"""What the gateway and Discord's answers show: whether players can reach us, and the limits."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Final

import aiohttp

from bot.chat.delivery.budgets import Budgets
from bot.chat.transport.failures import Limited
from bot.metrics import Metrics
from bot.tables import Alarm, Clock

_FAILURES_IN_AN_OUTAGE: Final = 8
_PROBE_AFTER: Final = 15.0
_SWAMPED_BY: Final = 3
_SWAMPED_FOR: Final = 10.0
"""So many interactions that die unanswered within so many seconds are an outage too."""


class Health:
    def __init__(
        self, shard_ids: Iterable[int], budgets: Budgets, clock: Clock, metrics: Metrics
    ) -> None:
        self.on_change: Callable[[bool], None] = lambda reachable: None
        self.probe: Callable[[], None] = lambda: None
        """Makes any request. Without one, nothing might show that an outage is over."""
        self._budgets, self._clock, self._metrics = budgets, clock, metrics
        self._probing = Alarm(clock, lambda: self.probe())
        self._shards_down = set(shard_ids)
        self._failures = 0
        self._deaths = deque([-math.inf] * _SWAMPED_BY, _SWAMPED_BY)
        self._swamped = Alarm(clock, lambda: self.on_change(self.is_reachable))

    @property
    def is_reachable(self) -> bool:
        """Whether a click can get through and be answered. Clocks run only then."""
        if self._shards_down or self._swamped.is_set:
            return False
        return self._failures < _FAILURES_IN_AN_OUTAGE

    @property
    def can_show_moves(self) -> bool:
        return self.is_reachable and not self._budgets.is_paused

    def interaction_died(self) -> None:
        now = self._clock.now()
        self._deaths.append(now)
        if now - self._deaths[0] < _SWAMPED_FOR:
            self._swamped.set(now + _SWAMPED_FOR)
            self.on_change(False)

    def shard_up(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._failures = 0
        self.on_change(self.is_reachable)

    def shard_down(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.on_change(self.is_reachable)

    def close(self) -> None:
        self._probing.cancel()
        self._swamped.cancel()

    def trace(self) -> aiohttp.TraceConfig:
        """For the client's `http_trace`."""
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._began)
        trace.on_request_end.append(self._answered)
        trace.on_request_exception.append(self._unanswered)
        return trace

    async def _began(
        self, _: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        # Those on an interaction's token carry none, and are outside the bot's limit.
        request.counted = "Authorization" in start.headers
        request.has_ended = False
        if request.counted:
            self._budgets.request_began()

    async def _answered(
        self, _: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        status = end.response.status
        if not self._budgets.binding and "X-RateLimit-Limit" in end.response.headers:
            self._budgets.binding = True
        self._ended(request, failed=status >= 500)
        if status == 429:
            self._metrics.rate_limited.inc()
            limited = await Limited.read(end.response)
            if limited.is_global:
                self._budgets.pause(limited.wait)
            limited.refuse_if_long()

    async def _unanswered(self, _: object, request: SimpleNamespace, __: object) -> None:
        self._ended(request, failed=True)

    def _ended(self, request: SimpleNamespace, *, failed: bool) -> None:
        if request.has_ended:  # An exception from `_answered` is reported as one more end.
            return
        request.has_ended = True
        if request.counted:
            self._budgets.request_ended()
        if failed or self._failures:
            self._failures = self._failures + 1 if failed else 0
            out = self._failures >= _FAILURES_IN_AN_OUTAGE
            self._probing.set(self._clock.now() + _PROBE_AFTER if out else math.inf)
            self.on_change(self.is_reachable)
