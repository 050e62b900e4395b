"""An engine for PostgreSQL whose pool never waits long for a connection that has gone silent."""

import logging
from importlib.util import find_spec
from typing import Any, Final

from sqlalchemy import AdaptedConnection, event, make_url
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.deadlines import Deadline
from bot.storage.errors import StorageError
from bot.storage.postgres_options import connect_arguments

log = logging.getLogger(__name__)

PING_WAIT: Final = 2.0


def postgres_engine(url: str) -> AsyncEngine:
    if find_spec("asyncpg") is None:
        raise StorageError(
            'PostgreSQL needs asyncpg. In the project\'s folder, run: pip install ".[postgres]"'
        )
    parts = make_url(url)
    engine = create_async_engine(
        parts.set(query={}), connect_args=connect_arguments(parts), hide_parameters=True
    )
    event.listen(engine.sync_engine, "checkout", _check_alive)
    event.listen(engine.sync_engine, "close", _hang_up)
    return engine


def _check_alive(connection: AdaptedConnection, *_: object) -> None:
    """In place of `pool_pre_ping`, which would wait for ever."""
    connection.run_async(_ping)


async def _ping(driver: Any) -> None:
    with Deadline(PING_WAIT, driver.terminate) as deadline:
        try:
            await driver.execute("SELECT 1")
        except Exception as error:
            if deadline.has_passed:
                log.warning("A connection to PostgreSQL has gone silent, so all are replaced")
            raise InvalidatePoolError("PostgreSQL did not answer") from error


def _hang_up(connection: AdaptedConnection, _: object) -> None:
    """The driver's own way of closing waits for the server."""
    connection.driver_connection.terminate()
