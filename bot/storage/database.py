"""Opens the database: SQLite by default, or PostgreSQL."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from filelock import FileLock, Timeout
from sqlalchemy import event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage import migrate
from bot.storage.backup import back_up
from bot.storage.errors import StorageError, explained
from bot.storage.turns import turn_at
from bot.storage.urls import IN_MEMORY, describe, normalise_url, sqlite_path

log = logging.getLogger(__name__)

_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "busy_timeout=10000")
_CONNECT_SECONDS = 10


class Database:
    """An open database whose schema is up to date."""

    def __init__(self, engine: AsyncEngine, resources: AsyncExitStack) -> None:
        self.engine = engine
        self._resources = resources
        path = sqlite_path(str(engine.url))
        self._file = path.resolve() if path else None

    @classmethod
    async def open(cls, url: str) -> Self:
        """Create or upgrade the database at `url`, and claim it. Raises `StorageError`."""
        url = checked_url(url)
        async with AsyncExitStack() as stack:
            if sqlite_path(url) == Path(IN_MEMORY):  # pooled connections can only share a file
                url = normalise_url(f"{stack.enter_context(TemporaryDirectory())}/hearts.db")
            path = sqlite_path(url)
            with _explained(url):
                if path is not None:
                    stack.callback(_claim(path).release)
                database = cls(make_engine(url), stack)
                stack.push_async_callback(database.engine.dispose)
                await database._prepare(path)
            database._resources = stack.pop_all()
        return database

    async def close(self) -> None:
        """Close every connection and give up the claim. Closing twice does no harm."""
        await self._resources.aclose()

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        """Let one of those who have the database open do the job `name` at a time."""
        if self._file:  # only one process has the file, but it may have opened it twice
            async with turn_at(self._file, name):
                yield
            return
        digest = hashlib.blake2b(f"hearts-bot {name}".encode(), digest_size=8).digest()
        async with self.engine.connect() as connection:
            try:
                key = int.from_bytes(digest, signed=True)
                await connection.execute(select(func.pg_advisory_lock(key)))
                await connection.commit()
                yield
            finally:
                await connection.invalidate()  # hanging up frees the lock, whatever went wrong

    async def _prepare(self, path: Path | None) -> None:
        async with self.exclusive("migrations"):
            current, head = await migrate.current_revision(self.engine), migrate.revisions()[-1]
            if path is not None:
                async with self.engine.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            if current != head:
                if path is not None and current is not None:
                    await _back_up_before_upgrade(path, current)
                await migrate.upgrade(self.engine)
                log.info("Brought the database from revision %s to %s", current or "none", head)
        await check_writable(self.engine)


def checked_url(url: str) -> str:
    """`normalise_url`, raising `StorageError`."""
    try:
        return normalise_url(url)
    except ValueError as error:
        raise StorageError(f"That database URL cannot be used: {error}.") from None


@asynccontextmanager
async def borrowed_engine(url: str) -> AsyncIterator[AsyncEngine]:
    """`make_engine` for a short job, whose failures become `StorageError`."""
    with _explained(url):
        engine = make_engine(url)
        try:
            yield engine
        finally:
            await engine.dispose()


def make_engine(url: str) -> AsyncEngine:
    """An engine for a normalised URL. It neither claims nor migrates the database."""
    if sqlite_path(url):
        engine = create_async_engine(url, hide_parameters=True)
        event.listen(engine.sync_engine, "connect", _set_pragmas)
        return engine
    if find_spec("asyncpg") is None:
        raise StorageError(
            'PostgreSQL needs asyncpg. In the project\'s folder, run: pip install ".[postgres]"'
        )
    # asyncpg understands libpq's options, such as sslmode, only as part of a whole URL.
    parts = make_url(url)
    options = {"sslmode" if key == "ssl" else key: value for key, value in parts.query.items()}
    for unsupported in ("channel_binding", "connect_timeout"):
        options.pop(unsupported, None)
    dsn = parts.set(drivername="postgresql", query=options).render_as_string(hide_password=False)
    return create_async_engine(
        parts.set(query={}),
        connect_args={"dsn": dsn, "timeout": _CONNECT_SECONDS},
        hide_parameters=True,
        pool_pre_ping=True,  # replaces the connections that a server's restart has cut
    )


async def check_writable(engine: AsyncEngine) -> None:
    """Fail now, and not at the first move, if the database is read-only. Changes nothing."""
    async with engine.connect() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        await connection.rollback()


def _explained(url: str) -> AbstractContextManager[None]:
    advice = (
        "Point DATABASE_URL at a hearts-bot database, or a new file, that you can write."
        if sqlite_path(url)
        else "Check that PostgreSQL is running, and the user, password and name in the URL."
    )
    return explained(f"Cannot use the database {describe(url)}", advice)


def _set_pragmas(connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _claim(path: Path) -> FileLock:
    if path.is_dir():
        raise StorageError(f"{path} is a folder. Name a file, such as {path / 'hearts.db'}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    # A singleton counts its holders, so only another process is refused.
    lock = FileLock(f"{path.resolve()}.lock", is_singleton=True, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError(
            f"Another hearts-bot process is using {path}. Stop it first: "
            "only PostgreSQL can be shared between processes."
        ) from None
    if not path.exists():
        path.touch(mode=0o600)  # it holds everyone's hands
    return lock


async def _back_up_before_upgrade(path: Path, revision: str) -> None:
    stamp = f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
    copy = path.with_name(f"{path.name}-{revision}-{stamp}.bak")
    await asyncio.to_thread(back_up, path, copy)
    log.info("Backed up the database to %s before upgrading it", copy)
