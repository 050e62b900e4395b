"""Failures of the database that the operator can mend."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError, SQLAlchemyError


class StorageError(Exception):
    """The database cannot be used. The message is one line and says what to do."""


@contextmanager
def explained(failure: str, advice: str) -> Iterator[None]:
    """Turn what a driver or the file system raises into `<failure>: <cause>. <advice>`."""
    try:
        yield
    except Exception as error:
        # asyncpg is optional, and SQLAlchemy does not wrap what it raises while connecting.
        from_asyncpg = type(error).__module__.startswith("asyncpg")
        if from_asyncpg or isinstance(error, OSError | sqlite3.Error | SQLAlchemyError):
            raise StorageError(f"{failure}: {_cause(error)}. {advice}") from error
        raise


def exists(path: Path) -> bool:
    """Whether anything is at `path`. Raises `StorageError` if there is no telling."""
    with explained(f"Cannot look for {path}", "Check the path and its folders' permissions."):
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
    return True


def _cause(error: BaseException) -> str:
    if isinstance(error, DBAPIError) and error.orig is not None:
        error = error.orig.__cause__ or error.orig
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return text.partition("\n")[0].rstrip(".") or type(error).__name__
