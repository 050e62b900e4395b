"""Failures of the database that the operator can mend."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

RESTORE: Final = "Stop the bot and restore a backup."
_SQLITE_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRES_DAMAGE: Final = ("XX001", "XX002")


class StorageError(Exception):
    """The database cannot be used. The message is one line and says what to do."""


class DatabaseDamaged(StorageError):
    """Only a backup will help."""


class ReadFailed(StorageError):
    """The database did not answer."""


@contextmanager
def explained(failure: str, advice: str | Callable[[str], str]) -> Iterator[None]:
    """Turn what a driver or the file system raises into `<failure>: <cause>. <advice>`.

    `advice` may be a function of the cause.
    """
    try:
        yield
    except Exception as error:
        if is_damage(error):
            raise damage_from(error) from error
        # asyncpg is optional, and SQLAlchemy does not wrap what it raises while connecting.
        from_asyncpg = type(error).__module__.startswith("asyncpg")
        if from_asyncpg or isinstance(error, OSError | sqlite3.Error | SQLAlchemyError):
            cause = cause_of(error)
            remedy = advice if isinstance(advice, str) else advice(cause)
            raise StorageError(f"{failure}: {cause}. {remedy}") from error
        raise


def is_damage(error: BaseException) -> bool:
    error = _from_driver(error)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The higher bits are details.
    return code in _SQLITE_DAMAGE or getattr(error, "sqlstate", None) in _POSTGRES_DAMAGE


def damage_from(error: BaseException) -> DatabaseDamaged:
    return DatabaseDamaged(f"The database is damaged: {cause_of(error)}. {RESTORE}")


def exists(path: Path) -> bool:
    """Whether anything is at `path`. Raises `StorageError` if there is no telling."""
    with explained(f"Cannot look for {path}", "Check the path and its folders' permissions."):
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
    return True


def cause_of(error: BaseException) -> str:
    """The driver's own message, because SQLAlchemy's lists the rows, and so people's cards."""
    error = _from_driver(error)
    if isinstance(error, TimeoutError) and not error.args:
        return "no answer in time"
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return text.partition("\n")[0].rstrip(".") or type(error).__name__


def _from_driver(error: BaseException) -> BaseException:
    if isinstance(error, DBAPIError) and error.orig is not None:
        return error.orig.__cause__ or error.orig
    return error
