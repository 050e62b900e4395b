"""Slows a crash loop down, because Discord resets a token after 1,000 identifies in a day.

Each start identifies once a shard. A day's first starts are free and use at most 400 identifies.
The rest are spaced to use at most 500 more, even if every process of the bot is crashing.
"""

import hashlib
import logging
from pathlib import Path
from typing import Self

from bot.config import Settings, data_folder

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
_FREE_STARTS = 100
_FREE_IDENTIFIES = 400
_SPACED_IDENTIFIES = 500


class Starts:
    """The times at which this process's shards were started, kept in a file."""

    def __init__(self, path: Path, shard_count: int) -> None:
        self.path = path
        self._shard_count = shard_count

    @classmethod
    def of(cls, settings: Settings, token: str) -> Self:
        """The record for this bot and these shards."""
        name = hashlib.sha256(f"{token} {settings.shard_ids}".encode()).hexdigest()[:12]
        return cls(data_folder() / f"starts-{name}.txt", settings.shard_count or 1)

    def wait(self, now: float) -> float:
        """How many seconds to wait before connecting."""
        starts = self._recent(now)
        if len(starts) < max(1, min(_FREE_STARTS, _FREE_IDENTIFIES // self._shard_count)):
            return 0
        return max(0, max(starts) + DAY * self._shard_count / _SPACED_IDENTIFIES - now)

    def record(self, now: float) -> None:
        """Count a start."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_text(" ".join(map(str, [*self._recent(now), int(now)])))
        except OSError as error:
            log.warning("Cannot count restarts in %s: %s", self.path, error.strerror)

    def _recent(self, now: float) -> list[int]:
        try:
            return [at for at in map(int, self.path.read_text().split()) if now - DAY < at <= now]
        except (OSError, ValueError):  # a lost count must never stop the bot
            return []
