"""Reads and writes `.env`, however an editor saved it."""

import io
import os
import re
import tempfile
from contextlib import suppress
from json import detect_encoding
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream

# Word processors and phones turn straight quotes into these.
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_LARGEST_LOOKALIKE = 100_000


class SettingsError(Exception):
    """A setting cannot be used. The message is one line and says how to mend it."""


class Entry(NamedTuple):
    """One `NAME=value` line."""

    name: str
    value: str
    line: int


def read(path: Path) -> list[Entry]:
    """The file's entries, with names in capitals. A missing file has none."""
    entries = []
    for binding in _parse(path):
        text = binding.original.string
        line = binding.original.line + text[: -len(text.lstrip()) or None].count("\n")
        if binding.error or (binding.key is not None and binding.value is None):
            # The line may be a token, so it is not repeated.
            raise SettingsError(f"Line {line} of {path} is not NAME=value. Mend or remove it.")
        if binding.key is not None and binding.value is not None:
            # In `NAME= # note` the parser takes the note for the value.
            value = "" if re.match(r"[^=]*=\s+#", text) else binding.value.strip()
            entries.append(Entry(binding.key.upper(), value, line))
    return entries


def write(path: Path, name: str, value: str) -> None:
    """Set one name and keep every other line. Only the owner can read the result."""
    kept = "".join(b.original.string for b in _parse(path) if (b.key or "").upper() != name)
    if kept and not kept.endswith("\n"):
        kept += "\n"
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{kept}{name}={value}\n")
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def lookalikes(path: Path, name: str) -> list[Path]:
    """The files beside `path`, such as `.env.txt` or `env`, that give `name` a value."""
    found = []
    for other in sorted(path.parent.glob("*[Ee][Nn][Vv]*")):
        with suppress(OSError, SettingsError):
            if other != path and other.stat().st_size <= _LARGEST_LOOKALIKE:
                values = [b.value for b in _parse(other) if (b.key or "").upper() == name]
                if any(value and not value.startswith("#") for value in values):
                    found.append(other)
    return found


def _parse(path: Path) -> list[Binding]:
    try:
        if not path.is_file():  # a folder called .env is usually a virtual environment
            return []
        data = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    text = data.decode(detect_encoding(data), errors="replace").translate(_STRAIGHT_QUOTES)
    # Between double quotes, the \n of "C:\new" would become a line break.
    text = re.sub(r'(?m)^([^=#\r\n]+=[ \t]*)"([^"\'\r\n]*\\[^"\'\r\n]*)"', r"\1'\2'", text)
    return list(parse_stream(io.StringIO(text, newline=None)))
