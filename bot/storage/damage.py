"""Tells a damaged SQLite file from a sound one, and from a new one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.errors import RESTORE, DatabaseDamaged, cause_of, exists, is_damage


def mark_of(path: Path) -> Path:
    """An empty file that exists once the database has had tables, and outlasts their loss."""
    return Path(f"{path.resolve()}.used")


def check_whole(path: Path) -> None:
    """Raise `DatabaseDamaged` for a file that was emptied or cut short. It reads little."""
    size, has_log = path.stat().st_size, _has_log(path)
    was_used = exists(mark_of(path))
    # SQLite takes a file this short for a new one, and would delete its log.
    if size <= 1 and (was_used or has_log):
        raise _emptied(path)
    [(entries,)] = _ask(path, "SELECT count(*) FROM sqlite_master")
    if was_used and not entries:
        raise _emptied(path)
    [(page_size,)] = _ask(path, "PRAGMA page_size")
    if size > 1 and size % int(page_size) and not has_log:  # The log would have the rest.
        raise _damaged(path, "its last page is cut short")


def check_pages(path: Path) -> None:
    """Raise `DatabaseDamaged` for a page that makes no sense. It reads the whole file."""
    if _ask(path, "PRAGMA quick_check(1)") != [("ok",)]:
        raise _damaged(path, "a page cannot be read")


def _ask(path: Path, query: str) -> list[tuple[str | int]]:
    try:
        uri = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            return connection.execute(query).fetchall()
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged text.
        raise _damaged(path, "its schema cannot be read") from error
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise _damaged(path, cause_of(error)) from error
        raise


def _has_log(path: Path) -> bool:
    try:
        return Path(f"{path.resolve()}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def _emptied(path: Path) -> DatabaseDamaged:
    return DatabaseDamaged(
        f"{path} is damaged: it has been emptied. {RESTORE} To begin again instead, delete it."
    )


def _damaged(path: Path, sign: str) -> DatabaseDamaged:
    return DatabaseDamaged(f"{path} is damaged: {sign}. {RESTORE}")
