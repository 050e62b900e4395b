"""The way in to an open database: the one writer, and reads that return plain rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.errors import StorageError, explained
from bot.storage.writer import Writer

Row = Mapping[str, Any]


class ReadFailed(Exception):
    """The database did not answer."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.writer = Writer(database.engine)

    async def read(self, query: Executable) -> Sequence[Row]:
        return (await self.read_all(query))[0]

    async def read_all(self, *queries: Executable) -> list[Sequence[Row]]:
        """The rows of each query, all as they stood at one moment."""
        try:
            with explained("The database did not answer", "Check that it can be reached."):
                async with self.database.engine.connect() as connection:
                    if len(queries) > 1:
                        await _hold_still(connection)
                    results = [await connection.execute(query) for query in queries]
                    return [[dict(row) for row in result.mappings()] for result in results]
        except StorageError as error:
            raise ReadFailed(str(error)) from error

    async def close(self) -> None:
        await self.writer.flush()
        await self.database.close()


async def _hold_still(connection: AsyncConnection) -> None:
    """By default each query sees the commits that have landed since the one before it."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN")
    else:
        await connection.execution_options(isolation_level="REPEATABLE READ")
