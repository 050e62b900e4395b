"""The memory limit of the container that this process is in."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

_ROOT: Final = Path("/sys/fs/cgroup")
_LIMIT_AND_USE: Final = ("memory.max", "anon"), ("memory/memory.limit_in_bytes", "total_rss")
"""As versions 2 and 1 name them. Cached files are not counted as use, since they give way."""


class Memory(NamedTuple):
    """In bytes."""

    limit: int
    free: int


def memory() -> Memory | None:
    """None where there is no limit to be seen."""
    for name, use in _LIMIT_AND_USE:
        with suppress(OSError, KeyError, ValueError):  # "max" is no limit
            path = _ROOT / name
            limit = int(path.read_text())
            counts = dict(map(str.split, path.with_name("memory.stat").read_text().splitlines()))
            return Memory(limit, max(limit - int(counts[use]), 0))
    return None
