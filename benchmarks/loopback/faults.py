"""Failures to inject: a share of all requests at random, or chosen ones on cue."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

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


@dataclass
class _Cue:
    route: str
    fault: Fault | Code
    times: int


class Faults:
    def __init__(self, seed: int = 0) -> None:
        self.share = 0.0
        """The share of requests that fail, with each kind of `Fault` as likely as the next."""
        self.latency = 0.0
        """The mean seconds that a request, and again its answer, spends on the way."""
        self.injected: Counter[Fault | Code] = Counter()
        self._cues: list[_Cue] = []
        self._rng = Random(seed)

    def cue(self, route: str, fault: Fault | Code, times: int = 1) -> None:
        """Fail the next requests to a route, named after its handler, such as `edit_message`."""
        self._cues.append(_Cue(route, fault, times))

    def clear(self) -> None:
        self.share = self.latency = 0
        self._cues.clear()

    def delay(self) -> float:
        return self._rng.uniform(0, 2 * self.latency)

    def draw(self, route: str) -> Fault | Code | None:
        fault: Fault | Code
        if cue := next((c for c in self._cues if c.route == route and c.times), None):
            cue.times -= 1
            fault = cue.fault
        elif self.share and self._rng.random() < self.share:
            fault = self._rng.choice(list(Fault))
        else:
            return None
        self.injected[fault] += 1
        return fault
