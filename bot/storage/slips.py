"""Keeps a slip in `DATABASE_URL` from becoming a new, empty database, as any text is a path."""

import os
import re
from pathlib import Path

from bot.storage.urls import FORMS, is_temporary, normalise_url, sqlite_path

_EXTENSION = r"\.(db|sqlite3?)"
_NOT_A_FILE = rf"(?!.*{_EXTENSION}$)"

_IN_ANY_FORM = {
    r"(?i)^((export|set)\s+)?(DATABASE_URL\s*[=:]|=)": (
        "its value starts with the name or the = again; keep only what comes after"
    ),
    r"\$[{(A-Z]|(^|[/\\])\$\w|%(?![0-9A-Fa-f]{2}%)[A-Za-z_][\w.]*%|%\(|\{.*\}|\(\(.*\)\)": (
        "it holds a variable that nothing has filled in; write the value itself"
    ),
    r"<.*>": "it holds a placeholder between < and >; write the value itself",
    r"^['‘’]|['‘’]$|[\"`“”„«»]": "it has quotation marks in it; remove them",
    r"[\x00-\x1f\u200b\u200e\u200f\u2060\ufeff]": (
        "it has a line break or an invisible character in it; type it again"
    ),
}
_IN_A_PATH = {
    rf"(?i)^#\s|{_EXTENSION}[\s#;,]|^{_NOT_A_FILE}(.*\s)?#": (
        "a comment or other text follows the path; keep only the path"
    ),
    r"(?i)^(none|null|nil|undefined|true|false|default|todo|tbd|x{3,9}|\W+|\[.*\]|__\w+__)$"
    rf"|^path[/\\]to[/\\]|^{_NOT_A_FILE}((change|replace).?(me|this)|your[\W_]|.*[\W_]here$)": (
        "it is a placeholder; write the value itself, or leave it empty for the default"
    ),
    r"(?i)^[\w. -]*(database|db|postgres(ql)?|connection)[_. -]?(\w+_)?(ur[li]|string)$": (
        "it is the name of a setting; write the value itself"
    ),
    r"(?i)^(file:)?:*memory:*$": "a temporary database is written :memory:",
    r"^[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}$": "it looks like a token, which goes in DISCORD_TOKEN",
    r"(?i)^(sqlite3?|postgres(ql)?|localhost|[\d.]{7,15})$|^file:|^(jdbc|mysql):"
    rf"|^{_NOT_A_FILE}([\w.-]{{2,}}:|@|.*\b(host|server|dbname|database|user|source)\s*=)": (
        f"it looks like part of an address; {FORMS}"
    ),
}


def intended_url(text: str) -> str:
    """`normalise_url`, which also refuses to name a new file after a slip."""
    try:
        url = normalise_url(text)
    except ValueError:
        _refuse(text.strip(), _IN_ANY_FORM)
        raise
    if (path := sqlite_path(url)) and not is_temporary(url):
        _refuse(_still_to_create(path), _IN_ANY_FORM | _IN_A_PATH)
    return url


def _still_to_create(path: Path) -> str:
    """The end of a path that is not there yet. What is there may have any name."""
    there = next(filter(os.path.lexists, (path, *path.parents)), path.anchor)
    return "/".join(path.relative_to(there).parts)


def _refuse(text: str, slips: dict[str, str]) -> None:
    for pattern, cause in slips.items():
        if re.search(pattern, text):
            raise ValueError(cause)  # The text may hold a password, so it is not repeated.
