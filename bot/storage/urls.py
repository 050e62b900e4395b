"""The ways to write `DATABASE_URL`."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

IN_MEMORY = ":memory:"
FORMS = "write a file's path, sqlite:///path or postgres://user:password@host/name"


def normalise_url(text: str) -> str:
    """A path or URL as async SQLAlchemy wants it. Raises `ValueError`, without the password."""
    text = text.strip()
    if text.startswith("file://"):
        return _sqlite(url2pathname(urlsplit(text).path))
    if not text or "\ufffd" in text:
        raise ValueError("it is empty or has unreadable letters; save .env as UTF-8")
    if "://" not in text:
        # A mistyped URL must not quietly become a new, empty database.
        if re.match(r"(?i)(sqlite|postgres)[\w+]*(:|//)|host=|[^/\\]+:[^/\\]*@", text):
            raise ValueError(FORMS)
        return _sqlite(text)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError(FORMS) from None
    backend = url.get_backend_name().lower()
    if backend in ("sqlite", "sqlite3"):
        if url.host:
            raise ValueError("a SQLite URL has three slashes, as in sqlite:///hearts.db")
        return _sqlite(url.database or IN_MEMORY)
    if backend not in ("postgres", "postgresql"):
        raise ValueError(f"{backend} is not supported; {FORMS}")
    if "@" in (url.host or ""):
        raise ValueError("write an @ in the password as %40")
    return url.set(drivername="postgresql+asyncpg").render_as_string(hide_password=False)


def sqlite_path(url: str) -> Path | None:
    """The file behind a normalised URL, or None for PostgreSQL."""
    parts = make_url(url)
    return Path(parts.database or IN_MEMORY) if parts.get_backend_name() == "sqlite" else None


def is_temporary(url: str) -> bool:
    """Whether a normalised URL names a database that is lost when the bot stops."""
    return sqlite_path(url) == Path(IN_MEMORY)


def describe(url: str) -> str:
    """A normalised URL as people may see it: a path, or an address with no password."""
    parts = make_url(url).set(drivername="postgres", query={})
    return str(sqlite_path(url) or parts.render_as_string(hide_password=True))


def _sqlite(path: str) -> str:
    if path != IN_MEMORY:
        try:
            path = str(Path(path).expanduser().absolute())
        except RuntimeError:
            raise ValueError("the home folder after ~ is unknown; write the whole path") from None
    url = URL.create("sqlite+aiosqlite", database=path).render_as_string()
    if make_url(url).database != path:
        raise ValueError("choose a path without a question mark")
    return url
