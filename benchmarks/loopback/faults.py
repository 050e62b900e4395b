"""Failures to inject: a share of all requests at random, or chosen ones on cue."""

import time
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Literal, NamedTuple

from benchmarks.loopback.errors import Code


class Fault(Enum):
    SERVER_ERROR = auto()
    """500, which discord.py retries."""
    UNAVAILABLE = auto()
    """503, which discord.py retries on a token and raises on a channel."""
    RATE_LIMITED = auto()
    """A 429 that the bot did not provoke."""
    DISCONNECTED = auto()
    """The connection closes before the request is applied."""
    APPLIED_THEN_ERROR = auto()
    """The request is applied, and answered with 502."""
    APPLIED_THEN_DISCONNECTED = auto()
    """The request is applied, and the answer is lost."""


Scope = Literal["global", "shared", "user"]


class LongLimit(NamedTuple):
    """A 429 that the bot did not provoke, and that holds for as long as it says.

    A global one holds every request with the bot's token. The others hold one route, for one
    channel or interaction token, and only `user` shows in the headers of the bot's own bucket.
    """

    scope: Scope
    seconds: float


_EVERYTHING = ("", "")
_LONG_SECONDS = (5, 40)


@dataclass
class _Cue:
    route: str
    fault: Fault | Code | LongLimit
    times: int


class Faults:
    def __init__(self, seed: int = 0) -> None:
        self.share = 0.0
        """The share of requests that fail, with each kind of `Fault` as likely as the next."""
        self.latency = 0.0
        """The mean seconds that a request, and again its answer, spends on the way."""
        self.long_limits = 0.0
        """The share of requests, responses apart, that start a `LongLimit` on their route."""
        self.flaky_emoji = 0.0
        """The share of requests with an application's emoji on a control that are refused."""
        self.injected: Counter[Fault | Code] = Counter()
        self.long_limits_started: Counter[Scope] = Counter()
        self.emojis_refused = 0
        self._holds: dict[tuple[str, str], tuple[Scope, float]] = {}
        self._cues: list[_Cue] = []
        self._rng = Random(seed)

    def cue(self, route: str, fault: Fault | Code | LongLimit, times: int = 1) -> None:
        """Fail the next requests to a route, named after its handler, such as `edit_message`."""
        self._cues.append(_Cue(route, fault, times))

    def limit_globally(self, seconds: float) -> None:
        self._hold(_EVERYTHING, LongLimit("global", seconds))

    def clear(self) -> None:
        self.share = self.latency = self.long_limits = self.flaky_emoji = 0
        self._holds.clear()
        self._cues.clear()

    def delay(self) -> float:
        return self._rng.uniform(0, 2 * self.latency)

    def draw(self, route: str, resource: str = "") -> Fault | Code | None:
        """What goes wrong with a request. A long limit only starts here: `holding` enforces it."""
        fault: Fault | Code | LongLimit
        if cue := next((c for c in self._cues if c.route == route and c.times), None):
            cue.times -= 1
            fault = cue.fault
        elif self.share and self._rng.random() < self.share:
            fault = self._rng.choice(list(Fault))
        elif self.long_limits and route != "respond" and self._rng.random() < self.long_limits:
            scope: Scope = "shared" if self._rng.random() < 0.5 else "user"
            fault = LongLimit(scope, self._rng.uniform(*_LONG_SECONDS))
        else:
            return None
        if isinstance(fault, LongLimit):
            self._hold(_EVERYTHING if fault.scope == "global" else (route, resource), fault)
            return None
        self.injected[fault] += 1
        return fault

    def holding(self, route: str, resource: str, *, as_bot: bool) -> LongLimit | None:
        """What is left of the long limit that a request meets, if it meets one."""
        for key in [_EVERYTHING] * as_bot + [(route, resource)]:
            if key in self._holds:
                scope, ends = self._holds[key]
                if (left := ends - time.monotonic()) > 0:
                    return LongLimit(scope, left + 0.001)
                del self._holds[key]
        return None

    def longest_hold(self) -> float:
        """Seconds until every long limit has passed."""
        return max([0, *(ends - time.monotonic() for _, ends in self._holds.values())])

    def refuses_emoji(self) -> bool:
        refuses = self._rng.random() < self.flaky_emoji
        self.emojis_refused += refuses
        return refuses

    def _hold(self, key: tuple[str, str], limit: LongLimit) -> None:
        self._holds[key] = limit.scope, time.monotonic() + limit.seconds
        self.long_limits_started[limit.scope] += 1
