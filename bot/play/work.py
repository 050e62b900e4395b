"""Slow work waits at a desk, so that no amount of it can hold up a table."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Final, TypeVar

from bot.tables import Refusal

T = TypeVar("T")

_PLACES_EACH: Final = 2
"""Enough for a doubled click, and too few for one person to fill a queue."""


class Desk:
    """One thread, with a short queue."""

    def __init__(self, work: str, places: int) -> None:
        self._work, self._places = work, places
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=work)
        self._queue: list[int] = []

    @contextmanager
    def place(self, user_id: int) -> Iterator[None]:
        """Refuses when the queue is full."""
        if len(self._queue) >= self._places or self._queue.count(user_id) >= _PLACES_EACH:
            raise Refusal(f"I am busy with other {self._work}. Try again in a few seconds.")
        self._queue.append(user_id)
        try:
            yield
        finally:
            self._queue.remove(user_id)

    async def run(self, user_id: int, job: Callable[[], T]) -> T:
        with self.place(user_id):
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
