"""The way in to an open database: the one writer, and reads that return plain rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Executable
from sqlalchemy.exc import SQLAlchemyError

from bot.storage.database import Database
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
        """The rows of each query, over one connection."""
        try:
            async with self.database.engine.connect() as connection:
                results = [await connection.execute(query) for query in queries]
                return [[dict(row) for row in result.mappings()] for result in results]
        except (SQLAlchemyError, OSError) as error:
            raise ReadFailed(str(getattr(error, "orig", None) or error)) from error

    async def close(self) -> None:
        await self.writer.flush()
        await self.database.close()
