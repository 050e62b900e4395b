"""Deadlines for waits on the database, which works in real time whatever the bot's clock says."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import Any, Final, Self

_TICK: Final = 0.1


class Deadline:
    """Calls `overdue` if its block lasts `seconds`.

    It counts ticks, so that a frozen or starved process does not blame the database.
    """

    def __init__(self, seconds: float, overdue: Callable[[], object]) -> None:
        self._left, self._overdue = seconds, overdue
        self.has_passed = False

    def __enter__(self) -> Self:
        self._tick()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        step = min(self._left, _TICK)
        self._left -= step
        then = self._tick if self._left > 0 else self._pass
        # A simulator puts the timers that are set in the bot's context on a clock of its own.
        self._timer = Context().run(asyncio.get_running_loop().call_later, step, then)

    def _pass(self) -> None:
        self.has_passed = True
        self._overdue()


async def finishes_within(seconds: float, task: asyncio.Task[Any]) -> bool:
    """Wait for a task, which goes on if it is late."""
    over = asyncio.Event()
    task.add_done_callback(lambda _: over.set())
    with Deadline(seconds, over.set):
        await over.wait()
    return task.done()
