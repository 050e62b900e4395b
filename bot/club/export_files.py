"""Packs an export into files as its tables arrive, so that only one file is in memory."""

from __future__ import annotations

import asyncio
import json
import zlib
from collections import deque
from collections.abc import AsyncIterator
from typing import Any, Final, NamedTuple

LARGEST_FILE: Final = 8 * 1024 * 1024
"""Bytes. Discord takes at least this much from anyone."""

Json = dict[str, Any]

_CLOSING: Final = b"\n ]\n}"
_GZIP: Final = 16 + zlib.MAX_WBITS


class ExportFile(NamedTuple):
    filename: str
    data: bytes
    number: int = 1
    is_last: bool = True


async def as_files(
    head: Json, tables: AsyncIterator[Json], largest: int = LARGEST_FILE
) -> AsyncIterator[ExportFile]:
    """One JSON file. If that is too large it is gzipped, and then split by its tables."""
    opening = (await asyncio.to_thread(_encode, head | {"tables": []})).removesuffix(b"]\n}")
    entries = (await asyncio.to_thread(_entry, table) async for table in tables)
    held, size = deque[bytes](), len(opening) + len(_CLOSING)
    while size <= largest:
        if (entry := await anext(entries, None)) is None:
            yield ExportFile("hearts-export.json", opening + b",".join(held) + _CLOSING)
            return
        size += len(entry) + bool(held)
        held.append(entry)

    part, number = _ZippedPart(opening, largest), 1
    while entry := held.popleft() if held else await anext(entries, None):
        while not await asyncio.to_thread(part.add, entry):
            yield ExportFile(f"hearts-export-{number}.json.gz", part.finish(), number, False)
            part, number = _ZippedPart(opening, largest), number + 1
    suffix = f"-{number}" if number > 1 else ""
    yield ExportFile(f"hearts-export{suffix}.json.gz", part.finish(), number)


class _ZippedPart:
    """A whole document, gzipped as it grows."""

    def __init__(self, opening: bytes, largest: int) -> None:
        self._largest = largest
        self._compressor = zlib.compressobj(wbits=_GZIP)
        self._data = bytearray(self._compressor.compress(opening))
        self._separator = b""

    def add(self, entry: bytes) -> bool:
        """False if it does not fit. The first table always goes in, as it cannot be split."""
        # On copies, because the size is known only once a stream is ended.
        grown = self._compressor.copy()
        more = grown.compress(self._separator + entry)
        ended = grown.copy()
        size = len(self._data) + len(more + ended.compress(_CLOSING) + ended.flush())
        if self._separator and size > self._largest:
            return False
        self._data += more
        self._compressor, self._separator = grown, b","
        return True

    def finish(self) -> bytes:
        self._data += self._compressor.compress(_CLOSING) + self._compressor.flush()
        data, self._data = bytes(self._data), bytearray()
        return data


def _entry(table: Json) -> bytes:
    """Indented for its place in the list of tables."""
    return (b"\n" + _encode(table)).replace(b"\n", b"\n  ")


def _encode(value: Json) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode()
