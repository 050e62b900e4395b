"""Locks by name, so that one task of a process does a job at a time."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary

_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


def lock_for(*job: Hashable) -> asyncio.Lock:
    """The running loop's lock for `job`. It lasts while someone holds it or waits for it."""
    return _locks.setdefault((asyncio.get_running_loop(), job), asyncio.Lock())
