"""The one writer: it commits the waiting changes of all tables together."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import Executable
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

log = logging.getLogger(__name__)

SPACING: Final = 0.01
"""Seconds between commits under load. A commit costs far more than the rows in it."""
_CROWD: Final = 6
PATIENCE: Final = 1.0
"""A change that takes this many seconds to fail has met a stuck database, as the rest would."""

Work = Callable[[AsyncConnection], Awaitable[object]]
"""Reads and writes that belong in a change's transaction. It may be run more than once."""


class Write(NamedTuple):
    """One row for one statement. A batch runs its statements by `order`, each once."""

    order: int
    statement: Executable
    row: Mapping[str, Any]


class CommitFailed(Exception):
    """The database did not confirm a change."""


class Conflict(CommitFailed):
    """A change broke a constraint, so something else got there first."""


class _Change(NamedTuple):
    writes: Sequence[Write]
    work: Sequence[Work]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._waiting: list[_Change] = []
        self._task: asyncio.Task[None] | None = None
        self._not_before = 0.0

    async def commit(self, writes: Sequence[Write] = (), *work: Work) -> None:
        """Return once all of it is on disk, or raise `CommitFailed`."""
        change = _Change(writes, work, asyncio.get_running_loop().create_future())
        self._waiting.append(change)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await change.done

    async def flush(self) -> None:
        """Wait until nothing is left to commit."""
        if self._task is not None:
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        while self._waiting:
            if (wait := self._not_before - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            started = time.perf_counter()
            batch, self._waiting = self._waiting, []
            await self._settle(batch)
            # A change that comes alone has nothing to gain by waiting.
            spacing = SPACING * (2 if len(batch) >= _CROWD else 1)
            self._not_before = started + spacing if len(batch) > 1 or self._waiting else 0.0

    async def _settle(self, batch: list[_Change]) -> None:
        error = await self._attempt(batch)
        if error is None or len(batch) == 1:
            _answer(batch, error)
            return
        # One bad change must not take the others with it.
        for index, change in enumerate(batch):
            started = time.perf_counter()
            error = await self._attempt([change])
            slow = time.perf_counter() - started >= PATIENCE
            if slow and error is not None and not isinstance(error, IntegrityError):
                _answer(batch[index:], error)
                return
            _answer([change], error)

    async def _attempt(self, batch: list[_Change]) -> Exception | None:
        try:
            await self._transact(batch)
        except Exception as error:
            return error
        return None

    async def _transact(self, batch: list[_Change]) -> None:
        rows: dict[tuple[int, Executable], list[Mapping[str, Any]]] = {}
        for change in batch:
            for order, statement, row in change.writes:
                rows.setdefault((order, statement), []).append(row)
        async with self._engine.begin() as connection:
            for key in sorted(rows, key=lambda key: key[0]):
                await connection.execute(key[1], rows[key])
            for change in batch:
                for work in change.work:
                    await work(connection)


def _answer(changes: list[_Change], error: Exception | None) -> None:
    awaited = [change.done for change in changes if not change.done.cancelled()]
    if error is None:
        for done in awaited:
            done.set_result(None)
        return
    # The driver's own message, because SQLAlchemy's lists the rows, and so people's cards.
    cause = str(getattr(error, "orig", None) or repr(error)).partition("\n")[0]
    failure = Conflict if isinstance(error, IntegrityError) else CommitFailed
    if failure is CommitFailed:
        log.error("A change could not be saved: %s", cause)
    for done in awaited:
        done.set_exception(failure(cause))
