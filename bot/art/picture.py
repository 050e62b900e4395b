"""A finished picture: its bytes and its alt text, both within their limits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Final, NamedTuple

from PIL import Image

from bot.art.names import LONGEST_NAME, plain_name, seat_label
from bot.text import Reader

MOST_BYTES: Final = 100_000
LONGEST_ALT: Final = 1024


class Picture(NamedTuple):
    """An image file to attach, and what a screen reader says in its place."""

    data: bytes
    filename: str
    alt: str


def finish(image: Image.Image, stem: str, alt: str, *, busy: bool = False) -> Picture:
    """Encode as JPEG, which on shaded pictures is far quicker and smaller than PNG.

    A `busy` picture starts at a lower quality, to save encoding it twice.
    """
    for quality in (65 if busy else 80, 50, 15):
        file = BytesIO()
        # Colour keeps its full resolution, or red indices would bleed.
        image.save(file, "JPEG", quality=quality, subsampling=0)
        if file.tell() <= MOST_BYTES:
            break
    return Picture(file.getvalue(), f"{stem}.jpg", alt)


def alt_text(reader: Reader, names: Sequence[str], describe: Callable[[Sequence[str]], str]) -> str:
    """Describe a picture. If that runs long the names give way, so that no fact is lost."""
    plain = [plain_name(name) or seat_label(reader, seat) for seat, name in enumerate(names)]
    for longest in (LONGEST_NAME, 16, 8):
        text = describe([name[:longest] for name in plain])
        # Counted in UTF-16, the stricter way, where an emoji is two characters.
        if len(text.encode("utf-16-le")) <= 2 * LONGEST_ALT:
            return text
    return describe([seat_label(reader, seat) for seat in range(len(names))])[:LONGEST_ALT]
