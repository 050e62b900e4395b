"""Text as masks, and which characters the font can draw."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from io import BytesIO
from threading import Lock
from typing import Final

import pymupdf_fonts  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

# Pillow copies the whole font for each size, so text is set at one size and then scaled.
_EM: Final = 96
# A line has room for tall accents, and the middle of its capitals is its own middle.
_LINE: Final = 1.5
_BASELINE: Final = _LINE / 2 + 0.345
_SMALLEST_SHARE: Final = 0.82
_UNASSIGNED: Final = "\U0010ffff"
_DEVANAGARI_TO_THAI: Final = range(0x0900, 0x0E80)

# A FreeType face serves one thread at a time.
_lock: Final = Lock()


@cache
def _font(size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(pymupdf_fonts.myfont("figbo")), size, layout_engine=layout)


def can_shape() -> bool:
    """Whether Pillow can join and reorder letters here, which takes the system's FriBiDi."""
    return _font(_EM).layout_engine == ImageFont.Layout.RAQM


def can_draw(character: str) -> bool:
    """Whether a character comes out right: not as a box, backwards or unjoined."""
    needs_shaping = (
        unicodedata.bidirectional(character) in {"R", "AL", "NSM"}
        or ord(character) in _DEVANAGARI_TO_THAI
    )
    if needs_shaping and not can_shape():
        return False
    return _glyph(character) != _glyph(_UNASSIGNED)


@lru_cache(maxsize=1024)
def _glyph(character: str) -> bytes:
    """A character's pixels, with no shaping to disguise a missing one."""
    mask = Image.new("L", (24, 24))
    with _lock:
        ImageDraw.Draw(mask).text((8, 4), character, 255, _font(12, ImageFont.Layout.BASIC))
    return mask.tobytes()


def _length(text: str) -> float:
    """In ems."""
    with _lock:
        return _font(_EM).getlength(text) / _EM


@lru_cache(maxsize=256)
def lettering(text: str, size: float, room: int | None = None) -> Image.Image:
    """One line as a shared mask. To fit `room` it shrinks a little, and then is cut short."""
    length = _length(text)
    if room is not None and length * size > room:
        size = max(room / length, size * _SMALLEST_SHARE)
        if length * size > room + 0.5:
            text = _shortened(text, room / size)
            length = _length(text)
    # The margin is for letters that overhang, such as J.
    margin = _EM // 16
    mask = Image.new("L", (round(length * _EM) + 2 * margin, round(_LINE * _EM)))
    with _lock:
        ImageDraw.Draw(mask).text((margin, _BASELINE * _EM), text, 255, _font(_EM), anchor="ls")
    scaled = (max(1, round(mask.width * size / _EM)), round(_LINE * size))
    return mask.resize(scaled, Image.Resampling.BICUBIC, reducing_gap=1.5)


def _shortened(text: str, ems: float) -> str:
    kept = bisect_right(range(1, len(text)), ems, key=lambda end: _length(text[:end] + "…"))
    return text[:kept].rstrip() + "…"


def number(value: float, *, signed: bool = False) -> str:
    """A number with a true minus sign, and with a plus sign if `signed`."""
    return f"{'−' if value < 0 else '+' if signed and value else ''}{abs(value):g}"
