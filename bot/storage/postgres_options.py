"""The options that hosts put in a PostgreSQL URL, as asyncpg wants them."""

import re
from typing import Any, Final

from sqlalchemy import URL, make_url

from bot.storage.errors import StorageError

_CONNECT_SECONDS: Final = 10
_FOR_OTHER_CLIENTS: Final = frozenset(
    {
        "channel_binding",
        "connect_timeout",
        "connection_limit",
        "fallback_application_name",
        "keepalives",
        "keepalives_count",
        "keepalives_idle",
        "keepalives_interval",
        "pool_timeout",
        "socket_timeout",
        "supa",
        "uselibpqcompat",
        "workaround",
    }
)
_CHANGE_NOTHING: Final = (
    ("gssencmode", "disable"),
    ("gssencmode", "prefer"),
    ("schema", "public"),  # which a pooler would refuse
)
_OTHER_NAMES: Final = {"ssl": "sslmode", "schema": "search_path", "currentSchema": "search_path"}
_SWITCH: Final = {"true": True, "1": True, "false": False, "0": False}
_SSL_MODES: Final = {
    "true": "require",
    "1": "require",
    "no-verify": "require",
    "false": "disable",
    "0": "disable",
}
# A pooler may run each transaction on another connection, which lacks the named statements.
_UNNAMED_STATEMENTS: Final = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def connect_arguments(url: URL) -> dict[str, Any]:
    """Options that asyncpg does not know go to the server, as settings."""
    given = {key: values[-1] for key, values in url.normalized_query.items()}
    pooled = _SWITCH.get(given.pop("pgbouncer", "false").lower())
    if pooled is None:
        raise StorageError("The option `pgbouncer` in the database URL must be true or false.")
    options = {
        _OTHER_NAMES.get(key, key): value
        for key, value in given.items()
        if key not in _FOR_OTHER_CLIENTS and (key, value) not in _CHANGE_NOTHING
    }
    if mode := options.get("sslmode"):
        options["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    # asyncpg understands libpq's options, such as sslmode, only as part of a whole URL.
    dsn = url.set(drivername="postgresql", query=options).render_as_string(hide_password=False)
    return {"dsn": dsn, "timeout": _CONNECT_SECONDS} | (_UNNAMED_STATEMENTS if pooled else {})


def pooler_advice(cause: str) -> str:
    """Empty unless the cause is one that a pooler brings about, at any time after the start."""
    if cause.startswith("prepared statement"):
        return "Behind a pooler in transaction mode, add pgbouncer=true to the URL's options."
    return ""


def advice_for(url: str, cause: str) -> str:
    """What to do about a failure to use the server at `url`."""
    if advice := pooler_advice(cause):
        return advice
    options = list(make_url(url).query)
    for key in options:
        name = re.escape(_OTHER_NAMES.get(key, key))
        if re.search(rf"parameter\W+{name}\b|`{name}`", cause, re.IGNORECASE):
            return f"Correct or remove the option `{key}` in the URL."
    check = "Check that PostgreSQL is running, and the user, password and name in the URL"
    return f"{check}, and its options: {', '.join(options)}." if options else f"{check}."
