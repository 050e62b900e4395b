"""Examines a database without changing it, even while the bot is using it."""

import asyncio
import os
from pathlib import Path

from bot.storage import migrate
from bot.storage.connections import limited
from bot.storage.damage import check_pages, check_whole
from bot.storage.database import borrowed_engine, check_writable, explained_for
from bot.storage.errors import StorageError, exists
from bot.storage.schema import METADATA
from bot.storage.urls import describe, sqlite_path


async def check_access(url: str) -> str:
    """Say that the database can be reached and is sound, or raise `StorageError`."""
    path = sqlite_path(url)
    if path is not None and not exists(path):
        _check_can_create(path)
        return f"{path} will be created at the first start"
    if path is None:
        async with borrowed_engine(url) as engine, limited(engine) as connection:
            await connection.exec_driver_sql("SELECT 1")
    else:
        with explained_for(url):
            await asyncio.to_thread(check_whole, path)
            await asyncio.to_thread(check_pages, path)
    return describe(url)


async def check_schema(url: str) -> str:
    """Say that this version can use or upgrade the schema, or raise `StorageError`."""
    path, head = sqlite_path(url), migrate.revisions()[-1]
    new = f"the first start will create revision {head}"
    if path is not None and not exists(path):
        return new
    async with borrowed_engine(url) as engine:
        current = await migrate.current_revision(engine)
        if current is None:
            return new
        await check_writable(engine)
        if current != head:
            return f"the next start will upgrade revision {current} to {head}"
        if changes := await migrate.differences(engine, METADATA):
            raise StorageError(
                f"The tables differ from revision {head} in {len(changes)} places. "
                "Undo what another program changed, or restore a backup."
            )
    return f"revision {head}, the newest"


def _check_can_create(path: Path) -> None:
    folder = next(parent for parent in path.parents if exists(parent))
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise StorageError(
            f"Cannot create {path}: {folder} is not a folder that you can write. "
            "Change its permissions, or DATABASE_URL."
        )
