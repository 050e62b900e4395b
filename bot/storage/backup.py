"""Consistent copies of a SQLite database, taken while games run."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.storage.damage import check_whole
from bot.storage.errors import StorageError, exists, explained


def back_up(source: Path, target: Path) -> None:
    """Copy `source` as of one instant to the new file `target`, which is whole or absent."""
    if not exists(source):
        raise StorageError(f"There is no database at {source}. Check DATABASE_URL.")
    if exists(target):
        raise StorageError(f"{target} already exists. Choose a new file name for the backup.")
    with explained(f"Cannot back up {source} to {target}", "Check both paths and the free space."):
        check_whole(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=".part")
        os.close(descriptor)
        draft = Path(name)
        try:
            _copy(source, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _copy(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
        live.backup(copy)  # in one step: one snapshot, which in WAL mode holds up no writer
        copy.execute("PRAGMA journal_mode=DELETE")  # a backup is a single file
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise StorageError(f"{source} is damaged, so it was not copied. Restore an earlier backup.")
