"""Rate limits: fixed windows, reported in Discord's headers."""

import math
import time
from dataclasses import dataclass


@dataclass(slots=True)
class _Window:
    ends: float
    used: int = 0


class Limit:
    """`requests` in `seconds`, counted apart for each key."""

    def __init__(
        self, name: str, requests: int, seconds: float, longest_wait: float = math.inf
    ) -> None:
        self.name, self.requests, self.seconds = name, requests, seconds
        self.longest_wait = longest_wait
        self._windows: dict[str, _Window] = {}

    def take(self, key: str) -> tuple[float, dict[str, str]]:
        """Count a request. Give the seconds that it must wait (0 if none), and its headers."""
        now = time.monotonic()
        window = self._windows.get(key)
        if window is None or window.ends <= now:
            window = self._windows[key] = _Window(now + self.seconds)
        window.used += 1
        if window.used > self.requests:
            window.ends = min(window.ends, now + self.longest_wait - 0.001)
        left = window.ends - now + 0.001  # rounded up, so that a client that obeys is never early
        headers = {
            "X-RateLimit-Limit": str(self.requests),
            "X-RateLimit-Remaining": str(max(0, self.requests - window.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
            "X-RateLimit-Bucket": self.name,
        }
        return (left if window.used > self.requests else 0), headers
